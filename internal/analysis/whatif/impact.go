package whatif

import (
	"cmp"
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Impact is the harm to one workload. Times are result.Never where they have no end.
type Impact struct {
	Down             result.Time // with no running replica on a live node
	Recovery         result.Time // until as many replicas run as before
	Lowest, Replicas int
	Why              string
	RestsOn          []problem.Code // the assumptions that could change it
	Idle             bool           // it is not running to begin with, so the case is not to blame
	unknown          bool
	// worstPod is the ID of the pod that is hit worst, plus one. A pointer would keep the case's whole cluster in memory.
	worstPod int
}

// Pod gives the pod that is hit worst in the run that the impact comes from, or nil.
func (i Impact) Pod(run *result.Run) result.Pod {
	if i.worstPod == 0 {
		return result.Pod{}
	}
	return run.Pod(i.worstPod - 1)
}

// Harm sums an Impact up. Its values are the sweep's.
type Harm string

// The harms.
const (
	Unharmed    Harm = "none"
	Degraded    Harm = "degraded"    // it has fewer replicas, but some
	Interrupted Harm = "interrupted" // it has none, until a replacement that is taken to need no time
	Down        Harm = "down"
	Unknown     Harm = "unknown" // what is not modeled decides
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

// Control is the branch in which nothing is done. Pasted commands and a dump's rollouts go on in every branch, and are no case's doing.
type Control struct {
	run     *result.Run
	watched []result.Workload
	changes map[int][]history.ReplicaChange
}

// NewControl takes that branch.
func NewControl(run *result.Run) *Control {
	return &Control{run, Watched(run.Settled()), changesOf(run)}
}

// changesOf lists each workload's since the settled start.
func changesOf(run *result.Run) map[int][]history.ReplicaChange {
	changes := map[int][]history.ReplicaChange{}
	for change := range run.Replicas().From(max(0, run.Settled().Replicas().Len()-1)).Values() {
		changes[change.Workload] = append(changes[change.Workload], change)
	}
	return changes
}

// Impacts compares another branch with it.
func (c *Control) Impacts(run *result.Run) map[int]Impact {
	settled, changes, worst := run.Settled(), changesOf(run), worstHit(run.Settled(), run)
	impacts := map[int]Impact{}
	for _, w := range c.watched {
		t := &tally{live: w.Live(), until: result.Never}
		switch job, isJob := w.Object().(*kube.Job); {
		case isJob && job.Spec.Suspend: // like a Deployment with no replicas, it has nothing to lose
			continue
		case w.Opaque():
			impacts[w.ID()] = Impact{Lowest: 1, Replicas: 1, Why: "an operator makes its pods, and they are not in the text",
				RestsOn: []problem.Code{problem.Unknown}, unknown: true}
			continue
		case w.Live() > 0 && w.Job() != nil:
			t.Impact, t.until = Impact{Lowest: w.Live(), Replicas: w.Live(), Why: worst[w.ID()].why}, worst[w.ID()].back
		case w.Live() > 0 && !slices.Equal(changes[w.ID()], c.changes[w.ID()]):
			replicas := cmp.Or(c.run.Workload(w.ID()).Live(), w.Live())
			t.Impact = Impact{Lowest: replicas, Replicas: replicas, Why: worst[w.ID()].why}
		case w.Live() == 0 && (w.Replicas() > 0 || w.Job() != nil): // it may yet start, once a Job has made room
			t.Impact = Impact{Replicas: max(1, w.Replicas()), Why: "it is not running to begin with", Idle: true}
			if refusal := settled.RefusalOf(w); refusal != nil {
				t.Why += ": " + refusal.Message
			}
		default:
			continue
		}
		t.follow(w, changes[w.ID()], worst[w.ID()].pod.Exists())
		if t.Lowest < t.Replicas {
			t.qualify(run, run.Workload(w.ID()), worst[w.ID()].pod)
			impacts[w.ID()] = t.Impact
		}
	}
	return impacts
}

func (t *tally) follow(w result.Workload, changes []history.ReplicaChange, wasHit bool) {
	for _, change := range changes {
		t.advance(change.At)
		t.live = change.Live
		if change.Fell && wasHit && change.At <= t.until {
			t.Lowest = min(t.Lowest, t.live)
		}
		if t.live > 0 && t.Idle && w.Job() != nil {
			t.until = min(t.until, change.At)
		}
	}
	t.advance(result.Never)
}

// qualify says what the impact rests on, given the pod that was hit worst. That may be nil.
func (i *Impact) qualify(run *result.Run, w result.Workload, p result.Pod) {
	if i.Recovery == result.Never && run.Limited() {
		i.Why, i.unknown, i.RestsOn = "not known beyond "+words.Duration(run.End())+", where the run reached its limit", true, []problem.Code{problem.Limit}
		return
	}
	if !p.Exists() {
		return
	}
	next := run.Successor(p)
	i.worstPod, i.RestsOn = p.ID()+1, run.RestsOn(w, next)
	if outcome, _ := run.Succession(p); outcome == result.ControllerNotModeled {
		i.unknown, i.RestsOn = true, append(i.RestsOn, problem.NotModeled)
	}
	if run.MayGetUnseenNode(next) || p.Item() != nil && p.Meta().Origin == kube.FromTable && i.Lowest == 0 { // a row's owner is a guess
		i.unknown = true
	}
	if !next.Exists() || next.Node() == result.None {
		return
	}
	if caveats := run.Caveats(next); caveats != nil {
		i.unknown = i.Lowest == 0 && i.Down != result.Never
		i.Why += "; not modeled: " + say.Caveat(caveats[0])
	}
}

type hit struct {
	pod  result.Pod
	why  string
	back result.Time
}

// worstHit finds, for each workload, the pod whose place stays empty for longest.
func worstHit(settled, run *result.Run) map[int]hit {
	worst := map[int]hit{}
	for p := range run.Pods().Take(settled.Pods().Len()).Values() {
		e := run.EvictionOf(p)
		if p.Node() == result.None || !settled.Pod(p.ID()).Active() && (e == nil || p.Stopped() != result.Never) ||
			e == nil && (p.Stopped() != result.Never || !run.Node(p.Node()).State().Dead) {
			continue
		}
		root := run.Root(p)
		h := hit{pod: p, back: result.Never}
		switch owner := run.Workload(p.Owner()); {
		case e == nil && owner.Job() != nil && owner.Job().Failure != "":
			h.why = say.WhyJobFailed(owner)
		case e == nil:
			h.why = "its pod is never evicted: " + say.WhySpared(run.WhySpared(p, 0))
		default:
			h.why, h.back = say.Succession(run, p)
			cause := say.WhyEvicted(run, e)
			if e.Cause != history.ByPreemption { // which begins with its own verb
				cause = "evicted as " + cause
			}
			h.why = cause + "; " + h.why
		}
		if known, found := worst[root.ID()]; !found || h.back > known.back {
			worst[root.ID()] = h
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
