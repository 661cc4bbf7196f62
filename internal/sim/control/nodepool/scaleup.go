package nodepool

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/admission"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
)

// expendable is the priority below which a pod does not trigger a scale-up.
const expendable = -10

// group is a set of similar nodes in one pool and one zone.
type group struct {
	pool int
	like *cluster.Node
}

// trial is a copy of the scheduler's view that also has the nodes being launched and the pods intended for them.
type trial struct {
	*Controller
	view     *placement.Cluster
	upcoming []launch // indexed by node ID minus the number of existing nodes
	nextPod  int
	sizes    map[int]int // by pool
	groups   []group
}

func (c *Controller) scaleUp() bool {
	in := c.cluster
	if !c.due || len(c.pending) == 0 || in.Ask.APIDown() {
		return false
	}
	c.due = false
	c.pending = slices.DeleteFunc(c.pending, func(id int) bool { return !in.Pods[id].Active() || in.Pods[id].Node != cluster.None })
	if len(c.pending) == 0 {
		return true
	}
	t := c.newTrial()
	var hopeless *cluster.Pod
	for _, id := range c.pending {
		switch p := in.Pods[id]; {
		case p.Nominated != cluster.None || in.Workloads[p.Owner].Kind == "DaemonSet":
		case hopeless != nil && hopeless.Shape == p.Shape && !p.HasClaims:
			c.decline(p, c.verdicts[hopeless.ID].message)
		case !t.place(p):
			hopeless = p
		}
	}
	return true
}

func (c *Controller) newTrial() *trial {
	in := c.cluster
	t := &trial{Controller: c, view: in.Ask.SchedulerView(), nextPod: len(in.Pods), sizes: map[int]int{}}
	in.Charge(len(in.Nodes) + len(in.Pods)/8 + 16*len(c.pending))
	known := map[string]int{}
	for _, n := range in.Nodes {
		pool := slices.Index(c.pools, c.PoolOf(n))
		if pool == cluster.None || c.pools[pool].Max == 0 {
			continue
		}
		if !n.Deleted {
			t.sizes[pool]++
		}
		key := fmt.Sprint(pool, kube.Zone(n.Labels), n.Labels["kubernetes.io/arch"], n.Allocatable[kube.CPU].Milli/1000, n.Allocatable[kube.Memory].Value>>30)
		if at, found := known[key]; !found {
			known[key], t.groups = len(t.groups), append(t.groups, group{pool, n})
		} else if like := t.groups[at].like; !like.Up() || like.Unschedulable { // A healthy node is a better template.
			t.groups[at].like = n
		}
	}
	for _, l := range c.booting {
		t.add(in.Nodes[l.like])
		t.expect(l)
	}
	return t
}

func (t *trial) expect(l launch) {
	t.upcoming = append(t.upcoming, l)
	t.sizes[l.pool]++
}

// add puts a copy of the node, with its DaemonSet pods, in the trial's view. It returns the copy's ID and the changes that remove it again.
func (t *trial) add(like *cluster.Node) (id int, undo []placement.Change) {
	in := t.cluster
	id = len(in.Nodes) + len(t.upcoming)
	n := control.Sibling(like, "new-"+strconv.Itoa(id))
	t.view.Apply(placement.Change{Op: placement.SetNode, NodeID: id, Node: n})
	for _, set := range in.ListWorkloads("DaemonSet") {
		shape := admission.For(in).Shape(in.Workloads[set])
		if shape.Spec.SelectsNode(n.Name, n.Labels) && in.Matcher.Repels(shape.Spec.Tolerations, n.Taints) == nil {
			daemon := &placement.Pod{ID: t.nextPod, Name: in.Workloads[set].Name, Shape: shape}
			t.nextPod++
			t.view.Apply(placement.Change{Op: placement.Bind, NodeID: id, Pod: daemon})
			undo = append(undo, placement.Change{Op: placement.Unbind, Pod: daemon})
		}
	}
	return id, append(undo, placement.Change{Op: placement.RemoveNode, NodeID: id})
}

func noBudgets() []placement.Budget { return nil }

// place assigns the pod to a node that is being launched, or requests a new node. It reports whether it succeeded.
func (t *trial) place(p *cluster.Pod) bool {
	in := t.cluster
	if p.Priority() < expendable {
		t.decline(p, "the pod's priority is below the cutoff of "+strconv.Itoa(expendable))
		return false
	}
	id := cluster.None
	if len(t.upcoming) > 0 {
		id = t.view.Schedule(p.Pod, noBudgets).NodeID
	}
	if id == cluster.None {
		best, why := t.choose(p)
		if best == nil {
			t.decline(p, why)
			return false
		}
		pool, size := t.pools[best.pool], t.sizes[best.pool]
		in.Log(p.Key(), "TriggeredScaleUp", fmt.Sprintf("pod triggered scale-up: [{%s %d->%d (max: %d)}]", pool.Name, size, size+1, pool.Max))
		id, _ = t.add(best.like)
		t.expect(t.launch(best.like, best.pool, in.Root(p).Cron != nil))
	}
	t.view.Apply(placement.Change{Op: placement.Bind, NodeID: id, Pod: p.Pod})
	if id >= len(in.Nodes) {
		l := t.upcoming[id-len(in.Nodes)]
		t.verdicts[p.ID] = verdict{pool: l.pool, readyAt: l.ready}
	}
	return true
}

// choose picks the group whose new node would waste the least capacity, and breaks ties by the zone with the fewest nodes.
// If no group fits the pod, it returns the reasons.
func (t *trial) choose(p *cluster.Pod) (best *group, why string) {
	in, reasons, full := t.cluster, map[string]int{}, map[int]bool{}
	var leastWaste float64
	var fewest int
	for i := range t.groups {
		g := &t.groups[i]
		if t.sizes[g.pool] >= t.pools[g.pool].Max || len(in.Nodes)+len(t.upcoming) >= manifest.MaxNodes {
			full[g.pool] = true // The maximum applies to the whole pool, across all of its zones.
			reasons["max node group size reached"] = len(full)
			continue
		}
		if reason := t.refuses(g, p); reason != "" {
			reasons[reason]++
			continue
		}
		var waste float64
		for _, resource := range [...]string{kube.CPU, kube.Memory} {
			waste += 1 - float64(p.Shape.Requests.Get(resource))/float64(cmp.Or(g.like.Allocatable[resource].Amount(resource), math.MaxInt64))
		}
		neighbors, zone := 0, kube.Zone(g.like.Labels)
		for _, n := range in.Nodes {
			if !n.Deleted && kube.Zone(n.Labels) == zone {
				neighbors++
			}
		}
		for _, l := range t.upcoming {
			if kube.Zone(in.Nodes[l.like].Labels) == zone {
				neighbors++
			}
		}
		if best == nil || waste < leastWaste || waste == leastWaste && neighbors < fewest {
			best, leastWaste, fewest = g, waste, neighbors
		}
	}
	var counts []string
	for _, reason := range kube.Keys(reasons) {
		counts = append(counts, strconv.Itoa(reasons[reason])+" "+reason)
	}
	return best, strings.Join(counts, ", ")
}

// refuses returns why the group cannot add a node or why the pod would not fit on it. It returns "" if the pod fits.
func (t *trial) refuses(g *group, p *cluster.Pod) string {
	in := t.cluster
	if t.zoneIsLost(g.like) {
		return "in backoff after failed scale-up"
	}
	id, undo := t.add(g.like)
	in.Charge(len(in.Nodes))
	reason := t.view.Objection(p.Pod, id)
	for _, change := range undo {
		t.view.Apply(change)
	}
	return reason
}

// decline records that a pod did not trigger a scale-up. It logs an event only if the reason has changed.
func (c *Controller) decline(p *cluster.Pod, message string) {
	if declined := (verdict{pool: cluster.None, message: message}); c.verdicts[p.ID] != declined {
		c.verdicts[p.ID] = declined
		c.cluster.Log(p.Key(), "NotTriggerScaleUp", "pod didn't trigger scale-up: "+message)
	}
}
