package whatif

import (
	"slices"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/answer"
	"github.com/kubewhen/kubewhen/internal/problem"
	"github.com/kubewhen/kubewhen/internal/sim"
)

// Kinds of trouble.
const (
	Pending = "pending"
	Evicted = "evicted"
	Drain   = "drain"
	LostRun = "lost"
)

// Trouble is something that a fix could be found for. Object is a workload's or a schedule's ID; a drain has none.
type Trouble struct{ Kind, Object string }

// String is the form that ParseTrouble reads.
func (t Trouble) String() string { return t.Kind + " " + t.Object }

// ParseTrouble is the reverse of String.
func ParseTrouble(text string) Trouble {
	kind, object, _ := strings.Cut(text, " ")
	return Trouble{kind, object}
}

// Claims that a fix can make. Each is tested on a run of the edited text.
const (
	NonePending  = "no pod of it stays Pending"
	NoneEvicted  = "no pod of it is evicted"
	NeverDown    = "it always has a running replica"
	DrainsFinish = "every drain finishes"
	NoRunLost    = "no run of it is lost, doubled or skipped"
)

func findRoot(run *sim.Run, id string) *sim.Workload {
	for _, w := range run.Roots() {
		if w.Key() == id {
			return w
		}
	}
	return nil
}

func findSchedule(run *sim.Run, id string) *sim.Schedule {
	for _, s := range run.Schedules {
		if s.ID == id {
			return s
		}
	}
	return nil
}

// IsStuck reports whether the pod never gets a node, or waits a minute or more for one without preempting.
func IsStuck(run *sim.Run, p *sim.Pod) bool {
	switch {
	case p.Bound == p.Created || p.Attempt == sim.None && !p.Gated():
		return false
	case p.Bound == sim.Never && p.Gone == sim.Never:
		return p.Gated() || run.Attempts[p.Attempt].Nominated == sim.None
	}
	preempted := slices.ContainsFunc(run.Evictions, func(e sim.Eviction) bool { return e.Cause == sim.ByPreemption && e.By == p.ID })
	return min(p.Bound, p.Gone)-p.Created >= time.Minute && !preempted
}

func firstPod(run *sim.Run, w *sim.Workload, test func(*sim.Pod) bool) *sim.Pod {
	for _, p := range run.Pods {
		if run.Root(p) == w && test(p) {
			return p
		}
	}
	return nil
}

// BlockedTurn returns the first node's drain that fails or does not finish, or nil.
func BlockedTurn(run *sim.Run) (*sim.Drain, *sim.Turn) {
	for _, d := range run.Drains {
		for i, turn := range d.Turns {
			if turn.Failure != "" || turn.Obstacle != "" {
				return d, &d.Turns[i]
			}
		}
	}
	return nil, nil
}

// LosesRuns reports whether a clock change or the controller costs the schedule a run, or doubles one.
func LosesRuns(run *sim.Run, s *sim.Schedule) bool {
	loses, toLookAt := meetsClockChange(run, s), 2000
	if !loses && s.Workload != sim.None {
		run.VisitFirings(s, run.Start, run.Clock(run.End+1), func(f sim.Firing) bool {
			loses, toLookAt = f.Fate == sim.Skipped || f.Fate == sim.Replaced, toLookAt-1
			return !loses && toLookAt > 0
		})
	}
	return loses
}

func meetsClockChange(run *sim.Run, s *sim.Schedule) bool {
	for _, d := range run.Diagnostics {
		if d.Object == s.ID && strings.HasPrefix(d.Code, "clock-change") {
			return true
		}
	}
	return false
}

func everDown(run *sim.Run, w *sim.Workload) bool {
	return slices.ContainsFunc(run.Levels()[w.ID], func(level sim.Level) bool { return level.Live == 0 })
}

// holds tests a claim. What the trouble is about must still be there: deleting it is no fix.
func holds(claim string, t Trouble, run *sim.Run) bool {
	if claim == DrainsFinish {
		_, blocked := BlockedTurn(run)
		return blocked == nil && len(run.Drains) > 0
	}
	if claim == NoRunLost {
		s := findSchedule(run, t.Object)
		return s != nil && !LosesRuns(run, s) && len(run.Firings(s, run.Start, time.Time{}, 1)) > 0
	}
	w := findRoot(run, t.Object)
	switch {
	case w == nil || firstPod(run, w, func(p *sim.Pod) bool { return p.Started != sim.Never }) == nil:
		return false
	case claim == NeverDown:
		return !everDown(run, w)
	case claim == NoneEvicted && firstPod(run, w, func(p *sim.Pod) bool { return run.EvictionOf(p) != nil }) != nil:
		return false
	case claim == NoneEvicted && slices.ContainsFunc(run.Countdowns, func(c sim.Countdown) bool { return c.Cancelled == sim.Never && run.Root(run.Pods[c.Pod]) == w }):
		return false
	}
	return firstPod(run, w, func(p *sim.Pod) bool { return IsStuck(run, p) }) == nil
}

func errorCount(run *sim.Run) (count int) {
	for _, d := range answer.Diagnostics(run) {
		if d.Severity == problem.Error {
			count++
		}
	}
	return count
}
