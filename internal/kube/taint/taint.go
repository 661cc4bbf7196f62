// Package taint matches tolerations to taints, and computes how long a pod can stay on a tainted node.
package taint

import (
	"slices"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
)

// These are the keys of the taints that Kubernetes itself sets or reads.
const (
	NotReady           = "node.kubernetes.io/not-ready"
	Unreachable        = "node.kubernetes.io/unreachable"
	Unschedulable      = "node.kubernetes.io/unschedulable"
	MemoryPressure     = "node.kubernetes.io/memory-pressure"
	DiskPressure       = "node.kubernetes.io/disk-pressure"
	PIDPressure        = "node.kubernetes.io/pid-pressure"
	NetworkUnavailable = "node.kubernetes.io/network-unavailable"
	OutOfService       = "node.kubernetes.io/out-of-service"
)

// Matcher matches tolerations as a cluster with the given feature gate does.
type Matcher struct {
	// Comparisons is the TaintTolerationComparisonOperators feature gate. When it is off, Gt and Lt match nothing.
	Comparisons bool
}

// Tolerates tests one toleration against one taint.
func (m Matcher) Tolerates(toleration *kube.Toleration, taint *kube.Taint) bool {
	if toleration.Effect != "" && toleration.Effect != taint.Effect || toleration.Key != "" && toleration.Key != taint.Key {
		return false
	}
	switch toleration.Operator {
	case "", "Equal":
		return toleration.Value == taint.Value
	case "Exists":
		return true
	}
	bound, boundOK := kube.ParseDecimal(toleration.Value)
	value, valueOK := kube.ParseDecimal(taint.Value)
	return m.Comparisons && boundOK && valueOK &&
		(toleration.Operator == "Gt" && value > bound || toleration.Operator == "Lt" && value < bound)
}

// First returns the index of the first toleration that matches, or -1. Only the first counts for eviction.
func (m Matcher) First(tolerations []kube.Toleration, taint *kube.Taint) int {
	for i := range tolerations {
		if m.Tolerates(&tolerations[i], taint) {
			return i
		}
	}
	return -1
}

// Repels returns the first NoSchedule or NoExecute taint that is not tolerated, or nil.
func (m Matcher) Repels(tolerations []kube.Toleration, taints []kube.Taint) *kube.Taint {
	for i := range taints {
		if taints[i].Effect != kube.PreferNoSchedule && m.First(tolerations, &taints[i]) < 0 {
			return &taints[i]
		}
	}
	return nil
}

// Stay is how long a pod can remain on a node with NoExecute taints, with the taint and toleration that determine that time.
type Stay struct {
	For        time.Duration // This is kube.Forever if the pod is never evicted.
	Taint      kube.Taint    // This is the zero value if there is no NoExecute taint.
	Toleration int           // This is an index into the pod's tolerations, or -1 if none matches.
}

// Untolerated reports whether a taint matches no toleration. Such a taint evicts the pod immediately, even during a countdown.
func (s Stay) Untolerated() bool { return s.For == 0 && s.Toleration < 0 }

// Stay finds the first matching toleration for each NoExecute taint, and returns the shortest of their times.
func (m Matcher) Stay(tolerations []kube.Toleration, taints []kube.Taint) Stay {
	stay := Stay{For: kube.Forever, Toleration: -1}
	for i := range taints {
		if taints[i].Effect != kube.NoExecute {
			continue
		}
		first := m.First(tolerations, &taints[i])
		if first < 0 {
			return Stay{Taint: taints[i], Toleration: -1}
		}
		allowed := kube.Forever
		if seconds := tolerations[first].TolerationSeconds; seconds != nil {
			allowed = kube.Seconds(*seconds)
		}
		if allowed < stay.For || stay.For == kube.Forever {
			stay = Stay{allowed, taints[i], first}
		}
	}
	return stay
}

// Index finds the taint with that key and effect, or returns -1.
func Index(taints []kube.Taint, key, effect string) int {
	return slices.IndexFunc(taints, func(t kube.Taint) bool { return t.Key == key && t.Effect == effect })
}

// OfCondition returns the key of the NoExecute taint that the node controller sets, if the list has one.
func OfCondition(taints []kube.Taint) string {
	for _, key := range []string{NotReady, Unreachable} {
		if Index(taints, key, kube.NoExecute) >= 0 {
			return key
		}
	}
	return ""
}

// Evicting returns the taints whose effect is NoExecute.
func Evicting(taints []kube.Taint) []kube.Taint {
	return slices.DeleteFunc(slices.Clone(taints), func(t kube.Taint) bool { return t.Effect != kube.NoExecute })
}

// Set adds or removes the taint with that key and effect. It may change the list in place.
func Set(taints []kube.Taint, key, effect string, present bool) []kube.Taint {
	switch i := Index(taints, key, effect); {
	case present && i < 0:
		return append(taints, kube.Taint{Key: key, Effect: effect})
	case !present && i >= 0:
		return slices.Delete(taints, i, i+1)
	}
	return taints
}

// IsManaged reports whether Kubernetes itself sets the taints with this key.
func IsManaged(key string) bool { return strings.HasPrefix(key, "node.kubernetes.io/") }

// Needed returns the simplest toleration for a taint.
func Needed(t kube.Taint) kube.Toleration {
	if t.Value == "" {
		return kube.Toleration{Key: t.Key, Operator: "Exists", Effect: t.Effect}
	}
	return kube.Toleration{Key: t.Key, Operator: "Equal", Value: t.Value, Effect: t.Effect}
}
