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
	openedAt  cluster.Time // when the first taint is allowed after tainting was stopped
	opening   jitter       // the uncertainty in openedAt, if an unreachable node was the last in the zone to go down
	stalledTo cluster.Time // how long a real controller may pause tainting on the way to a full disruption
	queue     []int
}

func (c *Controller) zoneOf(labels kube.Labels) *zone {
	key := ZoneKey(labels)
	for _, z := range c.zones {
		if z.key == key {
			return z
		}
	}
	z := &zone{key: key, name: "the group of nodes with no zone label", interval: c.cluster.Timings().Interval}
	if name := kube.Zone(labels); name != "" {
		z.name = "zone " + words.Code(name)
	}
	c.zones = append(c.zones, z)
	return z
}

// judgeZones sets each zone's rate limit. It runs before any taint is set, so the node that pushes a zone over the threshold is not tainted.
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
			"No pods are evicted while every node is down. The node controller assumes that its own connection has failed, and removes its NoExecute taints.")
	case !all.AllDown() && c.allDown:
		c.cluster.Log("Node", "FullDisruptionEnded", "Controller detected that some Nodes are Ready. Exiting master disruption mode")
		c.graceSince = c.cluster.Now
	}
	c.allDown = all.AllDown()
	for _, z := range c.zones {
		h := zones[z.key]
		interval := h.Interval(c.cluster.Timings())
		// Nodes that fail together are detected over several passes. Their zone may look partially disrupted for one pass, which delays the next taint.
		if h.AllDown() && (Health{Total: h.Total, Down: h.Total - 1}).Partial() && silenced[z.key] > 1 {
			z.stalledTo = cluster.Add(c.cluster.After(c.cluster.Timings().TaintLag+passRounding(c.cluster.Timings().Grace)), interval)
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

// limitZone replaces a zone's rate limiter. The new limiter starts with a token only if the old one had a token available.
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
	c.cluster.Warn("Node", "PartialDisruption", "Controller detected that "+words.Plain(z.name)+" is now in state PartialDisruption")
	effect := "stops adding NoExecute taints"
	if interval != cluster.Never {
		effect = fmt.Sprintf("taints only one node every %s", words.Duration(interval))
	}
	c.cluster.Note(nil, problem.Warning, problem.PartialDisruption, z.key,
		"The node controller %s in %s because %d of its %d nodes are down. The threshold is at least %d nodes and at least %d%%. "+
			"On a real cluster, a node that fails just as the threshold is reached may still be tainted and have its pods evicted.",
		effect, z.name, h.Down, h.Total, UnhealthyNodes, UnhealthyPercent)
}

// jitter is how much earlier or later a real controller might detect an unreachable node, not counting the timing of its passes.
type jitter struct{ sooner, later time.Duration }

// detectionJitter accounts for the last heartbeat arriving up to one lease interval before the failure, unless the grace period was reset since then.
func (c *Controller) detectionJitter(since cluster.Time, grace time.Duration) jitter {
	d := jitter{sooner: min(latency.Lease, grace), later: passRounding(grace)}
	if c.graceSince > 0 {
		d.sooner = min(d.sooner, since-c.graceSince)
	}
	return d
}

// passRounding returns how much longer a grace period lasts because it both starts and ends on a pass of the node monitor.
func passRounding(grace time.Duration) time.Duration {
	return (latency.Monitor - grace%latency.Monitor) % latency.Monitor
}
