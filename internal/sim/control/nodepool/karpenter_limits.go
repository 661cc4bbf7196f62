package nodepool

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// left returns what is left of a pool's limits. They count capacity rather than allocatable.
func (b *batch) left(pool int) map[string]int64 {
	if b.remaining[pool] != nil {
		return b.remaining[pool]
	}
	left := map[string]int64{}
	for resource, limit := range b.pools[pool].provisioner.limits {
		left[resource] = limit.Amount(resource)
		for _, n := range b.cluster.Nodes {
			if !n.Deleted && b.PoolOf(n) == b.pools[pool] && !b.machines.At(n.ID).noticed {
				left[resource] -= share(n.Capacity, resource)
			}
		}
		for _, l := range b.booting {
			if l.pool == pool {
				left[resource] -= share(l.Capacity, resource)
			}
		}
	}
	b.remaining[pool] = left
	return left
}

// describeLimits lists a pool's limits as they are written.
func (b *batch) describeLimits(pool int) (text string) {
	if b.isFull(pool) {
		return "max: " + strconv.Itoa(b.pools[pool].Max)
	}
	limits := b.pools[pool].provisioner.limits
	for _, resource := range kube.Keys(limits) {
		text = words.Join(", ", text, resource+": "+limits[resource].Text)
	}
	return text
}

// share is how much of a limit one node with that capacity uses.
func share(capacity kube.ResourceList, resource string) int64 {
	if resource == "nodes" {
		return 1
	}
	return capacity[resource].Amount(resource)
}

func (b *batch) exceedsLimits(pool int, o option) bool {
	for resource, left := range b.left(pool) {
		if share(o.Capacity, resource) > left {
			return true
		}
	}
	return false
}

// charge counts a new plan toward its pool's limits as its largest option, because more pods may join it.
func (b *batch) charge(pl *plan) {
	b.sizes[pl.pool]++
	b.zones[kube.Zone(pl.site)]++
	left := b.left(pl.pool)
	for resource := range left {
		largest := slices.MaxFunc(pl.options, func(x, y option) int { return cmp.Compare(share(x.Capacity, resource), share(y.Capacity, resource)) })
		left[resource] -= share(largest.Capacity, resource)
	}
}
