package view

import (
	"slices"
	"strconv"

	g "maragu.dev/gomponents"

	"github.com/kubewhen/kubewhen/internal/answer"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/whatif"
	"github.com/kubewhen/kubewhen/internal/words"
)

func (s *Screen) evictionPanel() g.Node {
	if len(s.Run.Nodes) == 0 {
		return panel("evictions", "Evictions", aside("There are no pods to evict."))
	}
	return panel("evictions", "Evictions", s.evictionSentence(), s.profileSwitch(), s.drains(), s.fixes(whatif.Drain), s.storyList(), s.stranded(), s.fixes(whatif.Evicted),
		s.fold("outlook", "Each pod’s countdown if its node goes silent", len(s.stories) == 0, s.outlookTable),
		s.fold("profiles", "Compare the latency profiles", false, s.profileComparison),
		s.fold("replicas", "Running replicas over time", false, s.replicaCharts))
}

// typicalOutlook is the chosen pod's, else the first that ends in an eviction.
func (s *Screen) typicalOutlook() (typical *sim.Outlook) {
	outlooks := s.outlooksFor(s.clock.Cursor)
	for i, o := range outlooks {
		if o.Pod.Name == s.State["pod"] {
			return &outlooks[i]
		}
		if typical == nil || typical.Total == sim.Never && o.Total != sim.Never {
			typical = &outlooks[i]
		}
	}
	return typical
}

func (s *Screen) evictionSentence() g.Node {
	if i := slices.IndexFunc(s.stories, func(t story) bool { return t.pod.Name == s.State["pod"] }); i >= 0 {
		return s.storySentence(&s.stories[i])
	}
	if next := s.nextStory(); next != nil {
		return s.storySentence(next)
	}
	if len(s.stories) > 0 {
		return s.storySentence(&s.stories[len(s.stories)-1])
	}
	switch o := s.typicalOutlook(); {
	case o == nil:
		return sentence("No pod is running at this moment.")
	case o.Total == sim.Never:
		return sentence("Nothing is evicted. If "+answer.NodeName(s.Run, o.Pod.Node)+" went silent, ", el("strong", s.podName(o.Pod)), " would stay: "+o.Why+".")
	default:
		return sentence("Nothing is evicted. If "+answer.NodeName(s.Run, o.Pod.Node)+" went silent, ", el("strong", s.podName(o.Pod)), " would be after "+words.Duration(o.Total)+".")
	}
}

// storyList follows the cursor, unless the reader has turned its pages.
func (s *Screen) storyList() g.Node {
	const few = 4
	if len(s.stories) == 0 {
		return nil
	}
	stories, matches := s.stories, s.filter("evictions")
	if s.State["find.evictions"] != "" {
		stories = slices.DeleteFunc(slices.Clone(stories), func(t story) bool { return !matches(t.pod.Name, answer.NodeName(s.Run, t.pod.Node)) })
	} else if s.State["page.evictions"] == "" {
		s.State["page.evictions"] = strconv.Itoa(s.ahead())
		defer delete(s.State, "page.evictions")
	}
	from, to, pager := s.page("evictions", len(stories), few)
	stories = stories[from:to]
	endings, ranges := make([]ending, len(stories)), s.Run.Ranges()
	var longest sim.Time
	for i := range stories {
		endings[i] = s.endingOf(&stories[i], ranges)
		longest = max(longest, endings[i].length)
	}
	rows := make([]g.Node, len(stories))
	for i := range stories {
		rows[i] = s.storyRow(&stories[i], endings[i], longest)
	}
	return g.Group{el("ul.stories", rows), g.If(len(s.stories) > few, el("div.controls", s.search("evictions", "Find a pod or node"), pager))}
}

// stranded names the pods on a failed node that no countdown will move.
func (s *Screen) stranded() (lines []g.Node) {
	var reasons []string
	pods := map[string][]string{}
	for _, n := range s.Run.Nodes {
		state := n.At(s.clock.Cursor)
		if state == nil || state.Condition == sim.Ready && !state.Silent() {
			continue
		}
		for _, p := range s.now.byNode[n.ID] {
			if p.Deleted <= s.clock.Cursor || s.countdownOf(p) != nil {
				continue
			}
			why := s.whyStranded(p, n)
			if pods[why] == nil {
				reasons = append(reasons, why)
			}
			pods[why] = append(pods[why], p.ShortName())
		}
	}
	for _, why := range reasons {
		lines = append(lines, el("p.callout.note", el("strong", "Not evicted "), words.Some(pods[why], 2)+": "+why+"."))
	}
	return lines
}

func (s *Screen) whyStranded(p *sim.Pod, n *sim.Node) string {
	for i, state := range n.Timeline {
		switch {
		case i+1 < len(n.Timeline) && n.Timeline[i+1].From <= s.clock.Cursor:
		case state.Deleted:
			return "the Node is deleted, and the garbage collector takes its pods"
		case state.Condition != sim.Ready && answer.IsTainted(&state):
			return choose(s.Run.Workloads[p.Owner].Kind == "DaemonSet", "a DaemonSet's pods tolerate a failed node for ever", "the first matching toleration has no tolerationSeconds")
		case state.Condition == sim.Ready && !state.Silent():
			return "the node is back before it gets a NoExecute taint"
		}
	}
	return "the node gets no NoExecute taint in this run; the warnings say if too many nodes are down"
}

func (s *Screen) drains() (lines []g.Node) {
	const few = 4
	blocked := false
	for i, d := range s.Run.Drains {
		for _, turn := range d.Turns {
			trouble := turn.Failure + turn.Obstacle
			text := "takes " + words.Duration(turn.To-turn.From) + "."
			if trouble != "" {
				text = choose(turn.Failure != "", "fails: ", "never finishes. ") + trouble
			} else if turn.Hold != nil {
				text += " It is held for " + words.Duration(turn.HeldTo-turn.From) + ". " + turn.Hold.Why
			}
			if turn.To > d.WindowEnd {
				text += " It outlasts the window " + d.Window + "."
			}
			if len(lines) < few || trouble != "" && !blocked {
				lines = append(lines, el(choose(trouble != "", "p.callout.warning", "p.callout.note"), el("strong", "Drain "),
					"of "+answer.NodeName(s.Run, turn.Node)+" at ", jump(turn.From), " "+text, source("drain", i, ""),
					g.If(trouble != "" && !blocked, s.fixLink(whatif.Trouble{Kind: whatif.Drain}))))
			}
			blocked = blocked || trouble != ""
		}
	}
	return lines
}

func outlookBar(o sim.Outlook, longest sim.Time) g.Node {
	if o.Total == sim.Never {
		return nil
	}
	scale := Clock{To: max(1, longest)}
	return picture("phases.slim", bar("detection", 0, scale.x(o.Detection), 2, 10), bar("toleration", scale.x(o.Detection), scale.x(o.Total), 2, 10))
}

func (s *Screen) outlookTable() g.Node {
	const few = 12
	outlooks, matches := s.outlooksFor(s.clock.Cursor), s.filter("countdowns")
	searchable := len(outlooks) > few
	if s.State["find.countdowns"] != "" {
		outlooks = slices.DeleteFunc(slices.Clone(outlooks), func(o sim.Outlook) bool {
			return !matches(o.Pod.Name, answer.NodeName(s.Run, o.Pod.Node), inSeconds(o.Total))
		})
	}
	from, to, pager := s.page("countdowns", len(outlooks), few)
	var longest sim.Time
	for _, o := range outlooks[from:to] {
		if o.Total != sim.Never {
			longest = max(longest, o.Total)
		}
	}
	var rows []g.Node
	for _, o := range outlooks[from:to] {
		why, link := o.Why, g.Node(nil)
		if why == "" {
			_, link = s.whichToleration(o.Pod, o.Toleration)
			why = inSeconds(o.Detection) + " to notice + " + inSeconds(o.Total-o.Detection) + choose(link == nil, " default", " own") + " toleration"
		}
		rows = append(rows, el("tr", el("td.name", s.podLink(o.Pod)), el("td.time", el("strong", inSeconds(o.Total))), el("td.chart", outlookBar(o, longest)), el("td.prose.muted", why, link)))
	}
	return g.Group{
		g.If(searchable, el("div.controls", s.search("countdowns", "Find a pod or node"), pager)),
		table("Countdowns", []string{"Pod", "Evicted after", "Phases", "Why"}, rows),
		aside("On a real cluster it comes from 10 s sooner to 5 s later, with the phase of the heartbeat and of the controller."),
	}
}
