package nodepool

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
)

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
		case t.clusterIsFull():
			why.Declined, why.Message = true, "max total nodes in cluster reached"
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
		if t.isFull(g.pool) || t.zoneIsFull(g) {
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
	if t.cluster.ZoneIsDown(kube.Zone(node.Labels)) {
		return "in backoff after failed scale-up"
	}
	id, undo := t.add(node)
	t.cluster.Charge(len(t.cluster.Nodes))
	objection := t.view.Objection(p.Pod, id)
	t.apply(undo)
	t.nextNode = id
	return objection
}

// zoneIsFull reports whether a launch would take its group over the maximum for its zone.
func (t *trial) zoneIsFull(l launch) bool {
	pool, zone := t.pools[l.pool], t.zoneOf(l)
	room, isLimited := pool.zoneMax[zone]
	for i := 0; isLimited && i < len(t.cluster.Nodes); i++ {
		if n := t.cluster.Nodes[i]; !n.Deleted && kube.Zone(n.Labels) == zone && t.PoolOf(n) == pool {
			room--
		}
	}
	for _, booting := range t.booting {
		if booting.pool == l.pool && t.zoneOf(booting) == zone {
			room--
		}
	}
	return isLimited && room <= 0
}

// clusterIsFull reports whether the cluster has as many nodes as --max-nodes-total allows.
func (t *trial) clusterIsFull() bool {
	total := 0
	for _, size := range t.sizes {
		total += size
	}
	return t.settings().MaxNodes > 0 && total >= t.settings().MaxNodes
}
