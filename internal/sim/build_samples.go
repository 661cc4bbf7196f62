package sim

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/admission"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/sim/sample"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

const mostNamed = 100

// addSampleNodes adds sample nodes for an input that has no Nodes. They take the node names that the input's commands and tables use.
// If the workloads and pods don't fit on the usual three, the nodes are adapted to them.
func (b *builder) addSampleNodes(items []*manifest.Item) {
	c, samples := b.cluster, kube.SampleNodes()
	commanded, mentioned := nodeNames(c.Input)
	var given []string
	for _, name := range commanded {
		if slices.ContainsFunc(samples, func(n *kube.Node) bool { return n.Metadata.Name == name }) || len(c.Spec.NodePools) > 0 || c.Input.Mentions("Node") {
			continue
		}
		at := slices.IndexFunc(samples, func(n *kube.Node) bool { return !slices.Contains(mentioned, n.Metadata.Name) })
		if at < 0 {
			at = len(samples)
			samples = append(samples, kube.SampleNodes()[at%3])
		}
		samples[at].Metadata.Name, given = name, append(given, name)
	}
	fitted := sample.Cluster{Nodes: samples}
	if adaptsSamples(c) {
		fitted = sample.Fit(samples, control.DefaultZones(c.Input, nil), control.Selected(c.Input), b.demands(items), c.Spec.Placed().Only != "")
	}
	c.Note(nil, problem.Note, problem.SampleCluster, "", "%s", fitted.Describe())
	if given != nil {
		c.Note(nil, problem.Note, problem.SampleCluster, "", "%s named %s to match your input.",
			words.Pick(len(given), "A sample node is", "Sample nodes are"), words.Some(words.Codes(given), 4))
	}
	for _, object := range fitted.Nodes {
		b.nodes[object.Metadata.Name] = c.AddNode(object, nil)
		b.nodes[object.Metadata.Name].Sample = object
	}
}

// adaptsSamples is false if the input relies on the usual sample nodes. That is so in a lesson, if the input labels the nodes or lets them autoscale,
// and if it has pods from a live cluster, which already show whether they fit.
func adaptsSamples(c *cluster.Cluster) bool {
	return !c.Input.KeepsSamples && len(c.Spec.NodePools) == 0 && !labelsNodes(c.Input) &&
		!slices.ContainsFunc(c.Input.Items, func(item *manifest.Item) bool { return item.Kind == "Pod" && !item.Object.(*kube.Pod).New() })
}

func labelsNodes(input *manifest.Input) bool {
	return slices.ContainsFunc(linesOf(input), func(line manifest.Line) bool {
		return line.Verb == command.Label && len(line.Targets) > 0 && line.Targets[0].Kind == "Node"
	})
}

// demands lists what the workloads, the bare pods and the volumes need of nodes at the start.
func (b *builder) demands(items []*manifest.Item) (demands []sample.Demand) {
	c, minimums := b.cluster, map[string]int64{}
	for _, item := range c.Objects("HorizontalPodAutoscaler") {
		spec := item.Object.(kube.Autoscaling).V2().Spec
		minimums[kube.ID(spec.ScaleTargetRef.Kind, item.Object.Head().Metadata.Namespace, spec.ScaleTargetRef.Name)] = kube.Or(spec.MinReplicas, 1)
	}
	for _, item := range items {
		meta := &item.Object.Head().Metadata
		spec, _ := kube.SpecOf(item.Object)
		if spec.NodeName != "" || meta.Controller() != nil {
			continue
		}
		d := sample.Demand{Replicas: 1, Kind: item.Kind}
		if replicated := kube.ReplicatedOf(item.Object); replicated != nil {
			d.Replicas = int(max(kube.Or(replicated.Replicas, 1), minimums[item.ID]))
		}
		d.Shape = admission.For(c).Preview(meta.Namespace, kube.PodLabels(item.Object), spec)
		demands = append(demands, d)
	}
	for _, v := range c.Volumes {
		demands = append(demands, sample.Demand{Shape: placement.NewShape("", nil, v.AsPod(), nil, nil)})
	}
	return demands
}

// linesOf lists the pasted commands and those of the Scenario's events. A what-if must not change the nodes,
// so it has the commands of the Scenario that it replaces instead of its own.
func linesOf(input *manifest.Input) []manifest.Line {
	lines := slices.Clip(input.Script)
	for item := input.Scenario; item != nil; item = item.Replaces {
		for _, step := range item.Object.(*manifest.Scenario).Steps {
			if !item.IsWhatIf() {
				lines = append(lines, step.Script...)
			}
		}
	}
	return lines
}

// nodeNames returns the node names in commands and tables, and a second list that also has the names in Scenario events.
// A what-if keeps the names from the Scenario that it replaces.
func nodeNames(input *manifest.Input) (commanded, mentioned []string) {
	for item := input.Scenario; item != nil; item = item.Replaces {
		for _, step := range item.Object.(*manifest.Scenario).Steps {
			if step.Target() != nil {
				mentioned = append(mentioned, step.Target().Names...)
			}
		}
	}
	for _, item := range input.Items {
		if pod, is := item.Object.(*kube.Pod); is && pod.Metadata.Origin == kube.FromTable && len(commanded) < mostNamed &&
			pod.Spec.NodeName != "" && !slices.Contains(commanded, pod.Spec.NodeName) {
			commanded = append(commanded, pod.Spec.NodeName)
		}
	}
	for _, line := range linesOf(input) {
		for _, target := range line.Targets {
			for _, name := range target.Names {
				if target.Kind == "Node" && len(commanded) < mostNamed && !strings.ContainsAny(name, "$<{") && !slices.Contains(commanded, name) {
					commanded = append(commanded, name)
				}
			}
		}
	}
	return commanded, append(mentioned, commanded...)
}

// commandsShapeSamples reports whether the events and commands may decide which sample nodes there are.
func commandsShapeSamples(input *manifest.Input) bool {
	commanded, _ := nodeNames(input)
	return commanded != nil || labelsNodes(input) || input.Mentions("NodePool") || input.Mentions("ClusterConfig")
}
