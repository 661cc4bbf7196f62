package whatif

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/latency"
	"github.com/kubewhen/kubewhen/internal/result"
	"github.com/kubewhen/kubewhen/internal/sim"
)

// Comparison is the same text run under each latency profile.
type Comparison struct {
	// Runs are those done so far, in the order of latency.Profiles. Once all are, the text's own comes last.
	Runs []*result.Run

	base     *result.Run
	snapshot sim.Snapshot
	running  *sim.Simulation
}

// NewComparison prepares the runs.
func NewComparison(run *result.Run) *Comparison { return &Comparison{base: run} }

// Done reports whether Runs is whole.
func (c *Comparison) Done() bool { return len(c.Runs) > len(latency.Profiles) }

// Step does a little, and reports whether there is more.
func (c *Comparison) Step() bool {
	switch {
	case c.Done():
	case len(c.Runs) == len(latency.Profiles):
		c.Runs = append(c.Runs, c.base)
	case c.running == nil:
		c.running = sim.New(c.base.Input, sim.Options{Now: c.base.Start, Profile: &latency.Profiles[len(c.Runs)], Snapshot: &c.snapshot})
	case !c.running.Step():
		c.Runs, c.running = append(c.Runs, c.running.Finish()), nil
	}
	return !c.Done()
}

// Progress is the part that is done.
func (c *Comparison) Progress() float64 {
	return min(1, float64(len(c.Runs))/float64(len(latency.Profiles)))
}

// Subject is the pod that the profiles are compared on: the one named, else the first that a failure evicts. It may be nil.
func Subject(run *result.Run, name string) *result.Pod {
	if name == "" {
		departures := run.Departures()
		if i := slices.IndexFunc(departures, func(d result.Departure) bool { return d.Begin < d.Tainted }); i >= 0 {
			name = departures[i].Pod.Name
		}
	}
	var subject result.Outlook
	for _, o := range run.Settled.Outlooks(0) {
		if o.Pod.Name == name || subject.Pod == nil || subject.Pod.Name != name && subject.Total == result.Never {
			subject = o
		}
	}
	return subject.Pod
}

// Outcome is what the Scenario's failure does to a pod in that run; if nothing does, what a silence would.
func Outcome(run *result.Run, name string) result.Outlook {
	back := result.Outlook{Total: result.Never, Spared: result.NodeIsBack}
	for _, d := range run.Departures() {
		if d.Pod.Name != name || d.Countdown == nil || d.Countdown.Failure == result.Never {
			continue
		}
		if d.Cancelled != result.Never {
			return back
		}
		return result.Outlook{Detection: d.Tainted - d.Begin, Total: d.Due - d.Begin}
	}
	for _, o := range run.Settled.Outlooks(0) {
		if o.Pod.Name != name {
			continue
		}
		n := run.Nodes[o.Pod.Node]
		if n.FailedAt == result.Never && slices.ContainsFunc(n.Timeline, func(state result.NodeState) bool { return state.Silent() }) {
			return back
		}
		return o
	}
	return result.Outlook{Total: result.Never, Spared: result.NotRunning}
}
