package reason

import (
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// StuckRollout is a rollout that cannot go on.
type StuckRollout struct {
	Workload                          string
	Old, Updated, Available, Replicas int
	Rule                              RolloutRule

	// Pod is not ready, for the reason in Waiting. If it has no name, the API server refuses the next pod with Message.
	Pod     words.Pod
	Waiting Waiting
	Message string
}

// RuleKind is the part of an update strategy that holds a rollout back.
type RuleKind uint8

// The kinds. Each comment names the fields of RolloutRule that go with it.
const (
	Recreate       RuleKind = iota
	RollingUpdate           // Unavailable, Surge, MinAvailable, MaxPods
	MaxUnavailable          // Unavailable
	MaxSurge                // Surge
	OrderedReady
	HighestFirst
)

// RolloutRule is that part of the strategy, with its numbers.
type RolloutRule struct {
	Kind                  RuleKind
	Unavailable, Surge    Bound
	MinAvailable, MaxPods int
}

// Bound is a maxSurge or a maxUnavailable, with what turns a percentage into a number of pods.
type Bound struct {
	kube.Portion
	Total   int
	RoundUp bool
}
