// Package attachdetach moves disks between nodes, and lets a pod start once it has all its volumes.
package attachdetach

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// ForcedDetachWait is how long an unwanted disk stays with a node that is not Ready and has not unmounted it.
const ForcedDetachWait = 6 * time.Minute

// Controller implements cluster.Controller.
type Controller struct {
	cluster  *cluster.Cluster
	overdue  cluster.Alarm
	changed  []int               // disks that their nodes may no longer want
	arriving []int               // pods that have yet to be looked at
	waiting  []int               // pods that lack a volume
	retry    bool                // something may have helped those
	inUse    cluster.Table[bool] // by volume: its node has it in status.volumesInUse

	unwanted map[int]cluster.Time // by volume: since when no pod on its node has needed it
	awaited  map[int]int          // by pod: the last disk that it had to wait for
}

// Watch implements cluster.Controller.
func (c *Controller) Watch(in *cluster.Cluster) {
	c.cluster = in
	if c.awaited == nil {
		c.unwanted, c.awaited = map[int]cluster.Time{}, map[int]int{}
	}
	in.Ask.WhyUnmounted, in.Ask.WaitsForOlder = c.whyUnmounted, c.waitsForOlder
	in.Ask.OnItsWay.Add(c.awaitsForcedDetach)
	c.overdue = in.NewAlarm(cluster.GarbageIsCollected, func(id int) { c.changed = append(c.changed, id) })
	in.On.PodBound.Watch(func(b cluster.Binding) {
		if b.Pod.HasClaims {
			c.arriving = append(c.arriving, b.Pod.ID)
		}
	})
	in.On.Built.Watch(func(cluster.Time) { // those that the text shows running have their disks already
		slices.SortStableFunc(c.arriving, func(a, b int) int { return cmp.Compare(in.Pods[a].Mounted, in.Pods[b].Mounted) })
	})
	in.On.PodStopped.Watch(c.podLeaving)
	in.On.PodTerminating.Watch(func(t cluster.Termination) { c.podLeaving(t.Pod) })
	in.On.ClaimChanged.Watch(func(*cluster.Claim) { c.retry = true })
	in.On.ObjectsChanged.Watch(func(cluster.Time) { c.retry = true })
	in.On.ConditionPosted.Watch(func(post cluster.ConditionPost) { c.nodeChanged(post.Node) })
	in.On.NodeEdited.Watch(func(edit cluster.NodeEdit) { c.nodeChanged(edit.Node) })
	in.On.NodeDeleted.Watch(c.nodeChanged)
	in.On.ManagerStarted.Watch(c.restart)
	in.On.BeforeSync.Add(c.work)
}

// IsConsequence implements control.Routine. A forced detach matters only if some pod lacks a volume.
func (c *Controller) IsConsequence(cluster.Timer, *control.Consequences) bool {
	return len(c.waiting) > 0
}

// Fork implements cluster.Controller.
func (c *Controller) Fork() cluster.Controller {
	f := *c
	f.changed, f.arriving, f.waiting, f.inUse = slices.Clone(c.changed), slices.Clone(c.arriving), slices.Clone(c.waiting), slices.Clone(c.inUse)
	f.unwanted, f.awaited = maps.Clone(c.unwanted), maps.Clone(c.awaited)
	return &f
}

func (c *Controller) podLeaving(p *cluster.Pod) {
	for _, claim := range c.cluster.ClaimsOf(p, c.cluster.Now) {
		if claim != nil && claim.Volume != cluster.None {
			c.changed = append(c.changed, claim.Volume)
		}
	}
}

func (c *Controller) nodeChanged(n *cluster.Node) {
	c.cluster.Charge(len(c.cluster.Volumes))
	for _, v := range c.cluster.Volumes {
		if v.Node == n.ID {
			c.changed = append(c.changed, v.ID)
		}
	}
}

// restart loses the waits for a forced detach, which live in memory.
func (c *Controller) restart(cluster.Time) {
	c.retry = true
	c.changed = append(c.changed, slices.Sorted(maps.Keys(c.unwanted))...)
	clear(c.unwanted)
}

func (c *Controller) work() bool {
	in := c.cluster
	switch {
	case len(c.changed) > 0 && !in.ManagerDown():
		v := in.Volumes[c.changed[0]]
		c.changed = c.changed[1:]
		c.reconcile(v)
	case c.retry && len(c.waiting) > 0:
		c.arriving, c.waiting, c.retry = append(c.waiting, c.arriving...), nil, false
	case len(c.arriving) > 0:
		p := in.Pods[c.arriving[0]]
		c.arriving = c.arriving[1:]
		if wantsVolumes(p) && !c.supply(p) {
			c.waiting = append(c.waiting, p.ID)
		}
	default:
		c.retry = false
		return false
	}
	return true
}

// reconcile takes a disk from a node on which no pod wants it.
func (c *Controller) reconcile(v *cluster.Volume) {
	in := c.cluster
	if v.Node == cluster.None {
		return
	}
	n, inUse, wanted := in.Nodes[v.Node], c.inUse.Of(v.ID), c.holdersOf(v) != nil
	if !n.Silent() {
		*inUse = wanted
	}
	if wanted {
		return
	}
	how := history.Unmounted
	switch since, counting := c.unwanted[v.ID]; {
	case !*inUse:
	case slices.ContainsFunc(n.Taints, func(t kube.Taint) bool { return t.Key == taint.OutOfService }) && !n.Deleted:
		how = history.OutOfService
	case !counting:
		c.unwanted[v.ID] = in.Now
		in.SetTimer(c.overdue, in.After(ForcedDetachWait), v.ID)
		return
	case since+ForcedDetachWait > in.Now || n.Condition == history.Ready && !n.Deleted:
		return
	default:
		how = history.Forced
	}
	if how != history.Unmounted {
		in.Warn(v.Head().ID(), "ForceDetached", "Detached from "+n.Name+", which has not unmounted it")
	}
	*inUse, c.retry = false, true
	c.detach(v, how)
}

func (c *Controller) detach(v *cluster.Volume, how history.Detach) {
	delete(c.unwanted, v.ID)
	c.cluster.Volume(v).Detach(how)
}

// supply attaches what it can of a pod's disks, and reports whether the pod has all that it needs.
func (c *Controller) supply(p *cluster.Pod) bool {
	in, complete := c.cluster, true
	for _, claim := range in.ClaimsOf(p, in.Now) {
		if claim == nil || claim.Volume == cluster.None {
			complete = false
		} else if v := in.Volumes[claim.Volume]; control.IsExclusive(in, v) {
			complete = c.attach(v, p) && complete
		}
	}
	if complete && p.Mounted == cluster.Never {
		in.Pod(p).Mount()
	}
	return p.Mounted != cluster.Never
}

func (c *Controller) attach(v *cluster.Volume, p *cluster.Pod) bool {
	in := c.cluster
	switch {
	case v.Node == p.Node:
		delete(c.unwanted, v.ID)
		c.noteLuck(v, p)
	case v.Node != cluster.None && p.Mounted != cluster.Never:
		v.Shared = true
		c.detach(v, history.Unmounted)
		return true
	case v.Node != cluster.None:
		c.refuse(v, p)
		return false
	case in.ManagerDown():
		return false
	default:
		in.Volume(v).Attach(p.Node)
		if p.Mounted == cluster.Never {
			in.Log(p.Key(), "SuccessfulAttachVolume", `AttachVolume.Attach succeeded for volume "`+v.Metadata.Name+`"`)
		}
	}
	inUse := c.inUse.Of(v.ID)
	*inUse = *inUse || !in.Nodes[p.Node].Silent() || p.Mounted != cluster.Never
	return true
}

// refuse tells a pod once that another node has its disk.
func (c *Controller) refuse(v *cluster.Volume, p *cluster.Pod) {
	if last := c.Awaited(p); last != cluster.None && c.cluster.Volumes[last].Node != p.Node {
		return
	}
	c.awaited[p.ID] = v.ID
	var names []string
	for _, holder := range c.holdersOf(v) {
		names = append(names, holder.ShortName())
	}
	why := "Volume is already exclusively attached to one node, waiting on detach before it can be attached to another node"
	if names != nil {
		why = "Volume is already used by pod(s) " + strings.Join(names, ", ")
	}
	c.cluster.Warn(p.Key(), "FailedAttachVolume", `Waiting for detach for volume "`+v.Metadata.Name+`" `+why)
}

// noteLuck is for a pod that has landed beside its disk. In a rolling update nothing says that it will.
func (c *Controller) noteLuck(v *cluster.Volume, p *cluster.Pod) {
	in, root := c.cluster, c.cluster.Root(p)
	if p.Attempt == cluster.None || !kube.Deploys(root.Kind) || p.Shape.Spec.FollowsPods() {
		return
	}
	other := func(n *cluster.Node) bool {
		return n.ID != p.Node && !n.Deleted && v.Reaches(n.Labels) && p.Shape.Spec.SelectsNode(n.Name, n.Labels) &&
			in.Matcher.Repels(p.Shape.Spec.Tolerations, n.Taints) == nil
	}
	older := func(holder *cluster.Pod) bool {
		return holder.Active() && in.Root(holder) == root && in.Outdated(holder)
	}
	if !in.Outdated(p) && slices.ContainsFunc(c.holdersOf(v), older) && slices.ContainsFunc(in.Nodes, other) {
		cluster.Offer(in.Note(root.Item, problem.Warning, problem.DiskInRollout, "spec.strategy",
			"The rollout of %s moves on only because its new pod happens to land beside the old one. On another node it would wait for the disk of the claim %s, "+
				"which the old pod keeps until the new one is ready.", root.Name, in.Claims[v.Claim].Metadata.Name), control.Recreate)
	}
}
