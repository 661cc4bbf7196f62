package placement

import (
	"math"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
)

// Resources are amounts in the units of kube.Quantity.Amount.
type Resources struct {
	CPU, Memory int64

	others []amount // This lists positive amounts only, with ephemeral storage first and the rest by name.
}

type amount struct {
	resource string
	value    int64
}

// Get returns the amount of any resource.
func (r *Resources) Get(name string) int64 {
	switch name {
	case kube.CPU:
		return r.CPU
	case kube.Memory:
		return r.Memory
	}
	for _, other := range r.others {
		if other.resource == name {
			return other.value
		}
	}
	return 0
}

// Names lists CPU, memory and every other resource that has an amount.
func (r *Resources) Names() []string {
	names := []string{kube.CPU, kube.Memory}
	for _, other := range r.others {
		names = append(names, other.resource)
	}
	return names
}

func (r *Resources) equal(other *Resources) bool {
	return r.CPU == other.CPU && r.Memory == other.Memory && slices.Equal(r.others, other.others)
}

// The NodeResourcesFit score uses these stand-in values for a container that has no request.
const (
	standInCPU    = 100
	standInMemory = 200 << 20
)

func (s *Shape) addUpRequests(status *kube.PodStatus) {
	r := requester{spec: s.Spec}
	if status != nil && len(status.ContainerStatuses)+len(status.InitContainerStatuses) > 0 {
		r.status = status
		r.infeasible = kube.FindCondition(status.Conditions, "PodResizePending").Reason == "Infeasible"
	}
	s.Requests.CPU, s.paddedIncoming.CPU, s.paddedBound.CPU = r.amounts(kube.CPU, standInCPU)
	s.Requests.Memory, s.paddedIncoming.Memory, s.paddedBound.Memory = r.amounts(kube.Memory, standInMemory)
	for _, name := range otherResources(s.Spec) {
		plain, incoming, _ := r.amounts(name, 0)
		if plain > 0 {
			s.Requests.others = append(s.Requests.others, amount{name, plain})
		}
		if incoming > 0 {
			s.paddedIncoming.others = append(s.paddedIncoming.others, amount{name, incoming})
		}
	}
}

func otherResources(spec *kube.PodSpec) []string {
	var names []string
	collect := func(list kube.ResourceList) {
		for name := range list {
			if name != kube.CPU && name != kube.Memory {
				names = append(names, name)
			}
		}
	}
	for _, containers := range [...][]kube.Container{spec.Containers, spec.InitContainers} {
		for i := range containers {
			collect(containers[i].Resources.Requests)
			collect(containers[i].Resources.Limits)
		}
	}
	collect(spec.Overhead)
	if spec.Resources != nil {
		collect(spec.Resources.Requests)
		collect(spec.Resources.Limits)
	}
	slices.Sort(names)
	names = slices.Compact(names)
	if at := slices.Index(names, kube.EphemeralStorage); at > 0 {
		copy(names[1:], names[:at])
		names[0] = kube.EphemeralStorage
	}
	return names
}

// requester adds up one resource of one pod.
type requester struct {
	spec       *kube.PodSpec
	status     *kube.PodStatus
	infeasible bool // The kubelet rejected a resize, so the spec doesn't count.

	resource string
	whole    bool // Count whole units, because thousandths would overflow.
}

// stage is one of the three stages of a resize. A pod reserves the largest of its requests across the stages.
type stage uint8

const (
	asked stage = iota
	allocated
	actual
)

// amounts returns the plain request, and the requests with stand-in values for an incoming pod and for a bound pod.
// Upstream adds thousandths and rounds only once, which matters for a value such as 1.1Gi.
func (r requester) amounts(resource string, standIn int64) (plain, incoming, bound int64) {
	r.resource = resource
	if resource == kube.CPU {
		return r.totals(standIn)
	}
	plain, incoming, bound = r.totals(standIn * 1000)
	if max(incoming, bound) < math.MaxInt64-1000 {
		return (plain + 999) / 1000, (incoming + 999) / 1000, (bound + 999) / 1000
	}
	r.whole = true
	return r.totals(standIn)
}

func (r *requester) totals(standIn int64) (plain, incoming, bound int64) {
	overhead, hasOverhead := r.read(r.spec.Overhead)
	plain, incoming = r.held(standIn)
	bound = incoming
	if value, found := r.podLevel(); found {
		plain, bound = value, value
	} else if r.hasPodLevel() && (hasOverhead || r.status != nil && (r.anyAsks(allocated) || r.anyAsks(actual))) {
		bound = plain
	}
	return plus(plain, overhead), plus(incoming, overhead), plus(bound, overhead)
}

func (r *requester) read(list kube.ResourceList) (int64, bool) {
	quantity, found := list[r.resource]
	if r.whole {
		return max(0, quantity.Value), found
	}
	return max(0, quantity.Milli), found
}

// podLevel returns the pod-level request, after applying the API server's default.
func (r *requester) podLevel() (int64, bool) {
	own, hugePages := r.spec.Resources, kube.IsHugePages(r.resource)
	if !r.hasPodLevel() || r.resource != kube.CPU && r.resource != kube.Memory && !hugePages {
		return 0, false
	}
	if value, found := r.read(own.Requests); found {
		return value, true
	}
	limit, limited := r.read(own.Limits)
	if limited && hugePages || !r.anyAsks(asked) {
		return limit, limited
	}
	value, _ := r.containers(asked, 0)
	return value, true
}

func (r *requester) hasPodLevel() bool {
	return r.spec.Resources != nil && len(r.spec.Resources.Requests)+len(r.spec.Resources.Limits) > 0
}

func (r *requester) anyAsks(at stage) bool {
	for _, containers := range [...][]kube.Container{r.spec.Containers, r.spec.InitContainers} {
		for i := range containers {
			if _, found := r.container(&containers[i], at); found {
				return true
			}
		}
	}
	return false
}

func (r *requester) held(standIn int64) (plain, padded int64) {
	if !r.infeasible {
		plain, padded = r.containers(asked, standIn)
	}
	for at := allocated; r.status != nil && at <= actual; at++ {
		stagePlain, stagePadded := r.containers(at, standIn)
		plain, padded = max(plain, stagePlain), max(padded, stagePadded)
	}
	return plain, padded
}

// containers returns the containers' peak combined request, without and with stand-in values.
func (r *requester) containers(at stage, standIn int64) (plain, padded int64) {
	var running, peak [2]int64
	take := func(c *kube.Container, stays bool) {
		value, found := r.container(c, at)
		for i := range running {
			sum := plus(running[i], value)
			peak[i] = max(peak[i], sum)
			if stays {
				running[i] = sum
			}
			if !found {
				value = standIn
			}
		}
	}
	for i := range r.spec.InitContainers {
		take(&r.spec.InitContainers[i], r.spec.InitContainers[i].IsSidecar())
	}
	for i := range r.spec.Containers {
		take(&r.spec.Containers[i], true)
	}
	return peak[0], peak[1]
}

func (r *requester) container(c *kube.Container, at stage) (int64, bool) {
	if at != asked {
		switch status := r.statusOf(c.Name); {
		case status != nil && at == actual && status.Resources != nil && status.Resources.Requests != nil:
			return r.read(status.Resources.Requests)
		case status != nil && status.AllocatedResources != nil:
			return r.read(status.AllocatedResources)
		case r.infeasible:
			return 0, false
		}
	}
	if value, found := r.read(c.Resources.Requests); found {
		return value, true
	}
	return r.read(c.Resources.Limits)
}

func (r *requester) statusOf(name string) *kube.ContainerStatus {
	for _, statuses := range [...][]kube.ContainerStatus{r.status.ContainerStatuses, r.status.InitContainerStatuses} {
		for i := range statuses {
			if statuses[i].Name == name {
				return &statuses[i]
			}
		}
	}
	return nil
}
