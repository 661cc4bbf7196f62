package view

import (
	"cmp"
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// placementPane explains where a pod is, and lists all pods and nodes.
type placementPane struct {
	*scene
	lists
	editing
	fixer
}

func (pl *placementPane) draw() node {
	var explanation *placement.Explanation
	if pl.pod.Exists() && pl.pod.Attempt() != result.None {
		explanation = pl.explain(pl.attemptOf(pl.pod, pl.clock.Cursor))
	}
	return group{pl.refusals(), pl.placementSentence(explanation), pl.verdicts(explanation),
		el("p.actions", when(pl.pod.Exists() && pl.pod.Node() != result.None && pl.state.shows("eviction"), pl.otherQuestion("eviction", "When is it evicted?")),
			el("span.aside", "As kube-scheduler 1.37 does with "+choose(pl.Run.Input().Find("KubeSchedulerConfiguration") == nil,
				"its default profile", "the configuration in the text")+", and every node scored."))}
}

// otherQuestion leads from one answer about the pod to the other.
func (s *scene) otherQuestion(action, question string) node {
	if !s.pod.Exists() {
		return nil
	}
	return button("link", act(action, s.pod.Name()), question)
}

func (pl *placementPane) placementSentence(explanation *placement.Explanation) node {
	p := pl.pod
	if !p.Exists() {
		return sentence("No pod exists at this moment.")
	}
	name, link := el("strong", attrs("title", p.Name()), pl.podName(p)), source("pod", p.ID(), "")
	var parts group
	switch {
	case p.Ailment() != "":
		parts = group{sentence(name, " is on "+pl.Run.NodeName(p.Node())+", but is not ready"+
			choose(p.Ailment() == "NotReady", "", ": "+p.Ailment())+".", link),
			aside("The dump says so. It has a node, so the cause is not the scheduler: see kubectl describe pod and its logs.")}
	case p.Disputed():
		parts = group{sentence(name, " is Pending in the dump, but here it fits on "+pl.Run.NodeName(p.Node())+".", link),
			el("p.callout.warning", say.Gap(pl.Run.GapOf(p)))}
	case explanation == nil && p.Node() != result.None:
		parts = group{sentence(name, " is on "+pl.Run.NodeName(p.Node())+".", source("pod", p.ID(), "nodeName")),
			aside("The text binds it there, so the scheduler is not asked.")}
	case explanation == nil:
		parts = group{sentence(name, choose(p.Gated(), " is held back by its scheduling gates.", " waits for the scheduler, which is down."), link)}
	case explanation.NodeID != result.None:
		parts = group{sentence(name, " lands on "+pl.Run.NodeName(explanation.NodeID)+choose(p.Bound() > 0, " at "+offset(p.Bound()), "")+".", link),
			el("p.description", say.Placement(explanation))}
	case explanation.Nominated != result.None:
		parts = group{sentence(name, " fits nowhere, and preempts on "+pl.Run.NodeName(explanation.Nominated)+".", link),
			el("p.description", say.Placement(explanation))}
	default:
		parts = group{sentence(name, " is Pending"+choose(p.Bound() == result.Never, "", " until "+offset(p.Bound()))+": no node fits.", link),
			el("p.description", say.Placement(explanation)+pl.ageOfFigures(p))}
		if scaleUp := say.ScaleUp(pl.Run.ScaleUp(p)); scaleUp != "" {
			parts = append(parts, el("p.callout.note", el("strong", "Autoscaler "), words.Capital(scaleUp)+"."))
		}
	}
	if explanation != nil && explanation.Message != "" {
		parts = append(parts, el("p.event", el("strong", "FailedScheduling "), explanation.Message))
	}
	if said := p.SchedulerSaid(); said != "" && (explanation == nil || said != explanation.Message) {
		parts = append(parts, el("p.event", el("strong", "The cluster said "), said))
	}
	parts = append(parts, pl.disksOf(p))
	for _, caveat := range pl.Run.Caveats(p) {
		parts = append(parts, el("p.callout.warning", el("strong", "Not modelled "), words.Capital(say.Caveat(caveat))+"."))
	}
	if explanation != nil && pl.Run.IsPartial(p) {
		parts = append(parts, aside("This rests on a description or a table, which does not show affinity."))
	}
	if whatif.IsStuck(pl.Run, p) {
		parts = append(parts, el("p.actions", pl.fixButton(whatif.Trouble{Kind: whatif.Pending, Object: pl.Run.Root(p).Key()})))
	}
	return parts
}

// refusals are pods that do not exist, so nothing else in the panel shows them.
func (pl *placementPane) refusals() (lines group) {
	const few = 3
	standing := pl.Run.RefusalsAt(pl.clock.Cursor)
	for _, refusal := range standing[:min(few, len(standing))] {
		lines = append(lines, el("p.callout.warning", el("strong", "Refused "), "The API server refuses "+say.Refused(refusal.Refusal)+
			choose(refusal.To == result.Never, "", " until "+offset(refusal.To))+": "+refusal.Message+".", source("workload", refusal.Workload, "metadata.name")))
	}
	return append(lines, when(len(standing) > few, aside("And "+words.Number(len(standing)-few)+" more; the events have them all.")))
}

// ageOfFigures is needed because a retry that fails for the same reason leaves no record, while the nodes go on filling.
func (pl *placementPane) ageOfFigures(p result.Pod) string {
	at := pl.Run.Attempts().At(pl.attemptOf(p, pl.clock.Cursor)).At
	return choose(at < pl.clock.Cursor, " These figures are from "+offset(at)+", when the reason last changed.", "")
}

func (pl *placementPane) podTable() node {
	const few = 20
	run, matches := pl.Run, pl.filter("pods")
	pods := slices.Concat(pl.now.pending, slices.DeleteFunc(slices.Clone(pl.now.pods), func(p result.Pod) bool { return p.Bound() > pl.clock.Cursor }))
	host := func(p result.Pod) string {
		return choose(p.Bound() <= pl.clock.Cursor, run.NodeName(p.Node()), "")
	}
	if pl.searching("pods") {
		pods = slices.DeleteFunc(pods, func(p result.Pod) bool {
			return !matches(p.Name(), host(p), zoneOf(run, p.Node()), string(run.Status(p, pl.clock.Cursor)))
		})
	}
	from, to, pager := pl.page("pods", len(pods), few)
	var rows []node
	for _, p := range pods[from:to] {
		why := choose(p.Node() == result.None, "The scheduler has not tried it.", "Bound in the text.")
		if p.Attempt() != result.None {
			why = say.Placement(pl.explain(pl.attemptOf(p, pl.clock.Cursor)))
		}
		status := run.Status(p, pl.clock.Cursor)
		rows = append(rows, el("tr", el("td.name", pl.podLink("pod", p)),
			el("td.name", cmp.Or(host(p), "none"), when(status != result.PodRunning, badge("warn", string(status)))), el("td.prose", why)))
	}
	return group{
		when(len(pl.now.pods) > few, el("div.controls", pl.search("pods", "Find a pod, node or status"), pager)),
		table("Pods", []string{"Pod", "Node", "Why"}, rows), when(rows == nil, aside("No pods.")),
	}
}
