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

// Snapshot keeps a cluster as it stood once its objects had been taken in. Most what-ifs change only the Scenario's
// events or the profile, and their runs begin from a fork of it. The zero value is empty, and a nil one keeps nothing.
type Snapshot struct{ kept *cluster.Cluster }

// keep is worth its fork only where the text lists pods.
func (s *Snapshot) keep(c *cluster.Cluster) {
	if s == nil {
		return
	}
	s.kept = nil
	if len(c.Pods) > 0 {
		s.kept = c.Fork()
	}
}

// restore gives what a fresh cluster would be after taking in its objects, if that is sure to be what was kept; else nil.
func (s *Snapshot) restore(fresh *cluster.Cluster) *cluster.Cluster {
	if s == nil || s.kept == nil {
		return nil
	}
	kept := s.kept
	if !kept.Start.Equal(fresh.Start) || !reflect.DeepEqual(beforeEvents(kept.Spec), beforeEvents(fresh.Spec)) ||
		!admission.For(kept).WouldAdmitAlike(fresh.Timings()) {
		return nil
	}
	if kept.Input.Mentions("RuntimeClass") != fresh.Input.Mentions("RuntimeClass") { // an event may apply one
		return nil
	}
	if !fresh.Input.Mentions("Node") && (namesNodes(kept.Input) || namesNodes(fresh.Input)) {
		return nil
	}
	moved, same := pairUp(kept.Input.Items, fresh.Input.Items)
	if !same {
		return nil
	}
	return kept.Rebase(fresh, moved)
}

// shape returns the one that a listed pod had, so that even an edit of an object need not work out every pod's again.
// The spec tells pods apart, since it lies within the pod that was read.
func (s *Snapshot) shape(pod int, spec *kube.PodSpec, owner *kube.Selector) *placement.Shape {
	if s == nil || s.kept == nil || pod >= len(s.kept.Pods) {
		return nil
	}
	if kept := s.kept.Pods[pod]; kept.Shape.Spec == spec && s.kept.Workloads[kept.Owner].Selector == owner {
		return kept.Shape
	}
	return nil
}

// beforeEvents leaves out of a Scenario what taking in the objects does not read.
func beforeEvents(spec scenario.Spec) scenario.Spec {
	spec.Events, spec.NodePools, spec.Duration, spec.Expect, spec.Latency = nil, nil, nil, nil, latency.Overrides{}
	return spec
}

// pairUp reports whether two lists have the same objects in the same places, and which of them are in a new text.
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

// objectAt is nil for the Scenario, for the profile, and past the end.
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
