package answer

import (
	"iter"
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// moment converts a simulation time to a calendar time. It is the zero time for something that never happens.
func moment(run *result.Run, at result.Time) time.Time {
	if at == result.Never {
		return time.Time{}
	}
	return run.Clock(at)
}

// Pods yields the report's pods.
func Pods(run *result.Run) iter.Seq[report.Pod] {
	return func(yield func(report.Pod) bool) {
		for i := 0; i < run.Pods().Len() && yield(podOf(run, run.Pod(i))); i++ {
		}
	}
}

func podOf(run *result.Run, p result.Pod) report.Pod {
	described := report.Pod{
		Pod: p.Name(), Owner: run.Root(p).Key(), Node: run.NodeName(p.Node()), Waiting: say.WhyWaiting(run, p),
		CreatedAt: moment(run, p.Created()), BoundAt: moment(run, p.Bound()), ReadyAt: moment(run, p.ReadyAt()),
		DeletedAt: moment(run, p.Deleted()), GoneAt: moment(run, p.Gone()),
	}
	if p.HasClaims() {
		described.MountedAt = moment(run, p.Mounted())
	}
	if p.Finished() {
		described.FinishedAt = moment(run, p.Stopped())
	}
	return described
}

func drains(run *result.Run) []report.Drain {
	list := []report.Drain{}
	for _, d := range run.Drains() {
		for turn := range d.Turns().Values() {
			entry := report.Drain{Node: run.NodeName(turn.Node), At: run.Clock(turn.From), EndedAt: moment(run, turn.To), Reason: say.WhyDrainTakes(&turn)}
			switch doubt := say.MayBlock(run.MayBlock(&turn)); {
			case doubt != "":
				entry.Outcome, entry.Reason = "unknown", words.Sentences(doubt, entry.Reason)
			case turn.Obstacle.IsUncertain():
				entry.Outcome = "unknown"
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

func refusals(run *result.Run) []report.Refusal {
	list := make([]report.Refusal, run.Refusals().Len())
	for i, r := range run.Refusals().All() {
		list[i] = report.Refusal{Owner: run.Workload(run.Workload(r.Workload).Root()).Key(), At: run.Clock(r.From),
			EndedAt: moment(run, r.To), Message: r.Message}
	}
	return list
}

func claims(run *result.Run) []report.Claim {
	list := make([]report.Claim, len(run.Claims()))
	for i, claim := range run.Claims() {
		list[i] = report.Claim{Claim: claim.Object().Key(), Assumed: claim.Assumed(), CreatedAt: run.Clock(claim.Created()),
			BoundAt: moment(run, claim.BoundAt()),
			GoneAt:  moment(run, claim.Gone())}
		if claim.Volume() != result.None {
			v := run.Volume(claim.Volume())
			list[i].Volume, list[i].Where = v.Object().Metadata.Name, v.Where()
			if v.Claim() == claim.ID() {
				list[i].AttachedTo = run.NodeName(v.Node())
			}
		}
	}
	return list
}
