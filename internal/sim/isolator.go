package sim

import (
	"cmp"
	"slices"

	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Isolator simulates each workload of an input alone on the input's nodes. It loads the objects that all workloads share only once.
type Isolator struct {
	*Parts
	blank      Simulation // Its cluster has only the shared objects.
	knowsNodes bool
}

// NewIsolator prepares the simulations of an input.
func NewIsolator(input *manifest.Input, options Options) *Isolator {
	options.Placement = &scenario.Placement{Only: "*"}
	return isolatorOf(New(input, options))
}

func isolatorOf(s *Simulation) *Isolator {
	parts, b := partsOf(s.cluster.Input), newBuilder(s.cluster)
	s.cluster.LeftOut = parts.autoscalers
	b.takeIn(parts.Shared)
	return &Isolator{parts, *s, b.knowsNodes}
}

// Alone prepares a simulation. It gives the same results as a Scenario that has the placement.
func (i *Isolator) Alone(placed scenario.Placement) *Simulation {
	s := i.blank
	s.cluster, s.isolator, s.guard = s.cluster.Fork(), i, nil
	s.cluster.Spec.Placement = &placed
	return &s
}

// NodeCount is the number of nodes that the input lists or describes.
func (i *Isolator) NodeCount() int { return len(i.blank.cluster.Nodes) }

// takeInOneWorkload loads the workload that the placement names, and returns the pasted commands that may concern it.
func (s *Simulation) takeInOneWorkload() []manifest.Line {
	c, isolator := s.cluster, s.isolator
	if isolator == nil {
		isolator = isolatorOf(s)
	}
	own := isolator.Own(c.Spec.Placement.Only)
	if own == nil {
		at, missing := kube.FindNamed("workload", c.Spec.Placement.Only, isolator.ids)
		if missing == "" {
			own = isolator.Own(isolator.ids[at])
		} else {
			c.Note(c.Input.Scenario, problem.Error, problem.NotFound, "spec.placement.only", "%s", missing)
		}
	}
	b := newBuilder(c)
	b.triedNodes, b.knowsNodes = true, isolator.knowsNodes
	for _, n := range c.Nodes {
		b.nodes[n.Name] = n
	}
	b.takeIn(own)
	c.Load()
	if own != nil {
		c.Note(c.Input.Scenario, problem.Note, problem.Assumed, "spec.placement.only",
			"Only %s and the workloads that it depends on are simulated. To simulate the others too, remove `placement`.", words.Code(kube.NameIn(c.Spec.Placement.Only)))
	}
	return slices.DeleteFunc(slices.Clone(c.Input.Script), func(line manifest.Line) bool {
		return line.Targets != nil && !slices.ContainsFunc(line.Targets, func(target command.Target) bool {
			return target.Kind == "Node" || len(target.Names) == 0 || slices.ContainsFunc(target.Names, func(name string) bool {
				return slices.ContainsFunc(own, func(item *manifest.Item) bool { return item.Kind == target.Kind && item.Name() == name })
			})
		})
	})
}

// largestFirst sorts objects so that their order doesn't depend on the input's. Workloads with larger pods come first, because they are harder to fit.
func largestFirst(items []*manifest.Item) []*manifest.Item {
	sizes := map[*manifest.Item][3]int64{}
	for _, item := range items {
		if spec, _ := kube.SpecOf(item.Object); spec != nil {
			requests := placement.NewShape("", nil, spec, nil, nil).Requests
			size := [3]int64{requests.CPU, requests.Memory, 1}
			if replicated := kube.ReplicatedOf(item.Object); replicated != nil {
				size[2] = kube.Or(replicated.Replicas, 1)
			}
			sizes[item] = size
		}
	}
	return slices.SortedStableFunc(slices.Values(items), func(a, b *manifest.Item) int {
		x, y := sizes[a], sizes[b]
		return cmp.Or(isDaemonSet(b)-isDaemonSet(a), slices.Compare(y[:], x[:]), cmp.Compare(a.ID, b.ID))
	})
}

// isDaemonSet is 1 for a DaemonSet, whose pods are on a real node before any others.
func isDaemonSet(item *manifest.Item) int {
	if item.Kind == "DaemonSet" {
		return 1
	}
	return 0
}
