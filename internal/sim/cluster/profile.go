package cluster

import (
	"errors"
	"fmt"

	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Phase is the state of the latency profile from one moment on.
type Phase struct {
	From            Time
	Wanted, Running latency.Profile // in the Node config; on the control plane
	Timings         latency.Timings
	// The conditions WorkerLatencyProfileProgressing, Complete and Degraded, and their reason.
	Progressing, Complete, Degraded bool
	Reason                          string
}

// Conditions spells them as oc prints them.
func (p Phase) Conditions() string {
	status := func(holds bool) string { return words.Capital(fmt.Sprint(holds)) }
	return "WorkerLatencyProfileProgressing=" + status(p.Progressing) + ", WorkerLatencyProfileComplete=" + status(p.Complete) +
		", WorkerLatencyProfileDegraded=" + status(p.Degraded)
}

// EnterPhase records the profile's state. Rolling is set while the control plane has a revision to finish.
func (c *Cluster) EnterPhase(wanted, running latency.Profile, rolling bool) {
	phase := Phase{From: c.Now, Wanted: wanted, Running: running, Timings: running.Timings(c.Spec.Minor()).With(c.Spec.Latency)}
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
	c.admission++
	c.Phases = append(c.Phases, phase)
	if len(c.Phases) > 1 {
		c.log(Event{c.Now, "KubeControllerManager/cluster", phase.Reason, phase.Conditions(), phase.Degraded})
	}
}

// WantProfile writes workerLatencyProfile, if the API server allows that change.
func (c *Cluster) WantProfile(wanted latency.Profile, from Origin) error {
	switch now := c.PhaseAt(c.Now).Wanted; {
	case latency.Extreme(now, wanted):
		return errors.New(latency.Refusal(now, wanted) + ". Change to it first, let that finish, then change again")
	case wanted != now:
		c.On.ProfileWanted.tell(ProfileChange{wanted, from})
	}
	return nil
}
