package assess

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Impact is what a failure or a drain does to one workload. A time that never ends is result.Never.
type Impact struct {
	Down             result.Time    // This is the time with no running replica on a live node.
	Recovery         result.Time    // This is the time until as many replicas are running as before.
	Lowest, Replicas int            // These are the fewest Ready replicas, and how many there are if nothing fails.
	Final            int            // This is how many are Ready in the end.
	Why              string         // This is whole sentences. The first begins with an ordinary word or a name in code type.
	RestsOn          []problem.Code // These are the assumptions that could change the impact.
	Idle             bool           // The workload was not running at the start, so the failure or drain is not the cause.
	unknown          bool
	// worstPod is the ID of the worst affected pod, plus one. A pointer would keep the case's whole cluster in memory.
	worstPod int
}

// Pod finds the worst affected pod in the simulation that the impact comes from. The pod may not exist.
func (i Impact) Pod(run *result.Run) result.Pod {
	if i.worstPod == 0 {
		return result.Pod{}
	}
	return run.Pod(i.worstPod - 1)
}

// Harm classifies an Impact. Its values appear in the JSON of kubewhen sweep.
type Harm string

// These are the classes of impact.
const (
	Unharmed    Harm = "none"
	Degraded    Harm = "degraded"    // The workload loses some of its replicas.
	Interrupted Harm = "interrupted" // The workload loses every replica, but a replacement is assumed to start instantly.
	Down        Harm = "down"
	Unknown     Harm = "unknown" // The result depends on something that is not modeled.
)

// Harm classifies the impact.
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
	until result.Time // A Job's pods finish on their own, so they are counted only until the lost ones are replaced.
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

// Control is the branch in which nothing fails. Pasted commands and a dump's rollouts continue in every branch,
// so comparing with the control keeps their effects from being blamed on a failure.
type Control struct {
	run     *result.Run
	watched []result.Workload
	changes map[int][]history.ReplicaChange
}

// NewControl takes the finished simulation of that branch.
func NewControl(run *result.Run) *Control {
	return &Control{run, Watched(run.Settled()), changesOf(run)}
}

// changesOf lists the changes in each workload's replica count since the settled start.
func changesOf(run *result.Run) map[int][]history.ReplicaChange {
	changes := map[int][]history.ReplicaChange{}
	for change := range run.Replicas().From(max(0, run.Settled().Replicas().Len()-1)).Values() {
		changes[change.Workload] = append(changes[change.Workload], change)
	}
	return changes
}

// Impacts compares another branch with the control. The keys are workload IDs.
func (c *Control) Impacts(run *result.Run) map[int]Impact {
	settled, changes, worst := run.Settled(), changesOf(run), c.worstHit(run)
	impacts := map[int]Impact{}
	for _, w := range c.watched {
		t := &tally{live: w.Live(), until: result.Never}
		switch job, isJob := w.Object().(*kube.Job); {
		case isJob && job.Spec.Suspend: // A suspended Job has no pods to lose.
			continue
		case w.Opaque():
			impacts[w.ID()] = Impact{Lowest: 1, Replicas: 1, Why: "An operator creates this workload's pods, and they are not in the input.",
				RestsOn: []problem.Code{problem.Unknown}, unknown: true}
			continue
		case w.Live() > 0 && w.Job() != nil:
			t.Impact, t.until = Impact{Lowest: w.Live(), Replicas: w.Live(), Why: whyLost(run, worst[w.ID()].pod)}, worst[w.ID()].back
		case w.Live() > 0 && !slices.Equal(changes[w.ID()], c.changes[w.ID()]):
			replicas := cmp.Or(c.run.Workload(w.ID()).Live(), w.Live())
			t.Impact = Impact{Lowest: replicas, Replicas: replicas, Why: whyLost(run, worst[w.ID()].pod)}
		case w.Live() == 0 && (w.Replicas() > 0 || w.Job() != nil): // It may still start when a Job finishes and frees resources.
			t.Impact = Impact{Replicas: max(1, w.Replicas()), Why: "The workload is not running when the simulation starts.", Idle: true}
			if refusal := settled.RefusalOf(w); refusal != nil {
				t.Why = words.Sentences(t.Why, say.Refusal(refusal.Refusal))
			}
		default:
			continue
		}
		t.follow(w, changes[w.ID()], worst[w.ID()].pod.Exists())
		if t.Lowest < t.Replicas {
			t.Final = t.live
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

// qualify records the assumptions behind the impact, and whether they make it unknown. The worst affected pod, p, may not exist.
func (i *Impact) qualify(run *result.Run, w result.Workload, p result.Pod) {
	if i.Recovery == result.Never && run.Limited() {
		i.Why = fmt.Sprintf("The simulation reaches its limit after %s, so the impact after that is unknown.", words.Duration(run.End()))
		i.unknown, i.RestsOn = true, []problem.Code{problem.Limit}
		return
	}
	if !p.Exists() {
		return
	}
	next := run.Successor(p)
	i.worstPod, i.RestsOn = p.ID()+1, run.LossRestsOn(p)
	if outcome, _ := run.Succession(p); outcome == result.ControllerNotModeled {
		i.unknown, i.RestsOn = true, append(i.RestsOn, problem.NotModeled)
	}
	if w.HidesRules() {
		i.unknown, i.Why = true, words.Sentences(i.Why, say.Caveat(reason.Caveat{Kind: reason.HiddenRules}))
		return
	}
	if run.MayGetUnseenNode(next) || p.Item() != nil && p.Meta().Origin == kube.FromTable && i.Lowest == 0 { // A table doesn't show the pod's owner.
		i.unknown = true
	}
	if !next.Exists() || next.Node() == result.None {
		return
	}
	if caveats := run.Caveats(next); caveats != nil {
		i.unknown = i.Lowest == 0 && i.Down != result.Never
		i.Why = words.Sentences(i.Why, say.Caveat(caveats[0]))
	}
}

// hit is a lost pod, and the time when its replacement is Ready.
type hit struct {
	pod  result.Pod
	back result.Time
	own  bool // The pod isn't lost in the control.
}

// worstHit finds, for each workload, the lost pod that is replaced last. It prefers the pods that the control doesn't lose anyway.
func (c *Control) worstHit(run *result.Run) map[int]hit {
	settled, worst := run.Settled(), map[int]hit{}
	for p := range run.Pods().Take(settled.Pods().Len()).Values() {
		e := run.EvictionOf(p)
		if p.Node() == result.None || !settled.Pod(p.ID()).Active() && (e == nil || p.Stopped() != result.Never) ||
			e == nil && (p.Stopped() != result.Never || !hasFailed(run, p)) {
			continue
		}
		root := run.Root(p)
		same := c.run.Pod(p.ID())
		h := hit{pod: p, back: result.Never, own: c.run.EvictionOf(same) == nil && (same.Node() == result.None || !hasFailed(c.run, same))}
		if e != nil {
			_, h.back = run.Succession(p)
		}
		if known, found := worst[root.ID()]; !found || h.own && !known.own || h.own == known.own && h.back > known.back {
			worst[root.ID()] = h
		}
	}
	return worst
}

// hasFailed reports whether a scheduled pod's node is down at the end, or has had to be repaired.
func hasFailed(run *result.Run, p result.Pod) bool {
	return run.Node(p.Node()).State().Dead || run.RepairOf(run.Node(p.Node())) != nil
}

// whyLost explains what happens to a pod that worstHit has found. It is "" if the pod doesn't exist.
func whyLost(run *result.Run, p result.Pod) string {
	if !p.Exists() {
		return ""
	}
	if e := run.EvictionOf(p); e != nil {
		return words.Capital(say.Loss(run, e))
	}
	if owner := run.Workload(p.Owner()); owner.Job() != nil && owner.Job().Failure != "" {
		return say.WhyJobFailed(owner)
	}
	pod, spared := words.Capital(p.Mention().A()), run.WhySpared(p, 0)
	if spared == result.EndsFirst {
		return pod + " is on the failed node, but finishes or is deleted before it would be evicted."
	}
	if repair := run.RepairBehind(p); repair != nil && repair.At != result.Never {
		return fmt.Sprintf("%s stays on the failed node until that node is repaired. %s", pod, say.Repair(repair))
	}
	return words.Sentences(fmt.Sprintf("%s stays on the failed node and is never evicted. %s", pod, say.WhySpared(spared)), say.Repair(run.RepairBehind(p)))
}

// String is a short label, such as "down for 5m50s".
func (i Impact) String() string {
	switch i.Harm() {
	case Down:
		return lasting("down", i.Down)
	case Degraded:
		return lasting("degraded", i.Recovery)
	case Interrupted:
		return "briefly interrupted"
	case Unknown:
		return "unknown"
	case Unharmed:
	}
	return "no impact"
}

// lasting is a label for how long a workload is down or degraded.
func lasting(state string, length result.Time) string {
	if length == result.Never {
		return state + ", never recovers"
	}
	if length == 0 && state == "down" {
		return "briefly interrupted"
	}
	if length == 0 {
		return "briefly " + state
	}
	return state + " for " + words.Duration(length)
}
