package sim

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule/dialect"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
)

// Parts divides an input's objects into those that all workloads share, and each workload's own.
type Parts struct {
	Shared []*manifest.Item

	input       *manifest.Input
	ids         []string                    // the workloads that can be simulated alone
	workloads   map[string][]*manifest.Item // the same workloads, by namespace
	budgets     map[string][]*manifest.Item // by namespace
	claims      map[string][]*manifest.Item // by namespace
	attached    map[string][]*manifest.Item // the autoscalers of each workload and the volumes of each PVC, by its ID
	spare       []*manifest.Item            // the volumes that no PVC has claimed
	autoscalers []*manifest.Item            // the workloads and pods that run a node autoscaler
	selected    map[*manifest.Item][]*manifest.Item
}

func partsOf(input *manifest.Input) *Parts {
	lists := func() map[string][]*manifest.Item { return map[string][]*manifest.Item{} }
	p := &Parts{input: input, workloads: lists(), budgets: lists(), claims: lists(), attached: lists(), selected: map[*manifest.Item][]*manifest.Item{}}
	for _, item := range input.Items {
		p.add(item)
	}
	slices.SortStableFunc(p.Shared, func(a, b *manifest.Item) int { return cmp.Compare(a.ID, b.ID) })
	return p
}

func (p *Parts) add(item *manifest.Item) {
	namespace := item.Object.Head().Metadata.Namespace
	attach := func(kind, namespace, name string) {
		id := kube.ID(kind, namespace, name)
		p.attached[id] = append(p.attached[id], item)
	}
	switch object := item.Object.(type) {
	case *kube.Pod, kube.Workload:
		if spec, _ := kube.SpecOf(object); platform.IsKarpenter(item.Name(), spec) || platform.AutoscalerContainer(item.Name(), spec) >= 0 {
			p.autoscalers = append(p.autoscalers, item)
		}
		if canBeAlone(item) {
			p.ids, p.workloads[namespace] = append(p.ids, item.ID), append(p.workloads[namespace], item)
		}
	case *kube.Budget:
		p.budgets[namespace] = append(p.budgets[namespace], item)
	case *kube.Claim:
		p.claims[namespace] = append(p.claims[namespace], item)
	case *kube.PersistentVolume:
		if claim := object.Spec.ClaimRef; claim != nil {
			attach("PersistentVolumeClaim", cmp.Or(claim.Namespace, "default"), claim.Name)
		} else {
			p.spare = append(p.spare, item)
		}
	case kube.Autoscaling:
		attach(object.V2().Spec.ScaleTargetRef.Kind, namespace, object.V2().Spec.ScaleTargetRef.Name)
	case *dialect.ScaledObject:
		attach(cmp.Or(object.Spec.ScaleTargetRef.Kind, "Deployment"), namespace, object.Spec.ScaleTargetRef.Name)
	case *kube.Service, *kube.Opaque, *kube.WebhookConfiguration: // These affect only the scores, or have no pods here.
	default:
		p.Shared = append(p.Shared, item)
	}
}

// canBeAlone reports whether an object is a top-level workload whose pods the scheduler can place anew.
func canBeAlone(item *manifest.Item) bool {
	meta := &item.Object.Head().Metadata
	switch object := item.Object.(type) {
	case *kube.DaemonSet, *kube.CronJob:
		return false
	case *kube.Pod:
		return object.New() && meta.Controller() == nil && !item.Sample
	case *kube.Job:
		return !meta.Live() && meta.Controller() == nil
	}
	return parentKinds[item.Kind] == nil || meta.Controller() == nil
}

// Own lists a workload's objects. They include the workloads that share a PDB or a PVC with it, and those that its required pod affinity selects.
// It is nil if the workload can't be simulated alone.
func (p *Parts) Own(id string) []*manifest.Item {
	first := p.input.Find(id)
	if first == nil || first.Kind != "CronJob" && !slices.Contains(p.workloads[first.Object.Head().Metadata.Namespace], first) {
		return nil
	}
	own, has := []*manifest.Item{first}, map[*manifest.Item]bool{first: true}
	for i := 0; i < len(own); i++ {
		for _, item := range p.neededBy(own[i]) {
			if !has[item] {
				own, has[item] = append(own, item), true
			}
		}
	}
	slices.SortFunc(own[1:], func(a, b *manifest.Item) int { return cmp.Compare(a.ID, b.ID) })
	if spec, _ := kube.SpecOf(first.Object); spec.HasStorage() { // If workloads share a volume, the worst case is that another one mounts it first.
		return append(own[1:], first)
	}
	return own
}

// Autoscalers lists the HPAs and the ScaledObjects whose target is the workload.
func (p *Parts) Autoscalers(id string) []*manifest.Item { return p.attached[id] }

func (p *Parts) neededBy(item *manifest.Item) []*manifest.Item {
	namespace, needed := item.Object.Head().Metadata.Namespace, slices.Clone(p.attached[item.ID])
	switch object := item.Object.(type) {
	case *kube.Budget:
		return p.covered(item)
	case *kube.Claim:
		if !kube.Shared(object.Spec.AccessModes) {
			needed = append(needed, matching(p.workloads[namespace], func(other *manifest.Item) bool { return usesClaim(other, item.Name()) })...)
		}
		return needed
	}
	spec, _ := kube.SpecOf(item.Object)
	if spec == nil {
		return nil
	}
	needed = append(needed, matching(p.budgets[namespace], func(budget *manifest.Item) bool { return slices.Contains(p.covered(budget), item) })...)
	if _, isStateful := item.Object.(*kube.StatefulSet); isStateful || spec.HasStorage() {
		needed = slices.Concat(needed, p.spare, matching(p.claims[namespace], func(claim *manifest.Item) bool { return usesClaim(item, claim.Name()) }))
	}
	for _, term := range kube.Or(kube.Or(spec.Affinity, kube.Affinity{}).PodAffinity, kube.PodAffinity{}).Required {
		for other, workloads := range p.workloads {
			if term.NamespaceSelector != nil || slices.Contains(term.Namespaces, other) || len(term.Namespaces) == 0 && other == namespace {
				needed = append(needed, selectedBy(term.LabelSelector, workloads)...)
			}
		}
	}
	return needed
}

// covered lists the workloads whose pods a PDB selects.
func (p *Parts) covered(budget *manifest.Item) []*manifest.Item {
	if _, known := p.selected[budget]; !known {
		object := budget.Object.(*kube.Budget)
		p.selected[budget] = selectedBy(object.Spec.Selector, p.workloads[object.Metadata.Namespace])
	}
	return p.selected[budget]
}

func selectedBy(selector *kube.Selector, workloads []*manifest.Item) []*manifest.Item {
	return matching(workloads, func(item *manifest.Item) bool {
		labels := kube.PodLabels(item.Object)
		if selector != nil && item.Kind == "StatefulSet" && strings.HasPrefix(selector.MatchLabels[kube.LabelPodName], item.Name()+"-") {
			labels = labels.With(kube.LabelPodName, selector.MatchLabels[kube.LabelPodName])
		}
		return selector.Matches(labels)
	})
}

func matching(items []*manifest.Item, test func(*manifest.Item) bool) (found []*manifest.Item) {
	for _, item := range items {
		if test(item) {
			found = append(found, item)
		}
	}
	return found
}

// usesClaim reports whether a workload's pods use the PVC with that name.
func usesClaim(workload *manifest.Item, name string) bool {
	if set, is := workload.Object.(*kube.StatefulSet); is && slices.ContainsFunc(set.Spec.VolumeClaimTemplates, func(t kube.ClaimTemplate) bool {
		return withoutSuffix(name) == t.Metadata.Name+"-"+set.Metadata.Name
	}) {
		return true
	}
	spec, _ := kube.SpecOf(workload.Object)
	return spec.UsesClaim(name)
}
