// Package attachdetach attaches and detaches volumes, and lets a pod start once all of its volumes are attached.
package attachdetach

import (
	"cmp"
	"fmt"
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
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// ForcedDetachWait is how long the controller waits before it force-detaches an unneeded volume that a NotReady node has not unmounted.
const ForcedDetachWait = 6 * time.Minute

// Controller implements cluster.Controller.
type Controller struct {
	cluster  *cluster.Cluster
	overdue  cluster.Alarm
	changed  []int               // volumes that may no longer be needed on their nodes
	arriving []int               // newly bound pods that have not been processed yet
	waiting  []int               // pods that are missing a volume
	retry    bool                // whether something has changed that could help the waiting pods
	inUse    cluster.Table[bool] // by volume: whether its node lists it in status.volumesInUse

	unwanted map[int]cluster.Time // by volume: when the last pod on its node stopped needing it
	awaited  map[int]int          // by pod: the last volume that it had to wait for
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
	in.On.Built.Watch(func(cluster.Time) { // Pods that are running in the input already have their volumes, so they come first.
		slices.SortStableFunc(c.arriving, func(a, b int) int { return cmp.Compare(in.Pods[a].Mounted, in.Pods[b].Mounted) })
	})
	in.On.Loaded.Watch(c.resume)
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

// IsConsequence implements control.Routine. A forced detach matters only if some pod is waiting for a volume.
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

// restart resets the forced detach timers, because the controller manager keeps them only in memory.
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

// reconcile detaches a volume if no pod on its node needs it.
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
		c.unwanted[v.ID] = c.unwantedSince(v)
		in.SetTimer(c.overdue, c.unwanted[v.ID]+ForcedDetachWait, v.ID)
		return
	case since+ForcedDetachWait > in.Now || n.Condition == history.Ready && !n.Deleted:
		return
	default:
		how = history.Forced
	}
	if how != history.Unmounted {
		in.Warn(v.Head().ID(), "ForceDetached", fmt.Sprintf("Force-detached the volume from %s, which has not unmounted it.", words.Code(n.Name)))
	}
	*inUse, c.retry = false, true
	c.detach(v, how)
}

func (c *Controller) detach(v *cluster.Volume, how history.Detach) {
	delete(c.unwanted, v.ID)
	c.cluster.Volume(v).Detach(how)
}

// supply attaches as many of a pod's volumes as it can, and reports whether the pod now has all of them.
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

// refuse logs one FailedAttachVolume event for a pod whose volume is attached to another node.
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

// noteLuck warns when a rolling update works only because the new pod was scheduled on the node that already has its volume.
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
			"The rollout of %s only progresses because the new pod happens to be scheduled on the same node as the old pod. "+
				"On any other node, the new pod would get stuck waiting for PVC %s, which stays attached to the old pod's node until the new pod is Ready.",
			words.Code(root.Name), words.Code(in.Claims[v.Claim].Metadata.Name)), control.Recreate)
	}
}
