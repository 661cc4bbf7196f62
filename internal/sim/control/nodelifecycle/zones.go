package nodelifecycle

import (
	"fmt"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

type zone struct {
	key, name string
	interval  time.Duration // between two NoExecute taints; Never while tainting is stopped
	nextTurn  cluster.Time
	openedAt  cluster.Time // the first turn after tainting was stopped
	opening   jitter       // of that moment, if it was a silent node that took the whole zone down
	stalledTo cluster.Time // until when a real controller may have stopped on the way to a full disruption
	queue     []int
}

func (c *Controller) zoneOf(labels kube.Labels) *zone {
	key := ZoneKey(labels)
	for _, z := range c.zones {
		if z.key == key {
			return z
		}
	}
	z := &zone{key: key, name: "the nodes with no zone", interval: latency.NormalInterval}
	if name := kube.Zone(labels); name != "" {
		z.name = "zone " + name
	}
	c.zones = append(c.zones, z)
	return z
}

// judgeZones sets each zone's rate limit. It runs before any taint is set, so the node that tips a zone over gets none.
func (c *Controller) judgeZones() {
	silenced, jitters := map[string]int{}, map[string]jitter{}
	for _, n := range c.cluster.Nodes {
		if n.Condition == history.Ready || n.Deleted {
			continue
		}
		if z := c.zoneOf(n.Labels); c.nodes.Of(n.ID).changed && n.Condition == history.Unknown {
			silenced[z.key]++
			jitters[z.key] = c.nodes.Of(n.ID).jitter
		}
	}
	if len(c.zones) == 0 {
		return
	}
	zones, all := Census(c.cluster, c.cluster.Now)
	switch {
	case all.AllDown() && !c.allDown:
		c.cluster.Warn("Node", "FullDisruption", "Controller detected that all Nodes are not-Ready. Entering master disruption mode")
		c.cluster.Note(nil, problem.Warning, problem.FullDisruption, "",
			"Every node is down, so the node controller assumes that the fault is its own: it removes its NoExecute taints and evicts nothing.")
	case !all.AllDown() && c.allDown:
		c.cluster.Log("Node", "FullDisruptionEnded", "Controller detected that some Nodes are Ready. Exiting master disruption mode")
		c.graceSince = c.cluster.Now
	}
	c.allDown = all.AllDown()
	for _, z := range c.zones {
		h := zones[z.key]
		interval := h.Interval()
		// Nodes that go silent together are found over several passes, so their zone may be partly down for one, and lose a turn.
		if h.AllDown() && (Health{Total: h.Total, Down: h.Total - 1}).Partial() && silenced[z.key] > 1 {
			z.stalledTo = c.cluster.After(c.cluster.Timings().TaintLag + passRounding(c.cluster.Timings().Grace) + latency.NormalInterval)
		}
		if c.allDown {
			interval = cluster.Never
		}
		if z.interval == cluster.Never {
			z.opening = jitters[z.key]
		}
		if interval != z.interval {
			c.limitZone(z, interval, h)
		}
	}
}

// limitZone swaps the rate limiter. The new one starts with a turn only if the old one had one to give.
func (c *Controller) limitZone(z *zone, interval time.Duration, h Health) {
	if z.interval == cluster.Never || z.nextTurn > c.cluster.Now {
		z.nextTurn = c.cluster.After(interval)
	}
	if z.interval == cluster.Never {
		z.openedAt = z.nextTurn
	}
	z.interval = interval
	if !h.Partial() {
		return
	}
	c.cluster.Warn("Node", "PartialDisruption", "Controller detected that "+z.name+" is now in state PartialDisruption")
	effect := "sets no more NoExecute taints there"
	if interval != cluster.Never {
		effect = fmt.Sprintf("taints only one node there every %s", words.Duration(interval))
	}
	c.cluster.Note(nil, problem.Warning, problem.PartialDisruption, z.key,
		"In %s, %d of %d nodes are down: at least %d, and at least %d%%. The node controller %s. "+
			"Nodes that fail as the zone tips over race with the controller, so on a real cluster one of them may be tainted all the same, "+
			"and its pods evicted.",
		z.name, h.Down, h.Total, UnhealthyNodes, UnhealthyPercent, effect)
}

// jitter is how much sooner or later a real controller might find a node silent, besides the phase of its passes.
type jitter struct{ sooner, later time.Duration }

// detectionJitter allows for the last heartbeat being up to a lease before the failure, unless the grace period began afresh since.
func (c *Controller) detectionJitter(since cluster.Time, grace time.Duration) jitter {
	d := jitter{sooner: min(latency.Lease, grace), later: passRounding(grace)}
	if c.graceSince > 0 {
		d.sooner = min(d.sooner, since-c.graceSince)
	}
	return d
}

// passRounding is what a grace period gains by both starting and ending at a pass of the monitor.
func passRounding(grace time.Duration) time.Duration {
	return (latency.Monitor - grace%latency.Monitor) % latency.Monitor
}
