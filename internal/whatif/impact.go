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
	RestsOn          []string // the codes of the assumptions that could change it
	unknown          bool
}

// Harm sums an Impact up. Its values are the sweep's.
type Harm string

// The harms.
const (
	Unharmed    Harm = "none"
	Degraded    Harm = "degraded"    // it has fewer replicas, but some
	Interrupted Harm = "interrupted" // it has none, until a replacement that is taken to need no time
	Down        Harm = "down"
	Unknown     Harm = "unknown" // what is not modelled decides
)

// Harm sums it up.
func (i Impact) Harm() Harm {
	switch {
	case i.unknown:
		return Unknown
	case i.Down > 0:
		return Down
	case i.Lowest == i.Replicas:
		return Unharmed
	case i.Lowest == 0:
		return Interrupted
	}
	return Degraded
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
		switch {
		case w.Opaque():
			impacts[w.ID] = Impact{Lowest: 1, Replicas: 1, Why: "an operator makes its pods, and they are not in the text",
				RestsOn: []string{result.CodeUnseen}, unknown: true}
		case w.Live() > 0:
			tallies[w.ID] = nil
		case w.Replicas > 0 || w.Job != nil:
			// It may yet start, once a Job has made room.
			tallies[w.ID] = &tally{Impact: Impact{Replicas: max(1, w.Replicas), Why: "it is not running to begin with"}, until: result.Never}
			if refusal := settled.RefusalOf(w); refusal != nil {
				tallies[w.ID].Why += ": " + refusal.Message
			}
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
		if _, wasHit := worst[change.Workload]; change.Fell && wasHit && change.At <= t.until {
			t.Lowest = min(t.Lowest, t.live)
		}
		if t.live > 0 && settled.Workloads[change.Workload].Live() == 0 && settled.Workloads[change.Workload].Job != nil {
			t.until = min(t.until, change.At)
		}
	}
	for id, t := range tallies {
		if t == nil {
			continue
		}
		t.advance(result.Never)
		if t.Lowest < t.Replicas {
			t.qualify(run, run.Workloads[id], worst[id].pod)
			impacts[id] = t.Impact
		}
	}
	return impacts
}

// qualify says what the impact rests on, given the pod that was hit worst. That may be nil.
func (i *Impact) qualify(run *result.Run, w *result.Workload, p *result.Pod) {
	if i.Recovery == result.Never && run.Limited {
		i.Why, i.unknown, i.RestsOn = "not known beyond "+words.Duration(run.End)+", where the run reached its limit", true, []string{"limit"}
		return
	}
	if p == nil {
		return
	}
	next := run.Successor(p)
	i.RestsOn = run.RestsOn(w, next)
	if outcome, _ := run.Succession(p); outcome == result.ControllerNotModelled {
		i.unknown, i.RestsOn = true, append(i.RestsOn, "not-modelled")
	}
	if next != nil && next.Node == result.None && next.Attempt != result.None && run.MayGrowUnseen(next) {
		i.unknown = true
	}
	if next == nil || next.Node == result.None {
		return
	}
	if caveats := run.Caveats(next); caveats != nil {
		i.unknown = i.Lowest == 0 && i.Down != result.Never
		i.Why += "; not modelled: " + caveats[0].What
	}
}

type hit struct {
	pod  *result.Pod
	why  string
	back result.Time
}

// worstHit finds, for each workload, the pod whose place stays empty for longest.
func worstHit(settled, run *result.Run) map[int]hit {
	worst := map[int]hit{}
	for _, p := range run.Pods[:len(settled.Pods)] {
		e := run.EvictionOf(p)
		if p.Node == result.None || !settled.Pods[p.ID].Active() || e == nil && (p.Stopped != result.Never || !run.Nodes[p.Node].Dead) {
			continue
		}
		root := run.Root(p)
		h := hit{pod: p, back: result.Never}
		switch owner := run.Workloads[p.Owner]; {
		case e == nil && owner.Job != nil && owner.Job.Failure != "":
			h.why = answer.WhyJobFailed(owner)
		case e == nil:
			h.why = "its pod is never evicted: " + answer.WhySpared(run.WhySpared(p, 0))
		default:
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
	lasting := func(length result.Time) string {
		if length == result.Never {
			return " for ever"
		}
		if length == 0 {
			return " briefly"
		}
		return " for " + words.Duration(length)
	}
	switch harm := i.Harm(); harm {
	case Down:
		return "down" + lasting(i.Down)
	case Degraded:
		return "degraded" + lasting(i.Recovery)
	case Interrupted, Unknown:
		return string(harm)
	case Unharmed:
	}
	return "unharmed"
}
