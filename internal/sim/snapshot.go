package sim

import (
	"reflect"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/sim/admission"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
)

// Snapshot caches a cluster as it was just after its objects were loaded. Most what-ifs change only the Scenario's events or the
// latency profile, so they can start from a fork of it. The zero value is empty, and a nil Snapshot caches nothing.
type Snapshot struct{ kept *cluster.Cluster }

// keep caches a fork of the cluster. That pays off only if the input lists pods.
func (s *Snapshot) keep(c *cluster.Cluster) {
	if s == nil {
		return
	}
	s.kept = nil
	if len(c.Pods) > 0 {
		s.kept = c.Fork()
	}
}

// restore returns a fork of the cached cluster if loading the fresh cluster's objects is certain to give the same result. Otherwise it returns nil.
func (s *Snapshot) restore(fresh *cluster.Cluster) *cluster.Cluster {
	if s == nil || s.kept == nil {
		return nil
	}
	kept := s.kept
	if !kept.Start.Equal(fresh.Start) || !reflect.DeepEqual(beforeEvents(kept.Spec), beforeEvents(fresh.Spec)) ||
		!admission.For(kept).WouldAdmitAlike(fresh.Timings()) {
		return nil
	}
	if fresh.Spec.FirstDescribed() >= 0 { // The notes about such a pool point into the Scenario, which may have moved.
		return nil
	}
	if kept.Input.Mentions("RuntimeClass") != fresh.Input.Mentions("RuntimeClass") { // A Scenario event may apply a RuntimeClass.
		return nil
	}
	if !fresh.Input.Mentions("Node") && (commandsShapeSamples(kept.Input) || commandsShapeSamples(fresh.Input) || kept.Input.KeepsSamples != fresh.Input.KeepsSamples) {
		return nil
	}
	moved, same := pairUp(kept.Input.Items, fresh.Input.Items)
	if !same {
		return nil
	}
	return kept.Rebase(fresh, moved)
}

// shape returns the cached shape of a pod from the input, so that editing one object doesn't recompute every pod's shape.
// The spec pointer identifies the pod, because it points into the parsed object.
func (s *Snapshot) shape(pod int, spec *kube.PodSpec, owner *kube.Selector) *placement.Shape {
	if s == nil || s.kept == nil || pod >= len(s.kept.Pods) {
		return nil
	}
	if kept := s.kept.Pods[pod]; kept.Shape.Spec == spec && s.kept.Workloads[kept.Owner].Selector == owner {
		return kept.Shape
	}
	return nil
}

// beforeEvents clears the fields of a Scenario that don't affect how objects are loaded.
func beforeEvents(spec scenario.Spec) scenario.Spec {
	spec.Events, spec.Duration, spec.Expect, spec.Accept, spec.Latency = nil, nil, nil, nil, latency.Overrides{}
	return spec
}

// pairUp reports whether two lists have the same objects in the same order. It maps each item that has moved to its item in the new input.
func pairUp(before, after []*manifest.Item) (moved map[*manifest.Item]*manifest.Item, same bool) {
	moved = map[*manifest.Item]*manifest.Item{}
	for i := range max(len(before), len(after)) {
		switch was, is := objectAt(before, i), objectAt(after, i); {
		case was == is:
		case !sameObject(was, is):
			return nil, false
		default:
			moved[was] = is
		}
	}
	return moved, true
}

// objectAt returns the item at an index. It returns nil for the Scenario, for the Node config and for an index past the end.
func objectAt(items []*manifest.Item, i int) *manifest.Item {
	if i >= len(items) {
		return nil
	}
	switch items[i].Object.(type) {
	case *manifest.Scenario, *kube.NodeConfig:
		return nil
	}
	return items[i]
}

func sameObject(a, b *manifest.Item) bool {
	return a == b || a != nil && b != nil && a.Entry == b.Entry && sameObject(a.Replaces, b.Replaces)
}
