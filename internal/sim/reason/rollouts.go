package reason

import (
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// StuckRollout is a rollout that can't make progress.
type StuckRollout struct {
	Workload                          string
	Old, Updated, Available, Replicas int
	Rule                              RolloutRule

	// Pod is the pod that is not Ready, and Waiting says why. If Pod has no name, the API server rejects the next pod with Message instead.
	Pod     words.Pod
	Waiting Waiting
	Message string
}

// RuleKind is the part of an update strategy that blocks a rollout.
type RuleKind uint8

// The comment on each RuleKind names the fields of RolloutRule that are set for it.
const (
	Recreate       RuleKind = iota
	RollingUpdate           // Unavailable, Surge, MinAvailable, MaxPods
	MaxUnavailable          // Unavailable
	MaxSurge                // Surge
	OrderedReady
	HighestFirst
)

// RolloutRule is the part of an update strategy that blocks a rollout, along with its values.
type RolloutRule struct {
	Kind                  RuleKind
	Unavailable, Surge    Bound
	MinAvailable, MaxPods int
}

// Bound is a maxSurge or maxUnavailable value. Total and RoundUp are used to convert a percentage to a number of pods.
type Bound struct {
	kube.Portion
	Total   int
	RoundUp bool
}
