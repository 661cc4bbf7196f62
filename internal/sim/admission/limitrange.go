package admission

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
)

// withPolicies applies the defaults from the namespace's LimitRanges and from the RuntimeClass to a new pod.
func (a *Controller) withPolicies(namespace string, spec *kube.PodSpec) *kube.PodSpec {
	for item, limit := range a.limits(namespace) {
		if limit.Type != "Container" {
			continue
		}
		written := spec
		spec = new(*spec)
		spec.Containers, spec.InitContainers = withDefaults(spec.Containers, limit), withDefaults(spec.InitContainers, limit)
		a.noteDefaults(item, written, spec, kube.AddedRequest, (*kube.Requirements).Request)
		a.noteDefaults(item, written, spec, kube.AddedLimit, (*kube.Requirements).Limit)
	}
	return a.withRuntimeClass(spec)
}

// noteDefaults records the requests or the limits that a LimitRange has just given a pod.
func (a *Controller) noteDefaults(item *manifest.Item, before, after *kube.PodSpec, field kube.AddedField, of func(*kube.Requirements, string) (kube.Quantity, bool)) {
	written, added := slices.Concat(before.Containers, before.InitContainers), map[string]kube.Addition{}
	for i, container := range slices.Concat(after.Containers, after.InitContainers) {
		for resource := range merged(container.Resources.Requests, container.Resources.Limits) {
			_, stated := of(&written[i].Resources, resource)
			if amount, has := of(&container.Resources, resource); has && !stated {
				added[resource] = kube.Addition{Field: field, Key: resource, Value: amount.Text, Containers: added[resource].Containers + 1}
			}
		}
	}
	for _, resource := range kube.Keys(added) {
		a.add(after, item, added[resource])
	}
}

func (a *Controller) limits(namespace string) iter.Seq2[*manifest.Item, *kube.Limit] {
	return func(yield func(*manifest.Item, *kube.Limit) bool) {
		for _, item := range a.cluster.Objects("LimitRange") {
			object := item.Object.(*kube.LimitRange)
			for i := range object.Spec.Limits {
				if object.Metadata.Namespace == namespace && !yield(item, &object.Spec.Limits[i]) {
					return
				}
			}
		}
	}
}

// merged takes each resource from the first list that has it.
func merged(lists ...kube.ResourceList) kube.ResourceList {
	all := kube.ResourceList{}
	for _, list := range slices.Backward(lists) {
		maps.Copy(all, list)
	}
	return all
}

// withDefaults applies a LimitRange's defaults. A container's own limit takes precedence as its default request,
// because the API server has already applied that default.
func withDefaults(containers []kube.Container, limit *kube.Limit) []kube.Container {
	containers = slices.Clone(containers)
	for i := range containers {
		r := &containers[i].Resources
		r.Requests = merged(r.Requests, r.Limits, limit.DefaultRequest, limit.Default, limit.Max, limit.Min)
		r.Limits = merged(r.Limits, limit.Default, limit.Max)
	}
	return containers
}

// overLimit returns the API server's error for requests that exceed a default limit, or "".
func (a *Controller) overLimit(spec *kube.PodSpec) string {
	if len(a.cluster.Objects("LimitRange")) == 0 {
		return ""
	}
	var faults []string
	for kind, containers := range [...][]kube.Container{spec.Containers, spec.InitContainers} {
		for i := range containers {
			r := &containers[i].Resources
			for _, resource := range kube.Keys(r.Limits) {
				if request, limit := r.Requests[resource], r.Limits[resource]; request.Amount(resource) > limit.Amount(resource) {
					faults = append(faults, fmt.Sprintf("spec.%s[%d].resources.requests: Invalid value: %q: must be less than or equal to %s limit of %s",
						[...]string{"containers", "initContainers"}[kind], i, request.Canonical(resource), resource, limit.Canonical(resource)))
				}
			}
		}
	}
	return aggregate(faults)
}

func aggregate(faults []string) string {
	var distinct []string
	for _, fault := range faults {
		if fault != "" && !slices.Contains(distinct, fault) {
			distinct = append(distinct, fault)
		}
	}
	if len(distinct) > 1 {
		return "[" + strings.Join(distinct, ", ") + "]"
	}
	return strings.Join(distinct, "")
}

// outsideRanges returns the API server's error for the LimitRange constraints that a pod violates, or "".
func (a *Controller) outsideRanges(shape *placement.Shape) string {
	var faults []string
	spec := shape.Spec
	for _, limit := range a.limits(shape.Namespace) {
		switch limit.Type {
		case "Container":
			for _, container := range slices.Concat(spec.Containers, spec.InitContainers) {
				faults = append(faults, breaches(limit, &container.Resources)...)
			}
		case "Pod":
			sums := kube.Requirements{Requests: kube.ResourceList{}, Limits: kube.ResourceList{}}
			for resource := range merged(limit.Min, limit.Max, limit.MaxLimitRequestRatio) {
				if peak, stated := spec.Peak(resource, (*kube.Requirements).Request); stated {
					sums.Requests[resource] = kube.QuantityOf(resource, peak)
				}
				if peak, stated := spec.Peak(resource, (*kube.Requirements).Limit); stated {
					sums.Limits[resource] = kube.QuantityOf(resource, peak)
				}
			}
			faults = append(faults, breaches(limit, &sums)...)
		}
	}
	return aggregate(faults)
}

func breaches(l *kube.Limit, r *kube.Requirements) (faults []string) {
	for _, bound := range [...]struct {
		name string
		list kube.ResourceList
		sign int
		// A minimum requires a request, and a maximum requires a limit. The required field is checked first.
		fields [2]string
	}{{"minimum", l.Min, -1, [2]string{"request", "limit"}}, {"maximum", l.Max, 1, [2]string{"limit", "request"}}} {
		for _, resource := range kube.Keys(bound.list) {
			rule := bound.name + " " + resource + " usage per " + l.Type + " is " + bound.list[resource].Canonical(resource)
			for i, field := range bound.fields {
				own, stated := r.Limit(resource)
				if field == "request" {
					own, stated = r.Request(resource)
				}
				if !stated && i == 0 {
					faults = append(faults, rule+".  No "+field+" is specified")
					break
				}
				if stated && cmp.Compare(own.Amount(resource), bound.list[resource].Amount(resource)) == bound.sign {
					faults = append(faults, rule+", but "+field+" is "+own.Canonical(resource))
					break
				}
			}
		}
	}
	for _, resource := range kube.Keys(l.MaxLimitRequestRatio) {
		most, limit := l.MaxLimitRequestRatio[resource], r.Limits[resource].Amount(resource)
		request, _ := r.Request(resource)
		rule := resource + " max limit to request ratio per " + l.Type + " is " + most.Canonical(kube.CPU) + ", but "
		switch ratio := float64(limit) / float64(request.Amount(resource)); {
		case request.Amount(resource) == 0:
			faults = append(faults, rule+"no request is specified or request is 0")
		case limit == 0:
			faults = append(faults, rule+"no limit is specified or limit is 0")
		case ratio*1000 > float64(most.Milli):
			faults = append(faults, fmt.Sprintf("%sprovided ratio is %f", rule, ratio))
		}
	}
	return faults
}
