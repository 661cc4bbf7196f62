package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// evictionPane explains when a pod goes, and lists every countdown.
type evictionPane struct {
	*scene
	lists
	fixer
	profiles *profiles
}

func (ev *evictionPane) draw() node {
	var story node
	if i := slices.IndexFunc(ev.stories, func(t result.Departure) bool { return t.Pod == ev.pod }); i >= 0 {
		// A pod may count down more than once.
		t := cmp.Or(ev.countdownOf(ev.pod), &ev.stories[i])
		if leading := ev.leadingStory(); leading.Pod == ev.pod && !ev.isChosen(ev.pod) {
			t = leading
		}
		e := ev.endingOf(t, ev.Run.Ranges())
		story = group{ev.storySentence(t), el("ul.stories.one", ev.storyRow(t, e, e.length))}
	} else {
		story = ev.outlookOfPod()
	}
	drains := ev.drains(result.None)
	if _, blocked := ev.Run.BlockedTurn(); blocked != nil && !ev.isChosen(ev.pod) {
		story, drains = drains, group{story}
	}
	return group{story, drains, ev.strandedNotes(), ev.profiles.change(),
		when(ev.state.shows("placement"), el("p.actions", ev.otherQuestion("pod", "Why did it land there?")))}
}

func (ev *evictionPane) countdownsTab() node {
	return group{ev.storyList(), ev.drains(result.None), ev.strandedNotes(),
		ev.fold("outlook", "Each pod’s countdown if its node goes silent", len(ev.stories) == 0, ev.outlookTable),
		ev.fold(FoldProfiles, "Compare OpenShift’s latency profiles", false, ev.profiles.comparison),
		ev.fold("replicas", "Running replicas over time", false, ev.replicaCharts)}
}

// storyList follows the cursor, unless the reader has turned its pages.
func (ev *evictionPane) storyList() node {
	const few = 4
	if len(ev.stories) == 0 {
		return nil
	}
	stories, matches, first := ev.stories, ev.filter("evictions"), ev.firstOpen()
	if ev.searching("evictions") {
		stories = slices.DeleteFunc(slices.Clone(stories), func(t result.Departure) bool { return !ev.finds(matches, t.Pod) })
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
	return group{el("ul.stories", rows), when(len(ev.stories) > few, el("div.controls", ev.search("evictions", "Find a pod, node or zone"), pager))}
}

func (ev *evictionPane) finds(matches func(...string) bool, p result.Pod, more ...string) bool {
	return matches(append(more, p.Name(), ev.Run.NodeName(p.Node()), zoneOf(ev.Run, p.Node()))...)
}

func (ev *evictionPane) strandedNotes() (lines group) {
	for _, g := range ev.stranded() {
		names := make([]string, len(g.pods))
		for i, p := range g.pods {
			names[i] = p.ShortName()
		}
		lines = append(lines, el("p.callout.note", el("strong", "Not evicted "), words.Some(names, 2)+": "+say.WhySpared(g.why)+"."))
	}
	return lines
}

// drains tells of those of one node, or with None of all but an upgrade's.
func (ev *evictionPane) drains(host int) (lines group) {
	const few = 4
	blocked := false
	for i, d := range ev.Run.Drains() {
		if host == result.None && slices.ContainsFunc(ev.Run.Upgrades(), func(u result.Upgrade) bool {
			return u.Event() != result.None && u.Item() == d.Item() && u.Path() == d.Path()
		}) {
			continue
		}
		for turn := range d.Turns().Values() {
			if host != result.None && turn.Node != host {
				continue
			}
			text := "takes " + words.Duration(turn.To-turn.From) + ". "
			if turn.Obstacle != nil {
				text = choose(turn.Failed(), "fails: ", "has not finished when the run ends. ")
			}
			text = strings.TrimSpace(text + say.WhyDrainTakes(&turn))
			if turn.To > d.WindowEnd() {
				text += " It outlasts the window " + d.Window() + "."
			}
			if len(lines) < few || turn.Obstacle != nil && !blocked {
				lines = append(lines, el(choose(turn.Obstacle != nil, "p.callout.warning", "p.callout.note"), el("strong", "Drain "),
					"of "+ev.Run.NodeName(turn.Node)+" at ", jump(turn.From), " "+text, source("drain", i, ""),
					when(turn.Obstacle != nil && !blocked, ev.fixLink(whatif.Trouble{Kind: whatif.BlockedDrain}))))
			}
			blocked = blocked || turn.Obstacle != nil
		}
	}
	return lines
}
