package kube

// LimitRange gives defaults and bounds to the pods of its namespace.
type LimitRange struct {
	Header
	Spec struct{ Limits []Limit }
}

// Limit is one of its entries.
type Limit struct {
	Type                 string       `enum:"Container Pod PersistentVolumeClaim"`
	Default              ResourceList `help:"The limit of a container that states none. Without it, max." from:"resource"`
	DefaultRequest       ResourceList `help:"The request of a container that states neither. Without it, default, or else min." from:"resource"`
	Min, Max             ResourceList `help:"A pod beyond this is refused." from:"resource"`
	MaxLimitRequestRatio ResourceList `from:"resource"`
}

// ResourceQuota caps the sums of its namespace.
type ResourceQuota struct {
	Header
	Spec struct {
		Hard          ResourceList `help:"A pod or Job that would pass one of these is refused, and tried again." from:"quota"`
		Scopes        []string     `enum:"Terminating NotTerminating BestEffort NotBestEffort PriorityClass CrossNamespacePodAffinity"`
		ScopeSelector struct{ MatchExpressions []Scope }
	}
	Status struct {
		Used ResourceList `help:"Counts what the text leaves out."`

		_ struct{} `unread:"hard"`
	}
}

// Scope narrows a quota to some pods.
type Scope struct {
	ScopeName string   `enum:"Terminating NotTerminating BestEffort NotBestEffort PriorityClass CrossNamespacePodAffinity"`
	Operator  string   `enum:"In NotIn Exists DoesNotExist"`
	Values    []string `from:"priorityClass"`
}

// RuntimeClass adds to the pods that name it.
type RuntimeClass struct {
	Header
	Overhead struct {
		PodFixed ResourceList `help:"Added to each pod's requests." from:"resource"`
	}
	Scheduling struct {
		NodeSelector Labels `help:"Added to each pod's own." from:"nodeLabel"`
		Tolerations  []Toleration
	}

	_ struct{} `unread:"handler"`
}

// Request is a container's, with the API server's default: its limit.
func (r *Requirements) Request(resource string) (Quantity, bool) {
	if request, found := r.Requests[resource]; found {
		return request, true
	}
	return r.Limit(resource)
}

// Limit is its limit.
func (r *Requirements) Limit(resource string) (Quantity, bool) {
	limit, found := r.Limits[resource]
	return limit, found
}

// Peak is the most that a pod's containers have of a resource at once, by one of the two methods above.
// The pod's own figure goes before theirs. It reports false if nothing states one.
func (s *PodSpec) Peak(resource string, of func(*Requirements, string) (Quantity, bool)) (peak int64, stated bool) {
	if s.Resources != nil {
		if own, found := of(s.Resources, resource); found {
			return own.Amount(resource), true
		}
	}
	var running int64
	for i, containers := range [...][]Container{s.InitContainers, s.Containers} {
		for j := range containers {
			quantity, found := of(&containers[j].Resources, resource)
			sum := max(running, running+quantity.Amount(resource))
			peak, stated = max(peak, sum), stated || found
			if i == 1 || containers[j].IsSidecar() {
				running = sum
			}
		}
	}
	return peak, stated
}

// BestEffort reports whether the pod asks for no CPU and no memory, and has no limit on them.
func (s *PodSpec) BestEffort() bool {
	for _, resource := range [...]string{CPU, Memory} {
		requested, _ := s.Peak(resource, (*Requirements).Request)
		if limit, _ := s.Peak(resource, (*Requirements).Limit); requested > 0 || limit > 0 {
			return false
		}
	}
	return true
}
