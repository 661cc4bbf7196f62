package whatif

import (
	"github.com/kubewhen/kubewhen/internal/answer"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/result"
	"github.com/kubewhen/kubewhen/internal/words"
)

// Impact is the harm to one workload. Times are result.Never where they have no end.
type Impact struct {
	Down             result.Time // with no running replica on a live node
	Recovery         result.Time // until as many replicas run as before
	Lowest, Replicas int
	Why              string
}

// tally follows one workload's live replicas through time.
type tally struct {
	Impact
	live  int
	since result.Time
	until result.Time // a Job's pods end by themselves, so its count means something only until the lost ones are back
}

func (t *tally) advance(to result.Time) {
	to = min(to, t.until)
	if to <= t.since {
		return
	}
	t.Lowest = min(t.Lowest, t.live)
	if t.live < t.Replicas {
		t.Recovery = to
	}
	if t.live == 0 {
		t.Down = result.Add(t.Down, to-t.since)
		if to == result.Never {
			t.Down = result.Never
		}
	}
	t.since = to
}

// Impacts compares a run that went on from the settled state with that state.
func Impacts(settled, run *result.Run) map[int]Impact {
	tallies := map[int]*tally{}
	impacts := map[int]Impact{}
	for _, w := range Watched(settled) {
		if job, ok := w.Object.(*kube.Job); ok && job.Spec.Suspend {
			continue // like a Deployment with no replicas, it has nothing to lose
		}
		if w.Live() > 0 {
			tallies[w.ID] = nil
		} else if w.Replicas > 0 || w.Job != nil {
			// It may yet start, once a Job has made room.
			tallies[w.ID] = &tally{Impact: Impact{Replicas: max(1, w.Replicas), Why: "it is not running to begin with"}, until: result.Never}
		}
	}
	worst := worstHit(settled, run)
	for _, change := range run.Replicas[max(0, len(settled.Replicas)-1):] {
		t, watched := tallies[change.Workload]
		if !watched {
			continue
		}
		if t == nil {
			w := settled.Workloads[change.Workload]
			t = &tally{Impact: Impact{Lowest: w.Live(), Replicas: w.Live(), Why: worst[w.ID].why}, live: w.Live(), until: result.Never}
			tallies[w.ID] = t
			if w.Job != nil {
				t.until = worst[w.ID].back
			}
		}
		t.advance(change.At)
		t.live = change.Live
		if t.live > 0 && settled.Workloads[change.Workload].Live() == 0 && settled.Workloads[change.Workload].Job != nil {
			t.until = min(t.until, change.At)
		}
	}
	for id, t := range tallies {
		if t == nil {
			continue
		}
		t.advance(result.Never)
		if t.Recovery > 0 {
			if t.Recovery == result.Never && run.Limited {
				t.Why = "not known beyond " + words.Duration(run.End) + ", where the run reached its limit"
			}
			impacts[id] = t.Impact
		}
	}
	return impacts
}

type hit struct {
	why  string
	back result.Time
}

// worstHit finds, for each workload, the pod whose place stays empty for longest.
func worstHit(settled, run *result.Run) map[int]hit {
	worst := map[int]hit{}
	for _, p := range run.Pods[:len(settled.Pods)] {
		e := run.EvictionOf(p)
		if p.Node == result.None || !settled.Pods[p.ID].Active() || e == nil && (p.Gone != result.Never || !run.Nodes[p.Node].Dead) {
			continue
		}
		root := run.Root(p)
		h := hit{back: result.Never}
		if e == nil {
			h.why = "its pod is never evicted: " + answer.WhySpared(run.WhySpared(p, 0))
		} else {
			h.why, h.back = answer.Succession(run, p)
			h.why = "evicted as " + answer.WhyEvicted(run, e) + "; " + h.why
		}
		if known, found := worst[root.ID]; !found || h.back > known.back {
			worst[root.ID] = h
		}
	}
	return worst
}

// String is the harm in a few words.
func (i Impact) String() string {
	switch {
	case i.Down == result.Never:
		return "down for ever"
	case i.Down > 0:
		return "down for " + words.Duration(i.Down)
	case i.Recovery == result.Never:
		return "degraded for ever"
	case i.Recovery > 0:
		return "degraded for " + words.Duration(i.Recovery)
	}
	return "unharmed"
}
