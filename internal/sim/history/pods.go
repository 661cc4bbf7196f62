package history

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
)

// Attempt is a scheduling attempt that had a new outcome.
type Attempt struct {
	placement.Outcome
	Pod int
	At  Time

	Subject *placement.Pod // as it was then
	Applied int            // how much of the change log had been applied
}

// Cause is why a pod is evicted. Its values are the report's.
type Cause string

// The causes.
const (
	ByTaint       Cause = "taint"
	ByPreemption  Cause = "preemption"
	ByDrain       Cause = "drain"
	ByNodeDeleted Cause = "nodeDeleted"
	ByPressure    Cause = "pressure"
	ByReclaim     Cause = "reclaim"
)

// Eviction is a request to delete a pod against its will, or its kubelet's ending it.
type Eviction struct {
	Pod       int
	At        Time
	Cause     Cause
	Countdown int                     // for a taint
	By        int                     // the preempting pod, or the drain
	Kubelet   *reason.KubeletEviction // for pressure
	Chosen    *placement.VictimChoice // for preemption
	Held      *reason.Hold            // for a drain: the last refusal of this pod by a budget, or nil
}

// Countdown is one wait of a pod under NoExecute taints.
type Countdown struct {
	Pod        int
	Start, Due Time
	Canceled   Time
	Taint      kube.Taint
	Toleration *kube.Toleration // nil if the taint is not tolerated
	Failure    Time             // when the node failed, if that is what began the countdown; else Never
	Tainting   int              // the node controller's taint that began it, or None
	Restarted  bool             // a controller manager had been counting, and stopped
	Ignored    time.Duration    // what an edit of the pod's tolerations asked for in vain, or 0
}
