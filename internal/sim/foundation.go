package sim

import (
	"reflect"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/latency"
	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/placement"
	"github.com/kubewhen/kubewhen/internal/scenario"
)

// Foundation keeps a cluster as it stood once its objects had been taken in. Most what-ifs change only the Scenario's
// events or the profile, and their runs begin from a fork of it. The zero value is empty, and a nil one keeps nothing.
type Foundation struct{ run *Run }

// keep is worth its fork only where the text lists pods.
func (f *Foundation) keep(r *Run) {
	if f == nil {
		return
	}
	if f.run = nil; len(r.Pods) > 0 {
		f.run = r.forkUnsettled()
	}
}

// carry makes the run what it would be after taking in its objects, if that is sure to be what was kept.
func (f *Foundation) carry(r *Run) bool {
	if f == nil || f.run == nil {
		return false
	}
	kept := f.run
	if !kept.Start.Equal(r.Start) || !reflect.DeepEqual(beforeEvents(kept.Spec), beforeEvents(r.Spec)) {
		return false
	}
	if was, is := kept.Timings(), r.Timings(); kept.gaveDefaults && (was.NotReady != is.NotReady || was.Unreachable != is.Unreachable) {
		return false
	}
	moved, same := pairUp(kept.Input.Items, r.Input.Items)
	if !same {
		return false
	}
	fork := kept.forkUnsettled()
	fork.Input, fork.Spec, fork.Phases, fork.rollout = r.Input, r.Spec, r.Phases, r.rollout
	*r = *fork
	r.relink(moved)
	return true
}

// shape returns the one that a listed pod had, so that even an edit of an object need not work out every pod's again.
// The spec tells pods apart, since it lies within the pod that was read.
func (f *Foundation) shape(pod int, spec *kube.PodSpec, owner *kube.Selector) *placement.Shape {
	if f == nil || f.run == nil || pod >= len(f.run.Pods) {
		return nil
	}
	if kept := f.run.Pods[pod]; kept.Shape.Spec == spec && f.run.Workloads[kept.Owner].selector == owner {
		return kept.Shape
	}
	return nil
}

// beforeEvents leaves out of a Scenario what taking in the objects does not read.
func beforeEvents(spec scenario.Spec) scenario.Spec {
	spec.Events, spec.Duration, spec.Expect, spec.Latency = nil, nil, nil, latency.Overrides{}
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

// forkUnsettled forks a run that is still being built, with lists of its own for what building may yet change.
func (r *Run) forkUnsettled() *Run {
	f := r.Fork()
	f.Settled, f.Schedules, f.Diagnostics = nil, cloneAll(r.Schedules, func(*Schedule) {}), slices.Clone(r.Diagnostics)
	return f
}

// relink points every link to the text at its object's new place.
func (r *Run) relink(moved map[*manifest.Item]*manifest.Item) {
	if len(moved) == 0 {
		return
	}
	move := func(item **manifest.Item) {
		if now := moved[*item]; now != nil {
			*item = now
		}
	}
	for _, n := range r.Nodes {
		move(&n.Item)
	}
	for _, p := range r.Pods {
		move(&p.Item)
	}
	for _, w := range r.Workloads {
		move(&w.Item)
	}
	for _, b := range r.Budgets {
		move(&b.Item)
	}
	for _, s := range r.Schedules {
		move(&s.Item)
	}
	for i := range r.Diagnostics {
		move(&r.Diagnostics[i].Item)
	}
	noted := make(map[noteKey]int, len(r.noted))
	for key, count := range r.noted {
		move(&key.item)
		noted[key] = count
	}
	r.noted = noted
}
