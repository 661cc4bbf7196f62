package whatif

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// Comparison simulates the same input under each latency profile.
type Comparison struct {
	// Runs are the finished simulations, in the order of latency.Profiles. The simulation with the input's own timings is added last.
	// None of them has the Scenario's delay events, because a DelayTrial tests a delay separately.
	Runs []*result.Run

	base     *result.Run
	input    *manifest.Input
	snapshot sim.Snapshot
	running  *sim.Simulation
}

// NewComparison prepares the simulations.
func NewComparison(run *result.Run) *Comparison {
	return &Comparison{base: run, input: withoutDelays(run.Input())}
}

// withoutDelays returns the input without its Scenario's delay events. It returns the same input if there are none.
func withoutDelays(input *manifest.Input) *manifest.Input {
	if input.Scenario == nil {
		return input
	}
	written := *input.Scenario.Object.(*manifest.Scenario)
	written.Steps = slices.DeleteFunc(slices.Clone(written.Steps), func(s manifest.Step) bool { return s.Delay != nil })
	if len(written.Steps) == len(written.Spec.Events) {
		return input
	}
	copied, item, entry := *input, *input.Scenario, *input.Scenario.Entry
	copied.Scenario, item.Entry, entry.Object = &item, &entry, &written
	return &copied
}

// Done reports whether Runs is complete.
func (c *Comparison) Done() bool { return len(c.Runs) > len(latency.Profiles) }

// Step does a small amount of work, and reports whether any is left.
func (c *Comparison) Step() bool {
	switch {
	case c.Done():
	case len(c.Runs) == len(latency.Profiles) && c.input == c.base.Input():
		c.Runs = append(c.Runs, c.base)
	case c.running == nil:
		options := sim.Options{Now: c.base.Start(), Snapshot: &c.snapshot}
		if len(c.Runs) < len(latency.Profiles) {
			options.Profile = &latency.Profiles[len(c.Runs)]
		}
		c.running = sim.New(c.input, options)
	case !c.running.Step():
		c.Runs, c.running = append(c.Runs, result.Finish(c.running)), nil
	}
	return !c.Done()
}

// Progress is the fraction of the work that is done.
func (c *Comparison) Progress() float64 {
	return min(1, float64(len(c.Runs))/float64(len(latency.Profiles)))
}

// failsAt is when the node first stops sending heartbeats or is not Ready, or result.Never.
func failsAt(n result.Node) result.Time {
	for state := range n.Timeline().Values() {
		if !state.Deleted && (state.Silent() || state.Condition != history.Ready) {
			return state.From
		}
	}
	return result.Never
}

// Fails reports whether the pod's node fails in the simulation. If it doesn't, the comparison shows what would happen if its heartbeats stopped.
func Fails(run *result.Run, p result.Pod) bool { return failsAt(run.Node(p.Node())) != result.Never }

// Subject chooses the pod to compare the profiles on. It prefers the named pod, and then a pod on a node that fails or is delayed. The result may not exist.
func Subject(run *result.Run, name string) (subject result.Pod) {
	best := -1
	for _, o := range run.Settled().Outlooks(0) {
		if run.Node(o.Pod.Node()).DownInDump() { // No profile changes what has already happened.
			continue
		}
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

// Outcome is what the failure of its node does to a pod. If the node doesn't fail, it is what would happen if the node's heartbeats stopped.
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
			if c.Failure != result.Never { // The node may have failed more than once.
				failure = c.Failure
			}
			return result.Outlook{Detection: max(0, c.Start-failure), Total: c.Due - failure}
		}
	}
	return result.Outlook{Total: result.Never, Spared: run.WhySpared(p, failure)}
}
