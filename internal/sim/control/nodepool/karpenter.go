package nodepool

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// plan is a node that Karpenter is filling with pods. It keeps every instance type that holds them, and becomes the cheapest of those.
type plan struct {
	pool         int
	site         kube.Labels
	id           int             // in the trial's view
	node         *placement.Node // as the view has it, with the labels of one of the options and unlimited resources
	undo         []placement.Change
	all, options []option // those of an empty plan, and those that are left
	pods         []*cluster.Pod
	used         map[string]int64
	full         *placement.Shape // the latest pod that can never join it
}

// option is an instance type, and the DaemonSet pods that would run on it.
type option struct {
	*platform.Offering
	labels  kube.Labels
	daemons []*placement.Pod
}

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
		if pl.full != as.Shape && b.join(pl, p, as, b.suitable(pl, as.Shape)) == "" {
			return true
		}
	}
	refusal, isUnsuited := reason.ScaleUp{}, as == p.Pod && !slices.ContainsFunc(b.cluster.Nodes, func(n *cluster.Node) bool { return n.ZoneFailed })
	for _, pool := range b.order {
		why, suits := b.open(pool, p, as)
		if why == "" {
			return true
		}
		refusal.Karpenter = words.Join("; ", refusal.Karpenter, fmt.Sprintf("%s (NodePool=%s)", why, b.pools[pool].Name))
		isUnsuited = isUnsuited && !suits
		if why == overLimits && refusal.Limits == "" {
			refusal.Limited, refusal.Limits = b.pools[pool].Name, b.describeLimits(pool)
		}
	}
	b.refusals[p.ID] = refusal
	if isUnsuited {
		b.unsuited[p.Shape] = refusal
	}
	return false
}

// These are Karpenter's own messages.
const (
	overLimits = "all available instance types exceed limits for nodepool"
	noType     = "no instance type has enough resources"
	noMatch    = "incompatible requirements"
)

// open starts a new plan for the pod, in the zone with the fewest nodes. It returns "" if it does, and otherwise the reason.
// It also reports whether any of the pool's nodes would suit the pod, limits and other pods aside.
func (b *batch) open(pool int, p *cluster.Pod, as *placement.Pod) (why string, suits bool) {
	if t := b.cluster.Matcher.Repels(as.Shape.Spec.Tolerations, b.pools[pool].provisioner.Taints); t != nil {
		return "did not tolerate taint (taint=" + t.String() + ")", false
	}
	if b.isFull(pool) {
		return overLimits, true
	}
	plans, options := b.emptyPlans(pool), map[*plan][]option{}
	slices.SortStableFunc(plans, func(x, y *plan) int { return b.zones[kube.Zone(x.site)] - b.zones[kube.Zone(y.site)] })
	why = noMatch
	for _, pl := range plans {
		options[pl] = b.suitable(pl, as.Shape)
		if options[pl] == nil && slices.ContainsFunc(pl.options, func(o option) bool { return as.Shape.Spec.SelectsNode(pl.node.Name, o.labels) }) {
			why = noType
		}
	}
	for i, pl := range plans {
		if options[pl] == nil {
			continue
		}
		suits = true
		affordable := slices.DeleteFunc(options[pl], func(o option) bool { return b.exceedsLimits(pool, o) })
		if len(affordable) == 0 {
			why = overLimits
			continue
		}
		why = b.join(pl, p, as, affordable)
		if why == "" {
			b.plans, plans[i] = append(b.plans, pl), b.newPlan(pool, pl.site, pl.all)
			b.charge(pl)
			return "", true
		}
	}
	return why, suits
}

func (b *batch) emptyPlans(pool int) []*plan {
	if b.empty[pool] != nil {
		return b.empty[pool]
	}
	own := b.pools[pool].provisioner
	daemons := b.daemons(own.Taints)
	for _, site := range own.Sites {
		if b.zoneIsLost(kube.Zone(site)) || own.Offerings == nil {
			continue
		}
		options := make([]option, len(own.Offerings))
		for i := range options {
			o := option{Offering: &own.Offerings[i], labels: maps.Clone(own.Offerings[i].Labels)}
			maps.Copy(o.labels, site)
			o.daemons = slices.DeleteFunc(slices.Clone(daemons), func(d *placement.Pod) bool { return !d.Shape.Spec.SelectsNode("", o.labels) })
			options[i] = o
		}
		b.empty[pool] = append(b.empty[pool], b.newPlan(pool, site, options))
	}
	return b.empty[pool]
}

func (b *batch) newPlan(pool int, site kube.Labels, options []option) *plan {
	pl := &plan{pool: pool, site: site, all: options, options: options, used: map[string]int64{}}
	pl.node = control.Sibling(&placement.Node{Labels: options[0].labels, Taints: b.pools[pool].provisioner.Taints, Unlimited: []string{"*"}}, b.placeholder())
	pl.id, pl.undo = b.add(pl.node)
	return pl
}

// suitable returns the plan's options that the pod selects and that have room for it. It gives the plan's node labels that the pod selects.
func (b *batch) suitable(pl *plan, pod *placement.Shape) (options []option) {
	resources := append(pod.Requests.Names(), kube.PodCount)
	for _, o := range pl.options {
		if !slices.ContainsFunc(resources, func(resource string) bool { return !o.holds(resource, pl.used[resource]+request(pod, resource)) }) &&
			pod.Spec.SelectsNode(pl.node.Name, o.labels) {
			options = append(options, o)
		}
	}
	if options == nil {
		pl.full = pod
	} else if !pod.Spec.SelectsNode(pl.node.Name, pl.node.Labels) {
		pl.node = control.Sibling(&placement.Node{Labels: options[0].labels, Taints: pl.node.Taints, Unlimited: pl.node.Unlimited}, pl.node.Name)
		b.view.Apply(placement.Change{Op: placement.SetNode, NodeID: pl.id, Node: pl.node})
	}
	return options
}

func request(pod *placement.Shape, resource string) int64 {
	if resource == kube.PodCount {
		return 1
	}
	return pod.Requests.Get(resource)
}

// holds reports whether the instance type has that much of a resource beside its DaemonSet pods.
func (o option) holds(resource string, amount int64) bool {
	has, listed := o.Allocatable[resource]
	if !listed {
		return slices.Contains(unlistedIsUnlimited, resource)
	}
	for _, daemon := range o.daemons {
		amount += request(daemon.Shape, resource)
	}
	return amount >= 0 && amount <= has.Amount(resource)
}

var unlistedIsUnlimited = []string{kube.CPU, kube.Memory, kube.EphemeralStorage, kube.PodCount}

// join adds the pod to the plan and narrows the plan to the options. It returns "" if it does, and otherwise the reason.
func (b *batch) join(pl *plan, p *cluster.Pod, as *placement.Pod, options []option) string {
	if options == nil {
		return noType
	}
	if objection := b.view.Objection(as, pl.id); objection != "" {
		if !p.HasClaims && !mayFitLater(as.Shape.Spec) {
			pl.full = as.Shape
		}
		return objection
	}
	b.view.Apply(placement.Change{Op: placement.Bind, NodeID: pl.id, Pod: p.Pod})
	pl.options, pl.pods = options, append(pl.pods, p)
	for _, resource := range append(p.Shape.Requests.Names(), kube.PodCount) {
		pl.used[resource] += request(p.Shape, resource)
	}
	return ""
}

// mayFitLater reports whether a node that refuses a pod may take it once other pods have been placed.
func mayFitLater(spec *kube.PodSpec) bool {
	return spec.FollowsPods() || slices.ContainsFunc(spec.TopologySpreadConstraints, func(c kube.SpreadConstraint) bool { return c.TopologyKey != kube.LabelHostname })
}

// launch requests the cheapest of a plan's options.
func (b *batch) launch(pl *plan) {
	in, pool, cheapest := b.cluster, b.pools[pl.pool], pl.options[0]
	node := &kube.Node{Header: kube.Header{Metadata: kube.Meta{Labels: cheapest.labels}}}
	node.Spec.Taints, node.Status.Allocatable = pool.provisioner.Taints, cheapest.Allocatable
	l := b.start(launch{spec: in.DescribeNode(node, nil), pool: pl.pool,
		routine: !slices.ContainsFunc(pl.pods, func(p *cluster.Pod) bool { return in.Root(p).Cron == nil }),
		Launch: cluster.Launch{Like: pool.provisioner.like, Platform: platform.Recognize(node, platform.Named(in.Spec.Platform)),
			Pool: pool.Name, Capacity: cheapest.Capacity}})
	size := "a node"
	if instanceType := cheapest.labels[kube.LabelInstanceType]; instanceType != "" {
		size = "a node of type " + words.Code(instanceType)
	}
	in.Log(kube.ID("NodePool", "", pool.Name), "Launched", fmt.Sprintf("Karpenter launched %s for %s.", size, words.Count(len(pl.pods), "pod")))
	for _, p := range pl.pods {
		b.await(p, l)
	}
}
