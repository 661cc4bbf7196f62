package assess

import (
	"cmp"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim"
)

// bench is one placement of the pods, from which trials branch.
type bench struct {
	queue    *whatif.Queue
	settled  *result.Run
	baseline *sim.Baseline
	quiet    *outcome // Nothing fails in this branch.
	control  *Control
}

// outcome is a finished trial.
type outcome struct {
	*bench
	trial whatif.Trial
	run   *result.Run
}

// begin simulates the branch in which nothing fails, and then calls a function that can add trials.
func begin(queue *whatif.Queue, settled *result.Run, then func(*bench)) {
	b := &bench{queue: queue, settled: settled, baseline: settled.Baseline()}
	b.try(whatif.Trial{Verb: whatif.Wait}, func(o *outcome) {
		b.quiet, b.control = o, NewControl(o.run)
		then(b)
	})
}

func (b *bench) try(trial whatif.Trial, then func(*outcome)) {
	b.queue.Finish(func() *sim.Simulation { return trial.Branch(b.baseline, b.settled) }, func(run *result.Run) {
		trial.Placement, trial.Lasts = b.settled.Spec().Placed(), run.End()
		then(&outcome{b, trial, run})
	})
}

// hosts counts a workload's pods on each node, by node ID.
func hosts(run *result.Run, w result.Workload) map[int]int {
	counts := map[int]int{}
	for p := range run.PodsOf(w).Values() {
		if p.Active() && max(p.Node(), p.Nominated()) != result.None {
			counts[cmp.Or(p.Node()+1, p.Nominated()+1)-1]++
		}
	}
	return counts
}

// podsOn adds up the counts of a target's nodes.
func podsOn(target whatif.Target, counts map[int]int) (pods int) {
	for _, id := range target.Nodes {
		pods += counts[id]
	}
	return pods
}

// trialsOn returns the trials of a node or a zone.
func trialsOn(target whatif.Target) []whatif.Trial {
	if target.Kind == "zone" {
		return []whatif.Trial{{Verb: whatif.Fail, Target: target}}
	}
	return []whatif.Trial{{Verb: whatif.Drain, Target: target}, {Verb: whatif.Fail, Target: target}}
}

func trialOf(verb whatif.Verb, w result.Workload) whatif.Trial {
	return whatif.Trial{Verb: verb, Target: whatif.Target{Kind: "workload", Name: w.Key()}}
}

// restarts reports whether kubectl rollout restart replaces the workload's pods.
func restarts(w result.Workload) bool {
	switch object := w.Object().(type) {
	case *kube.Deployment:
		return w.Live() > 0 && !object.Spec.Paused
	case *kube.StatefulSet, *kube.DaemonSet:
		return w.Live() > 0 && !w.OnDelete()
	}
	return false
}
