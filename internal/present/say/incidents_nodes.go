package say

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func nodesNow(run *result.Run, i *result.Incident) string {
	names := make([]string, len(i.Nodes))
	for at, n := range i.Nodes {
		names[at] = n.Name()
	}
	subject := words.SomeNames(names, few)
	if i.Trouble == result.NodesDeleted {
		return fmt.Sprintf("%s %s been deleted, but still %[2]s pods.", subject, words.Pick(len(names), "has", "have"))
	}
	state := map[result.Trouble]string{result.NodesUnreachable: "unreachable", result.NodesNotReady: "NotReady", result.NodesTainted: "tainted"}[i.Trouble]
	if i.Trouble == result.NodesPressured {
		state = "under " + words.And(i.Nodes[0].At(0).Conditions())
	}
	if i.Trouble == result.NodesTainted && len(names) == 1 {
		for c := range run.Countdowns().Values() {
			if c.Resumed != nil && run.Pod(c.Pod).Node() == i.Nodes[0].ID() {
				state = "tainted with " + words.Code(c.Taint.String())
			}
		}
	}
	return hasBeen(i, subject, len(names), state)
}

// podsAt is some pods to which the same thing happens, between two times.
type podsAt struct {
	pods        []result.Pod
	first, last result.Time
}

func (g *podsAt) add(p result.Pod, first, last result.Time) {
	if g.pods == nil {
		g.first = first
	}
	g.pods, g.first, g.last = append(g.pods, p), min(g.first, first), max(g.last, last)
}

// are is a sentence such as "2 pods are evicted in 50s." It is "" if there are no pods.
func (g *podsAt) are(noun, participle string) string {
	if g.pods == nil {
		return ""
	}
	return fmt.Sprintf("%s %s %s %s.", words.Count(len(g.pods), noun), words.Pick(len(g.pods), "is", "are"), participle, in(g.first, g.last))
}

// nodeFates sorts the pods on some nodes by what happens to them.
type nodeFates struct {
	stuck, staying            []result.Pod
	removed, evicted, deleted podsAt
	// The replacements may come sooner than in the simulation if vague is set, and up to late later.
	vague bool
	late  result.Time
}

func fatesOn(run *result.Run, i *result.Incident) (f nodeFates) {
	leaves, ranges := map[result.Pod]result.Departure{}, run.Ranges()
	for _, d := range run.Departures() {
		if d.Eviction != nil || d.Canceled == result.Never && d.Pod.Active() {
			leaves[d.Pod] = d
		}
	}
	for _, p := range i.Pods {
		switch d, isEvicted := leaves[p]; {
		case p.TerminatingInDump() && i.Trouble != result.NodesUnreachable:
		case p.TerminatingInDump() && p.Gone() == result.Never:
			f.stuck = append(f.stuck, p)
		case p.TerminatingInDump():
			f.removed.add(p, p.Gone(), p.Gone())
		case isEvicted && d.Countdown == nil && i.Trouble == result.NodesDeleted:
			_, latest := ranges.Of(d.Eviction)
			f.evicted.add(p, 0, latest)
			f.vague, f.late = true, latest-d.Due
		case isEvicted && d.Countdown != nil && d.Countdown.Resumed != nil && d.Countdown.Resumed.Source == history.ByNothing:
			f.evicted.add(p, 0, d.Due)
			f.vague = true
		case isEvicted:
			f.evicted.add(p, d.Due, d.Due)
		case p.Deleted() != result.Never && !p.Finished():
			f.deleted.add(p, p.Deleted(), p.Deleted())
		case p.Active() && !run.Workload(p.Owner()).BelongsToNodes():
			f.staying = append(f.staying, p)
		}
	}
	return f
}

// nodesNext says when the pods on the nodes leave, and which of them don't come back.
func nodesNext(run *result.Run, i *result.Incident) string {
	repair := strings.TrimRight(" "+Repair(run.RepairOf(i.Nodes[0])), " ")
	if i.Pods == nil {
		return "The input has no pods on " + words.Pick(len(i.Nodes), "it.", "them.") + repair
	}
	f := fatesOn(run, i)
	var stuck, staying string
	if f.stuck != nil {
		stuck = fmt.Sprintf("%s %s stuck in Terminating.", words.Count(len(f.stuck), "pod"), words.Pick(len(f.stuck), "is", "are"))
	}
	if f.staying != nil && i.Trouble != result.NodesTainted {
		const beforeStart = -1 // The node may recover at the start time.
		staying = fmt.Sprintf("%s %s not evicted. %s", mentions(f.staying), words.Pick(len(f.staying), "is", "are"), WhySpared(run.WhySpared(f.staying[0], beforeStart)))
	}
	return cmp.Or(words.Sentences(stuck, f.removed.are("Terminating pod", "removed"), f.evicted.are("pod", "evicted"), f.deleted.are("pod", "deleted"),
		f.replacements(run), staying), "No pod has to move.") + repair
}

// replacements names the pods that don't come back. A Terminating pod's replacement is already in the dump, unless it needs the pod's name.
func (f *nodeFates) replacements(run *result.Run) string {
	var held, lost []result.Pod
	back, count := result.Time(0), 0
	for _, p := range slices.Concat(f.stuck, f.removed.pods, f.evicted.pods, f.deleted.pods) {
		switch outcome, readyAt := run.Succession(p); {
		case outcome == result.NameHeld || outcome == result.NameKept || outcome == result.JobWaits && run.Workload(p.Owner()).Job().Spec.WaitsForFailure():
			held = append(held, p)
		case p.TerminatingInDump() && !run.Workload(p.Owner()).KeepsName(p) || outcome == result.NodeBound:
		case readyAt != result.Never:
			back, count = max(back, readyAt), count+1
		case run.EvictionOf(p) != nil:
			lost = append(lost, p)
		}
	}
	var sentences []string
	if held != nil {
		sentences = append(sentences, fmt.Sprintf("%s will not move until the old %s removed.", mentions(held), words.Pick(len(held), "pod is", "pods are")))
	}
	if lost != nil {
		sentences = append(sentences, fmt.Sprintf(words.Pick(len(lost), "%s doesn't get a Ready replacement.", "%s don't get Ready replacements."), mentions(lost)))
	}
	if back == 0 || sentences != nil {
		return words.Sentences(sentences...)
	}
	when := in(back, back)
	if f.vague {
		when = in(0, back+f.late)
	}
	return fmt.Sprintf(words.Pick(count, "The replacement is Ready %s.", "The replacements are all Ready %s."), when)
}
