package nodelifecycle

import (
	"cmp"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// The node controller's defaults.
const (
	// A zone is partially disrupted when at least this many of its nodes are down, and they make up at least this percentage.
	UnhealthyNodes, UnhealthyPercent = 3, 55

	// SmallZone is the most nodes that a zone can have for a partial disruption to stop its tainting altogether.
	SmallZone = 50
)

// ZoneKey returns the region and zone by which the node controller groups nodes. The legacy labels take precedence.
func ZoneKey(labels kube.Labels) string {
	const legacy = "failure-domain.beta.kubernetes.io/"
	return cmp.Or(labels[legacy+"region"], labels[kube.LabelRegion]) + "/" + cmp.Or(labels[legacy+"zone"], labels[kube.LabelZone])
}

// Health counts a zone's nodes, or the whole cluster's.
type Health struct{ Total, Down int }

// AllDown reports whether every node is down, which Kubernetes calls a full disruption.
func (h Health) AllDown() bool { return h.Total > 0 && h.Down == h.Total }

// Partial reports whether enough nodes are down for a partial disruption.
func (h Health) Partial() bool {
	return !h.AllDown() && h.Down >= UnhealthyNodes && h.Down*100 >= UnhealthyPercent*h.Total
}

// Interval returns the time between two NoExecute taints in a zone with this health, or Never if tainting stops.
func (h Health) Interval(timings latency.Timings) time.Duration {
	switch {
	case !h.Partial():
		return timings.Interval
	case h.Total > SmallZone:
		return timings.ReducedInterval
	}
	return cluster.Never
}

func (h Health) with(state *history.NodeState) Health {
	h.Total++
	if state.Condition != history.Ready {
		h.Down++
	}
	return h
}

// Counts reports whether the node counts toward its zone's health. The state may be nil.
func Counts(s *history.NodeState) bool {
	if s == nil || s.Deleted {
		return false
	}
	_, excluded := s.Labels["node.kubernetes.io/exclude-disruption"]
	return !excluded
}

// Census counts the nodes in each zone and in the whole cluster at the given time.
func Census(c *cluster.Cluster, at cluster.Time) (zones map[string]Health, all Health) {
	zones = map[string]Health{}
	if c.HasUnseenNodes {
		all.Total++
	}
	for _, n := range c.Nodes {
		if state := n.At(at); Counts(state) {
			key := ZoneKey(state.Labels)
			zones[key], all = zones[key].with(state), all.with(state)
		}
	}
	return zones, all
}
