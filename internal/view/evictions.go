package view

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/answer"
	"github.com/kubewhen/kubewhen/internal/latency"
	"github.com/kubewhen/kubewhen/internal/result"
	"github.com/kubewhen/kubewhen/internal/whatif"
	"github.com/kubewhen/kubewhen/internal/words"
)

type evictionPanel struct {
	*scene
	lists
	fixer
	profiles *profiles
}

func (ev *evictionPanel) draw() node {
	if len(ev.Run.Nodes) == 0 {
		return panel("evictions", "Evictions", aside("There are no pods to evict."))
	}
	return panel("evictions", "Evictions", ev.evictionSentence(), ev.profiles.choice(), ev.drains(),
		when(len(ev.Run.RequestedUpgrades()) == 0, ev.fixes(whatif.Drain)), ev.storyList(), ev.stranded(), ev.fixes(whatif.Evicted),
		ev.fold("outlook", "Each pod’s countdown if its node goes silent", len(ev.stories) == 0, ev.outlookTable),
		ev.fold(FoldPressure, "Who goes first if a node runs short", false, ev.pressureRanking),
		ev.fold("profiles", "Compare the latency profiles", false, ev.profiles.comparison),
		ev.fold("replicas", "Running replicas over time", false, ev.replicaCharts))
}

func (ev *evictionPanel) evictionSentence() node {
	if i := slices.IndexFunc(ev.stories, func(t result.Departure) bool { return t.Pod.Name == ev.chosenPod }); i >= 0 {
		return ev.storySentence(&ev.stories[i])
	}
	if next := ev.nextStory(); next != nil {
		return ev.storySentence(next)
	}
	if len(ev.stories) > 0 {
		return ev.storySentence(&ev.stories[len(ev.stories)-1])
	}
	switch o := ev.typicalOutlook(); {
	case o == nil:
		return sentence("No pod is running at this moment.")
	case o.Total == result.Never:
		return sentence("Nothing is evicted. If "+answer.NodeName(ev.Run, o.Pod.Node)+" went silent, ",
			el("strong", ev.podName(o.Pod)), " would stay: "+answer.WhyOutlook(ev.Run, *o)+".")
	default:
		return sentence("Nothing is evicted. If "+answer.NodeName(ev.Run, o.Pod.Node)+" went silent, ",
			el("strong", ev.podName(o.Pod)), " would be after "+words.Duration(o.Total)+".")
	}
}

// storyList follows the cursor, unless the reader has turned its pages.
func (ev *evictionPanel) storyList() node {
	const few = 4
	if len(ev.stories) == 0 {
		return nil
	}
	stories, matches, first := ev.stories, ev.filter("evictions"), ev.firstOpen()
	if ev.searching("evictions") {
		stories = slices.DeleteFunc(slices.Clone(stories), func(t result.Departure) bool { return !matches(t.Pod.Name, answer.NodeName(ev.Run, t.Pod.Node)) })
		first = 0
	}
	from, to, pager := ev.pageAround("evictions", first, len(stories), few)
	stories = stories[from:to]
	endings, ranges := make([]ending, len(stories)), ev.Run.Ranges()
	var longest result.Time
	for i := range stories {
		endings[i] = ev.endingOf(&stories[i], ranges)
		longest = max(longest, endings[i].length)
	}
	rows := make([]node, len(stories))
	for i := range stories {
		rows[i] = ev.storyRow(&stories[i], endings[i], longest)
	}
	return group{el("ul.stories", rows), when(len(ev.stories) > few, el("div.controls", ev.search("evictions", "Find a pod or node"), pager))}
}

// stranded names the pods on a failed node that no countdown will move.
func (ev *evictionPanel) stranded() (lines []node) {
	var reasons []string
	pods := map[string][]string{}
	for _, n := range ev.Run.Nodes {
		state := n.At(ev.clock.Cursor)
		if state == nil || state.Condition == result.Ready && !state.Silent() {
			continue
		}
		for _, p := range ev.now.byNode[n.ID] {
			if p.Deleted <= ev.clock.Cursor || ev.countdownOf(p) != nil {
				continue
			}
			why := answer.WhySpared(ev.Run.WhySpared(p, ev.clock.Cursor))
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

func (ev *evictionPanel) drains() (lines []node) {
	const few = 4
	blocked := false
	for i, d := range ev.Run.Drains {
		if slices.ContainsFunc(ev.Run.Upgrades, func(u *result.Upgrade) bool { return u.Event != result.None && u.Item == d.Item && u.Path == d.Path }) {
			continue // the upgrade's own panel accounts for it
		}
		for _, turn := range d.Turns {
			text := "takes " + words.Duration(turn.To-turn.From) + ". "
			if turn.Obstacle != nil {
				text = choose(turn.Failed(), "fails: ", "has not finished when the run ends. ")
			}
			text = strings.TrimSpace(text + answer.WhyDrainTakes(ev.Run, &turn))
			if turn.To > d.WindowEnd {
				text += " It outlasts the window " + d.Window + "."
			}
			if len(lines) < few || turn.Obstacle != nil && !blocked {
				lines = append(lines, el(choose(turn.Obstacle != nil, "p.callout.warning", "p.callout.note"), el("strong", "Drain "),
					"of "+answer.NodeName(ev.Run, turn.Node)+" at ", jump(turn.From), " "+text, source("drain", i, ""),
					when(turn.Obstacle != nil && !blocked, ev.fixLink(whatif.Trouble{Kind: whatif.Drain}))))
			}
			blocked = blocked || turn.Obstacle != nil
		}
	}
	return lines
}

// backAfter is when a replacement would be ready, or else when the pod is evicted.
func (ev *evictionPanel) backAfter(o result.Outlook) result.Time {
	if startup, replaced := ev.Run.Restart(&o); replaced && startup.Ready != result.Never {
		return o.Total + startup.Ready
	}
	return o.Total
}

func outlookBar(o result.Outlook, back, longest result.Time) node {
	if o.Total == result.Never {
		return nil
	}
	scale := Clock{To: max(1, longest)}
	return picture("phases.slim", bar("detection", 0, scale.x(o.Detection), 2, 10), bar("toleration", scale.x(o.Detection), scale.x(o.Total), 2, 10),
		when(o.Disk != nil, bar("disk", scale.x(o.Total), 1, 2, 10)),
		when(back > o.Total, bar("startup", scale.x(o.Total), scale.x(back), 2, 10)))
}

func (ev *evictionPanel) outlookTable() node {
	const few = 12
	outlooks, matches := ev.outlooksFor(ev.clock.Cursor), ev.filter("countdowns")
	searchable := len(outlooks) > few
	if ev.searching("countdowns") {
		outlooks = slices.DeleteFunc(slices.Clone(outlooks), func(o result.Outlook) bool {
			return !matches(o.Pod.Name, answer.NodeName(ev.Run, o.Pod.Node), inSeconds(o.Total))
		})
	}
	from, to, pager := ev.page("countdowns", len(outlooks), few)
	var longest result.Time
	for _, o := range outlooks[from:to] {
		if o.Disk != nil { // a wait with no end needs some room to be seen
			longest = max(longest, o.Total+o.Total/4)
		} else if o.Total != result.Never {
			longest = max(longest, ev.backAfter(o))
		}
	}
	var rows []node
	for _, o := range outlooks[from:to] {
		why, link := answer.WhyOutlook(ev.Run, o), node(nil)
		if o.Plain() {
			_, link = ev.whichToleration(o.Pod, o.Toleration)
			why = inSeconds(o.Detection) + " to notice + " + inSeconds(o.Total-o.Detection) + choose(link == nil, " default", " own") + " toleration" +
				answer.Shadowed(ev.Run, o) + answer.ThenDisk(o)
		}
		back := ev.backAfter(o)
		if back > o.Total {
			why += "; then " + inSeconds(back-o.Total) + " until a replacement is ready, " + ev.Run.StartupOf(o.Pod).Source()
		}
		rows = append(rows, el("tr", el("td.name", ev.podLink(o.Pod)), el("td.time", el("strong", inSeconds(o.Total))),
			el("td.chart", outlookBar(o, back, longest)), el("td.prose.muted", why, link)))
	}
	return group{
		when(searchable, el("div.controls", ev.search("countdowns", "Find a pod or node"), pager)),
		table("Countdowns", []string{"Pod", "Evicted after", "Phases", "Why"}, rows),
		aside("On a real cluster it comes from " + words.Duration(latency.Lease) + " sooner to " +
			words.Duration(latency.Monitor) + " later, with the phase of the heartbeat and of the controller."),
	}
}
