package resourcequota

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
)

// usage maps canonical resource names to amounts.
type usage map[string]int64

func (u usage) add(other usage, sign int64) {
	for name, amount := range other {
		u[name] += sign * amount
	}
}

// canonical returns the full name of a quota resource. For example, cpu is short for requests.cpu.
func canonical(name string) string {
	if name == kube.CPU || name == kube.Memory || name == kube.EphemeralStorage || kube.IsHugePages(name) {
		return "requests." + name
	}
	return name
}

func resourceOf(name string) string {
	if strings.HasSuffix(name, "/requests.storage") {
		return kube.Storage
	}
	return strings.TrimPrefix(strings.TrimPrefix(name, "requests."), "limits.")
}

func usageOf(shape *placement.Shape, charged charge) usage {
	switch charged {
	case nothing:
		return nil
	case objectOnly:
		return usage{"count/pods": 1}
	case whole:
	}
	u, spec := usage{"count/pods": 1, kube.PodCount: 1}, shape.Spec
	names := []string{kube.CPU, kube.Memory, kube.EphemeralStorage}
	for _, container := range slices.Concat(spec.Containers, spec.InitContainers) {
		names = slices.Concat(names, kube.Keys(container.Resources.Requests), kube.Keys(container.Resources.Limits))
	}
	for _, name := range names {
		u["requests."+name] = shape.Requests.Get(name)
		if limit, stated := spec.Peak(name, (*kube.Requirements).Limit); stated && !kube.IsExtended(name) {
			u["limits."+name] = limit + spec.Overhead[name].Amount(name)
		}
	}
	return u
}

// unstated lists the containers that omit a request or a limit that the quota requires.
func unstated(quota *kube.ResourceQuota, spec *kube.PodSpec) string {
	if spec.Resources != nil && len(spec.Resources.Requests)+len(spec.Resources.Limits) > 0 {
		return ""
	}
	var clauses []string
	for _, name := range kube.Keys(quota.Spec.Hard) {
		resource, of := resourceOf(name), (*kube.Requirements).Request
		if strings.HasPrefix(name, "limits.") {
			of = (*kube.Requirements).Limit
		}
		var lacking []string
		for _, container := range slices.Concat(spec.Containers, spec.InitContainers) {
			if _, stated := of(&container.Resources, resource); !stated && (resource == kube.CPU || resource == kube.Memory) {
				lacking = append(lacking, container.Name)
			}
		}
		if lacking != nil {
			slices.Sort(lacking)
			clauses = append(clauses, name+" for: "+strings.Join(lacking, ","))
		}
	}
	return strings.Join(clauses, "; ")
}

// covers reports whether a pod is in the quota's namespace and matches all of its scopes.
func covers(quota *kube.ResourceQuota, shape *placement.Shape) bool {
	return quota.Metadata.Namespace == shape.Namespace &&
		!slices.ContainsFunc(quota.Spec.Scopes, func(name string) bool { return !inScope(kube.Scope{ScopeName: name, Operator: "Exists"}, shape.Spec) }) &&
		!slices.ContainsFunc(quota.Spec.ScopeSelector.MatchExpressions, func(scope kube.Scope) bool { return !inScope(scope, shape.Spec) })
}

func inScope(scope kube.Scope, spec *kube.PodSpec) bool {
	switch scope.ScopeName {
	case "Terminating", "NotTerminating":
		return (spec.ActiveDeadlineSeconds != nil) == (scope.ScopeName == "Terminating")
	case "BestEffort", "NotBestEffort":
		return spec.BestEffort() == (scope.ScopeName == "BestEffort")
	case "CrossNamespacePodAffinity":
		return spec.LooksAcrossNamespaces()
	case "PriorityClass":
		var labels kube.Labels
		if spec.PriorityClassName != "" {
			labels = kube.Labels{scope.ScopeName: spec.PriorityClassName}
		}
		selector := kube.Selector{MatchExpressions: []kube.Requirement{{Key: scope.ScopeName, Operator: scope.Operator, Values: scope.Values}}}
		return selector.Matches(labels)
	}
	return false
}
