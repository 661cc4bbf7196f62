package history

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
)

// Condition is the status of a node's Ready condition.
type Condition string

// Its values.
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

// NodeState is a node from one moment on.
type NodeState struct {
	*placement.Node
	From      Time
	Condition Condition // as the control plane has it
	Dead      bool      // sends nothing
	Late      bool      // alive, but its heartbeats are held up
	Deleted   bool
	Pressure  [reason.Pressures]bool
	FailedAt  Time // when its present trouble began, or Never
}

// Silent reports whether the control plane hears nothing from the node.
func (s *NodeState) Silent() bool { return s.Dead || s.Late || s.Deleted }

// Up reports whether its ready pods can be counted on to serve.
func (s *NodeState) Up() bool { return s.Condition == Ready && !s.Dead && !s.Deleted }

// Conditions names the pressures that it is under.
func (s *NodeState) Conditions() (names []string) {
	for pressure, under := range s.Pressure {
		if under {
			names = append(names, reason.Pressure(pressure).String())
		}
	}
	return names
}

// Tainting is a NoExecute taint that the node controller set. A swap passes no queue, so it has no zone.
type Tainting struct {
	Zone          string
	At            Time
	Sooner, Later Time // when a real controller might have been ready to set it, but for the other nodes
	Interval      time.Duration
}
