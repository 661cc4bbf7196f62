package result

import (
	"sort"

	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// Attempts lists the scheduling attempts whose result differed from the pod's previous attempt.
func (r *Run) Attempts() List[history.Attempt] {
	return List[history.Attempt]{r.cluster.History.Attempts}
}

// Evictions lists all evictions, whatever their cause.
func (r *Run) Evictions() List[history.Eviction] {
	return List[history.Eviction]{r.cluster.History.Evictions}
}

// Countdowns lists the eviction countdowns that NoExecute taints started.
func (r *Run) Countdowns() List[history.Countdown] {
	return List[history.Countdown]{r.cluster.History.Countdowns}
}

// Taintings lists the NoExecute taints that the node controller set.
func (r *Run) Taintings() List[history.Tainting] {
	return List[history.Tainting]{r.cluster.History.Taintings}
}

// Replicas lists the changes to each workload's number of Ready pods on live nodes.
func (r *Run) Replicas() List[history.ReplicaChange] {
	return List[history.ReplicaChange]{r.cluster.History.Replicas}
}

// Refusals lists the periods in which the API server rejected a workload's pods.
func (r *Run) Refusals() List[history.Refusal] {
	return List[history.Refusal]{r.cluster.History.Refusals}
}

// Outages lists the periods in which a control plane component was down.
func (r *Run) Outages() List[history.Outage] { return List[history.Outage]{r.cluster.History.Outages} }

// Phases lists the states of the latency profile.
func (r *Run) Phases() List[history.Phase] { return List[history.Phase]{r.cluster.History.Phases} }

// Diagnostics lists the diagnostics about the simulation. Those about the input are in Input.
func (r *Run) Diagnostics() List[history.Diagnostic] {
	return List[history.Diagnostic]{r.cluster.History.Diagnostics}
}

// InertRules lists the scheduling rules and PDBs that have no effect.
func (r *Run) InertRules() List[history.InertRule] {
	return List[history.InertRule]{r.cluster.History.InertRules}
}

// EvictionOf returns the pod's eviction, or nil.
func (r *Run) EvictionOf(p Pod) *history.Eviction { return copyOf(r.cluster.EvictionOf(p.of)) }

// PhaseAt returns the state of the latency profile at the given time.
func (r *Run) PhaseAt(t Time) history.Phase { return r.cluster.PhaseAt(t) }

// Timings returns the timings that apply when the simulation ends.
func (r *Run) Timings() latency.Timings { return r.cluster.Timings() }

// EventCount is the length of the event log.
func (r *Run) EventCount() int { return r.cluster.Events.Len() }

// Event returns the event at an index of the log.
func (r *Run) Event(index int) history.Event { return r.cluster.Event(index) }

// EventsUntil counts the events up to and including the given time.
func (r *Run) EventsUntil(t Time) int {
	return sort.Search(r.EventCount(), func(i int) bool { return r.cluster.Events.TimeOf(i) > t })
}
