package kube

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// Validate checks an object's metadata as the API server would, and then runs the checks for its Kind.
func Validate(object Object, kind *Kind) problem.List {
	if kind.Validate != nil {
		return kind.Validate(object)
	}
	return checked(func(*validation, Object) {})(object)
}

// checked builds a Kind's Validate function from a check of the kind's own fields.
func checked[T Object](check func(*validation, T)) func(Object) problem.List {
	return func(object Object) problem.List {
		v := &validation{live: object.Head().Metadata.Live(), pod: object.Head().Kind == "Pod"}
		v.meta(object.Head())
		check(v, object.(T))
		return v.List
	}
}

func (v *validation) node(n *Node) {
	v.taints("spec.taints", n.Spec.Taints)
	v.amounts("status.capacity", n.Status.Capacity)
	v.amounts("status.allocatable", n.Status.Allocatable)
}

func (v *validation) listedPod(p *Pod) {
	v.podLabels = p.Metadata.Labels
	v.podSpec("spec", &p.Spec)
	v.podAnnotations("metadata", p.Metadata.Annotations)
}

type validation struct {
	problem.List
	live bool // The object already exists in a cluster, so it is exempt from some newer rules.
	pod  bool // The object is a Pod. A pod template gets fewer defaults.

	triggered bool // The object is a DeploymentConfig, whose triggers fill in its images.

	podLabels Labels
}

func (v *validation) duplicate(path, value string) {
	v.Add(problem.Error, problem.Invalid, path, "%s: Duplicate value: %q", path, value)
}

func (v *validation) check(path, value, fault string) {
	if fault != "" {
		v.Invalid(path, value, fault)
	}
}

// optional is OneOf for a field that has a default.
func (v *validation) optional(path, value string, choices ...string) {
	if value != "" {
		v.OneOf(path, value, choices...)
	}
}

func (v *validation) meta(h *Header) {
	const longestCronJobName = 52
	name := h.Metadata.Name
	switch {
	case name == "" && h.Metadata.GenerateName == "":
		v.Required("metadata.name", "name or generateName is required")
	case name == "":
		v.check("metadata.generateName", h.Metadata.GenerateName, subdomainFault(h.Metadata.GenerateName+"x"))
	case h.Kind == "StatefulSet" && strings.Contains(name, ".") && subdomainFault(name) == "" && !v.live:
		v.Invalid("metadata.name", name, "must not contain dots")
	case h.Kind == "Namespace", h.Kind == "StatefulSet" && !v.live:
		v.check("metadata.name", name, dnsLabelFault(name))
	case h.Kind == "CronJob" && len(name) > longestCronJobName && !h.Metadata.Live():
		v.Invalid("metadata.name", name, tooLong(longestCronJobName))
	case h.Kind != "PodDisruptionBudget":
		v.check("metadata.name", name, subdomainFault(name))
	}
	if h.Metadata.Namespace != "" {
		v.check("metadata.namespace", h.Metadata.Namespace, dnsLabelFault(h.Metadata.Namespace))
	}
	v.labels("metadata.labels", h.Metadata.Labels)
}

func (v *validation) labels(path string, labels Labels) {
	for _, key := range Keys(labels) {
		v.check(path, key, QualifiedNameFault(key))
		v.check(path, labels[key], LabelValueFault(labels[key]))
	}
}

// ValidateNodeTemplate checks the labels and taints that the field at the path gives to nodes.
func ValidateNodeTemplate(path string, labels Labels, taints []Taint) problem.List {
	var v validation
	v.labels(path+".labels", labels)
	v.taints(path+".taints", taints)
	return v.List
}

var effects = []string{NoSchedule, PreferNoSchedule, NoExecute}

// taints reports errors under spec.taints, although the API server reports them under metadata.taints.
func (v *validation) taints(list string, taints []Taint) {
	for i, taint := range taints {
		path := tree.Index(list, i)
		v.check(path+".key", taint.Key, QualifiedNameFault(taint.Key))
		v.check(path+".value", taint.Value, LabelValueFault(taint.Value))
		if taint.Effect == "" {
			v.Required(path+".effect", "")
		}
		v.optional(path+".effect", taint.Effect, effects...)
		if slices.ContainsFunc(taints[:i], func(t Taint) bool { return t.Key == taint.Key && t.Effect == taint.Effect }) {
			v.Add(problem.Error, problem.Invalid, path, "%s: Duplicate value: %q: taints must be unique by key and effect pair", path, taint)
		}
	}
}

func (v *validation) priorityClass(class *PriorityClass) {
	const highest = 1_000_000_000
	name := class.Metadata.Name
	switch value, builtIn := BuiltInPriority(name); {
	case builtIn && value != class.Value:
		v.Forbidden("metadata.name", fmt.Sprintf("value of %s PriorityClass must be %d", name, value))
	case builtIn:
	case strings.HasPrefix(name, "system-"):
		v.Forbidden("metadata.name", "priority class names with 'system-' prefix are reserved for system use only")
	case class.Value > highest:
		v.Forbidden("value", fmt.Sprint("maximum allowed value of a user defined priority is ", highest))
	}
	v.optional("preemptionPolicy", class.PreemptionPolicy, "PreemptLowerPriority", "Never")
}

func (v *validation) budget(budget *Budget) {
	spec := &budget.Spec
	if spec.MinAvailable != nil && spec.MaxUnavailable != nil {
		v.Forbidden("spec.maxUnavailable", "minAvailable and maxUnavailable cannot be both set")
	}
	v.atMostAll("spec.minAvailable", spec.MinAvailable)
	v.atMostAll("spec.maxUnavailable", spec.MaxUnavailable)
	v.selector("spec.selector", spec.Selector)
	v.optional("spec.unhealthyPodEvictionPolicy", spec.UnhealthyPodEvictionPolicy, "AlwaysAllow", "IfHealthyBudget")
}

func (v *validation) atMostAll(path string, portion *Portion) {
	if portion != nil && portion.Percent && portion.Value > 100 {
		v.Invalid(path, portion.Encode().Text, "must not be greater than 100%")
	}
}
