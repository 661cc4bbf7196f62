package cluster

import (
	"sort"

	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// RecordPhase notes a new state of the latency profile.
func (c *Cluster) RecordPhase(phase history.Phase) {
	c.History.Phases = append(c.History.Phases, phase)
	c.On.PhaseChanged.tell(c.Now)
}

// RequestProfile writes a new workerLatencyProfile.
func (c *Cluster) RequestProfile(change ProfileChange) { c.On.ProfileWanted.tell(change) }

// PhaseAt returns the profile's state at a moment.
func (c *Cluster) PhaseAt(t Time) history.Phase {
	return c.History.Phases[max(0, sort.Search(len(c.History.Phases), func(i int) bool { return c.History.Phases[i].From > t })-1)]
}

// Timings are those in force now.
func (c *Cluster) Timings() latency.Timings { return c.History.Phases[len(c.History.Phases)-1].Timings }
