package reason

import (
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// HoldKind is why the Eviction API rejects an eviction.
type HoldKind uint8

// The comment on each HoldKind names the fields of Hold that are set for it.
const (
	TooFewHealthy  HoldKind = iota // Healthy, Desired
	SeveralBudgets                 // OtherBudget
	SyncFailed                     // Failure
	NoExpectedPods
)

// Hold is the Eviction API's rejection of a request to evict a pod that a PDB covers.
type Hold struct {
	Kind             HoldKind
	Pod, Budget      int
	Mention          words.Pod
	Namespace        string
	BudgetName       string
	Healthy, Desired int
	OtherBudget      string
	Failure          *SyncFailure
	// Operator manages the PDB, or is nil.
	Operator *platform.Operator
	Primary  bool // The PDB protects a primary that the operator moves to a Ready replica.
}

// IsUncertain reports whether an operator may let the eviction through in a way that is not modeled. It accepts nil.
func (h *Hold) IsUncertain() bool { return h != nil && h.Operator != nil && h.Operator.Roles == nil }

// SyncFailure is the disruption controller's error about a pod whose owner has no replica count.
type SyncFailure struct {
	Message              string
	Pod                  words.Pod
	OwnerKind, OwnerName string
}

// ObstacleKind is one of the things that can block a drain.
type ObstacleKind uint8

// The comment on each ObstacleKind names the fields of Obstacle that are set for it.
const (
	PastCutoff      ObstacleKind = iota // Window
	NeedsFlags                          // Unflagged
	HeldByBudget                        // Hold
	PodTerminating                      // Pod, Mention, Silent
	HeldByFinalizer                     // Pod, Mention, Finalizers
	DoNotDisrupt                        // Pod, Mention
)

// Obstacle is what blocks a drain.
type Obstacle struct {
	Kind       ObstacleKind
	Window     string
	Unflagged  []Unflagged
	Hold       *Hold
	Pod        int
	Mention    words.Pod
	Silent     bool
	Finalizers []string
	Others     []*Obstacle // These obstacles also block the drain.

	Reclaimed bool          // The drain ended because its node was reclaimed.
	ByUpgrade bool          // The drain that timed out was run by an upgrade, rather than by kubectl.
	Timeout   time.Duration // If this is not 0, the drain timed out after this long.
}

// IsUncertain reports whether only uncertain holds block the drain. It accepts nil.
func (o *Obstacle) IsUncertain() bool {
	return o != nil && !o.Reclaimed && o.Hold.IsUncertain() && !slices.ContainsFunc(o.Others, func(other *Obstacle) bool { return !other.IsUncertain() })
}

// Unflagged lists pods that kubectl deletes only when it is given a flag.
type Unflagged struct {
	Flag, Message string
	Pods          []string
}

// FailedDrain is a drain that has ended without emptying its node.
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

// EndlessDrain is a drain that is still waiting when the simulation ends.
type EndlessDrain struct {
	Node       string
	Obstacle   *Obstacle
	Uncordoned bool // The node has been uncordoned since the drain began.
}
