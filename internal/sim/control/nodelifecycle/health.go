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
	// A zone is partly down with at least that many of its nodes down, and that percentage.
	UnhealthyNodes, UnhealthyPercent = 3, 55

	largeZone = 50
)

// ZoneKey is region and zone, as the node controller groups nodes: the older labels win.
func ZoneKey(labels kube.Labels) string {
	const legacy = "failure-domain.beta.kubernetes.io/"
	return cmp.Or(labels[legacy+"region"], labels[kube.LabelRegion]) + "/" + cmp.Or(labels[legacy+"zone"], labels[kube.LabelZone])
}

// Health counts a zone's nodes, or the whole cluster's.
type Health struct{ Total, Down int }

// AllDown is a full disruption.
func (h Health) AllDown() bool { return h.Total > 0 && h.Down == h.Total }

// Partial is a partial disruption.
func (h Health) Partial() bool {
	return !h.AllDown() && h.Down >= UnhealthyNodes && h.Down*100 >= UnhealthyPercent*h.Total
}

// Interval is the time between two NoExecute taints in such a zone, or Never.
func (h Health) Interval() time.Duration {
	switch {
	case !h.Partial():
		return latency.NormalInterval
	case h.Total > largeZone:
		return latency.ReducedInterval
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

// Counts reports whether the node has a say in its zone's health. The state may be nil.
func Counts(s *history.NodeState) bool {
	if s == nil || s.Deleted {
		return false
	}
	_, excluded := s.Labels["node.kubernetes.io/exclude-disruption"]
	return !excluded
}

// Census counts the nodes at a moment.
func Census(c *cluster.Cluster, at cluster.Time) (zones map[string]Health, all Health) {
	zones = map[string]Health{}
	for _, n := range c.Nodes {
		if state := n.At(at); Counts(state) {
			key := ZoneKey(state.Labels)
			zones[key], all = zones[key].with(state), all.with(state)
		}
	}
	return zones, all
}
