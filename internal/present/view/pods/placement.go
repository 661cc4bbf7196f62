// Package pods explains where a pod lands, and lists all pods.
package pods

import (
	"cmp"
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/controls"
	"github.com/kubewhen/kubewhen/internal/present/view/fixes"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Pane explains where a pod is, and lists all pods and nodes.
type Pane struct {
	*scene.Scene
	controls.Lists
	controls.Editing
	fixes.Fixer
}

// Draw explains the placement of the selected pod.
func (pl *Pane) Draw() ui.Node {
	var explanation *placement.Explanation
	if pl.Pod.Exists() && pl.Pod.Attempt() != result.None {
		explanation = pl.Explain(pl.AttemptOf(pl.Pod, pl.Clock.Cursor))
	}
	return ui.Group{pl.refusals(), pl.placementSentence(explanation), pl.verdicts(explanation),
		ui.El("p.actions", ui.When(pl.Pod.Exists() && pl.Pod.Node() != result.None && pl.State.Shows("eviction"),
			pl.OtherQuestion(action.Eviction, "When is it evicted?")),
			ui.El("span.aside", "As kube-scheduler 1.37 does with "+ui.Choose(pl.Run.Input().Find("KubeSchedulerConfiguration") == nil,
				"its default profile", "the configuration in the text")+", and every node scored."))}
}

func (pl *Pane) placementSentence(explanation *placement.Explanation) ui.Node {
	p := pl.Pod
	if !p.Exists() {
		return ui.Sentence("No pod exists at this moment.")
	}
	name, link := ui.El("strong", ui.Attrs("title", p.Name()), pl.PodName(p)), ui.SourceLink("pod", p.ID(), "")
	var parts ui.Group
	switch {
	case p.Ailment() != "":
		parts = ui.Group{ui.Sentence(name, " is on "+pl.Run.NodeName(p.Node())+", but is not ready"+
			ui.Choose(p.Ailment() == "NotReady", "", ": "+p.Ailment())+".", link),
			ui.Aside("The dump says so. It has a node, so the cause is not the scheduler: see kubectl describe pod and its logs.")}
	case p.Disputed():
		parts = ui.Group{ui.Sentence(name, " is Pending in the dump, but here it fits on "+pl.Run.NodeName(p.Node())+".", link),
			ui.El("p.callout.warning", say.Gap(pl.Run.GapOf(p)))}
	case explanation == nil && p.Node() != result.None:
		parts = ui.Group{ui.Sentence(name, " is on "+pl.Run.NodeName(p.Node())+".", ui.SourceLink("pod", p.ID(), "nodeName")),
			ui.Aside("The text binds it there, so the scheduler is not asked.")}
	case explanation == nil:
		parts = ui.Group{ui.Sentence(name, ui.Choose(p.Gated(), " is held back by its scheduling gates.", " waits for the scheduler, which is down."), link)}
	case explanation.NodeID != result.None:
		parts = ui.Group{ui.Sentence(name, " lands on "+pl.Run.NodeName(explanation.NodeID)+ui.Choose(p.Bound() > 0,
			" at "+ui.Offset(p.Bound()), "")+".", link),
			ui.El("p.description", say.Placement(explanation))}
	case explanation.Nominated != result.None:
		parts = ui.Group{ui.Sentence(name, " fits nowhere, and preempts on "+pl.Run.NodeName(explanation.Nominated)+".", link),
			ui.El("p.description", say.Placement(explanation))}
	default:
		parts = ui.Group{ui.Sentence(name, " is Pending"+ui.Choose(p.Bound() == result.Never, "", " until "+ui.Offset(p.Bound()))+": no node fits.", link),
			ui.El("p.description", say.Placement(explanation)+pl.ageOfFigures(p))}
		if scaleUp := say.ScaleUp(pl.Run.ScaleUp(p)); scaleUp != "" {
			parts = append(parts, ui.El("p.callout.note", ui.El("strong", "Autoscaler "), words.Capital(scaleUp)+"."))
		}
	}
	if explanation != nil && explanation.Message != "" {
		parts = append(parts, ui.El("p.event", ui.El("strong", "FailedScheduling "), explanation.Message))
	}
	if said := p.SchedulerSaid(); said != "" && (explanation == nil || said != explanation.Message) {
		parts = append(parts, ui.El("p.event", ui.El("strong", "The cluster said "), said))
	}
	parts = append(parts, pl.disksOf(p))
	for _, caveat := range pl.Run.Caveats(p) {
		parts = append(parts, ui.El("p.callout.warning", ui.El("strong", "Not modeled "), words.Capital(say.Caveat(caveat))+"."))
	}
	if explanation != nil && pl.Run.IsPartial(p) {
		parts = append(parts, ui.Aside("This rests on a description or a table, which does not show affinity."))
	}
	if whatif.IsStuck(pl.Run, p) {
		parts = append(parts, ui.El("p.actions", pl.FixButton(whatif.Trouble{Kind: whatif.Pending, Object: pl.Run.Root(p).Key()})))
	}
	return parts
}

// refusals are pods that do not exist, so nothing else in the panel shows them.
func (pl *Pane) refusals() (lines ui.Group) {
	const few = 3
	standing := pl.Run.RefusalsAt(pl.Clock.Cursor)
	for _, refusal := range standing[:min(few, len(standing))] {
		lines = append(lines, ui.El("p.callout.warning", ui.El("strong", "Refused "), "The API server refuses "+say.Refused(refusal.Refusal)+
			ui.Choose(refusal.To == result.Never, "", " until "+ui.Offset(refusal.To))+": "+refusal.Message+".",
			ui.SourceLink("workload", refusal.Workload, "metadata.name")))
	}
	return append(lines, ui.When(len(standing) > few, ui.Aside("And "+words.Number(len(standing)-few)+" more; the events have them all.")))
}

// ageOfFigures is needed because a retry that fails for the same reason leaves no record, while the nodes go on filling.
func (pl *Pane) ageOfFigures(p result.Pod) string {
	at := pl.Run.Attempts().At(pl.AttemptOf(p, pl.Clock.Cursor)).At
	return ui.Choose(at < pl.Clock.Cursor, " These figures are from "+ui.Offset(at)+", when the reason last changed.", "")
}

// PodTable lists the pods at the cursor, with the Pending ones first.
func (pl *Pane) PodTable() ui.Node {
	const few = 20
	run, matches := pl.Run, pl.Filter("pods")
	pods := slices.Concat(pl.Now.Pending, slices.DeleteFunc(slices.Clone(pl.Now.Pods), func(p result.Pod) bool { return p.Bound() > pl.Clock.Cursor }))
	host := func(p result.Pod) string {
		return ui.Choose(p.Bound() <= pl.Clock.Cursor, run.NodeName(p.Node()), "")
	}
	if pl.Searching("pods") {
		pods = slices.DeleteFunc(pods, func(p result.Pod) bool {
			return !matches(p.Name(), host(p), scene.ZoneOf(run, p.Node()), string(run.Status(p, pl.Clock.Cursor)))
		})
	}
	from, to, pager := pl.Page("pods", len(pods), few)
	var rows []ui.Node
	for _, p := range pods[from:to] {
		why := ui.Choose(p.Node() == result.None, "The scheduler has not tried it.", "Bound in the text.")
		if p.Attempt() != result.None {
			why = say.Placement(pl.Explain(pl.AttemptOf(p, pl.Clock.Cursor)))
		}
		status := run.Status(p, pl.Clock.Cursor)
		rows = append(rows, ui.El("tr", ui.El("td.name", pl.PodLink(action.Pod, p)),
			ui.El("td.name", cmp.Or(host(p), "none"), ui.When(status != result.PodRunning, ui.Badge("warn", string(status)))), ui.El("td.prose", why)))
	}
	return ui.Group{
		ui.When(len(pl.Now.Pods) > few, ui.El("div.controls", pl.Search("pods", "Find a pod, node or status"), pager)),
		ui.Table("Pods", []string{"Pod", "Node", "Why"}, rows), ui.When(rows == nil, ui.Aside("No pods.")),
	}
}
