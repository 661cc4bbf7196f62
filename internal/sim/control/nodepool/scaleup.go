package nodepool

import (
	"slices"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/admission"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
)

// verdict is the latest decision about an unschedulable pod.
type verdict struct {
	reason.ScaleUp
	launch int // the serial number of the node that is meant for the pod, or 0
}

// scaleUp finds nodes for the Pending pods. Karpenter decides within a second, so it comes before the Cluster Autoscaler.
func (c *Controller) scaleUp() bool {
	in := c.cluster
	if !c.due || len(c.pending) == 0 || in.Ask.APIDown() {
		return false
	}
	c.due = false
	c.forgetSettled()
	var serverless, others []*cluster.Pod
	for _, id := range c.pending {
		switch p := in.Pods[id]; {
		case p.Nominated != cluster.None || in.Workloads[p.Owner].Kind == "DaemonSet":
		case isFargate(p):
			serverless = append(serverless, p)
		default:
			others = append(others, p)
		}
	}
	if serverless != nil {
		c.launchFargateNodes(serverless)
	}
	if others != nil {
		t := c.newTrial()
		if left, again := t.provision(others); again {
			c.due = true
		} else {
			t.autoscale(left)
		}
	}
	if slices.ContainsFunc(c.booting, func(l launch) bool { return l.Initial }) {
		c.register()
	}
	return true
}

// forgetSettled drops the pods that are no longer Pending, and those that no autoscaler will ever have a node for.
func (c *Controller) forgetSettled() {
	onlyKarpenter := !slices.ContainsFunc(c.pools, func(pool *Pool) bool { return pool.Scaler == reason.ClusterAutoscaler })
	c.pending = slices.DeleteFunc(c.pending, func(id int) bool {
		p := c.cluster.Pods[id]
		refusal, isUnsuited := c.unsuited[p.Shape]
		if isUnsuited && onlyKarpenter && p.Node == cluster.None {
			c.decline(p, refusal)
		}
		return !p.Active() || p.Node != cluster.None || isUnsuited && onlyKarpenter
	})
}

// trial is a copy of the scheduler's view that also has the nodes being launched and the pods intended for them.
type trial struct {
	*Controller
	view              *placement.Cluster
	upcoming          map[int]launch // by ID in the view
	nextNode, nextPod int
	sizes             map[int]int            // by pool
	zones             map[string]int         // the number of nodes in each zone
	refusals          map[int]reason.ScaleUp // by pod: why Karpenter adds no node
}

func (c *Controller) newTrial() *trial {
	in := c.cluster
	t := &trial{Controller: c, view: in.Ask.SchedulerView(), upcoming: map[int]launch{}, nextNode: len(in.Nodes), nextPod: len(in.Pods),
		sizes: map[int]int{}, zones: c.zoneSizes(), refusals: map[int]reason.ScaleUp{}}
	in.Charge(len(in.Nodes) + len(in.Pods)/8 + 16*len(c.pending))
	for _, n := range in.Nodes {
		if !n.Deleted {
			t.sizes[slices.Index(c.pools, c.PoolOf(n))]++
		}
	}
	for _, l := range c.booting {
		id, _ := t.add(c.describe(l, t.placeholder()))
		t.upcoming[id] = l
		t.sizes[l.pool]++
	}
	return t
}

// zoneSizes counts the nodes in each zone, including those that are booting.
func (c *Controller) zoneSizes() map[string]int {
	sizes := map[string]int{}
	for _, n := range c.cluster.Nodes {
		if !n.Deleted {
			sizes[kube.Zone(n.Labels)]++
		}
	}
	for _, l := range c.booting {
		sizes[c.zoneOf(l)]++
	}
	return sizes
}

// placeholder is the name for the next node that is added to the view.
func (t *trial) placeholder() string { return "new-" + strconv.Itoa(t.nextNode) }

// isFull reports whether a pool has reached its maximum size. The maximum applies across all of its zones.
func (t *trial) isFull(pool int) bool {
	return t.sizes[pool] >= t.pools[pool].Max || t.nextNode >= manifest.MaxNodes
}

// daemons lists the DaemonSet pods that would run on a node with those taints, if they select it.
func (t *trial) daemons(taints []kube.Taint) (pods []*placement.Pod) {
	in := t.cluster
	for _, set := range in.ListWorkloads("DaemonSet") {
		if shape := admission.For(in).Shape(in.Workloads[set]); in.Matcher.Repels(shape.Spec.Tolerations, taints) == nil {
			pods = append(pods, &placement.Pod{Name: in.Workloads[set].Name, Shape: shape})
		}
	}
	return pods
}

// add puts a node, with its DaemonSet pods, in the trial's view. It returns the node's ID and the changes that remove it again.
func (t *trial) add(n *placement.Node) (id int, undo []placement.Change) {
	id, t.nextNode = t.nextNode, t.nextNode+1
	t.view.Apply(placement.Change{Op: placement.SetNode, NodeID: id, Node: n})
	for _, daemon := range t.daemons(n.Taints) {
		if daemon.Shape.Spec.SelectsNode(n.Name, n.Labels) {
			daemon.ID, t.nextPod = t.nextPod, t.nextPod+1
			t.view.Apply(placement.Change{Op: placement.Bind, NodeID: id, Pod: daemon})
			undo = append(undo, placement.Change{Op: placement.Unbind, Pod: daemon})
		}
	}
	return id, append(undo, placement.Change{Op: placement.RemoveNode, NodeID: id})
}

func (t *trial) apply(changes []placement.Change) {
	for _, change := range changes {
		t.view.Apply(change)
	}
}

func noBudgets() []placement.Budget { return nil }

// fitsAlready assigns the pod to a node that exists or is booting, and reports whether there is one.
func (t *trial) fitsAlready(p *cluster.Pod) bool {
	id := t.view.Schedule(p.Pod, noBudgets).NodeID
	if id != cluster.None {
		t.assign(p, id)
	}
	return id != cluster.None
}

func (t *trial) assign(p *cluster.Pod, id int) {
	t.view.Apply(placement.Change{Op: placement.Bind, NodeID: id, Pod: p.Pod})
	if l, isNew := t.upcoming[id]; isNew {
		t.await(p, l)
	}
}

// await records that a booting node is meant for the pod.
func (c *Controller) await(p *cluster.Pod, l launch) {
	v := verdict{reason.ScaleUp{Pool: l.Pool, ReadyAt: l.ready}, l.serial}
	if l.pool != cluster.None {
		v.Pool = c.pools[l.pool].Name
	}
	c.verdicts[p.ID] = v
}

// decline records why no node is added for a pod. It logs the autoscalers' events only if their reasons have changed.
func (c *Controller) decline(p *cluster.Pod, why reason.ScaleUp) {
	was := c.verdicts[p.ID]
	c.verdicts[p.ID] = verdict{ScaleUp: why}
	if why.Karpenter != "" && why.Karpenter != was.Karpenter {
		c.cluster.Warn(p.Key(), "FailedScheduling", "Failed to schedule pod, "+why.Karpenter)
	}
	if why.Declined && why.Message != was.Message {
		c.cluster.Log(p.Key(), "NotTriggerScaleUp", "pod didn't trigger scale-up: "+why.Message)
	}
}

func (c *Controller) scaleUpOf(p *cluster.Pod) reason.ScaleUp {
	s := c.verdicts[p.ID].ScaleUp
	if s.Pool == "" && s.Unmodeled == reason.NoScaler && c.mayHelp(p) {
		s.Unmodeled, s.OtherPools = c.Autoscaler(), c.cluster.HasUnseenNodes
	}
	return s
}

// mayHelp reports whether an autoscaler could help a pod in a way that is not modeled.
// That is the case if no pool is known, or if Karpenter may launch a node that its catalogs here don't have.
func (c *Controller) mayHelp(p *cluster.Pod) bool {
	in := c.cluster
	if c.Autoscaler() == reason.NoScaler || p.Attempt == cluster.None || p.OnlyNode != "" || isFargate(p) {
		return false
	}
	if c.hasUnseenGroups && c.verdicts[p.ID].Unhealthy.Unready == 0 && !in.History.Attempts[p.Attempt].ByVolume {
		return true
	}
	if !slices.ContainsFunc(c.pools, func(pool *Pool) bool { return pool.provisioner != nil }) {
		return len(in.Spec.NodePools) == 0 && (len(c.pools) == 0 || c.karpenter && !in.History.Attempts[p.Attempt].ByVolume)
	}
	return !in.History.Attempts[p.Attempt].ByVolume && c.karpenterMayHelp(p)
}
