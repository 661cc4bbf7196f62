package nodepool

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// batch is one round of Karpenter's provisioning.
type batch struct {
	*trial
	order []int // the pools, by weight
	plans []*plan
	// empty has an unused plan for each site of a pool. They are in the view, so that topology spread counts every domain that Karpenter could use.
	empty     map[int][]*plan
	remaining map[int]map[string]int64              // by pool: what is left of its limits
	strict    map[*placement.Shape]*placement.Shape // each shape with its preferences required
}

// provision requests Karpenter's nodes for the pods, largest first, and returns the pods that are left.
// If it has requested any nodes, the pods that are left need another round.
func (t *trial) provision(pods []*cluster.Pod) (left []*cluster.Pod, again bool) {
	b := &batch{trial: t, empty: map[int][]*plan{}, remaining: map[int]map[string]int64{}, strict: map[*placement.Shape]*placement.Shape{}}
	for i, pool := range t.pools {
		if pool.provisioner != nil {
			b.order = append(b.order, i)
		}
	}
	if b.order == nil {
		return pods, false
	}
	slices.SortFunc(b.order, func(i, j int) int {
		return cmp.Or(cmp.Compare(t.pools[j].provisioner.weight, t.pools[i].provisioner.weight), cmp.Compare(t.pools[j].Name, t.pools[i].Name))
	})
	pods = slices.DeleteFunc(pods, func(p *cluster.Pod) bool {
		refusal, isHopeless := t.unsuited[p.Shape]
		if isHopeless {
			t.refusals[p.ID], left = refusal, append(left, p)
		}
		return isHopeless
	})
	pods = b.withoutNode(pods)
	slices.SortStableFunc(pods, func(p, q *cluster.Pod) int {
		return cmp.Or(cmp.Compare(q.Shape.Requests.CPU, p.Shape.Requests.CPU), cmp.Compare(q.Shape.Requests.Memory, p.Shape.Requests.Memory))
	})
	for i, p := range pods {
		if i > 0 && len(left) > 0 && left[len(left)-1] == pods[i-1] && pods[i-1].Shape == p.Shape && !p.HasClaims {
			t.refusals[p.ID], left = t.refusals[pods[i-1].ID], append(left, p)
		} else if !b.place(p) {
			left = append(left, p)
		}
	}
	for _, pl := range b.plans {
		b.launch(pl)
	}
	for _, pool := range b.order {
		for _, pl := range b.empty[pool] {
			t.apply(pl.undo)
		}
	}
	return left, b.plans != nil
}

// withoutNode assigns pods to the booting nodes, and returns the others. A pod keeps the node that was requested for it.
func (b *batch) withoutNode(pods []*cluster.Pod) []*cluster.Pod {
	ids := map[int]int{}
	for id, l := range b.upcoming {
		ids[l.serial] = id
	}
	pods = slices.DeleteFunc(pods, func(p *cluster.Pod) bool {
		id, isBooting := ids[b.verdicts[p.ID].launch]
		if isBooting {
			b.assign(p, id)
		}
		return isBooting
	})
	var hopeless *placement.Shape
	return slices.DeleteFunc(pods, func(p *cluster.Pod) bool {
		fits := (hopeless != p.Shape || p.HasClaims) && b.fitsAlready(p)
		if !fits {
			hopeless = p.Shape
		}
		return fits
	})
}

// place adds a pod to a plan. It treats the pod's preferences as requirements, unless nothing fits then.
func (b *batch) place(p *cluster.Pod) bool {
	if b.strict[p.Shape] == nil {
		b.strict[p.Shape] = p.Shape
		if spec := platform.WithPreferencesRequired(p.Shape.Spec); spec != p.Shape.Spec {
			b.strict[p.Shape] = placement.NewShape(p.Shape.Namespace, p.Shape.Labels, spec, nil, nil)
		}
	}
	demanding := *p.Pod
	demanding.Shape = b.strict[p.Shape]
	return demanding.Shape != p.Shape && b.try(p, &demanding) || b.try(p, p.Pod)
}

// try adds a pod to the plan with the fewest pods, or else to a new plan in the first NodePool that suits it.
func (b *batch) try(p *cluster.Pod, as *placement.Pod) bool {
	slices.SortStableFunc(b.plans, func(x, y *plan) int { return len(x.pods) - len(y.pods) })
	b.cluster.Charge(len(b.plans))
	for _, pl := range b.plans {
		if pl.full != as.Shape && b.join(pl, p, as, b.suitable(pl, as.Shape)) == nil {
			return true
		}
	}
	refusal, isUnsuited := reason.ScaleUp{}, as == p.Pod && !slices.ContainsFunc(b.cluster.Nodes, func(n *cluster.Node) bool { return n.ZoneFailed })
	for _, pool := range b.order {
		why := b.open(pool, p, as)
		if why == nil {
			return true
		}
		refusal.Karpenter = words.Join("; ", refusal.Karpenter, fmt.Sprintf("%s (NodePool=%s)", why.message, b.pools[pool].Name))
		isUnsuited = isUnsuited && why.final
		if why.limited && refusal.Limits == "" {
			refusal.Limited, refusal.Limits = b.pools[pool].Name, b.describeLimits(pool)
		}
	}
	b.refusals[p.ID] = refusal
	if isUnsuited {
		b.unsuited[p.Shape] = refusal
	}
	return false
}

// rejection is why a pool has no new node for a pod.
type rejection struct {
	message string // Karpenter's own, or the scheduler's
	limited bool   // The pool's limits are the reason.
	final   bool   // None of the pool's nodes would suit the pod, whatever else happens.
}

var (
	overLimits = &rejection{message: "all available instance types exceed limits for nodepool", limited: true}
	noType     = &rejection{message: "no instance type has enough resources", final: true}
	noMatch    = &rejection{message: "incompatible requirements", final: true}
)

// open starts a new plan for the pod, in the zone with the fewest nodes. It returns nil if it does.
func (b *batch) open(pool int, p *cluster.Pod, as *placement.Pod) *rejection {
	if t := b.cluster.Matcher.Repels(as.Shape.Spec.Tolerations, b.pools[pool].provisioner.Taints); t != nil {
		return &rejection{message: "did not tolerate taint (taint=" + t.String() + ")", final: true}
	}
	if b.isFull(pool) {
		return overLimits
	}
	plans, options, why := b.emptyPlans(pool), map[*plan][]option{}, noMatch
	slices.SortStableFunc(plans, func(x, y *plan) int { return b.zones[kube.Zone(x.site)] - b.zones[kube.Zone(y.site)] })
	for _, pl := range plans { // This gives every site labels that the pod selects, before topology spread counts the sites.
		options[pl] = b.suitable(pl, as.Shape)
		if options[pl] == nil && slices.ContainsFunc(pl.options, func(o option) bool { return as.Shape.Spec.SelectsNode(pl.node.Name, o.labels) }) {
			why = noType
		}
	}
	for i, pl := range plans {
		if options[pl] == nil {
			continue
		}
		affordable := slices.DeleteFunc(options[pl], func(o option) bool { return b.exceedsLimits(pool, o) })
		why = overLimits
		if len(affordable) > 0 {
			why = b.join(pl, p, as, affordable)
		}
		if why == nil {
			b.plans, plans[i] = append(b.plans, pl), b.newPlan(pool, pl.site, pl.all)
			b.charge(pl)
			break
		}
	}
	return why
}
