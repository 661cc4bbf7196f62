package fix

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/edit"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/schema"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// forVolumes lists remedies for a pod that fits on none of the nodes that can use its volumes.
func forVolumes(run *result.Run, p result.Pod, at result.Time) (remedies []remedy) {
	for _, disk := range run.Disks(p, at) {
		name, _ := disk.Claim.Object().Class()
		if class := run.FindObject("StorageClass", name); class != nil && class.Object.(*kube.StorageClass).VolumeBindingMode != kube.FirstConsumer {
			remedies = append(remedies, changing(class, "binding",
				fmt.Sprintf("Set `volumeBindingMode: WaitForFirstConsumer` in StorageClass %s, then recreate its PVCs", words.Code(name)),
				edit.Set("volumeBindingMode", tree.Str(kube.FirstConsumer))))
		}
		if disk.IsTied() && !disk.Volume.IsLocal() && (run.OnSampleNodes() || run.Input().Mentions("Node")) { // A Node would replace described ones.
			remedies = append(remedies, addNode(run.Settled(), disk.Volume))
		}
	}
	return remedies
}

// addNode adds a copy of a node that can use the volume. If there is none, it copies the first node and gives it the labels that the volume requires.
func addNode(run *result.Run, v result.Volume) remedy {
	return remedy{group: "node", title: "Add a node " + v.Location(), edit: func(d *draft) error {
		like := run.Node(max(0, run.Nodes().IndexFunc(func(n result.Node) bool { return v.Reaches(n.Labels()) })))
		for _, sample := range run.SampleNodes() {
			d.add(sample)
		}
		node := &kube.Node{Header: kube.Header{APIVersion: "v1", Kind: "Node", Metadata: kube.Meta{Name: like.Name() + "-2"}}}
		labels := like.Labels().With(kube.LabelHostname, node.Metadata.Name)
		if required := v.Object().Spec.NodeAffinity.Required; !v.Reaches(labels) && len(required.NodeSelectorTerms) > 0 {
			for _, r := range required.NodeSelectorTerms[0].MatchExpressions {
				if r.Operator == "In" {
					labels[r.Key] = r.Values[0]
				}
			}
		}
		node.Metadata.Labels, node.Status.Allocatable = labels, like.State().Allocatable
		node.Spec.Taints = slices.DeleteFunc(slices.Clone(like.State().Taints),
			func(t kube.Taint) bool { return strings.HasPrefix(t.Key, "node.kubernetes.io/") })
		d.add(schema.Encode(node).YAML())
		return nil
	}}
}
