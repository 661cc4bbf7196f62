package assess

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/present/say"
)

// Case is what one failure or drain does.
type Case struct {
	whatif.Trial
	Impacts map[int]Impact // The keys are the IDs of the affected workloads.
	// A drain also records how long it takes, or what blocks it.
	Took    result.Time
	Blocked string
	Unknown string // This says why a drain that finishes in the simulation may be blocked in the cluster.
}

// Sweep has the impacts of the assessment's failures or drains for one placement, which is the dump's or the seed's.
// It fails each node and each zone in turn, or drains each node.
type Sweep struct {
	whatif.Queue
	Settled   *result.Run // This is where every case begins. It is nil until the initial pods have been scheduled.
	Workloads []result.Workload
	Cases     []Case // These are the cases that have finished.
	Total     int
	Drains    bool
}

// NewSweep plans a failure test of a simulation.
func NewSweep(run *result.Run, drains bool) *Sweep {
	s, verb := &Sweep{Drains: drains}, whatif.Fail
	if drains {
		verb = whatif.Drain
	}
	s.Whole(run, func(settled *result.Run) {
		targets := slices.DeleteFunc(whatif.Targets(settled), func(t whatif.Target) bool { return drains && t.Kind == "zone" })
		s.Settled, s.Workloads, s.Total = settled, Watched(settled), len(targets)
		begin(&s.Queue, settled, func(b *bench) {
			for _, target := range targets {
				b.try(whatif.Trial{Verb: verb, Target: target}, s.record)
			}
		})
	})
	return s
}

func (s *Sweep) record(o *outcome) {
	c := Case{Trial: o.trial, Impacts: o.control.Impacts(o.run)}
	if s.Drains {
		turn := o.run.Drain(len(s.Settled.Drains())).Turns().At(0)
		c.Took, c.Blocked, c.Unknown = turn.To, say.Obstacle(turn.Obstacle), say.MayBlock(o.run.MayBlock(&turn))
		if turn.Obstacle.IsUncertain() {
			c.Blocked, c.Unknown = "", c.Blocked
		}
	}
	s.Cases = append(s.Cases, c)
}

// Progress is the fraction of the work that is done.
func (s *Sweep) Progress() float64 { return float64(len(s.Cases)) / float64(max(1, s.Total)) }

// Watched lists the workloads that are meant to be running. It leaves out CronJobs, finished Jobs, hooks and static pods.
func Watched(run *result.Run) []result.Workload {
	return slices.DeleteFunc(run.Roots(), func(w result.Workload) bool {
		if w.Job() != nil && !w.IsHook() {
			return w.Job().Finished <= 0 || w.Deleted() <= 0
		}
		return w.Kind() == "CronJob" || w.Kind() == "Node" || w.IsHook() || w.IsSample() || w.Deleted() <= 0
	})
}
