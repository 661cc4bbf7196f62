// Package machineconfig is OpenShift's operators at work on a new latency profile: they roll the control plane, and ask for an upgrade of the workers.
package machineconfig

import (
	"cmp"
	"time"

	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// controlPlaneRollout is stated as an assumption, since OpenShift promises nothing.
const controlPlaneRollout = 10 * time.Minute

// Controller implements cluster.Controller.
type Controller struct {
	cluster *cluster.Cluster
	landed  cluster.Alarm
	landing latency.Profile // the revision that the control plane is rolling out
	rolling bool
	kubelet time.Duration // the status update frequency that the workers are given; 0 until a profile is changed
}

// Watch implements cluster.Controller.
func (c *Controller) Watch(in *cluster.Cluster) {
	c.cluster = in
	c.landed = in.NewAlarm(cluster.ControlPlaneRolls, func(int) { c.land() })
	in.On.ProfileWanted.Watch(c.change)
}

// Fork implements cluster.Controller.
func (c *Controller) Fork() cluster.Controller { return new(*c) }

func (c *Controller) change(change cluster.ProfileChange) {
	in, wanted := c.cluster, change.Profile
	from := cluster.OriginAt(change.Origin.Item, change.Origin.Path)
	in.Assume(from.Item, from.Path, "A profile change is assumed to reach the API server and the controller manager after %s, "+
		"and each worker to take %s to reboot once drained. Pods that exist keep their old toleration seconds.",
		words.Duration(controlPlaneRollout), words.Duration(scenario.UsualBootTime))
	c.rollControlPlane(wanted)
	enterPhase(in, wanted, in.PhaseAt(in.Now).Running, c.rolling)
	frequency := wanted.Timings(in.Spec.Minor()).StatusUpdate
	if frequency == cmp.Or(c.kubelet, in.History.Phases[0].Wanted.Timings(in.Spec.Minor()).StatusUpdate) {
		return
	}
	c.kubelet = frequency
	in.RequestUpgrade(cluster.UpgradeRequest{Nodes: in.Workers(), Rules: &scenario.UpgradeRules{Like: "openshift"}, Origin: from,
		Event: cluster.None, NextWindow: cluster.Never})
}

// rollControlPlane starts a revision, unless one is under way: a new value waits for that.
func (c *Controller) rollControlPlane(wanted latency.Profile) {
	if !c.rolling {
		c.rolling, c.landing = true, wanted
		c.cluster.SetTimer(c.landed, c.cluster.After(controlPlaneRollout), cluster.None)
	}
}

func (c *Controller) land() {
	wanted, landed := c.cluster.PhaseAt(c.cluster.Now).Wanted, c.landing
	c.rolling = false
	if wanted != landed {
		c.rollControlPlane(wanted)
	}
	enterPhase(c.cluster, wanted, landed, c.rolling)
	c.cluster.RestartManager()
}
