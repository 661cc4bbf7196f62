package kube

// LimitRange sets resource defaults and constraints for the pods in its namespace.
type LimitRange struct {
	Header
	Spec struct{ Limits []Limit }
}

// Limit is one entry of a LimitRange.
type Limit struct {
	Type                 string       `enum:"Container Pod PersistentVolumeClaim"`
	Default              ResourceList `help:"The limit for a container that doesn't set one. Defaults to <max>." from:"resource"`
	DefaultRequest       ResourceList `help:"The request for a container that sets no request or limit. Defaults to the default limit, or else to <min>." from:"resource"`
	Min, Max             ResourceList `help:"The API server rejects a pod that is outside the range from <min> to <max>." from:"resource"`
	MaxLimitRequestRatio ResourceList `from:"resource"`
}

// ResourceQuota limits the total resources of its namespace.
type ResourceQuota struct {
	Header
	Spec struct {
		Hard          ResourceList `help:"The API server rejects a pod, Job or PVC that would exceed one of these limits, and its controller retries." from:"quota"`
		Scopes        []string     `enum:"Terminating NotTerminating BestEffort NotBestEffort PriorityClass CrossNamespacePodAffinity"`
		ScopeSelector struct{ MatchExpressions []Scope }
	}
	Status struct {
		Used ResourceList `help:"The current usage. It accounts for objects that aren't in your YAML."`

		_ struct{} `unread:"hard"`
	}
}

// Scope narrows a quota to some pods.
type Scope struct {
	ScopeName string   `enum:"Terminating NotTerminating BestEffort NotBestEffort PriorityClass CrossNamespacePodAffinity"`
	Operator  string   `enum:"In NotIn Exists DoesNotExist"`
	Values    []string `from:"priorityClass"`
}

// RuntimeClass adds overhead and scheduling rules to the pods that use it.
type RuntimeClass struct {
	Header
	Overhead struct {
		PodFixed ResourceList `help:"These resources are added to the requests of each pod that uses this class." from:"resource"`
	}
	Scheduling struct {
		NodeSelector Labels `help:"These labels are added to the <nodeSelector> of each pod that uses this class." from:"nodeLabel"`
		Tolerations  []Toleration
	}

	_ struct{} `unread:"handler"`
}

// Request returns the request for a resource. It defaults to the limit, as in the API server.
func (r *Requirements) Request(resource string) (Quantity, bool) {
	if request, found := r.Requests[resource]; found {
		return request, true
	}
	return r.Limit(resource)
}

// Limit returns the limit for a resource, and whether one is set.
func (r *Requirements) Limit(resource string) (Quantity, bool) {
	limit, found := r.Limits[resource]
	return limit, found
}

// Peak returns the most of a resource that a pod's containers have at any one time, measured by Request or Limit. A pod-level value takes
// precedence over the containers' values. The second result is false if no value is set.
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

// BestEffort reports whether the pod has no requests or limits for CPU and memory.
func (s *PodSpec) BestEffort() bool {
	for _, resource := range [...]string{CPU, Memory} {
		requested, _ := s.Peak(resource, (*Requirements).Request)
		if limit, _ := s.Peak(resource, (*Requirements).Limit); requested > 0 || limit > 0 {
			return false
		}
	}
	return true
}
