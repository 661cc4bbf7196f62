package nodepool

import (
	"fmt"
	"maps"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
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

func (b *batch) emptyPlans(pool int) []*plan {
	if b.empty[pool] != nil {
		return b.empty[pool]
	}
	own := b.pools[pool].provisioner
	daemons := b.daemons(own.Taints)
	for _, site := range own.Sites {
		if b.cluster.ZoneIsDown(kube.Zone(site)) || own.Offerings == nil {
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
		if !slices.ContainsFunc(resources, func(resource string) bool { return !o.holds(resource, pl.used[resource]+pod.Uses(resource)) }) &&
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

// holds reports whether the instance type has that much of a resource beside its DaemonSet pods.
func (o option) holds(resource string, amount int64) bool {
	has, listed := o.Allocatable[resource]
	if !listed {
		return slices.Contains(unlistedIsUnlimited, resource)
	}
	for _, daemon := range o.daemons {
		amount += daemon.Shape.Uses(resource)
	}
	return amount >= 0 && amount <= has.Amount(resource)
}

var unlistedIsUnlimited = []string{kube.CPU, kube.Memory, kube.EphemeralStorage, kube.PodCount}

// join adds the pod to the plan and narrows the plan to the options. It returns nil if it does.
func (b *batch) join(pl *plan, p *cluster.Pod, as *placement.Pod, options []option) *rejection {
	if options == nil {
		return noType
	}
	if objection := b.view.Objection(as, pl.id); objection != "" {
		if !p.HasClaims && !mayFitLater(as.Shape.Spec) {
			pl.full = as.Shape
		}
		return &rejection{message: objection}
	}
	b.view.Apply(placement.Change{Op: placement.Bind, NodeID: pl.id, Pod: p.Pod})
	pl.options, pl.pods = options, append(pl.pods, p)
	for _, resource := range append(p.Shape.Requests.Names(), kube.PodCount) {
		pl.used[resource] += p.Shape.Uses(resource)
	}
	return nil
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
