package history

import (
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
)

// Turn is the draining of one node.
type Turn struct {
	Node     int
	From, To Time
	// Obstacle is why it gave up; or, if To is Never, what it still waits for at the end of the run. It may be nil.
	Obstacle *reason.Obstacle
	Hold     *reason.Hold     // the last refusal by a budget
	Holds    []reason.Hold    // of each pod that budgets still keep. It is replaced, never changed
	HeldTo   Time             // when that ended, or Never
	Forced   *reason.Obstacle // what it overrode at its timeout, or nil
}

// Failed reports whether it gave up.
func (t *Turn) Failed() bool { return t.Obstacle != nil && t.To != kube.Forever }

// HoldOf is the refusal that keeps the pod, or nil.
func (t *Turn) HoldOf(pod int) *reason.Hold {
	for i := range t.Holds {
		if t.Holds[i].Pod == pod {
			return &t.Holds[i]
		}
	}
	return nil
}
