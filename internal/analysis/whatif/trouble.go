package whatif

import (
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// Kind is a kind of trouble.
type Kind string

// The kinds.
const (
	Pending      Kind = "pending"
	Evicted      Kind = "evicted"
	BlockedDrain Kind = "drain"
	LostRun      Kind = "lost"
	Rollout      Kind = "rollout" // it cannot move
	Outage       Kind = "outage"  // it is left with no pod, or too few
	PileUp       Kind = "pile-up" // CronJobs that leave each other no room
	Finding      Kind = "finding" // of the review, whose ID is the Object
)

// Trouble is something that a fix could be found for. Object is a workload's or a schedule's ID; a drain may have none.
type Trouble struct {
	Kind   Kind
	Object string
}

// String is the form that ParseTrouble reads.
func (t Trouble) String() string { return string(t.Kind) + " " + t.Object }

// ParseTrouble is the reverse of String.
func ParseTrouble(text string) Trouble {
	kind, object, _ := strings.Cut(text, " ")
	return Trouble{Kind(kind), object}
}

// FindRoot gives the workload with that ID and no owner, or nil.
func FindRoot(run *result.Run, id string) result.Workload {
	for _, w := range run.Roots() {
		if w.Key() == id {
			return w
		}
	}
	return result.Workload{}
}

// FindSchedule gives the one with that ID, or nil.
func FindSchedule(run *result.Run, id string) result.Schedule {
	for s := range run.Schedules().Values() {
		if s.ID() == id {
			return s
		}
	}
	return result.Schedule{}
}

// IsStuck reports whether the pod never gets a node, or waits a minute or more for one without preempting,
// or waits in a rollout for the disk of a pod that is waiting for it.
func IsStuck(run *result.Run, p result.Pod) bool {
	switch {
	case run.WaitsForOlder(p):
		return true
	case p.Bound() == p.Created() || p.Stopped() == p.Created() || p.Attempt() == result.None && !p.Gated():
		return false
	case p.Bound() == result.Never && p.Stopped() == result.Never:
		return p.Gated() || run.Attempts().At(p.Attempt()).Nominated == result.None
	}
	preempted := run.Evictions().ContainsFunc(func(e history.Eviction) bool { return e.Cause == history.ByPreemption && e.By == p.ID() })
	return min(p.Bound(), p.Stopped())-p.Created() >= time.Minute && !preempted
}

func firstPod(run *result.Run, w result.Workload, test func(result.Pod) bool) result.Pod {
	for p := range run.Pods().Values() {
		if run.Root(p) == w && test(p) {
			return p
		}
	}
	return result.Pod{}
}

func everDown(run *result.Run, w result.Workload) bool {
	_, ever := result.TimeBelow(run.Levels()[w.ID()], 1)
	return ever
}

// ErrorCount is of the input and the run together.
func ErrorCount(run *result.Run) (count int) {
	for _, d := range say.Diagnostics(run) {
		if d.Severity == problem.Error {
			count++
		}
	}
	return count
}
