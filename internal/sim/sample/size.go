package sample

import (
	"maps"
	"math"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
)

const (
	usualCores, usualPods = 4, 110
	memoryPerCore         = 4 << 30
)

// size chooses the allocatable resources and the number of a group's nodes. If it may keep the usual ones, it does so if the pods fit on them.
// Otherwise the pods fill at most half of the nodes, which leaves room for the loss of a zone and for rollouts.
// The nodes grow until a dozen of them are enough, so that the cluster stays quick to review.
func (f *fitting) size(g *group, mayKeep bool) (allocatable kube.ResourceList, count int) {
	const fewNodes, largeCores, mostCores, mostNodes = 12, 64, 1 << 12, 1000
	cores := int64(usualCores)
	if mayKeep && !f.spares && f.fits(g, f.room(g, cores)) {
		return resources(g, cores), len(g.places)
	}
	for {
		count = f.needed(g, f.room(g, cores))
		isWorthGrowing := (count > fewNodes && cores < largeCores || g.single) && f.needed(g, f.room(g, 2*cores)) < count
		if count != math.MaxInt && !isWorthGrowing || cores == mostCores {
			break
		}
		cores *= 2
	}
	if count == math.MaxInt { // No machine is that large, so the pod stays Pending on any cluster.
		cores, count = usualCores, 0
	}
	if g.single {
		return resources(g, cores), 1
	}
	zones := len(f.zones)
	for _, d := range g.members {
		if f.spares {
			count = max(count, zones*(min(d.Replicas, fewNodes)+1))
		}
	}
	return resources(g, cores), max(len(g.places), (min(count, mostNodes)+zones-1)/zones*zones)
}

// resources returns what a node with that many CPUs has. It has enough of each device that the group's pods request for four such pods.
func resources(g *group, cores int64) kube.ResourceList {
	has := amounts{kube.CPU: cores * 1000, kube.Memory: cores * memoryPerCore, kube.PodCount: usualPods}
	for _, d := range g.members {
		for _, resource := range d.Requests.Names()[2:] {
			if resource != kube.EphemeralStorage {
				has[resource] = max(has[resource], 4*min(d.Requests.Get(resource), math.MaxInt64/4))
			}
		}
	}
	list := kube.ResourceList{}
	for resource, amount := range has {
		list[resource] = kube.QuantityOf(resource, amount)
	}
	return list
}

// amounts has a quantity of each resource, by name.
type amounts map[string]int64

// holds returns how many of a demand's pods there is room for.
func (a amounts) holds(d Demand) int64 {
	most := int64(math.MaxInt64)
	for resource, amount := range a {
		if request := d.Uses(resource); request > 0 {
			most = min(most, max(0, amount)/request)
		}
	}
	return most
}

func (a amounts) take(d Demand) {
	for resource := range a {
		a[resource] = max(0, a[resource]-d.Uses(resource))
	}
}

// room returns what a node with that many CPUs has left beside its DaemonSet pods.
func (f *fitting) room(g *group, cores int64) amounts {
	room := amounts{}
	for resource, quantity := range resources(g, cores) {
		room[resource] = quantity.Amount(resource)
	}
	for _, daemon := range f.daemons {
		if f.reach(daemon, g.places, g.labels) > 0 {
			room.take(daemon)
		}
	}
	return room
}

// fits spreads the pods over the group's nodes much as the scheduler does. A CronJob's pod only has to fit on an empty node.
func (f *fitting) fits(g *group, room amounts) bool {
	free := make([]amounts, len(g.places))
	for i := range free {
		free[i] = maps.Clone(room)
	}
	for _, d := range g.members {
		if room.holds(d) == 0 && d.Replicas > 0 || d.staysApart() && d.Replicas > len(free) {
			return false
		}
		for i := 0; i < d.Replicas && d.Kind != "CronJob"; i++ {
			var best amounts
			for j, node := range free {
				if node.holds(d) > 0 && f.reach(d, g.places[j:j+1], g.labels) > 0 && (best == nil || node.holds(d) > best.holds(d)) {
					best = node
				}
			}
			if best == nil {
				return false
			}
			best.take(d)
		}
	}
	return true
}

// needed returns how many nodes with that room the group needs, or math.MaxInt if a pod is too large for one.
func (f *fitting) needed(g *group, room amounts) (count int) {
	var nodes float64
	for _, d := range g.members {
		if d.Replicas == 0 {
			continue
		}
		if room.holds(d) == 0 {
			return math.MaxInt
		}
		confinement := len(g.places) / f.reach(d, g.places, g.labels) // A pod that selects one zone can use only some of the nodes.
		nodes += float64(confinement*d.Replicas) / float64(room.holds(d))
		if d.staysApart() {
			count = max(count, confinement*(d.Replicas+d.Replicas/2+1))
		}
	}
	return max(count, int(math.Ceil(2*nodes)))
}

// staysApart reports whether no two of the pods can share a node.
func (d Demand) staysApart() bool {
	anti := kube.Or(kube.Or(d.Spec.Affinity, kube.Affinity{}).PodAntiAffinity, kube.PodAffinity{})
	return slices.ContainsFunc(anti.Required, func(t kube.PodTerm) bool {
		return t.TopologyKey == kube.LabelHostname && t.LabelSelector.Matches(d.Labels)
	}) ||
		d.HasHostPorts()
}
