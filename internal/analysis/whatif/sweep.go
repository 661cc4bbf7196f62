// Package whatif tests failures, latency profiles and fixes by running the simulation again.
// Everything here works in steps, so that the page can show progress and cancel the work.
package whatif

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/sim"
)

// Target is a node or a zone. In a Trial, its Kind can also be "all" or "workload".
type Target struct {
	Kind, Name string
	Nodes      []int
}

// String is node/NAME or zone/NAME.
func (t Target) String() string { return t.Kind + "/" + t.Name }

// Case is what one failure or drain does.
type Case struct {
	Target
	Impacts map[int]Impact // The keys are the IDs of the affected workloads.
	Lasts   result.Time    // This is how long the consequences last.
	// A drain also records how long it takes, or what blocks it.
	Took    result.Time
	Blocked string
	Unknown string // This says why a drain that finishes in the simulation may be blocked in the cluster.
}

// Trial converts the case to a trial, which the page can open on the timeline.
func (c Case) Trial(drains bool) Trial {
	if drains {
		return Trial{Verb: Drain, Target: c.Target, Lasts: c.Lasts}
	}
	return Trial{Verb: Fail, Target: c.Target, Lasts: c.Lasts}
}

// Sweep is a failure test. It fails each node and each zone in turn, or drains each node.
// Every case begins at the settled start, when the initial pods have been scheduled and no event has happened yet.
type Sweep struct {
	Workloads []result.Workload
	Cases     []Case // These are the cases that have finished.
	Drains    bool

	settled  *result.Run
	targets  []Target
	baseline *sim.Baseline
	control  *Control
	branch   *sim.Simulation
}

// NewSweep plans a failure test of a simulation that has settled.
func NewSweep(run *result.Run, drains bool) *Sweep {
	s := &Sweep{Drains: drains, Workloads: Watched(run.Settled()), settled: run.Settled(), baseline: run.Baseline()}
	s.targets = slices.DeleteFunc(Targets(run.Settled()), func(t Target) bool { return drains && t.Kind == "zone" })
	return s
}

// Targets lists each node, and then each zone.
func Targets(run *result.Run) (targets []Target) {
	zones := map[string][]int{}
	for n := range run.Nodes().Values() {
		if n.State().Deleted {
			continue
		}
		targets = append(targets, Target{"node", n.Name(), []int{n.ID()}})
		if zone := kube.Zone(n.Labels()); zone != "" {
			zones[zone] = append(zones[zone], n.ID())
		}
	}
	for _, zone := range kube.Keys(zones) {
		targets = append(targets, Target{"zone", zone, zones[zone]})
	}
	return targets
}

// Watched lists the workloads that are meant to be running. It leaves out CronJobs, finished Jobs, hooks and static pods.
func Watched(run *result.Run) []result.Workload {
	return slices.DeleteFunc(run.Roots(), func(w result.Workload) bool {
		if w.Job() != nil && !w.IsHook() {
			return w.Job().Finished <= 0 || w.Deleted() <= 0
		}
		return w.Kind() == "CronJob" || w.Kind() == "Node" || w.IsHook() || w.IsSample() || w.Deleted() <= 0
	})
}

// Total is the number of cases.
func (s *Sweep) Total() int { return len(s.targets) }

// Progress is the fraction of the work that is done.
func (s *Sweep) Progress() float64 { return float64(len(s.Cases)) / float64(max(1, len(s.targets))) }

// Step does a small amount of work, and reports whether any is left.
func (s *Sweep) Step() bool {
	if len(s.Cases) == len(s.targets) {
		return false
	}
	target := s.targets[len(s.Cases)]
	switch {
	case s.branch == nil && s.control == nil:
		s.branch = s.baseline.Wait()
	case s.branch == nil:
		s.branch = Case{Target: target}.Trial(s.Drains).Branch(s.baseline, s.settled)
	case s.branch.Step():
	case s.control == nil:
		s.control, s.branch = NewControl(result.Finish(s.branch)), nil
	default:
		run := result.Finish(s.branch)
		c := Case{Target: target, Impacts: s.control.Impacts(run), Lasts: run.End()}
		if s.Drains {
			turn := run.Drain(len(s.settled.Drains())).Turns().At(0)
			c.Took, c.Blocked, c.Unknown = turn.To, say.Obstacle(turn.Obstacle), say.MayBlock(run.MayBlock(&turn))
			if turn.Obstacle.IsUncertain() {
				c.Blocked, c.Unknown = "", c.Blocked
			}
		}
		s.Cases, s.branch = append(s.Cases, c), nil
	}
	return len(s.Cases) < len(s.targets)
}
