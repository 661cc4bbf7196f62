package load

import (
	"slices"
	"sync"

	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

const samplePod = `apiVersion: v1
kind: Pod
metadata: {name: sample}
spec:
  containers: [{name: app, image: nginx}]
`

// sampleItem is parsed once, so that a snapshot recognizes it as the same object.
var sampleItem = sync.OnceValue(func() *manifest.Item {
	piece := manifest.Piece{Content: manifest.Content{Text: samplePod}, Position: lines.Position{Line: 1, Column: 1}}
	p := read(piece.Content)
	p.Entries[0].Sample = true
	p.Document(piece.Content) // This fills the cache now, because simulations on other goroutines share the item.
	return &manifest.Item{Entry: p.Entries[0], Source: &manifest.Source{File: &manifest.File{Name: "the sample pod", Text: samplePod}, Piece: piece, Parser: p}}
})

// addSamplePod gives a latency profile a pod to evict, if the input has none and some node can run it.
func (a *assembler) addSamplePod() {
	hasTimings := a.Find(manifest.NodeConfigKey) != nil ||
		a.Scenario != nil && a.Scenario.Object.(*manifest.Scenario).Spec.Latency != latency.Overrides{}
	if !hasTimings || a.HasDump || a.Broken || a.Refused != nil || a.mayHavePods() {
		return
	}
	hasRoom := !slices.ContainsFunc(a.Items, isNode)
	for _, item := range a.Items {
		node, is := item.Object.(*kube.Node)
		hasRoom = hasRoom || is && node.Spec.Taints == nil && !node.Spec.Unschedulable && node.Status.Conditions == nil
	}
	if hasRoom {
		a.Put(sampleItem())
		a.report(manifest.Diagnostic{Problem: problem.Problem{Severity: problem.Note, Code: problem.SamplePod,
			Message: "Your YAML has no pods, so the simulation adds one named `sample`. It gets the default tolerations, as any new pod does."}})
	}
}

func isNode(item *manifest.Item) bool {
	_, is := item.Object.(*kube.Node)
	return is
}

// mayHavePods reports whether the input has a pod or a workload, or a command or an event that creates one.
func (a *assembler) mayHavePods() bool {
	creates := func(l manifest.Line) bool { return l.Verb == command.Create }
	if slices.ContainsFunc(a.Script, creates) || a.Scenario != nil && slices.ContainsFunc(a.Scenario.Object.(*manifest.Scenario).Steps,
		func(s manifest.Step) bool {
			return s.Applied != nil && makesPods(s.Applied) || slices.ContainsFunc(s.Script, creates)
		}) {
		return true
	}
	return slices.ContainsFunc(a.Items, func(item *manifest.Item) bool { return makesPods(item.Entry) })
}

func makesPods(entry *manifest.Entry) bool {
	switch entry.Object.(type) {
	case *kube.Pod, kube.Workload, *kube.Opaque:
		return true
	}
	return false
}
