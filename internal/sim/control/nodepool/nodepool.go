// Package nodepool simulates the programs that add and remove machines: the platform's repair, spot reclaims, the Cluster Autoscaler,
// Karpenter and Fargate. The platform package has their defaults.
package nodepool

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
)

// Controller implements cluster.Controller.
type Controller struct {
	cluster                              *cluster.Cluster
	booted, repairs, restarted, reclaims cluster.Alarm
	booting                              []launch
	launches                             int                                 // how many nodes have been requested
	pending                              []int                               // unschedulable pods, some of which may have been scheduled since
	due                                  bool                                // whether the pending pods need to be checked again
	verdicts                             map[int]verdict                     // by pod
	unsuited                             map[*placement.Shape]reason.ScaleUp // the pods that no NodePool will ever have a node for, with the reason
	machines                             cluster.Table[machine]              // by node

	// These fields never change after the cluster is built.
	pools     []*Pool
	grows     bool
	karpenter bool
	// hasUnseenGroups is set if the Cluster Autoscaler can add nodes of a kind that the input doesn't show.
	hasUnseenGroups bool
	autoscaler      *platform.Autoscaler // nil unless the input shows the Cluster Autoscaler
}

// machine is what has been done about one node's machine.
type machine struct {
	repair   *reason.Repair // the latest repair that has begun
	failedAt cluster.Time   // the failure that it responds to
	// These are one plus the IDs of the drains that a spot notice and a MachineHealthCheck have started.
	noticeDrain, repairDrain int
	noticed                  bool
}

// launch is a node that has been requested but is not Ready yet.
type launch struct {
	cluster.Launch
	serial  int
	spec    *placement.Node // This is nil for a copy of the node Like.
	pool    int             // None if the node is in no pool
	ready   cluster.Time
	routine bool // whether it is for a CronJob's pod, and so not caused by a what-if
}

// Watch implements cluster.Controller.
func (c *Controller) Watch(in *cluster.Cluster) {
	c.cluster = in
	if c.verdicts == nil {
		c.verdicts, c.unsuited = map[int]verdict{}, map[*placement.Shape]reason.ScaleUp{}
	}
	in.Ask.ScaleUp, in.Ask.PoolOf = c.scaleUpOf, c.describePool
	c.booted = in.NewAlarm(cluster.MachinesBoot, func(int) { c.register() })
	c.repairs = in.NewAlarm(cluster.GarbageIsCollected, func(id int) { c.repair(in.Nodes[id]) })
	c.restarted = in.NewAlarm(cluster.MachinesBoot, func(id int) { c.finishRestart(in.Nodes[id]) })
	c.reclaims = in.NewAlarm(cluster.ControlPlaneRolls, func(id int) { c.reclaim(in.Nodes[id]) })
	in.On.Built.Watch(c.findPools)
	in.On.Placed.Watch(func(cluster.Time) { c.notePlatforms() })
	in.On.Concluded.Watch(c.noteLaunches)
	in.On.PodUnschedulable.Watch(func(p *cluster.Pod) {
		if _, known := c.verdicts[p.ID]; !known && (c.grows || isFargate(p)) {
			c.pending, c.verdicts[p.ID] = append(c.pending, p.ID), verdict{}
		}
		c.due = true
	})
	in.On.PodUpdated.Watch(func(update cluster.PodUpdate) {
		if !slices.Contains(c.pending, update.Pod.ID) { // A node may suit the pod now.
			delete(c.verdicts, update.Pod.ID)
		}
	})
	in.On.PodStopped.Watch(c.releaseFargateNode)
	in.On.NodeFailed.Watch(c.watch)
	in.On.ConditionPosted.Watch(func(post cluster.ConditionPost) {
		if post.Was != post.Node.Condition {
			c.due = true
			c.watch(post.Node)
		}
	})
	in.On.NodeDeleted.Watch(func(*cluster.Node) { c.due = true })
	in.On.NodeRecovered.Watch(func(*cluster.Node) { c.due = true })
	in.On.ZoneRecovered.Watch(func(string) { c.due = true })
	in.On.NodeReclaimed.Watch(c.giveNotice)
	in.On.DrainEnded.Watch(c.finishRemediation)
	in.On.AfterSync.Add(c.scaleUp)
}

// IsConsequence implements control.Routine. A node for a CronJob's pod would be added regardless of the what-if.
func (c *Controller) IsConsequence(t cluster.Timer, _ *control.Consequences) bool {
	return t.Alarm != c.booted || slices.ContainsFunc(c.booting, func(l launch) bool { return l.ready == t.At && !l.routine })
}

// Fork implements cluster.Controller.
func (c *Controller) Fork() cluster.Controller {
	f := *c
	f.booting, f.pending, f.machines = slices.Clone(c.booting), slices.Clone(c.pending), slices.Clone(c.machines)
	f.pools, f.verdicts, f.unsuited = slices.Clip(c.pools), maps.Clone(c.verdicts), maps.Clone(c.unsuited)
	return &f
}

// copyOf returns a launch of a node that is like n.
func (c *Controller) copyOf(n *cluster.Node) launch {
	return launch{Launch: cluster.LaunchLike(n), pool: slices.Index(c.pools, c.PoolOf(n))}
}

// describe returns the node that a launch will register, under a placeholder name.
func (c *Controller) describe(l launch, name string) *placement.Node {
	if l.spec == nil {
		return control.Sibling(c.cluster.Nodes[l.Like].Node, name)
	}
	return control.Sibling(l.spec, name)
}

func (c *Controller) zoneOf(l launch) string {
	if l.spec == nil {
		return kube.Zone(c.cluster.Nodes[l.Like].Labels)
	}
	return kube.Zone(l.spec.Labels)
}

// start requests a node. While the initial pods are being scheduled, a pool that the input only describes already has the nodes that they need.
func (c *Controller) start(l launch) launch {
	in := c.cluster
	c.launches++
	l.serial, l.At, l.ready = c.launches, in.Now, in.After(l.Platform.BootTime)
	if l.pool != cluster.None {
		pool := c.pools[l.pool]
		l.ready = in.After(pool.BootTime.Or(l.Platform.BootTime))
		l.Initial = pool.startsSized && in.Stage == cluster.Placing
	}
	if l.Initial {
		l.ready = in.Now
	}
	c.booting = append(c.booting, l)
	in.SetTimer(c.booted, l.ready, cluster.None)
	return l
}

// register adds the nodes that have finished booting. It drops any whose zone has failed in the meantime.
func (c *Controller) register() {
	in := c.cluster
	for _, l := range c.booting {
		switch {
		case l.ready > in.Now || c.cluster.ZoneIsDown(c.zoneOf(l)):
		case l.spec == nil && !l.Initial:
			control.AddSibling(in, in.Nodes[l.Like], l.At)
		default:
			control.AddLaunched(in, c.describe(l, nextName(in, l.Pool)), l.Launch)
		}
	}
	c.booting, c.due = slices.DeleteFunc(c.booting, func(l launch) bool { return l.ready <= in.Now }), true
}

// nextName returns the first name of the form POOL-1 that no node has had.
func nextName(in *cluster.Cluster, pool string) string {
	last := 0
	for _, n := range in.Nodes {
		if digits, found := strings.CutPrefix(n.Name, pool+"-"); found {
			number, _ := strconv.Atoi(digits) // Any other name counts as 0.
			last = max(last, number)
		}
	}
	return pool + "-" + strconv.Itoa(last+1)
}
