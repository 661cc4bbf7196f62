package view

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/stage"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

var stagePanels = []string{"firings", "placement", "evictions"}

// stage draws the overview, whose three panels follow the playhead. A panel with nothing to show leaves its space to the others.
func (s *Screen) stage(r *regions, at *scene.Scene, wanted []string) ui.Node {
	var panels []ui.Node
	add := func(id, title string, draw func() ui.Node) {
		if slices.Contains(wanted, id) && s.isStaged(id) {
			panels = append(panels, r.hold("section.live-answer", id, ui.Attrs("id", id, "aria-label", title), draw()))
		}
	}
	add("firings", "Firing times", (&stage.NextRuns{Scene: at, Alone: !s.isStaged("placement")}).Draw)
	add("placement", "Placement", func() ui.Node {
		return (&stage.ClusterMap{Scene: at, Lists: s.lists(), Editing: s.editing(), WhyIsOpen: s.openTab(at, s.tabs(at)).name == nav.TabWhy}).Draw()
	})
	add("evictions", "Evictions", func() ui.Node { return (&stage.Countdowns{Scene: at, ProfileChoice: s.profiles(at).Choice()}).Draw() })
	return ui.When(panels != nil, ui.El("div.stage."+[...]string{"", "one", "two", "three"}[len(panels)], ui.Attrs("id", "stage"), panels))
}

// isStaged reports whether the overview draws a panel. Unless the page or the user asks for it, a panel that would stay empty is left out.
func (s *Screen) isStaged(panel string) bool {
	run := s.Shown.Run
	switch {
	case !s.hasPanel(panel):
		return false
	case panel == "firings", s.State.Panels != "", len(s.Shown.Departures) > 0:
		return true
	case panel == "evictions":
		return run.Pods().ContainsFunc(func(p result.Pod) bool { return p.Bound() != result.Never && !run.Root(p).IsCronJob() })
	case s.Shown.HasLastingPods():
		return true
	}
	touchesNodes := slices.ContainsFunc(run.Spec().Events, func(e scenario.Event) bool { return e.Outage == "" })
	return !run.OnSampleNodes() || run.Schedules().Len() == 0 || touchesNodes || run.Input().Script != nil || s.State.Pod+s.State.Target != "" ||
		run.Attempts().ContainsFunc(func(a history.Attempt) bool { return a.NodeID == result.None })
}

// hasPanel reports whether the input has results for a panel, and the page is configured to show it.
func (s *Screen) hasPanel(panel string) bool {
	switch run := s.Shown.Run; {
	case panel == "firings":
		return run.Schedules().Len() > 0 && s.State.Shows("firing")
	case run.Nodes().Len() == 0:
		return false
	case panel == "evictions":
		return s.State.Shows("eviction")
	}
	return s.State.Shows(panel)
}
