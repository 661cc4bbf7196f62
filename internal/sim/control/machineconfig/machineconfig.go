// Package machineconfig simulates how OpenShift's operators apply a new latency profile.
// They roll out the control plane and request an upgrade of the workers.
package machineconfig

import (
	"cmp"
	"time"

	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// controlPlaneRollout is how long the control plane takes to roll out. It is reported as an assumption, because OpenShift documents no duration.
const controlPlaneRollout = 10 * time.Minute

// Controller implements cluster.Controller.
type Controller struct {
	cluster *cluster.Cluster
	landed  cluster.Alarm
	landing latency.Profile // the revision that the control plane is rolling out
	rolling bool
	kubelet time.Duration // the workers' status update frequency, or 0 until the profile changes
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
	in.Assume(from.Item, from.Path, "A profile change is assumed to reach the API server and the controller manager after %s. "+
		"Each worker is assumed to take %s to reboot after it is drained. Existing pods keep their current `tolerationSeconds`.",
		words.Duration(controlPlaneRollout), words.Duration(platform.OpenShift.BootTime))
	c.rollControlPlane(wanted)
	enterPhase(in, wanted, in.PhaseAt(in.Now).Running, c.rolling)
	frequency := wanted.Timings(in.Spec.Minor()).StatusUpdate
	if frequency == cmp.Or(c.kubelet, in.History.Phases[0].Wanted.Timings(in.Spec.Minor()).StatusUpdate) {
		return
	}
	c.kubelet = frequency
	in.RequestUpgrade(cluster.UpgradeRequest{Nodes: in.Workers(), Rules: &scenario.UpgradeRules{Like: platform.OpenShift.Name}, Origin: from,
		Event: cluster.None, NextWindow: cluster.Never})
}

// rollControlPlane starts rolling out a revision. If one is already in progress, the new profile waits for it to finish.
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
