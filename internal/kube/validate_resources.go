package kube

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// podResources checks pod-level resources against the containers' resources.
func (v *validation) podResources(path string, spec *PodSpec) {
	own := withHugePageLimits(spec)
	v.requirements(path, own)
	all := ResourceList{}
	maps.Copy(all, own.Limits)
	maps.Copy(all, own.Requests)
	if !slices.ContainsFunc(slices.Concat(spec.Containers, spec.InitContainers), asksForCPUOrMemory) { // A Pod would inherit these from its containers.
		v.hugePagesNeedMore(path, all, nil)
	}
	for _, name := range Keys(all) {
		if name != CPU && name != Memory && !IsHugePages(name) {
			v.Unsupported(path+".requests["+name+"]", name, CPU, "hugepages-", Memory)
		}
		if v.live {
			continue
		}
		request, requested := own.Requests[name]
		limit, limited := own.Limits[name]
		needed := v.peakRequest(spec, name)
		total := QuantityOf(CPU, needed).Text
		if requested && needed > request.Milli {
			v.Invalid(path+".requests["+name+"]", request.Text, "must be greater than or equal to aggregate container requests of "+total)
		} else if limited && needed > limit.Milli && v.pod {
			v.Invalid(path+".requests", total, "must be less than or equal to "+name+" limit of "+limit.Text)
		}
		for i, c := range spec.Containers {
			if inner := c.Resources.Limits[name]; limited && inner.Milli > limit.Milli {
				v.Invalid(tree.Index(path+".containers", i)+"["+name+"].limits", inner.Text, "must be less than or equal to pod limits of "+limit.Text)
			}
		}
	}
}

func asksForCPUOrMemory(c Container) bool {
	r := c.Resources
	return r.Requests[CPU].Text+r.Requests[Memory].Text+r.Limits[CPU].Text+r.Limits[Memory].Text != ""
}

// peakRequest returns the most that the containers request at any one time, in thousandths. A request defaults to the limit in a Pod, but not in a
// template.
func (v *validation) peakRequest(spec *PodSpec, resource string) (peak int64) {
	var running int64
	for i, c := range slices.Concat(spec.InitContainers, spec.Containers) {
		request, found := c.Resources.Requests[resource]
		if !found && v.pod {
			request = c.Resources.Limits[resource]
		}
		sum := running + min(max(0, request.Milli), math.MaxInt64-running)
		peak = max(peak, sum)
		if i >= len(spec.InitContainers) || c.IsSidecar() {
			running = sum
		}
	}
	return peak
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
	v.resources(path+".limits", r.Limits)
	v.resources(path+".requests", r.Requests)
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

func (v *validation) resources(path string, list ResourceList) {
	v.amounts(path, list)
	for _, name := range Keys(list) {
		at := path + "[" + name + "]"
		v.resourceName(at, name)
		if size, isPages := strings.CutPrefix(name, "hugepages-"); isPages && !v.live {
			if page, _ := ParseQuantity(size); page.Value <= 0 || list[name].Value%page.Value != 0 {
				v.Invalid(at, list[name].Text, list[name].Text+" is not positive integer multiple of "+name)
			}
		}
	}
}

func (v *validation) hugePagesNeedMore(path string, requests, limits ResourceList) {
	names := append(Keys(requests), Keys(limits)...)
	if slices.ContainsFunc(names, IsHugePages) && !slices.Contains(names, CPU) && !slices.Contains(names, Memory) {
		v.Forbidden(path, "HugePages require cpu or memory")
	}
}

func (v *validation) resourceName(path, name string) {
	standard := []string{CPU, Memory, EphemeralStorage}
	v.check(path, name, QualifiedNameFault(name))
	if !strings.Contains(name, "/") && !slices.Contains(standard, name) && !IsHugePages(name) {
		refusal := v.Invalid(path, name, "must be a standard resource type or fully qualified")
		if closest := words.Closest(name, standard); closest != "" {
			refusal.Fix = &problem.Fix{Title: "Rename to " + words.Code(closest), Rename: closest}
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
			warning := v.Add(problem.Warning, problem.FractionalBytes, at, "%s: fractional byte value %q is invalid, must be an integer", at, q.Text)
			if number, milli := strings.CutSuffix(q.Text, "m"); milli && len(number) < 6 {
				warning.Message += fmt.Sprintf(". A lowercase `m` means thousandths of a byte. Did you mean %s?", words.Code(number+"Mi"))
				warning.Fix = problem.Use(number + "Mi")
			}
		}
	}
}
