package result

import (
	"cmp"
	"slices"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
)

// WrittenToleration finds a pod's toleration among those that its manifest lists. It returns None for one that admission added.
func (r *Run) WrittenToleration(p Pod, toleration *kube.Toleration) int {
	item, _ := r.Written(p)
	if item == nil {
		return None
	}
	spec, _ := kube.SpecOf(item.Object)
	return IndexOfToleration(spec.Tolerations, toleration)
}

// IndexOfToleration finds the first toleration that means the same as the given one, or returns None.
func IndexOfToleration(all []kube.Toleration, t *kube.Toleration) int {
	return slices.IndexFunc(all, func(own kube.Toleration) bool {
		return own.Key == t.Key && cmp.Or(own.Operator, "Equal") == cmp.Or(t.Operator, "Equal") && own.Value == t.Value && own.Effect == t.Effect &&
			kube.Or(own.TolerationSeconds, -1) == kube.Or(t.TolerationSeconds, -1)
	})
}

// TaintValue is the number in one node's taint.
type TaintValue struct {
	Node  Node
	Taint kube.Taint
	Value int64
}

// TaintValues lists the numeric taints that a toleration is compared with when the simulation starts, from the lowest to the highest.
func (r *Run) TaintValues(t kube.Toleration) (values []TaintValue) {
	for n := range r.Settled().Nodes().Values() {
		for _, own := range n.State().Taints {
			if value, numeric := kube.ParseDecimal(own.Value); numeric && own.Key == t.Key && (t.Effect == "" || t.Effect == own.Effect) {
				values = append(values, TaintValue{n, own, value})
			}
		}
	}
	slices.SortStableFunc(values, func(a, b TaintValue) int { return cmp.Compare(a.Value, b.Value) })
	return values
}

// NodeTaint is a taint on a node.
type NodeTaint struct {
	Node  Node
	Taint kube.Taint
}

// OwnTaints lists the taints that people have put on nodes when the simulation starts. It leaves out those that Kubernetes manages.
func (r *Run) OwnTaints() (all []NodeTaint) {
	for n := range r.Settled().Nodes().Values() {
		for _, own := range n.State().Taints {
			if !taint.IsManaged(own.Key) {
				all = append(all, NodeTaint{n, own})
			}
		}
	}
	return all
}

// OwnToleration is a toleration in a manifest.
type OwnToleration struct {
	kube.Toleration
	Item  *manifest.Item
	Index int
}

// OwnTolerations lists the tolerations in the manifests of workloads and pods that have no owner. It leaves out those for taints that Kubernetes manages.
func (r *Run) OwnTolerations() (all []OwnToleration) {
	for _, w := range r.Settled().Roots() {
		if w.Item() == nil || w.Item().Object != w.Object() {
			continue
		}
		if spec, _ := kube.SpecOf(w.Object()); spec != nil {
			for i, t := range spec.Tolerations {
				if !taint.IsManaged(t.Key) {
					all = append(all, OwnToleration{t, w.Item(), i})
				}
			}
		}
	}
	return all
}

// IsAboutTaints reports whether taints and tolerations are the point of the input. That is so if it has taints but no pods,
// a lone pod or workload with tolerations, a toleration that compares numbers, or nothing but the feature gate for those.
func (r *Run) IsAboutTaints() bool {
	if r.Input().HasDump {
		return false
	}
	if !r.HasWorkloads() {
		return r.OwnTaints() != nil || r.Input().Find(manifest.GatesID) != nil
	}
	tolerations := r.OwnTolerations()
	return slices.ContainsFunc(tolerations, OwnToleration.Compares) || tolerations != nil && len(r.Input().Items) == 1
}

// IsAboutLatency reports whether the input sets a latency profile or its timings, and isn't a whole cluster.
func (r *Run) IsAboutLatency() bool {
	return !r.Input().HasDump && (r.Input().Find(manifest.NodeConfigKey) != nil || r.Spec().Latency != latency.Overrides{})
}
