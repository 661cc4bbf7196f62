// Package pods explains where a pod is scheduled, and lists all pods.
package pods

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/fix"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/controls"
	"github.com/kubewhen/kubewhen/internal/present/view/fixes"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Pane explains where a pod is scheduled, and lists all pods.
type Pane struct {
	*scene.Scene
	controls.Lists
	controls.Editing
	fixes.Fixer
}

// Draw explains the placement of the selected pod.
func (pl *Pane) Draw() ui.Node {
	explanation := pl.explanation()
	return ui.Group{pl.refusals(), pl.placementSentence(explanation), pl.verdicts(explanation),
		ui.El("p.actions", ui.When(pl.Pod.Exists() && pl.Pod.Node() != result.None && pl.State.Shows("eviction"),
			pl.OtherQuestion(action.Eviction, "When is this pod evicted?")),
			ui.El("span.aside", fmt.Sprintf("Simulates kube-scheduler 1.37 (%s, all nodes scored).",
				ui.Choose(pl.Run.Input().Find("KubeSchedulerConfiguration") == nil, "default profile", "your KubeSchedulerConfiguration"))))}
}

// Headline is the first sentence about the selected pod's placement. If the API server rejects any pods, it says that instead.
func (pl *Pane) Headline() ui.Node {
	if refusals := pl.refusals(); refusals[0] != nil {
		return refusals[0]
	}
	return ui.First(pl.placementSentence(pl.explanation()))
}

// explanation returns the scheduler's reasoning for the selected pod, or nil if the scheduler never considered it.
func (pl *Pane) explanation() *placement.Explanation {
	if !pl.Pod.Exists() || pl.Pod.Attempt() == result.None {
		return nil
	}
	return pl.Explain(pl.AttemptOf(pl.Pod, pl.Clock.Cursor))
}

func (pl *Pane) placementSentence(explanation *placement.Explanation) ui.Node {
	p := pl.Pod
	if !p.Exists() {
		return ui.Sentence("No pod exists at the current time.")
	}
	link := ui.SourceLink("pod", p.ID(), "")
	lead := func(template string, values ...any) ui.Node {
		return ui.Sentence(scene.Subject(p), fmt.Sprintf(template, values...), link)
	}
	var parts ui.Group
	switch {
	case p.Ailment() != "":
		parts = ui.Group{lead(" is on %s, but is not Ready%s.", pl.NodeOf(p), ui.Choose(p.Ailment() == "NotReady", "", " ("+p.Ailment()+")")),
			ui.Aside("This status comes from the dump. The pod is already scheduled, so the scheduler is not the cause. " +
				"Check `kubectl describe pod` and the pod's logs.")}
	case p.Disputed():
		parts = ui.Group{lead(" is Pending in the dump, but the simulation schedules it on %s.", pl.NodeOf(p)),
			ui.Callout("warning", "", say.Gap(pl.Run.GapOf(p)))}
	case explanation == nil && p.Node() != result.None:
		link = ui.SourceLink("pod", p.ID(), "nodeName")
		parts = ui.Group{lead(" is on %s.", pl.NodeOf(p)), ui.Aside("The input already assigns the pod to this node, so the scheduler is not involved.")}
	case p.Unexplained():
		return ui.Group{lead(" is Pending."), ui.Description(say.Unexplained(p.SchedulerSaid()))}
	case explanation == nil && p.Gated():
		parts = ui.Group{lead(" can't be scheduled until its scheduling gates are removed.")}
	case explanation == nil:
		parts = ui.Group{lead(" is Pending because the scheduler is down.")}
	case explanation.NodeID != result.None && pl.Run.NowFits(p):
		parts = ui.Group{lead(" now fits on %s.", pl.NodeOf(p)),
			ui.Description(words.Sentences("It is Pending in the cluster, which doesn't have your changes.", say.Placement(explanation)))}
	case explanation.NodeID != result.None:
		parts = ui.Group{lead(" is scheduled on %s%s.", words.Code(pl.Run.NodeName(explanation.NodeID)), ui.Choose(p.Bound() > 0, " at "+ui.Offset(p.Bound()), "")),
			ui.Description(say.Placement(explanation))}
	case explanation.Nominated != result.None:
		parts = ui.Group{lead(" doesn't fit on any node, so it preempts lower-priority pods on %s.", words.Code(pl.Run.NodeName(explanation.Nominated))),
			ui.Description(say.Placement(explanation))}
	default:
		parts = ui.Group{lead(" is Pending%s.", ui.Choose(p.Bound() == result.Never, "", " until "+ui.Offset(p.Bound()))),
			ui.Description(words.Sentences(whyPending(explanation), pl.ageOfResults(p)))}
		if scaleUp := say.ScaleUp(pl.Run.ScaleUp(p)); scaleUp != "" {
			parts = append(parts, ui.Callout("note", "", scaleUp))
		}
	}
	if explanation != nil && explanation.Message != "" {
		parts = append(parts, ui.El("p.event", ui.El("strong", "FailedScheduling "), explanation.Message))
	}
	if said := p.SchedulerSaid(); said != "" && (explanation == nil || said != explanation.Message) {
		parts = append(parts, ui.El("p.event", ui.El("strong", "The real cluster reported: "), said))
	}
	parts = append(parts, pl.disksOf(p))
	for _, caveat := range pl.Run.Caveats(p) {
		parts = append(parts, ui.Callout("warning", "A real cluster may differ", say.Caveat(caveat)))
	}
	if explanation != nil && pl.Run.IsPartial(p) {
		parts = append(parts, ui.Aside("This result is based on `kubectl describe` or `kubectl get` output, which doesn't show affinity rules."))
	}
	if pl.Run.IsStuck(p) {
		parts = append(parts, ui.El("p.actions", pl.FixButton(fix.Trouble{Kind: fix.Pending, Object: pl.Run.Root(p).Key()})))
	}
	return parts
}

// whyPending explains why no node can run a pod. It is brief if the reasons of all the nodes fit on one page below it.
func whyPending(explanation *placement.Explanation) string {
	count := len(explanation.Nodes)
	if count < 2 || count > verdictsOnAPage || explanation.Halted != nil || explanation.Preemption != nil {
		return say.Placement(explanation)
	}
	return ui.Choose(count == 2, "Neither node", "None of the "+words.Count(count, "node")) + " can run this pod. The closest match is listed first below."
}

// refusals lists the pods that the API server rejects. They are never created, so nothing else in the pane shows them.
func (pl *Pane) refusals() (lines ui.Group) {
	const few = 3
	active := pl.Run.RefusalsAt(pl.Clock.Cursor)
	for _, refusal := range active[:min(few, len(active))] {
		lines = append(lines, ui.Callout("warning", ui.Choose(refusal.To == result.Never, "", "Until "+ui.Offset(refusal.To)),
			say.Refusal(refusal.Refusal), ui.SourceLink("workload", refusal.Workload, "metadata.name")))
	}
	return append(lines, ui.When(len(active) > few, ui.Aside(fmt.Sprintf("The Events tab lists %s.", words.Count(len(active)-few, "more rejection")))))
}

// ageOfResults says when the pod's last recorded attempt was. A retry that fails for the same reason is not recorded,
// so the nodes may have filled up further since then.
func (pl *Pane) ageOfResults(p result.Pod) string {
	at := pl.Run.Attempts().At(pl.AttemptOf(p, pl.Clock.Cursor)).At
	return ui.Choose(at < pl.Clock.Cursor, fmt.Sprintf("These results are from %s, when the reason last changed.", ui.Offset(at)), "")
}

// PodTable lists the pods at the playhead, with the Pending ones first.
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
	var reasons ui.Ditto
	for _, p := range pods[from:to] {
		why := ui.Choose(p.Node() == result.None, "The scheduler hasn't tried to schedule it.", "The input assigns it to this node.")
		if p.Attempt() != result.None {
			why = briefPlacement(pl.Explain(pl.AttemptOf(p, pl.Clock.Cursor)))
		} else if p.Unexplained() {
			why = say.Unexplained(p.SchedulerSaid())
		}
		status := run.Status(p, pl.Clock.Cursor)
		rows = append(rows, ui.El("tr", ui.El("td.name", pl.PodLink(action.Pod, p)),
			ui.El("td.name", cmp.Or(host(p), "None"), ui.When(status != result.PodRunning, ui.Badge("warn", string(status)))),
			ui.El("td.prose", reasons.Prose(why))))
	}
	return ui.Group{
		ui.When(len(pl.Now.Pods) > few, ui.El("div.controls", pl.Search("pods", "Find a pod, node or status"), pager)),
		ui.Table("Pods", []string{"Pod", "Node", "Why"}, rows), ui.When(rows == nil, ui.Aside("There are no pods to show.")),
	}
}

// briefPlacement is say.Placement for a table, where the full explanation of a tie would fill most rows.
func briefPlacement(e *placement.Explanation) string {
	if e.NodeID == result.None || e.ByNomination || len(e.Best) < 2 {
		return say.Placement(e)
	}
	return fmt.Sprintf("Chosen at random from %s that score %d.", words.Count(len(e.Best), "node"), e.Verdict(e.NodeID).Total)
}
