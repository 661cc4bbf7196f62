package sim

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

const mostNamed = 100

// addSampleNodes adds sample nodes for an input that has no Nodes. They take the node names that the input's commands and tables use.
func (b *builder) addSampleNodes() {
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
	c.Note(nil, problem.Note, problem.SampleCluster, "",
		"Your YAML has no Nodes, so the simulation uses %s sample worker nodes in zones `a`, `b` and `c`. Each has 4 CPUs and 16Gi of memory.",
		words.Number(len(samples)))
	if given != nil {
		c.Note(nil, problem.Note, problem.SampleCluster, "", "%s named %s to match your input.",
			words.Pick(len(given), "A sample node is", "Sample nodes are"), words.Some(words.Codes(given), 4))
	}
	for _, object := range samples {
		b.nodes[object.Metadata.Name] = c.AddNode(object, nil)
	}
}

// nodeNames returns the node names in commands and tables, and a second list that also has the names in Scenario events.
// A what-if keeps the names from the Scenario that it replaces.
func nodeNames(input *manifest.Input) (commanded, mentioned []string) {
	lines := slices.Clip(input.Script)
	for item := input.Scenario; item != nil; item = item.Replaces {
		for _, step := range item.Object.(*manifest.Scenario).Steps {
			lines = append(lines, step.Script...)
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
	for _, line := range lines {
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

func namesNodes(input *manifest.Input) bool {
	commanded, _ := nodeNames(input)
	return commanded != nil
}
