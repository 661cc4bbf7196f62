package history

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
)

// Condition is the status of a node's Ready condition.
type Condition string

// These are the values of a Condition.
const (
	Ready    Condition = "True"
	NotReady Condition = "False"
	Unknown  Condition = "Unknown"
)

// Taint is the key of the taints that go with a condition other than Ready.
func (c Condition) Taint() string {
	if c == NotReady {
		return taint.NotReady
	}
	return taint.Unreachable
}

// NodeState is the state of a node from one moment on.
type NodeState struct {
	*placement.Node
	From      Time
	Condition Condition // as the control plane sees it
	Dead      bool      // The machine is down and sends no heartbeats.
	Late      bool      // The machine is up, but its heartbeats are delayed.
	Deleted   bool
	Pressure  [reason.Pressures]bool
	// FailedAt is when the current failure began, or Never. For a node that is down in the input, it is when its Ready condition changed.
	FailedAt Time
}

// Silent reports whether the control plane receives no heartbeats from the node.
func (s *NodeState) Silent() bool { return s.Dead || s.Late || s.Deleted }

// Up reports whether the node's Ready pods can serve traffic.
func (s *NodeState) Up() bool { return s.Condition == Ready && !s.Dead && !s.Deleted }

// Conditions returns the names of the node's active pressure conditions.
func (s *NodeState) Conditions() (names []string) {
	for pressure, under := range s.Pressure {
		if under {
			names = append(names, reason.Pressure(pressure).String())
		}
	}
	return names
}

// Tainting records that the node controller set a NoExecute taint. Swapping not-ready for unreachable, or the reverse,
// bypasses the zone's rate-limited queue, so a swap has no Zone.
type Tainting struct {
	Zone          string
	At            Time
	Sooner, Later Time // This is the range in which a real controller could have set the taint, ignoring other nodes.
	Interval      time.Duration
}
