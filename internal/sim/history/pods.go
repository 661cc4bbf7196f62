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

// Cause is why a pod is evicted. Its values appear in the JSON report.
type Cause string

// These are the causes.
const (
	ByTaint       Cause = "taint"
	ByPreemption  Cause = "preemption"
	ByDrain       Cause = "drain"
	ByNodeDeleted Cause = "nodeDeleted"
	ByPressure    Cause = "pressure"
	ByReclaim     Cause = "reclaim"
)

// Eviction records that a pod was evicted, either through a deletion or by its kubelet.
type Eviction struct {
	Pod       int
	At        Time
	Cause     Cause
	Countdown int                     // for a taint
	By        int                     // the preempting pod, or the drain
	Kubelet   *reason.KubeletEviction // for pressure
	Chosen    *placement.VictimChoice // for preemption
	Held      *reason.Hold            // for a drain, the last time that a PDB blocked this eviction, or nil
}

// Countdown is the time that a pod has left before NoExecute taints evict it.
type Countdown struct {
	Pod        int
	Start, Due Time
	Canceled   Time
	Taint      kube.Taint
	Toleration *kube.Toleration // nil if the taint is not tolerated
	Failure    Time             // when the node failed, or Never if a failure didn't start the countdown
	Tainting   int              // the node controller's taint that began it, or None
	Restarted  bool             // An earlier countdown was lost when the controller manager stopped.
	Resumed    *Resumption      // nil unless the countdown was already running in a dump
	Ignored    time.Duration    // the duration from a later edit of the pod's tolerations that had no effect, or 0
}

// Resumption is what a dump shows about the start of a countdown.
type Resumption struct {
	Source StartSource
	// Earliest and Latest are the range in which the countdown can have started.
	Earliest, Latest Time
}

// StartSource is the field that shows when a countdown started.
type StartSource uint8

// These are the values of StartSource.
const (
	ByTimeAdded StartSource = iota
	ByBinding               // The pod was bound to the node after the taint was added.
	ByCondition             // The taint has no timeAdded, but the node controller adds it soon after the Ready condition changes.
	ByNothing
)

// Length is the time for which the pod tolerates the taint. A countdown from a dump can be due later than that, if it ran out before the start.
func (c *Countdown) Length() time.Duration {
	if c.Resumed != nil {
		return kube.Seconds(*c.Toleration.TolerationSeconds)
	}
	return c.Due - c.Start
}
