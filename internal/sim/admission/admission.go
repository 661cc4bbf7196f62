// Package admission simulates what the API server does to a new object. It fills in defaults and rejects objects that violate a policy.
// Every controller that creates a pod goes through it.
package admission

import (
	"errors"
	"maps"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
)

// Controller implements cluster.Controller.
type Controller struct {
	cluster *cluster.Cluster

	generation   int32                      // This increases whenever the defaults for new pods may have changed.
	gaveDefaults bool                       // A pod has been given the latency profile's tolerations.
	shapes       cluster.Table[cachedShape] // by workload

	fargate *fargate // nil unless some pod may run on Fargate

	standing map[int]standingRefusal // by workload
	refused  []int                   // the same workloads, in the order in which they were rejected
}

// For returns a cluster's admission controller.
func For(c *cluster.Cluster) *Controller { return cluster.Find[*Controller](c) }

// Watch implements cluster.Controller.
func (a *Controller) Watch(in *cluster.Cluster) {
	a.cluster = in
	if a.standing == nil {
		a.standing = map[int]standingRefusal{}
	}
	in.On.PhaseChanged.Watch(func(cluster.Time) { a.generation++ })
	in.On.ObjectsChanged.Watch(func(cluster.Time) {
		a.generation++
		a.RetryRefused("")
	})
	in.On.Loaded.Watch(a.findFargate)
	in.On.WorkloadDefined.Watch(a.forgetShape)
	in.On.SyncStarted.Watch(a.syncStarted)
	in.On.SyncEnded.Watch(a.syncEnded)
	in.On.WorkloadDeleted.Watch(a.workloadDeleted)
}

// Fork implements cluster.Controller.
func (a *Controller) Fork() cluster.Controller {
	f := *a
	f.shapes, f.standing, f.refused = slices.Clone(a.shapes), maps.Clone(a.standing), slices.Clone(a.refused)
	return &f
}

// WouldAdmitAlike reports whether the pods admitted so far would have been given the same tolerations under other timings.
func (a *Controller) WouldAdmitAlike(timings latency.Timings) bool {
	own := a.cluster.Timings()
	return !a.gaveDefaults || own.NotReady == timings.NotReady && own.Unreachable == timings.Unreachable
}

// ChangeProfile writes workerLatencyProfile, if the API server allows that change.
func (a *Controller) ChangeProfile(wanted latency.Profile, from cluster.Origin) error {
	switch now := a.cluster.PhaseAt(a.cluster.Now).Wanted; {
	case latency.Extreme(now, wanted):
		return errors.New(latency.Refusal(now, wanted) + ". Switch to that profile first, wait for the rollout to finish, and then switch again")
	case wanted != now:
		a.cluster.RequestProfile(cluster.ProfileChange{Profile: wanted, Origin: from})
	}
	return nil
}
