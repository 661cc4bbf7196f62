package view

import (
	"cmp"

	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/present/view/pods"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/schedules"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
)

// isBrief reports whether the element is a widget in its short form, which has one sentence and the main result. Opening any tab ends it.
func (s *Screen) isBrief() bool { return s.hasBriefForm() && s.State.Tab == "" && !s.State.Selects() }

func (s *Screen) hasBriefForm() bool {
	return !s.State.App && s.State.Panels == "" && s.Course.Open == nil
}

// brief draws a widget's short form.
func (s *Screen) brief(r *regions, at *scene.Scene) []ui.Node {
	tabs := s.tabs(at)
	open := s.openTab(at, tabs)
	more := ui.El("p.actions", ui.Button("button.small", ui.Act(action.Tab, open.name), "Details"))
	if open.name == nav.TabLatency || open.name == nav.TabTaints || open.name == nav.TabMessages {
		return []ui.Node{r.hold("div.sheet.wide", "subject", nil, open.draw()), ui.When(open.name == nav.TabLatency, s.knobs(r, at, open.name)), more, s.foldedTabs(tabs, open.name)}
	}
	sentence := s.headline(at)
	if open.name == nav.TabUpgrade {
		headline, _ := say.Upgrade(at.Run, at.Run.RequestedUpgrades()[0])
		sentence = ui.Sentence(headline)
	}
	parts := []ui.Node{r.hold("div.sheet", "summary", nil, sentence)}
	panels := stagePanels
	if at.Run.Spec().Events != nil { // The timeline takes the place of the panels that the sentence isn't about.
		parts, panels = append(parts, s.player(r, at)...), []string{cmp.Or(topicPanels[at.Topic], "placement")}
	} else if at.Topic == scene.AboutSchedule && !s.Shown.HasLastingPods() {
		panels = []string{"firings"}
	}
	return append(parts, s.stage(r, at, panels), more, s.foldedTabs(tabs, ""))
}

// headline is the first sentence of the Why tab.
func (s *Screen) headline(at *scene.Scene) ui.Node {
	switch at.Topic {
	case scene.AboutSchedule:
		return (&schedules.Pane{Scene: at, Editing: s.editing()}).Headline()
	case scene.AboutPlacement:
		return (&pods.Pane{Scene: at, Lists: s.lists(), Fixer: s.fixer()}).Headline()
	case scene.AboutEviction:
		return s.evictions(at).Headline()
	case scene.AboutScaling:
		return ui.First(s.evictions(at).Scaling())
	case scene.AboutTarget, scene.AboutNothing:
	}
	return nil
}
