package whatif

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/sim/history"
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
		c.running = sim.New(c.base.Input(), sim.Options{Now: c.base.Start(), Profile: &latency.Profiles[len(c.Runs)], Snapshot: &c.snapshot})
	case !c.running.Step():
		c.Runs, c.running = append(c.Runs, result.Finish(c.running)), nil
	}
	return !c.Done()
}

// Progress is the part that is done.
func (c *Comparison) Progress() float64 {
	return min(1, float64(len(c.Runs))/float64(len(latency.Profiles)))
}

// failsAt is when the run first has the node silent or not Ready, or result.Never.
func failsAt(n result.Node) result.Time {
	for state := range n.Timeline().Values() {
		if !state.Deleted && (state.Silent() || state.Condition != history.Ready) {
			return state.From
		}
	}
	return result.Never
}

// Fails reports whether the run itself fails the pod's node. If not, the comparison is of what a silence would do.
func Fails(run *result.Run, p result.Pod) bool { return failsAt(run.Node(p.Node())) != result.Never }

// Subject is the pod that the profiles are compared on: the one named, else one on a node that fails. It may be nil.
func Subject(run *result.Run, name string) (subject result.Pod) {
	best := -1
	for _, o := range run.Settled().Outlooks(0) {
		rank := 0
		for _, merit := range []bool{o.Pod.Name() == name, Fails(run, o.Pod), o.Total != result.Never} {
			rank *= 2
			if merit {
				rank++
			}
		}
		if rank > best {
			subject, best = o.Pod, rank
		}
	}
	return subject
}

// Outcome is what the Scenario's failure does to a pod in that run; if its node does not fail, what a silence would.
func Outcome(run *result.Run, name string) result.Outlook {
	outlooks := run.Settled().Outlooks(0)
	i := slices.IndexFunc(outlooks, func(o result.Outlook) bool { return o.Pod.Name() == name })
	if i < 0 {
		return result.Outlook{Total: result.Never, Spared: result.NotRunning}
	}
	p := run.Pod(outlooks[i].Pod.ID())
	failure := failsAt(run.Node(p.Node()))
	if failure == result.Never {
		return outlooks[i]
	}
	for c := range run.Countdowns().Values() {
		if c.Pod == p.ID() && c.Canceled == result.Never && c.Due >= failure {
			if c.Failure != result.Never { // it may have failed more than once
				failure = c.Failure
			}
			return result.Outlook{Detection: max(0, c.Start-failure), Total: c.Due - failure}
		}
	}
	return result.Outlook{Total: result.Never, Spared: run.WhySpared(p, failure)}
}
