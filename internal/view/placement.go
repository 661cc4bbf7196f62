package view

import (
	"cmp"
	"slices"
	"strings"

	g "maragu.dev/gomponents"

	"github.com/kubewhen/kubewhen/internal/answer"
	"github.com/kubewhen/kubewhen/internal/placement"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/whatif"
	"github.com/kubewhen/kubewhen/internal/words"
)

func (s *Screen) placementPanel() g.Node {
	if len(s.Run.Nodes) == 0 {
		return panel("placement", "Placement", aside("There are no pods. Paste a Pod, a Deployment or any other workload."))
	}
	var explanation *placement.Explanation
	if s.pod != nil && s.pod.Attempt != sim.None {
		explanation = s.explain(s.attemptOf(s.pod, s.clock.Cursor))
	}
	first, second := g.Node(g.Group{s.pendingTray(), s.clusterMap(explanation)}), s.verdicts(explanation)
	if len(s.Run.Nodes) > fewNodes {
		first, second = second, first // a page of nodes would push the reasons out of sight
	}
	return panel("placement", "Placement", s.placementSentence(explanation), s.fixes(whatif.Pending), first, second,
		s.fold("pods", "Every pod, and why it is where it is", s.State.isApp() && len(s.Run.Schedules) == 0 && len(s.Run.Pods) > 1, s.podTable),
		aside("As kube-scheduler 1.37 does with "+choose(s.Run.Input.Find("KubeSchedulerConfiguration") == nil, "its default profile", "the configuration in the text")+", and every node scored."))
}

// podName dims the generated part, which says little.
func (s *Screen) podName(p *sim.Pod) g.Node {
	name, root := p.ShortName(), s.Run.Root(p)
	if rest, generated := strings.CutPrefix(name, root.Name+"-"); generated && root.Kind != "StatefulSet" {
		return g.Group{g.Text(root.Name), el("span.suffix", choose(strings.Contains(rest, "-"), "…", "-")+rest[strings.LastIndexByte(rest, '-')+1:])}
	}
	return g.Text(name)
}

func (s *Screen) placementSentence(explanation *placement.Explanation) g.Node {
	p := s.pod
	if p == nil {
		return sentence("No pod exists at this moment.")
	}
	name, link := el("strong", attrs("title", p.Name), s.podName(p)), source("pod", p.ID, "")
	var parts g.Group
	switch {
	case p.Ailment() != "":
		parts = g.Group{sentence(name, " is on "+answer.NodeName(s.Run, p.Node)+", but is not ready"+choose(p.Ailment() == "NotReady", "", ": "+p.Ailment())+".", link),
			aside("The dump says so. It has a node, so the cause is not the scheduler: see kubectl describe pod and its logs.")}
	case p.Disputed():
		parts = g.Group{sentence(name, " is Pending in the dump, but here it fits on "+answer.NodeName(s.Run, p.Node)+".", link), el("p.callout.warning", s.Run.WhyItFitsHere(p))}
	case explanation == nil && p.Node != sim.None:
		parts = g.Group{sentence(name, " is on "+answer.NodeName(s.Run, p.Node)+".", source("pod", p.ID, "nodeName")), aside("The text binds it there, so the scheduler is not asked.")}
	case explanation == nil:
		parts = g.Group{sentence(name, choose(p.Gated(), " is held back by its scheduling gates.", " waits for the scheduler, which is down."), link)}
	case explanation.NodeID != sim.None:
		parts = g.Group{sentence(name, " lands on "+answer.NodeName(s.Run, explanation.NodeID)+choose(p.Bound > 0, " at "+offset(p.Bound), "")+".", link), el("p.description", explanation.Why)}
	case explanation.Nominated != sim.None:
		parts = g.Group{sentence(name, " fits nowhere, and preempts on "+answer.NodeName(s.Run, explanation.Nominated)+".", link), el("p.description", explanation.Why)}
	default:
		parts = g.Group{sentence(name, " is Pending"+choose(p.Bound == sim.Never, "", " until "+offset(p.Bound))+": no node fits.", link), el("p.description", explanation.Why+s.ageOfFigures(p))}
	}
	if explanation != nil && explanation.Message != "" {
		parts = append(parts, el("p.event", el("strong", "FailedScheduling "), explanation.Message))
	}
	if said := p.SchedulerSaid(); said != "" && (explanation == nil || said != explanation.Message) {
		parts = append(parts, el("p.event", el("strong", "The cluster said "), said))
	}
	for _, caveat := range s.Run.Caveats(p) {
		parts = append(parts, el("p.callout.warning", el("strong", "Not modelled "), words.Capital(caveat.What)+"."))
	}
	if whatif.IsStuck(s.Run, p) {
		parts = append(parts, el("p.actions", s.fixButton(whatif.Trouble{Kind: whatif.Pending, Object: s.Run.Root(p).Key()})))
	}
	return parts
}

// ageOfFigures is needed because a retry that fails for the same reason leaves no record, while the nodes go on filling.
func (s *Screen) ageOfFigures(p *sim.Pod) string {
	at := s.Run.Attempts[s.attemptOf(p, s.clock.Cursor)].At
	return choose(at < s.clock.Cursor, " These figures are from "+offset(at)+", when the reason last changed.", "")
}

func (s *Screen) podChip(p *sim.Pod) g.Node {
	status := answer.Status(s.Run, p, s.clock.Cursor)
	var remark g.Node
	if story := s.countdownOf(p); story != nil {
		remark = el("span.count", roughly(story.due-s.clock.Cursor))
	} else if status != "Running" && p.Bound <= s.clock.Cursor {
		remark = el("span.state", status)
	}
	return button("pod."+choose(status == p.Ailment(), "notready", strings.ToLower(status)), act("pod", p.Name), pressed(p == s.pod), attrs("title", p.Name+": "+status), el("span.label", s.podName(p)), remark)
}

func (s *Screen) podChips(pods []*sim.Pod, most int) (chips []g.Node) {
	for i, p := range pods {
		if i < most || p == s.pod {
			chips = append(chips, s.podChip(p))
		}
	}
	if more := len(pods) - len(chips); more > 0 {
		chips = append(chips, el("span.more", "+"+words.Number(more)+" more"))
	}
	return chips
}

func (s *Screen) pendingTray() g.Node {
	if len(s.now.pending) == 0 {
		return nil
	}
	return el("div.tray", el("strong", "Pending"), s.podChips(s.now.pending, 12))
}

func (s *Screen) podTable() g.Node {
	const few = 12
	run, matches := s.Run, s.filter("pods")
	pods := slices.Concat(s.now.pending, slices.DeleteFunc(slices.Clone(s.now.pods), func(p *sim.Pod) bool { return p.Bound > s.clock.Cursor }))
	node := func(p *sim.Pod) string { return choose(p.Bound <= s.clock.Cursor, answer.NodeName(run, p.Node), "") }
	if s.State["find.pods"] != "" {
		pods = slices.DeleteFunc(pods, func(p *sim.Pod) bool { return !matches(p.Name, node(p), answer.Status(run, p, s.clock.Cursor)) })
	}
	from, to, pager := s.page("pods", len(pods), few)
	var rows []g.Node
	for _, p := range pods[from:to] {
		why := choose(p.Node == sim.None, "The scheduler has not tried it.", "Bound in the text.")
		if p.Attempt != sim.None {
			why = s.explain(s.attemptOf(p, s.clock.Cursor)).Why
		}
		status := answer.Status(run, p, s.clock.Cursor)
		rows = append(rows, el("tr", el("td.name", s.podLink(p)), el("td.name", cmp.Or(node(p), "none"), g.If(status != "Running", badge("warn", status))), el("td.prose", why)))
	}
	return g.Group{
		g.If(len(s.now.pods) > few, el("div.controls", s.search("pods", "Find a pod, node or status"), pager)),
		table("Pods", []string{"Pod", "Node", "Why"}, rows),
	}
}

func (s *Screen) podLink(p *sim.Pod) g.Node {
	return button("link", act("explain", p.Name), attrs("title", p.Name), g.If(p.Shape.Namespace != "default", el("span.suffix", p.Shape.Namespace+"/")), s.podName(p))
}
