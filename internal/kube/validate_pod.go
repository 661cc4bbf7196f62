package kube

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/problem"
	"github.com/kubewhen/kubewhen/internal/tree"
	"github.com/kubewhen/kubewhen/internal/words"
)

func (v *validation) podSpec(path string, spec *PodSpec) {
	if len(spec.Containers) == 0 {
		v.Required(path+".containers", "")
	}
	var names []string
	for i, containers := range [][]Container{spec.Containers, spec.InitContainers} {
		for j := range containers {
			at := tree.Index(path+[]string{".containers", ".initContainers"}[i], j)
			v.container(at, &containers[j], names)
			names = append(names, containers[j].Name)
		}
	}
	if spec.Resources != nil {
		v.requirements(path+".resources", withHugePageLimits(spec))
	}
	v.amounts(path+".overhead", spec.Overhead)
	v.labels(path+".nodeSelector", spec.NodeSelector)
	v.optional(path+".restartPolicy", spec.RestartPolicy, "Always", "OnFailure", "Never")
	v.optional(path+".preemptionPolicy", spec.PreemptionPolicy, "PreemptLowerPriority", "Never")
	if spec.NodeName != "" && len(spec.SchedulingGates) > 0 {
		v.Forbidden(path+".nodeName", "cannot be set until all schedulingGates have been cleared")
	}
	for i := range spec.Tolerations {
		v.toleration(tree.Index(path+".tolerations", i), &spec.Tolerations[i])
	}
	if spec.Affinity != nil {
		v.affinity(path+".affinity", spec.Affinity)
	}
	v.spread(path+".topologySpreadConstraints", spec.TopologySpreadConstraints)
}

func (v *validation) container(path string, container *Container, taken []string) {
	switch {
	case container.Name == "":
		v.Required(path+".name", "")
	case slices.Contains(taken, container.Name):
		v.Add(problem.Error, "invalid", path+".name", "%s.name: Duplicate value: %q", path, container.Name)
	default:
		v.check(path+".name", container.Name, dnsLabelFault(container.Name))
	}
	if container.Image == "" {
		v.Required(path+".image", "")
	}
	for i, port := range container.Ports {
		const highest, why = 65535, "must be between 1 and 65535, inclusive"
		at := tree.Index(path+".ports", i)
		if port.ContainerPort == 0 {
			v.Required(at+".containerPort", "")
		} else if port.ContainerPort < 0 || port.ContainerPort > highest {
			v.Invalid(at+".containerPort", port.ContainerPort, why)
		}
		if port.HostPort < 0 || port.HostPort > highest {
			v.Invalid(at+".hostPort", port.HostPort, why)
		}
		v.optional(at+".protocol", port.Protocol, "SCTP", "TCP", "UDP")
	}
	v.requirements(path+".resources", &container.Resources)
}

// withHugePageLimits gives pod-level huge pages the limit that the API server fills in when every container has one.
func withHugePageLimits(spec *PodSpec) *Requirements {
	limits := ResourceList{}
	for name, request := range spec.Resources.Requests {
		unlimited := func(c Container) bool { return c.Resources.Limits[name].Text == "" }
		if IsHugePages(name) && !slices.ContainsFunc(spec.Containers, unlimited) && !slices.ContainsFunc(spec.InitContainers, unlimited) {
			limits[name] = request
		}
	}
	maps.Copy(limits, spec.Resources.Limits)
	return &Requirements{Requests: spec.Resources.Requests, Limits: limits}
}

func (v *validation) requirements(path string, r *Requirements) {
	for i, list := range []ResourceList{r.Limits, r.Requests} {
		at := path + []string{".limits", ".requests"}[i]
		v.amounts(at, list)
		for _, name := range Keys(list) {
			v.resourceName(at+"["+name+"]", name)
		}
	}
	for _, name := range Keys(r.Requests) {
		request, exact := r.Requests[name], IsExtended(name) || IsHugePages(name)
		switch limit, limited := r.Limits[name]; {
		case exact && !limited:
			v.Required(path+".limits", "Limit must be set for non overcommitable resources")
		case exact && request.Milli != limit.Milli:
			v.Invalid(path+".requests", request.Text, "must be equal to "+name+" limit of "+limit.Text)
		case limited && (request.Milli > limit.Milli || request.Value > limit.Value):
			v.Invalid(path+".requests", request.Text, "must be less than or equal to "+name+" limit of "+limit.Text)
		}
	}
}

func (v *validation) resourceName(path, name string) {
	standard := []string{CPU, Memory, EphemeralStorage}
	v.check(path, name, QualifiedNameFault(name))
	if !strings.Contains(name, "/") && !slices.Contains(standard, name) && !IsHugePages(name) {
		refusal := v.Invalid(path, name, "must be a standard resource type or fully qualified")
		if closest := words.Closest(name, standard); closest != "" {
			refusal.Fix = &problem.Fix{Title: "Rename to " + closest, Rename: closest}
		}
	}
}

func (v *validation) amounts(path string, list ResourceList) {
	for _, name := range Keys(list) {
		q := list[name]
		at, fractional := path+"["+name+"]", q.Milli%1000 != 0 && q.Milli/1000+1 == q.Value
		switch {
		case q.Milli < 0:
			v.Invalid(at, q.Text, "must be greater than or equal to 0")
		case fractional && (IsExtended(name) || name == PodCount):
			v.Invalid(at, q.Text, "must be an integer")
		case fractional && isBytes(name):
			warning := v.Add(problem.Warning, "fractional-bytes", at, "%s: fractional byte value %q is invalid, must be an integer", at, q.Text)
			if number, milli := strings.CutSuffix(q.Text, "m"); milli && len(number) < 6 {
				warning.Message += fmt.Sprintf(". A small m means thousandths of a byte: did you mean %sMi?", number)
				warning.Fix = problem.Use(number + "Mi")
			}
		}
	}
}
