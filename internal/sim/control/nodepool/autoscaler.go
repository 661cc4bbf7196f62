package nodepool

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
)

// Autoscaler returns the node autoscaler that the input shows. Karpenter wins if it shows both.
func (c *Controller) Autoscaler() reason.Scaler {
	if c.karpenter {
		return reason.Karpenter
	}
	if c.autoscaler != nil {
		return reason.ClusterAutoscaler
	}
	return reason.NoScaler
}

// findAutoscalers detects Karpenter and the Cluster Autoscaler from their objects, their taints and their pods.
func (c *Controller) findAutoscalers() {
	in, settings := c.cluster, platform.UsualAutoscaler
	found := in.Objects("ConfigMap") != nil || in.Objects("MachineAutoscaler") != nil
	c.karpenter = in.Input.Mentions("NodePool")
	for _, w := range in.Roots() {
		spec, _ := kube.SpecOf(w.Object)
		spec = cmp.Or(spec, &w.Template.Spec)
		c.karpenter = c.karpenter || platform.IsKarpenter(w.Name, spec)
		if at := platform.AutoscalerContainer(w.Name, spec); at >= 0 && (w.Replicas > 0 || w.Kind != "Deployment") {
			found = true
			settings.ReadFlags(spec.Containers[at].Args)
		}
	}
	for _, n := range in.Nodes {
		c.karpenter = c.karpenter || n.Labels[platform.KarpenterPool] != ""
		found = found || slices.ContainsFunc(n.Taints, func(t kube.Taint) bool { return strings.HasSuffix(t.Key, "ClusterAutoscaler") })
	}
	for _, item := range in.Objects("ConfigMap") {
		if groups := item.Object.(*platform.AutoscalerStatus).Data.Status; groups != nil {
			settings.Groups = groups
		}
	}
	for _, item := range in.Objects("MachineAutoscaler") {
		spec := item.Object.(*platform.MachineAutoscaler).Spec
		if !slices.ContainsFunc(settings.Groups, func(g platform.Group) bool { return strings.HasSuffix("/"+g.Name, "/"+spec.ScaleTargetRef.Name) }) {
			settings.Groups = append(slices.Clip(settings.Groups), platform.Group{Name: spec.ScaleTargetRef.Name, Max: int(spec.MaxReplicas)})
		}
	}
	if found {
		c.autoscaler = &settings
	}
}

// sizeGroups gives each pool the maximum size that the Cluster Autoscaler has for it. If none of the autoscaler's groups can be matched to a pool,
// a pool grows to the size in its description, or else without limit. A pool that the Scenario lists grows only to a size that is known.
func (c *Controller) sizeGroups(described []control.Described) {
	in, limits := c.cluster, map[*Pool]int{}
	for _, d := range described {
		if !d.Machine.Known() {
			continue
		}
		pool := c.named(d.Name)
		limits[pool], pool.startsSized = d.Max, d.Item != in.Input.Scenario && !in.Input.Mentions("Node")
		for _, zone := range d.Zones {
			node := d.Node(d.Name, zone)
			pool.templates = append(pool.templates, launch{spec: in.DescribeNode(node, nil), pool: slices.Index(c.pools, pool),
				Launch: cluster.Launch{Like: cluster.None, Platform: platform.Recognize(node, platform.Named(in.Spec.Platform)), Pool: d.Name}})
		}
	}
	if c.autoscaler == nil {
		return
	}
	var names []string
	for _, pool := range c.pools {
		names = append(names, pool.Name)
	}
	sizes := c.autoscaler.Sizes(names)
	for _, pool := range c.pools {
		if pool.Scaler != reason.NoScaler || c.setsMax(pool) {
			continue
		}
		pool.Max = sizes[pool.Name]
		if len(sizes) == 0 && pool.Declared == cluster.None {
			pool.Max = cmp.Or(limits[pool], manifest.MaxNodes)
		} else if len(sizes) == 0 {
			pool.Max = limits[pool]
		}
		if pool.Max > 0 {
			pool.Scaler, pool.Max = reason.ClusterAutoscaler, min(pool.Max, manifest.MaxNodes)
		}
	}
}

func (c *Controller) settings() *platform.Autoscaler {
	return cmp.Or(c.autoscaler, &platform.UsualAutoscaler)
}

// health counts the nodes that make the Cluster Autoscaler halt. It is the zero value if the autoscaler goes on. A new node doesn't count as unready.
func (c *Controller) health() (h reason.Unhealthy) {
	const starting = 15 * time.Minute
	in := c.cluster
	for _, n := range in.Nodes {
		if n.Deleted || n.Inferred {
			continue
		}
		h.Nodes++
		if n.Condition != history.Ready && (!n.Added || in.Now-n.Timeline[0].From >= starting) {
			h.Unready++
		}
	}
	h.MostUnready, h.MostPercent = c.settings().OKUnready, c.settings().UnreadyPercentage
	if h.Unready <= h.MostUnready || h.Unready*100 <= h.MostPercent*h.Nodes {
		return reason.Unhealthy{}
	}
	return h
}

// autoscale is the Cluster Autoscaler's pass over the pods that Karpenter has no node for.
func (t *trial) autoscale(pods []*cluster.Pod) {
	groups, health := t.groups(), t.health()
	if groups != nil && health.Unready > 0 && len(pods) > 0 && t.verdicts[pods[0].ID].Unhealthy.Unready == 0 {
		t.cluster.Warn(kube.ID("ConfigMap", "kube-system", "cluster-autoscaler-status"), "ClusterUnhealthy", "Cluster is unhealthy.")
	}
	var hopeless *cluster.Pod
	for _, p := range pods {
		why := t.refusals[p.ID]
		switch {
		case hopeless != nil && hopeless.Shape == p.Shape && !p.HasClaims:
			t.decline(p, t.verdicts[hopeless.ID].ScaleUp)
			continue
		case groups == nil:
		case p.Priority() < int64(t.settings().Expendable):
			why.Declined, why.Message = true, "the pod's priority is below the cutoff of "+strconv.Itoa(t.settings().Expendable)
		case len(t.upcoming) > 0 && t.fitsAlready(p):
			continue
		case health.Unready > 0:
			why.Unhealthy = health
		default:
			best, message := t.choose(p, groups)
			if best != nil {
				t.grow(p, *best)
				continue
			}
			why.Declined, why.Message = true, message
		}
		hopeless = p
		t.decline(p, why)
	}
}

// groups lists a node of each kind that the autoscaler can add. A kind is a size in one pool and one zone.
func (t *trial) groups() (groups []launch) {
	type kind struct {
		pool        int
		zone, arch  string
		cpu, memory int64
	}
	in, known := t.cluster, map[kind]int{}
	for _, n := range in.Nodes {
		if pool := t.PoolOf(n); pool == nil || pool.Scaler != reason.ClusterAutoscaler {
			continue
		}
		l := t.copyOf(n)
		key := kind{l.pool, kube.Zone(n.Labels), n.Labels[kube.LabelArch], n.Allocatable[kube.CPU].Milli / 1000, n.Allocatable[kube.Memory].Value >> 30}
		if at, found := known[key]; !found {
			known[key], groups = len(groups), append(groups, l)
		} else if like := in.Nodes[groups[at].Like]; !like.Up() || like.Unschedulable { // A healthy node is a better template.
			groups[at] = l
		}
	}
	for _, pool := range t.pools {
		for _, l := range pool.templates {
			at := slices.IndexFunc(groups, func(g launch) bool { return g.pool == l.pool && t.zoneOf(g) == t.zoneOf(l) })
			if at < 0 && pool.Scaler == reason.ClusterAutoscaler {
				groups = append(groups, l)
			} else if at >= 0 && groups[at].spec == nil && in.Nodes[groups[at].Like].Item == nil { // A described node's successors are numbered like it.
				groups[at] = l
			}
		}
	}
	return groups
}

func (t *trial) grow(p *cluster.Pod, l launch) {
	in, pool, size := t.cluster, t.pools[l.pool], t.sizes[l.pool]
	in.Log(p.Key(), "TriggeredScaleUp", fmt.Sprintf("pod triggered scale-up: [{%s %d->%d (max: %d)}]", pool.Name, size, size+1, pool.Max))
	id, _ := t.add(t.describe(l, t.placeholder()))
	l.routine = in.Root(p).Cron != nil
	t.upcoming[id] = t.start(l)
	t.sizes[l.pool]++
	t.zones[t.zoneOf(l)]++
	t.assign(p, id)
}

// choose picks the group whose new node would waste the least capacity, and breaks ties by the zone with the fewest nodes.
// If no group fits the pod, it returns the reasons.
func (t *trial) choose(p *cluster.Pod, groups []launch) (best *launch, why string) {
	reasons, full := map[string]int{}, map[int]bool{}
	var leastWaste float64
	for i, g := range groups {
		if t.isFull(g.pool) {
			full[g.pool] = true
			reasons["max node group size reached"] = len(full)
			continue
		}
		node := t.describe(g, t.placeholder())
		if objection := t.refuses(node, p); objection != "" {
			reasons[objection]++
			continue
		}
		var waste float64
		for _, resource := range [...]string{kube.CPU, kube.Memory} {
			waste += 1 - float64(p.Shape.Requests.Get(resource))/float64(cmp.Or(node.Allocatable[resource].Amount(resource), math.MaxInt64))
		}
		if best == nil || waste < leastWaste || waste == leastWaste && t.zones[t.zoneOf(g)] < t.zones[t.zoneOf(*best)] {
			best, leastWaste = &groups[i], waste
		}
	}
	var counts []string
	for _, objection := range kube.Keys(reasons) {
		counts = append(counts, strconv.Itoa(reasons[objection])+" "+objection)
	}
	return best, strings.Join(counts, ", ")
}

// refuses returns why the node cannot be added or why the pod would not fit on it. It returns "" if the pod fits.
func (t *trial) refuses(node *placement.Node, p *cluster.Pod) string {
	if t.zoneIsLost(kube.Zone(node.Labels)) {
		return "in backoff after failed scale-up"
	}
	id, undo := t.add(node)
	t.cluster.Charge(len(t.cluster.Nodes))
	objection := t.view.Objection(p.Pod, id)
	t.apply(undo)
	t.nextNode = id
	return objection
}
