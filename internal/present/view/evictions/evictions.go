// Package evictions explains when a pod is evicted, and compares the latency profiles.
package evictions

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
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Pane explains when a pod is evicted, and lists every countdown.
type Pane struct {
	*scene.Scene
	controls.Lists
	fixes.Fixer
	Profiles *Profiles
}

// Draw explains the eviction of the selected pod.
func (ev *Pane) Draw() ui.Node {
	story, drains := ev.story(), ev.Drains(result.None)
	if _, blocked := ev.Run.BlockedTurn(); blocked != nil && !ev.IsChosen(ev.Pod) {
		story, drains = drains, ui.Group{story}
	}
	return ui.Group{story, drains, ev.strandedNotes(), ev.Profiles.change(),
		ui.When(ev.State.Shows("placement"), ui.El("p.actions", ev.OtherQuestion(action.Pod, "Why is this pod on this node?")))}
}

// story explains the selected pod's eviction, or else what a node failure would do to the pod.
func (ev *Pane) story() ui.Node {
	i := slices.IndexFunc(ev.Departures, func(t result.Departure) bool { return t.Pod == ev.Pod })
	if i < 0 {
		return ev.outlookOfPod()
	}
	// A pod may count down more than once.
	t := cmp.Or(ev.CountdownOf(ev.Pod), &ev.Departures[i])
	if leading := ev.LeadingStory(); leading.Pod == ev.Pod && !ev.IsChosen(ev.Pod) {
		t = leading
	}
	e := ev.endingOf(t, ev.Run.Ranges())
	return ui.Group{ev.storySentence(t), ui.Description(ev.cause(t)), ui.El("ul.stories.one", ev.storyRow(t, e, e.length, nil))}
}

// Headline is the first sentence about the selected pod's eviction.
func (ev *Pane) Headline() ui.Node { return ui.First(ev.story()) }

// CountdownsTab lists every countdown.
func (ev *Pane) CountdownsTab() ui.Node {
	return ui.Group{ev.storyList(), ev.Drains(result.None), ev.strandedNotes(),
		ev.Fold("outlook", "When each pod would be evicted if its node failed", len(ev.Departures) == 0, ev.outlookTable),
		ev.Fold("replicas", "Ready replicas over time", false, ev.replicaCharts)}
}

// storyList lists the evictions. It shows the page at the playhead until the user chooses another page.
func (ev *Pane) storyList() ui.Node {
	const few = 4
	if len(ev.Departures) == 0 {
		return nil
	}
	stories, matches, first := ev.Departures, ev.Filter("evictions"), ev.FirstOpen()
	if ev.Searching("evictions") {
		stories = slices.DeleteFunc(slices.Clone(stories), func(t result.Departure) bool { return !ev.finds(matches, t.Pod) })
		first = 0
	}
	from, to, pager := ev.PageAround("evictions", first, len(stories), few)
	stories = stories[from:to]
	endings, ranges := make([]ending, len(stories)), ev.Run.Ranges()
	var longest result.Time
	for i := range stories {
		endings[i] = ev.endingOf(&stories[i], ranges)
		longest = max(longest, endings[i].length)
	}
	rows := make([]ui.Node, len(stories))
	for i := range stories {
		rows[i] = ev.storyRow(&stories[i], endings[i], longest, ev.cause(&stories[i]))
	}
	return ui.Group{ui.El("ul.stories", rows), ui.When(len(ev.Departures) > few,
		ui.El("div.controls", ev.Search("evictions", "Find a pod, node or zone"), pager))}
}

func (ev *Pane) finds(matches func(...string) bool, p result.Pod, more ...string) bool {
	return matches(append(more, p.Name(), ev.Run.NodeName(p.Node()), scene.ZoneOf(ev.Run, p.Node()))...)
}

func (ev *Pane) strandedNotes() (lines ui.Group) {
	for _, g := range ev.Stranded() {
		names, pods := make([]string, len(g.Pods)), make([]words.Pod, len(g.Pods))
		for i, p := range g.Pods {
			names[i], pods[i] = p.Name(), p.Mention()
		}
		lead := fmt.Sprintf(words.Pick(len(pods), "%s is not evicted.", "%s are not evicted."), words.Capital(words.Pods(pods, 2)))
		lines = append(lines, ui.Callout("note", "", ui.El("strong", ui.Attrs("title", words.Some(names, 4)), ui.Prose(lead)), " ", say.WhySpared(g.Why)))
	}
	return lines
}

// Drains describes the drains of one node. If host is None, it describes all drains that are not part of an upgrade.
func (ev *Pane) Drains(host int) (lines ui.Group) {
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
			outcome := "takes " + words.Duration(turn.To-turn.From) + "."
			if turn.Obstacle != nil {
				outcome = ui.Choose(turn.Failed(), "fails.", "is still blocked when the simulation ends.")
			}
			if doubt := say.MayBlock(ev.Run.MayBlock(&turn)); doubt != "" {
				outcome = "has an unknown outcome. " + doubt
			}
			text := words.Sentences(outcome, say.WhyDrainTakes(&turn))
			if turn.To > d.WindowEnd() {
				text += fmt.Sprintf(" The drain overruns the %s maintenance window.", words.Code(d.Window()))
			}
			if len(lines) < few || turn.Obstacle != nil && !blocked {
				lines = append(lines, ui.Callout(ui.Choose(turn.Obstacle != nil, "warning", "note"), "",
					ui.El("strong", "The drain of ", ui.El("code", ev.Run.NodeName(turn.Node))), " at ", controls.Jump(turn.From), " "+text,
					ui.SourceLink("drain", i, ""), ui.When(turn.Obstacle != nil && !blocked, ev.FixLink(fix.Trouble{Kind: fix.BlockedDrain}))))
			}
			blocked = blocked || turn.Obstacle != nil
		}
	}
	return lines
}
