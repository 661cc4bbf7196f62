package answer

import (
	"iter"
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// moment is the zero time for one that has not come.
func moment(run *result.Run, at result.Time) time.Time {
	if at == result.Never {
		return time.Time{}
	}
	return run.Clock(at)
}

// Pods gives the report's.
func Pods(run *result.Run) iter.Seq[report.Pod] {
	return func(yield func(report.Pod) bool) {
		for i := 0; i < len(run.Pods) && yield(podOf(run, run.Pods[i])); i++ {
		}
	}
}

func podOf(run *result.Run, p *result.Pod) report.Pod {
	described := report.Pod{
		Pod: p.Name, Owner: run.Root(p).Key(), Node: NodeName(run, p.Node), Waiting: WhyWaiting(run, p),
		CreatedAt: moment(run, p.Created), BoundAt: moment(run, p.Bound), ReadyAt: moment(run, p.ReadyAt),
		DeletedAt: moment(run, p.Deleted), GoneAt: moment(run, p.Gone),
	}
	if p.HasClaims {
		described.MountedAt = moment(run, p.Mounted)
	}
	if p.Finished {
		described.FinishedAt = moment(run, p.Stopped)
	}
	return described
}

func drains(run *result.Run) []report.Drain {
	list := []report.Drain{}
	for _, d := range run.Drains {
		for _, turn := range d.Turns {
			entry := report.Drain{Node: NodeName(run, turn.Node), At: run.Clock(turn.From), EndedAt: moment(run, turn.To), Reason: WhyDrainTakes(run, &turn)}
			switch {
			case turn.To == result.Never:
				entry.Outcome = "waiting"
			case turn.Failed():
				entry.Outcome = "failed"
			default:
				entry.Outcome = "drained"
			}
			list = append(list, entry)
		}
	}
	slices.SortStableFunc(list, func(a, b report.Drain) int { return a.At.Compare(b.At) })
	return list
}

// WhyDrainTakes says what stopped a node's drain or held it up. It is "" if nothing did.
func WhyDrainTakes(run *result.Run, turn *result.Turn) string {
	if turn.Obstacle == nil && turn.Forced != nil {
		return "It is forced at its timeout. " + run.SayObstacle(turn.Forced)
	}
	if turn.Obstacle == nil && turn.Hold != nil && turn.HeldTo != result.Never {
		return "It is held for " + words.Duration(turn.HeldTo-turn.From) + ". " + run.SayHold(turn.Hold)
	}
	return run.SayObstacle(turn.Obstacle)
}

func refusals(run *result.Run) []report.Refusal {
	list := make([]report.Refusal, len(run.Refusals))
	for i, r := range run.Refusals {
		list[i] = report.Refusal{Owner: run.Workloads[run.Workloads[r.Workload].Root].Key(), At: run.Clock(r.From), EndedAt: moment(run, r.To), Message: r.Message}
	}
	return list
}
