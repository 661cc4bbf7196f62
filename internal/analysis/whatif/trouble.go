package whatif

import (
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// Kind is a kind of problem that may have a fix.
type Kind string

// These are the kinds of problem.
const (
	Pending      Kind = "pending"
	Evicted      Kind = "evicted"
	BlockedDrain Kind = "drain"
	LostRun      Kind = "lost"
	Rollout      Kind = "rollout" // A rollout is stuck.
	Outage       Kind = "outage"  // A workload is down or degraded.
	PileUp       Kind = "pile-up" // Overlapping CronJobs keep each other's pods Pending.
	Finding      Kind = "finding" // The Object is the ID of a review finding.
)

// Trouble is a problem that may have a fix. Object is the ID of a workload or a schedule. It may be "" for a drain.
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

// FindRoot finds the top-level workload with that ID. The result may not exist.
func FindRoot(run *result.Run, id string) result.Workload {
	for _, w := range run.Roots() {
		if w.Key() == id {
			return w
		}
	}
	return result.Workload{}
}

// FindSchedule finds the schedule with that ID. The result may not exist.
func FindSchedule(run *result.Run, id string) result.Schedule {
	for s := range run.Schedules().Values() {
		if s.ID() == id {
			return s
		}
	}
	return result.Schedule{}
}

// IsStuck reports whether the pod is never scheduled, or is Pending for a minute or more without preempting another pod.
// A new pod in a rollout is also stuck if it needs the volume of an old pod that won't stop until the new pod is Ready.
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

// ErrorCount counts the errors in both the input and the simulation.
func ErrorCount(run *result.Run) (count int) {
	for _, d := range say.Diagnostics(run) {
		if d.Severity == problem.Error {
			count++
		}
	}
	return count
}
