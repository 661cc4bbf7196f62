package history

import (
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
)

// Turn is the draining of one node.
type Turn struct {
	Node     int
	From, To Time
	// Obstacle is why the drain gave up. If To is Never, it is what the drain is still waiting for when the simulation ends. It may be nil.
	Obstacle *reason.Obstacle
	Hold     *reason.Hold     // the last eviction that a PDB blocked
	Holds    []reason.Hold    // There is one for each pod that a PDB still blocks. The slice is replaced, never modified.
	HeldTo   Time             // when the blocking ended, or Never
	Forced   *reason.Obstacle // what the drain overrode at its timeout, or nil
}

// Failed reports whether the drain of this node gave up.
func (t *Turn) Failed() bool { return t.Obstacle != nil && t.To != kube.Forever }

// HoldOf returns the reason why a PDB blocks the pod's eviction, or nil.
func (t *Turn) HoldOf(pod int) *reason.Hold {
	for i := range t.Holds {
		if t.Holds[i].Pod == pod {
			return &t.Holds[i]
		}
	}
	return nil
}
