package placement

import (
	"cmp"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
)

// Steering takes the place of the scores. It constructs a placement that the filters allow, with a pod's replicas close together or far apart.
type Steering struct {
	Together   bool
	ZonesFirst bool   // Replicas that stay apart avoid each other's zones before each other's nodes.
	Near       string // This is the node to prefer if there is still a choice. Its zone comes next.
}

// steer chooses among the feasible nodes. After the replicas, it considers the node's other pods, Near, the node's size and its name.
func (a *attempt) steer(s *Steering) []int32 {
	onNode, inZone := map[int32]int{}, map[uint64]int{}
	var near *host
	for _, id := range a.layout.present {
		h := a.hosts[id]
		if h.Name == s.Near {
			near = h
		}
		for _, r := range h.residents {
			if !r.terminating && a.isReplica(r.Shape) {
				onNode[id]++
				inZone[h.zoneHash]++
			}
		}
	}
	crowding := func(x, y int32) int {
		byNode, byZone := onNode[x]-onNode[y], inZone[a.hosts[x].zoneHash]-inZone[a.hosts[y].zoneHash]
		if s.ZonesFirst {
			byNode, byZone = byZone, byNode
		}
		order := cmp.Or(byNode, byZone, len(a.hosts[x].residents)-len(a.hosts[y].residents))
		if s.Together {
			return -order
		}
		return order
	}
	distance := func(h *host) int32 { return one(h != near) + one(near != nil && h.zoneHash != near.zoneHash) }
	a.best = append(a.best[:0], slices.MinFunc(a.feasible, func(x, y int32) int {
		g, h := a.hosts[x], a.hosts[y]
		// The conversion makes an unlimited amount, which is negative, the largest.
		return cmp.Or(crowding(x, y), cmp.Compare(distance(g), distance(h)), cmp.Compare(uint64(h.cpu), uint64(g.cpu)),
			cmp.Compare(uint64(h.memory), uint64(g.memory)), cmp.Compare(g.Name, h.Name))
	}))
	return a.best
}

func (a *attempt) isReplica(other *Shape) bool {
	return other == a.shape || other.Namespace == a.shape.Namespace && a.shape.owner.Matches(other.Labels)
}

// Feasible returns the IDs of the nodes that pass every filter for the pod.
func (c *Cluster) Feasible(pod *Pod) []int32 {
	a := c.begin(pod)
	a.filterNodes()
	return slices.Clone(a.feasible)
}

// LacksOnlyRoom reports whether some node would pass every filter for the pod if it had more of its resources free.
func (c *Cluster) LacksOnlyRoom(pod *Pod) bool {
	a := c.begin(pod)
	return slices.ContainsFunc(a.layout.present, func(id int32) bool { return a.refusals(id)&^tooSmall == insufficient })
}

// PrefersApart reports whether the pod has a soft rule that keeps it away from its replicas in a topology, given by the label of its domains.
func (s *Shape) PrefersApart(isTopology func(key string) bool) bool {
	anti := kube.Or(kube.Or(s.Spec.Affinity, kube.Affinity{}).PodAntiAffinity, kube.PodAffinity{})
	return slices.ContainsFunc(anti.Preferred, func(t kube.PreferredPodTerm) bool {
		term := t.PodAffinityTerm
		return isTopology(term.TopologyKey) && term.LabelSelector.Matches(s.Labels) &&
			(len(term.Namespaces) == 0 || term.NamespaceSelector != nil || slices.Contains(term.Namespaces, s.Namespace))
	}) || slices.ContainsFunc(s.Spec.TopologySpreadConstraints, func(c kube.SpreadConstraint) bool {
		return c.WhenUnsatisfiable == "ScheduleAnyway" && isTopology(c.TopologyKey) && c.LabelSelector.Matches(s.Labels)
	})
}
