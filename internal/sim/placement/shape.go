package placement

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Shape holds everything that the scheduler needs to know about a pod except its identity. Replicas share a Shape, which lets them share work.
// It is immutable.
type Shape struct {
	Namespace string
	Labels    kube.Labels
	// Spec is as admission leaves it, with Priority, PreemptionPolicy and the default tolerations filled in.
	// The API server's other defaults (limits as requests, host network ports, matchLabelKeys) are applied by NewShape.
	Spec *kube.PodSpec
	// Requests is what the pod reserves on its node.
	Requests Resources

	// NodeResourcesFit scores with stand-in values for missing requests. It ignores the incoming pod's pod-level requests.
	paddedIncoming, paddedBound Resources

	identity *identity
	priority int64
	owner    *kube.Selector
	ports    []hostPort
	terms    []podTerm
}

// NewShape prepares a pod for scheduling. Owner is the selector of its ReplicaSet or StatefulSet, used for default topology spreading.
// Status is a live pod's status, used for a resize in progress. Both may be nil. NewShape runs for every pod of a dump, so it must be cheap.
func NewShape(namespace string, labels kube.Labels, spec *kube.PodSpec, owner *kube.Selector, status *kube.PodStatus) *Shape {
	s := &Shape{Namespace: namespace, Labels: labels, Spec: spec, priority: kube.Or(spec.Priority, 0), owner: owner}
	s.identity = identityOf(s)
	s.addUpRequests(status)
	s.ports = hostPorts(spec)
	s.terms = podTerms(s)
	return s
}

// narrowed adds matchLabelKeys and mismatchLabelKeys to a selector, as the API server does when it creates the pod.
func (s *Shape) narrowed(selector *kube.Selector, match, mismatch []string) *kube.Selector {
	if selector == nil || len(match)+len(mismatch) == 0 {
		return selector
	}
	result := &kube.Selector{MatchLabels: selector.MatchLabels, MatchExpressions: slices.Clip(selector.MatchExpressions)}
	add := func(keys []string, operator string) {
		for _, key := range keys {
			if value, found := s.Labels[key]; found {
				result.MatchExpressions = append(result.MatchExpressions, kube.Requirement{Key: key, Operator: operator, Values: []string{value}})
			}
		}
	}
	add(match, "In")
	add(mismatch, "NotIn")
	return result
}

// Pod is one pod. It is immutable, and its ID identifies it.
type Pod struct {
	ID    int    // IDs are small, consecutive numbers.
	Name  string // namespace/name
	Shape *Shape
	// Workload is the name of the workload that generated the pod's name. It is "" if the name is stable, as in a StatefulSet.
	Workload string
	// Tie is hashed with each node's name to choose among tied nodes.
	Tie uint64
	// OnlyNode pins a DaemonSet's pod, as if its required node affinity were replaced by matchFields metadata.name In [OnlyNode].
	OnlyNode string
}

// Mention is how a sentence refers to the pod.
func (p *Pod) Mention() words.Pod { return words.Pod{Name: shortName(p), Workload: p.Workload} }

// HasHostPorts reports whether the pod takes a port on its node.
func (s *Shape) HasHostPorts() bool { return len(s.ports) > 0 }

// Uses returns how much of a node's allocatable resource the pod takes. That includes one of its pods.
func (s *Shape) Uses(resource string) int64 {
	if resource == kube.PodCount {
		return 1
	}
	return s.Requests.Get(resource)
}
