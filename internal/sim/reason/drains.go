package reason

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/text/words"
)

// HoldKind is why the Eviction API refuses to evict a pod.
type HoldKind uint8

// The kinds. Each comment names the fields of Hold that go with it.
const (
	TooFewHealthy  HoldKind = iota // Healthy, Desired
	SeveralBudgets                 // OtherBudget
	SyncFailed                     // Failure
	NoExpectedPods
)

// Hold is the Eviction API's refusal to evict a pod that a PodDisruptionBudget covers.
type Hold struct {
	Kind             HoldKind
	Pod, Budget      int
	Mention          words.Pod
	Namespace        string
	BudgetName       string
	Healthy, Desired int
	OtherBudget      string
	Failure          *SyncFailure
}

// SyncFailure is the disruption controller's error about a pod whose owner has no replica count.
type SyncFailure struct {
	Message              string
	Pod                  words.Pod
	OwnerKind, OwnerName string
}

// ObstacleKind is one of the things that can stop a drain.
type ObstacleKind uint8

// The kinds. Each comment names the fields of Obstacle that go with it.
const (
	PastCutoff      ObstacleKind = iota // Window
	NeedsFlags                          // Unflagged
	HeldByBudget                        // Hold
	PodTerminating                      // Pod, Mention, Silent
	HeldByFinalizer                     // Pod, Mention, Finalizers
)

// Obstacle is what stops a drain.
type Obstacle struct {
	Kind       ObstacleKind
	Window     string
	Unflagged  []Unflagged
	Hold       *Hold
	Pod        int
	Mention    words.Pod
	Silent     bool
	Finalizers []string
	Others     []*Obstacle // These stop the same drain too.

	Reclaimed bool          // The drain ended because its node was reclaimed.
	Timeout   time.Duration // If it is not 0, the drain gave up after this time.
}

// Unflagged lists pods that kubectl deletes only when it is given a flag.
type Unflagged struct {
	Flag, Message string
	Pods          []string
}

// FailedDrain is a drain that has given up.
type FailedDrain struct {
	Node     string
	Obstacle *Obstacle
}

// ForcedDrain is a drain that deletes the remaining pods at its timeout.
type ForcedDrain struct {
	Node     string
	Timeout  time.Duration
	Obstacle *Obstacle
}

// EndlessDrain is a drain that is still waiting when the run ends.
type EndlessDrain struct {
	Node     string
	Obstacle *Obstacle
}
