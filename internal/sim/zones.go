package sim

import (
	"cmp"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/problem"
)

// The node controller's default rate limits.
const (
	normalInterval  = 10 * time.Second
	reducedInterval = 100 * time.Second
	largeZone       = 50
)

type zone struct {
	key, name string
	interval  time.Duration // between two NoExecute taints; Never while tainting is stopped
	nextTurn  Time
	openedAt  Time  // the first turn after tainting was stopped
	opening   doubt // of that moment, if it was a silent node that took the whole zone down
	stalledTo Time  // until when a real controller may have stopped on the way to a full disruption
	queue     []int
}

// zoneKey is region and zone, as the node controller groups nodes: the older labels win.
func zoneKey(labels kube.Labels) string {
	const legacy = "failure-domain.beta.kubernetes.io/"
	return cmp.Or(labels[legacy+"region"], labels[kube.LabelRegion]) + "/" + cmp.Or(labels[legacy+"zone"], labels[kube.LabelZone])
}

func (r *Run) zoneOf(labels kube.Labels) *zone {
	key := zoneKey(labels)
	for _, z := range r.lifecycle.zones {
		if z.key == key {
			return z
		}
	}
	z := &zone{key: key, name: "the nodes with no zone", interval: normalInterval}
	if name := kube.Zone(labels); name != "" {
		z.name = "zone " + name
	}
	r.lifecycle.zones = append(r.lifecycle.zones, z)
	return z
}

// health counts a zone's nodes, or the whole cluster's.
type health struct{ total, down int }

func (h health) allDown() bool { return h.total > 0 && h.down == h.total }

func (h health) partial() bool { return !h.allDown() && h.down > 2 && h.down*100 >= 55*h.total }

func (h health) interval() time.Duration {
	switch {
	case !h.partial():
		return normalInterval
	case h.total > largeZone:
		return reducedInterval
	}
	return Never
}

// counts reports whether the node has a say in its zone's health.
func counts(state *NodeState) bool {
	if state == nil || state.Deleted {
		return false
	}
	_, excluded := state.Labels["node.kubernetes.io/exclude-disruption"]
	return !excluded
}

func (r *Run) census(at Time) (zones map[string]health, cluster health) {
	zones = map[string]health{}
	for _, n := range r.Nodes {
		if state := n.At(at); counts(state) {
			key := zoneKey(state.Labels)
			zones[key], cluster = zones[key].with(state), cluster.with(state)
		}
	}
	return zones, cluster
}

func (h health) with(state *NodeState) health {
	if h.total++; state.Condition != Ready {
		h.down++
	}
	return h
}

// judgeZones sets each zone's rate limit. It runs before any taint is set, so the node that tips a zone over gets none.
func (r *Run) judgeZones() {
	l := &r.lifecycle
	silenced, doubts := map[string]int{}, map[string]doubt{}
	for _, n := range r.Nodes {
		if n.Condition == Ready || n.Deleted {
			continue
		}
		if z := r.zoneOf(n.Labels); n.changed && n.Condition == Unknown {
			silenced[z.key]++
			doubts[z.key] = n.doubt
		}
	}
	if len(l.zones) == 0 {
		return
	}
	zones, cluster := r.census(r.Now)
	switch {
	case cluster.allDown() && !l.allDown:
		r.warn("Node", "FullDisruption", "Controller detected that all Nodes are not-Ready. Entering master disruption mode")
		r.note(nil, problem.Warning, "full-disruption", "",
			"Every node is down, so the node controller assumes that the fault is its own: it removes its NoExecute taints and evicts nothing.")
	case !cluster.allDown() && l.allDown:
		r.log("Node", "FullDisruptionEnded", "Controller detected that some Nodes are Ready. Exiting master disruption mode")
		l.graceSince = r.Now
	}
	l.allDown = cluster.allDown()
	for _, z := range l.zones {
		h := zones[z.key]
		interval := h.interval()
		// Nodes that go silent together are found over several passes, so their zone may be partly down for one, and lose a turn.
		if h.allDown() && (health{h.total, h.total - 1}).partial() && silenced[z.key] > 1 {
			z.stalledTo = r.after(r.Timings().TaintLag + passRounding(r.Timings().Grace) + normalInterval)
		}
		if l.allDown {
			interval = Never
		}
		if z.interval == Never {
			z.opening = doubts[z.key]
		}
		if interval != z.interval {
			r.limitZone(z, interval, h)
		}
	}
}

// limitZone swaps the rate limiter. The new one starts with a turn only if the old one had one to give.
func (r *Run) limitZone(z *zone, interval time.Duration, h health) {
	if z.interval == Never || z.nextTurn > r.Now {
		z.nextTurn = r.after(interval)
	}
	if z.interval == Never {
		z.openedAt = z.nextTurn
	}
	z.interval = interval
	if !h.partial() {
		return
	}
	r.warn("Node", "PartialDisruption", "Controller detected that "+z.name+" is now in state PartialDisruption")
	effect := "sets no more NoExecute taints there"
	if interval != Never {
		effect = "taints only one node there every 100 s"
	}
	r.note(nil, problem.Warning, "partial-disruption", z.key,
		"In %s, %d of %d nodes are down: at least 3, and at least 55%%. The node controller %s. Nodes that fail as the zone tips over race with the controller, so on a real cluster one of them may be tainted all the same, and its pods evicted.",
		z.name, h.down, h.total, effect)
}
