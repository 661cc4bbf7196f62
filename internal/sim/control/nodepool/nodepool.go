// Package nodepool simulates a cloud provider's node pools. It adds nodes for Pending pods, replaces failed nodes and reclaims spot nodes.
package nodepool

import (
	"fmt"
	"maps"
	"slices"

	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Controller implements cluster.Controller.
type Controller struct {
	cluster                *cluster.Cluster
	booted, dead, reclaims cluster.Alarm
	booting                []launch
	pending                []int // unschedulable pods, some of which may have been scheduled since
	due                    bool  // whether the pending pods need to be checked again
	grows                  bool
	noticeDrains           cluster.Table[int] // by node: one plus the ID of the drain that its spot notice started

	pools      []*Pool
	autoscaler Autoscaler
	verdicts   map[int]verdict // by pod
}

// launch is a node that has been requested but is not Ready yet.
type launch struct {
	like, pool     int
	askedAt, ready cluster.Time
	routine        bool // whether it is for a CronJob's pod, and so not caused by a what-if
}

// Watch implements cluster.Controller.
func (c *Controller) Watch(in *cluster.Cluster) {
	c.cluster = in
	if c.verdicts == nil {
		c.verdicts = map[int]verdict{}
	}
	in.Ask.ScaleUp, in.Ask.BootTime = c.scaleUpOf, c.bootTime
	c.booted = in.NewAlarm(cluster.MachinesBoot, func(int) { c.register() })
	c.dead = in.NewAlarm(cluster.GarbageIsCollected, func(id int) { c.replace(in.Nodes[id]) })
	c.reclaims = in.NewAlarm(cluster.ControlPlaneRolls, func(id int) { c.reclaim(in.Nodes[id]) })
	in.On.Built.Watch(c.findPools)
	in.On.PodUnschedulable.Watch(func(p *cluster.Pod) {
		if c.grows && !slices.Contains(c.pending, p.ID) {
			c.pending = append(c.pending, p.ID)
		}
		c.due = true
	})
	in.On.NodeFailed.Watch(c.watch)
	in.On.NodeDeleted.Watch(func(*cluster.Node) { c.due = true })
	in.On.NodeRecovered.Watch(func(*cluster.Node) { c.due = true })
	in.On.NodeReclaimed.Watch(c.giveNotice)
	in.On.AfterSync.Add(c.scaleUp)
}

// IsConsequence implements control.Routine. A node for a CronJob's pod would be added regardless of the what-if.
func (c *Controller) IsConsequence(t cluster.Timer, _ *control.Consequences) bool {
	return t.Alarm != c.booted || slices.ContainsFunc(c.booting, func(l launch) bool { return l.ready == t.At && !l.routine })
}

// Fork implements cluster.Controller.
func (c *Controller) Fork() cluster.Controller {
	f := *c
	f.booting, f.pending, f.noticeDrains = slices.Clone(c.booting), slices.Clone(c.pending), slices.Clone(c.noticeDrains)
	f.pools, f.verdicts = slices.Clip(c.pools), maps.Clone(c.verdicts)
	return &f
}

func (c *Controller) launch(like *cluster.Node, pool int, routine bool) launch {
	in := c.cluster
	l := launch{like.ID, pool, in.Now, in.After(c.pools[pool].BootTime), routine}
	c.booting = append(c.booting, l)
	in.SetTimer(c.booted, l.ready, cluster.None)
	return l
}

// register adds the nodes that have finished booting. It drops any whose zone has failed in the meantime.
func (c *Controller) register() {
	in := c.cluster
	for _, l := range c.booting {
		if like := in.Nodes[l.like]; l.ready <= in.Now && !c.zoneIsLost(like) {
			control.AddSibling(in, like, l.askedAt)
		}
	}
	c.booting, c.due = slices.DeleteFunc(c.booting, func(l launch) bool { return l.ready <= in.Now }), true
}

func (c *Controller) watch(n *cluster.Node) {
	if pool := c.PoolOf(n); pool != nil && n.FailedAt != cluster.Never {
		c.cluster.SetTimer(c.dead, cluster.Add(n.FailedAt, pool.ReplaceAfter), n.ID)
	}
}

func (c *Controller) replace(n *cluster.Node) {
	in, pool := c.cluster, c.PoolOf(n)
	if pool == nil || n.Deleted || !n.Down() || cluster.Add(n.FailedAt, pool.ReplaceAfter) > in.Now || c.zoneIsLost(n) || in.Ask.Rebooting(n) {
		return
	}
	in.Warn(n.Key(), "DeletingNode", fmt.Sprintf("Node pool %s is replacing %s because the node has been down for %s.",
		words.Code(pool.Name), words.Code(n.Name), words.Duration(pool.ReplaceAfter)))
	in.Node(n).Delete()
	c.launch(n, slices.Index(c.pools, pool), false)
}

func (c *Controller) giveNotice(r cluster.Reclamation) {
	in := c.cluster
	in.Warn(r.Node.Key(), "SpotInterrupted", fmt.Sprintf("Spot node %s will be reclaimed in %s.", words.Code(r.Node.Name), words.Duration(r.Notice)))
	in.SetTimer(c.reclaims, in.After(r.Notice), r.Node.ID)
	if r.Notice > 0 && *c.noticeDrains.Of(r.Node.ID) == 0 {
		c.noticeDrains[r.Node.ID] = len(in.Drains) + 1
		in.StartDrain([]int{r.Node.ID}, command.Thorough, cluster.OriginAt(r.Origin.Item, r.Origin.Path))
	}
}

// reclaim deletes a spot node and terminates the pods that are still on it.
func (c *Controller) reclaim(n *cluster.Node) {
	in := c.cluster
	if drain := *c.noticeDrains.Of(n.ID); drain > 0 {
		in.Drain(in.Drains[drain-1]).Abort()
	}
	if n.Deleted {
		return
	}
	in.Node(n).Fail()
	in.Node(n).Delete()
	for _, id := range slices.Clone(n.Pods) {
		p := in.Pods[id]
		if p.Active() {
			in.Warn(p.Key(), "Terminated", "Pod was terminated in response to imminent node shutdown.")
			in.Pod(p).Evict(history.Eviction{Cause: history.ByReclaim}, 0)
		}
		in.Pod(p).Remove()
	}
}
