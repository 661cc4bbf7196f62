package admission

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// Admit adds the priority and the default tolerations to a pod's spec. It returns the same spec if it already has them.
func (a *Controller) Admit(spec *kube.PodSpec, item *manifest.Item, path string) *kube.PodSpec {
	timings := a.cluster.Timings()
	tolerations := taint.WithDefaults(spec.Tolerations, timings.NotReady, timings.Unreachable)
	if len(tolerations) > len(spec.Tolerations) {
		a.gaveDefaults = true
	} else if spec.Priority != nil && spec.PreemptionPolicy != "" {
		return spec
	}
	admitted := *spec
	admitted.Tolerations = tolerations
	a.setPriority(&admitted, item, path)
	return &admitted
}

// add records a value that a pod gets from another object. The first such value of each object is also reported at that object.
func (a *Controller) add(spec *kube.PodSpec, from *manifest.Item, addition kube.Addition) {
	addition.From = from.Name()
	spec.Additions = append(slices.Clip(spec.Additions), addition)
	a.cluster.Note(from, problem.Note, problem.AdmissionDefault, "metadata.name", "Some pods get values that their own manifests don't show. %s", addition.Sentence())
}

// AdmitTemplate returns the spec of a pod that a workload creates.
func (a *Controller) AdmitTemplate(w *cluster.Workload, spec *kube.PodSpec) *kube.PodSpec {
	return a.withFargate(w, w.Template.Metadata.Labels, a.Admit(a.withPolicies(w.Namespace, asCreated(w, spec)), w.Item, w.SpecPath()))
}

// AdmitListed returns the admitted spec of a pod from the input. A pod from a live cluster has already been through its namespace's policies.
func (a *Controller) AdmitListed(owner *cluster.Workload, item *manifest.Item) *kube.PodSpec {
	object := item.Object.(*kube.Pod)
	spec := asCreated(owner, &object.Spec)
	if object.New() {
		spec = a.withPolicies(owner.Namespace, spec)
	}
	spec = a.Admit(spec, item, "spec")
	if spec.NodeName == "" && spec.SchedulerName == platform.FargateScheduler {
		return onFargate(spec)
	}
	return a.withFargate(owner, object.Metadata.Labels, spec)
}

// Preview returns the shape that a namespace's LimitRanges and the RuntimeClasses would give a pod.
func (a *Controller) Preview(namespace string, labels kube.Labels, spec *kube.PodSpec) *placement.Shape {
	return placement.NewShape(namespace, labels, a.withPolicies(namespace, spec), nil, nil)
}

// asCreated adds the tolerations that a DaemonSet gives its pods. This must happen first, because they prevent the default tolerations from being added.
func asCreated(w *cluster.Workload, spec *kube.PodSpec) *kube.PodSpec {
	if w.Kind != "DaemonSet" {
		return spec
	}
	daemon := *spec
	daemon.Tolerations = taint.ForDaemon(spec.Tolerations, spec.HostNetwork)
	return &daemon
}

// cachedShape is a template as it was admitted under one generation of defaults.
type cachedShape struct {
	shape      *placement.Shape
	template   *kube.PodTemplate
	generation int32
}

// Shape admits a workload's template, once for all the replicas that are created under the same defaults.
func (a *Controller) Shape(w *cluster.Workload) *placement.Shape {
	// A CronJob's Jobs differ only in their labels. They share one shape unless something selects on those labels.
	holder, shared := w.ID, a.cluster.Workloads[w.Root].Cron != nil && w.Object == nil && !w.Inferred && !a.cluster.Input.TellsJobsApart
	if shared {
		holder = w.Root
	}
	cached := a.shapes.Of(holder)
	if cached.template == w.Template && cached.generation == a.generation {
		return cached.shape
	}
	labels, selector := w.Template.Metadata.Labels, (*kube.Selector)(nil)
	if !shared {
		labels, selector = w.PodLabels(w.Template), w.Selector
	}
	*cached = cachedShape{placement.NewShape(w.Namespace, labels, a.AdmitTemplate(w, &w.Template.Spec), selector, nil), w.Template, a.generation}
	return cached.shape
}

// forgetShape drops the cached shape of an edited workload, because its pods' labels depend on more than its template.
func (a *Controller) forgetShape(w *cluster.Workload) {
	if w.Cron == nil && w.ID < len(a.shapes) {
		a.shapes[w.ID] = cachedShape{}
	}
}
