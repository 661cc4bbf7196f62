// Package machineconfig is OpenShift's operators at work on a new latency profile: the control plane, and each worker in turn.
package machineconfig

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/cluster"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/latency"
	"github.com/kubewhen/kubewhen/internal/problem"
	"github.com/kubewhen/kubewhen/internal/words"
)

// How long the parts of a profile change take. OpenShift promises nothing, so these are stated as assumptions.
const (
	controlPlaneRollout = 10 * time.Minute
	rebootTime          = 3 * time.Minute
)

// Controller implements cluster.Controller.
type Controller struct {
	cluster          *cluster.Cluster
	landed, rebooted cluster.Alarm
	from             cluster.Origin

	landing latency.Profile // the revision that the control plane is rolling out
	rolling bool

	kubelet   time.Duration // the status update frequency that the workers are given; 0 until a profile is changed
	workers   []int         // still to be rebooted
	updating  bool
	due       bool   // a node has changed while the pool waits
	drain     int    // that of the worker being updated
	rebooting bool   // that worker is down for the rollout, and for no other reason
	stuckOn   string // that worker, if it is drained but down, and so cannot take its new configuration
}

// Watch implements cluster.Controller.
func (c *Controller) Watch(in *cluster.Cluster) {
	c.cluster = in
	c.landed = in.NewAlarm(cluster.ControlPlaneRolls, func(int) { c.land() }, cluster.Always)
	c.rebooted = in.NewAlarm(cluster.MachinesBoot, func(id int) { c.finishReboot(in.Nodes[id]) }, cluster.Always)
	in.On.ProfileWanted.Watch(c.change)
	in.On.NodeEdited.Watch(func(cluster.NodeEdit) { c.due = true })
	in.On.ConditionPosted.Watch(func(cluster.ConditionPost) { c.due = true })
	in.On.AfterSync.Add(c.updateNextWorker)
	in.On.NodeRecovered.Watch(c.resume)
	in.On.NodeDeleted.Watch(c.resume)
	in.On.NodeFailed.Watch(func(n *cluster.Node) { c.rebooting = c.rebooting && n.ID != in.Drains[c.drain].Nodes[0] })
	in.On.NodeDrained.Watch(func(d *cluster.Drain) {
		if c.updating && d.ID == c.drain {
			c.reboot(in.Nodes[d.Nodes[0]])
		}
	})
}

// Fork implements cluster.Controller.
func (c *Controller) Fork() cluster.Controller {
	f := *c
	f.workers = slices.Clone(c.workers)
	return &f
}

func (c *Controller) change(change cluster.ProfileChange) {
	in, wanted := c.cluster, change.Profile
	c.from = cluster.OriginAt(change.Origin.Item, change.Origin.Path)
	in.Assume(c.from.Item, c.from.Path, "A profile change is assumed to reach the API server and the controller manager after %s, "+
		"and each worker to take %s to reboot once drained. Pods that exist keep their old toleration seconds.",
		words.Duration(controlPlaneRollout), words.Duration(rebootTime))
	c.rollControlPlane(wanted)
	in.EnterPhase(wanted, in.PhaseAt(in.Now).Running, c.rolling)
	frequency := wanted.Timings(in.Spec.Minor()).StatusUpdate
	if frequency == cmp.Or(c.kubelet, in.Phases[0].Wanted.Timings(in.Spec.Minor()).StatusUpdate) {
		return
	}
	c.kubelet, c.workers = frequency, nil
	for _, n := range in.Nodes {
		if isWorker(n.Labels) {
			c.workers = append(c.workers, n.ID)
		}
	}
	slices.SortStableFunc(c.workers, func(a, b int) int { return c.compareWorkers(in.Nodes[a], in.Nodes[b]) })
	c.due = true
}

// compareWorkers goes zone by zone, with the nodes that have none last, and takes the oldest first.
func (c *Controller) compareWorkers(a, b *cluster.Node) int {
	zone := func(n *cluster.Node) string { return cmp.Or(kube.Zone(n.Labels), "~") }
	created := func(n *cluster.Node) time.Time {
		if n.Item == nil || n.Item.Object.Head().Metadata.CreationTimestamp.IsZero() {
			return c.cluster.Clock(n.Timeline[0].From)
		}
		return n.Item.Object.Head().Metadata.CreationTimestamp.Time
	}
	return cmp.Or(strings.Compare(zone(a), zone(b)), created(a).Compare(created(b)))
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
	c.cluster.EnterPhase(wanted, landed, c.rolling)
	c.cluster.RestartManager()
}

func isWorker(labels kube.Labels) bool {
	_, master := labels["node-role.kubernetes.io/master"]
	_, controlPlane := labels["node-role.kubernetes.io/control-plane"]
	return !master && !controlPlane
}

// updateNextWorker keeps to the pool's maxUnavailable of 1, which any worker that is cordoned or not Ready uses up.
func (c *Controller) updateNextWorker() bool {
	in := c.cluster
	if !c.due || c.updating || len(c.workers) == 0 {
		return false
	}
	c.due, c.workers = false, slices.DeleteFunc(c.workers, func(id int) bool { return in.Nodes[id].Deleted })
	if len(c.workers) == 0 {
		return true
	}
	for _, n := range in.Nodes {
		if !n.Deleted && isWorker(n.Labels) && (n.Unschedulable || n.Condition != cluster.Ready) {
			state := "cordoned"
			if n.Condition != cluster.Ready {
				state = "not Ready"
			}
			in.Note(c.from.Item, problem.Warning, "rollout-stalled", c.from.Path,
				"%s is %s, which uses up the worker pool's maxUnavailable of 1. No worker is updated until it is back.", n.Name, state)
			return true
		}
	}
	next := c.workers[0]
	c.workers, c.updating, c.drain = c.workers[1:], true, len(in.Drains)
	in.StartDrain([]int{next}, cluster.Thorough, c.from)
	return true
}

func (c *Controller) reboot(n *cluster.Node) {
	in := c.cluster
	if !n.Deleted && (n.Dead || n.Reports != cluster.Ready) {
		c.stuckOn = n.Name
		in.Note(c.from.Item, problem.Warning, "rollout-stalled", c.from.Path,
			"%s goes down in its turn, so the profile's rollout waits for it to recover.", n.Name)
		return
	}
	in.Log(n.Key(), "Reboot", "Node will reboot into the new kubelet configuration")
	in.Node(n).Fail()
	c.rebooting = true
	in.SetTimer(c.rebooted, in.After(rebootTime), n.ID)
}

// resume follows the recovery or deletion of a node.
func (c *Controller) resume(n *cluster.Node) {
	c.due = true
	if c.stuckOn == n.Name {
		c.stuckOn = ""
		c.cluster.SetTimer(c.rebooted, c.cluster.Now, n.ID)
	}
}

func (c *Controller) finishReboot(n *cluster.Node) {
	if !n.Deleted && !c.rebooting { // it was down for another reason, so the reboot is still to do
		c.reboot(n)
		return
	}
	c.rebooting, c.updating = false, false
	if !n.Deleted {
		c.cluster.Node(n).Recover()
		c.cluster.Node(n).Cordon(false)
	}
	c.due = true
}
