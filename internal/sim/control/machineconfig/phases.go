package machineconfig

import (
	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// Install gives a new cluster the profile that it starts with.
func Install(c *cluster.Cluster, profile latency.Profile) { enterPhase(c, profile, profile, false) }

// enterPhase records the state of the latency profile. The rolling argument is true while the control plane is rolling out a revision.
func enterPhase(c *cluster.Cluster, wanted, running latency.Profile, rolling bool) {
	timings := running.Timings(c.Spec.Minor())
	for flag, value := range c.Flags {
		if running == latency.Unset {
			timings.Set(flag, value)
		}
	}
	phase := history.Phase{From: c.Now, Wanted: wanted, Running: running, Timings: timings.With(c.Spec.Latency)}
	switch {
	case wanted == latency.Unset:
		phase.Complete, phase.Reason = true, "ProfileEmpty"
	case latency.Extreme(running, wanted):
		phase.Degraded, phase.Reason = true, "ProfileUpdateProhibited"
	case wanted != running || rolling:
		phase.Progressing, phase.Reason = true, "ProfileUpdateTriggered"
	default:
		phase.Complete, phase.Reason = true, "ProfileUpdated"
	}
	c.RecordPhase(phase)
	if len(c.History.Phases) > 1 {
		c.AddEvent(history.Event{Object: "KubeControllerManager/cluster", Reason: phase.Reason, Message: phase.Conditions(), Warning: phase.Degraded})
	}
}
