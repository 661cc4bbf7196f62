package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/fleet"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/controls"
	"github.com/kubewhen/kubewhen/internal/present/view/evictions"
	"github.com/kubewhen/kubewhen/internal/present/view/findings"
	"github.com/kubewhen/kubewhen/internal/present/view/fixes"
	"github.com/kubewhen/kubewhen/internal/present/view/messages"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/present/view/nodes"
	"github.com/kubewhen/kubewhen/internal/present/view/pods"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/schedules"
	"github.com/kubewhen/kubewhen/internal/present/view/taints"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/present/view/upgrades"
	"github.com/kubewhen/kubewhen/internal/present/view/whatifs"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

type tab struct {
	name, title string
	offered     bool
	draw        func() ui.Node
}

func (s *Screen) evictions(at *scene.Scene) *evictions.Pane {
	return &evictions.Pane{Scene: at, Lists: s.lists(), Fixer: s.fixer(), Profiles: s.profiles(at)}
}

func (s *Screen) tabs(at *scene.Scene) []tab {
	lists, editing, fixer := s.lists(), s.editing(), s.fixer()
	firings, placed := &schedules.Pane{Scene: at, Lists: lists, Editing: editing, Fixer: fixer},
		&pods.Pane{Scene: at, Lists: lists, Editing: editing, Fixer: fixer}
	evicted := s.evictions(at)
	hosts := &nodes.Pane{Scene: at, Lists: lists, Editing: editing, Evictions: evicted}
	whatIf := &whatifs.Pane{Lists: lists, Editing: editing, Work: &s.Work, Run: at.Run}
	why := map[scene.Topic]func() ui.Node{
		scene.AboutSchedule: firings.Draw, scene.AboutPlacement: placed.Draw, scene.AboutEviction: evicted.Draw, scene.AboutTarget: hosts.Draw,
		scene.AboutScaling: evicted.Scaling,
	}[at.Topic]
	return slices.DeleteFunc([]tab{
		{nav.TabWhy, "Why", why != nil, why},
		{nav.TabLatency, "Latency", s.offersLatency() && (!s.Ahead || s.ShowsLatency()), evicted.Profiles.Comparison},
		{nav.TabTaints, "Taints", s.offersTaints(), (&taints.Pane{Scene: at, Lists: lists, Sliders: s.sliders()}).Draw},
		{nav.TabMessages, "Messages", at.Run.Input().Messages != nil, func() ui.Node { return messages.List(lists, at.Run.Input().Messages) }},
		{nav.TabReview, "Review", s.offersReview(), (&findings.Pane{Lists: lists, Editing: editing, Fixer: fixer}).Draw},
		{nav.TabUpgrade, "Upgrade", s.hasPanel("evictions") && len(at.Run.RequestedUpgrades()) > 0,
			(&upgrades.Pane{Scene: at, Lists: lists, Editing: editing, Fixer: fixer}).Draw},
		{nav.TabWhatIf, "What if", s.State.App || s.State.Panels != "" && s.State.Shows("whatif"), whatIf.Draw},
		{nav.TabSchedules, "Schedules", s.hasPanel("firings"), func() ui.Node { return s.fleetTab(at) }},
		{nav.TabNodes, "Nodes", s.hasPanel("placement"), hosts.NodesTab},
		{nav.TabPods, "Pods", s.hasPanel("placement"), placed.PodTable},
		{nav.TabCountdowns, "Countdowns", s.hasPanel("evictions"), evicted.CountdownsTab},
		{nav.TabEvents, "Events", s.State.Shows("timeline"), s.timeline(at).EventLog},
	}, func(t tab) bool { return !t.offered })
}

// openTab returns the tab that the user chose, or else the one that best suits the input.
func (s *Screen) openTab(at *scene.Scene, tabs []tab) tab {
	// The result for each node says more than the counts in a pasted scheduler message.
	quoted := ui.Choose(at.HasUnplaced(), nav.TabWhy, nav.TabMessages)
	wanted := []string{s.State.Tab, ui.Choose(s.State.Selects(), nav.TabWhy, ""), s.subjectTab(),
		ui.Choose(at.Run.Input().Messages != nil && at.Run.Input().Scenario == nil, quoted, ""), ui.Choose(s.reviewLeads(), nav.TabReview, ""), nav.TabUpgrade}
	for _, name := range wanted {
		if i := slices.IndexFunc(tabs, func(t tab) bool { return t.name == name }); i >= 0 {
			return tabs[i]
		}
	}
	return tabs[0]
}

// OpenTab returns the name of the tab that is open, or "" if there are no tabs.
func (s *Screen) OpenTab() string {
	at := s.sceneNow()
	if tabs := s.tabs(at); len(tabs) > 0 {
		return s.openTab(at, tabs).name
	}
	return ""
}

// subjectTab returns the tab for an input that is mainly about a latency profile or about taints, and "" for any other input.
func (s *Screen) subjectTab() string {
	switch run := s.Shown.Run; {
	case s.Course.Open != nil || s.Shown.IsLarge() || len(run.RequestedUpgrades()) > 0:
	case run.IsAboutLatency() && s.offersLatency():
		return nav.TabLatency
	case run.IsAboutTaints():
		return nav.TabTaints
	}
	return ""
}

func (s *Screen) offersLatency() bool {
	return s.hasPanel("evictions") && evictions.ProfilesApply(s.Shown.Run) && s.Shown.HasLastingPods()
}

// ShowsLatency reports whether the Latency tab is open, and so needs the comparison of the profiles.
func (s *Screen) ShowsLatency() bool {
	return s.State.Tab == nav.TabLatency && s.offersLatency() || s.State.Tab == "" && !s.State.Selects() && s.subjectTab() == nav.TabLatency
}

func (s *Screen) offersTaints() bool {
	has := scene.Cache[taintPresence](s.Shown)
	if run := s.Shown.Run; !has.known {
		*has = taintPresence{true, run.OwnTaints() != nil || run.OwnTolerations() != nil || run.IsAboutTaints()}
	}
	return has.any && (s.State.Shows("placement") || s.State.Shows("eviction"))
}

// taintPresence caches whether the input has any taint or toleration, because finding out visits every node and workload.
type taintPresence struct{ known, any bool }

// foldedTabs has each tab but one as a collapsible section. It is only for a prerendered page, where tabs don't work until a script loads.
func (s *Screen) foldedTabs(tabs []tab, except string) (folds ui.Group) {
	for _, t := range tabs {
		if s.Ahead && t.name != except {
			folds = append(folds, ui.El("details.fold.other", ui.Act(action.Tab, t.name), ui.El("summary", t.title), ui.El("div.folded", t.draw())))
		}
	}
	return folds
}

// wideTabs have tables or charts that need the whole width, so no sliders are shown beside them.
var wideTabs = []string{nav.TabReview, nav.TabWhatIf, nav.TabSchedules, nav.TabUpgrade, nav.TabEvents, nav.TabMessages}

// details draws the tabbed pane, which explains the selection and contains the long lists.
func (s *Screen) details(r *regions, at *scene.Scene, staged bool) ui.Node {
	tabs := s.tabs(at)
	if len(tabs) == 0 {
		return nil
	}
	open := s.openTab(at, tabs)
	var buttons []ui.Node
	for _, t := range tabs {
		buttons = append(buttons, ui.Button("tab", ui.Act(action.Tab, t.name), ui.Pressed(t.name == open.name), t.title, s.tally(t.name)))
	}
	tall := s.tall()
	// Changing the id replaces the element, which scrolls it back to the top.
	id := strings.ReplaceAll("pane "+open.name+" "+ui.Choose(open.name == nav.TabWhy, cmp.Or(s.State.Pod, s.State.Schedule, s.State.Target), ""), " ", "_")
	return ui.Group{
		ui.When(staged && !tall, ui.El("div.splitter", ui.Keep("rows"),
			ui.Attrs("role", "separator", "tabindex", "0", "aria-label", "Height of the overview", "aria-valuenow", "50"))),
		ui.El(ui.Choose(slices.Contains(wideTabs, open.name), "div.lower.undivided", "div.lower"), ui.Attrs("id", "lower"), s.knobs(r, at, open.name), r.hold("section.details", "details", ui.Attrs("id", "details", "aria-label", "Details"),
			ui.El("div.tabs", ui.El("nav", ui.Attrs("aria-label", "Details"), buttons),
				ui.When(s.hasBriefForm(), ui.Button("link.fewer", ui.Act(action.Brief, ""), "Hide details")),
				ui.When(staged, ui.Button("tool", controls.Set(nav.KeyTall, ui.Choose(tall, "off", "on")),
					ui.Named(ui.Choose(tall, "Show the overview", "Collapse the overview")), ui.Icon(ui.Choose(tall, ui.IconDown, ui.IconUp))))),
			ui.El("div.sheet.scrolls", ui.Attrs("id", id, "tabindex", "0", "role", "group", "aria-label", open.title),
				fixes.Applied(s.Work.Applied, s.State.HasFiles), s.fixer().OwnFixes(), open.draw(), s.foldedTabs(tabs, open.name)))),
	}
}

// tally draws the badge that counts the items in a tab.
func (s *Screen) tally(name string) ui.Node {
	switch r := s.Work.Review; {
	case name == nav.TabReview && r != nil && len(r.Problems()) > 0:
		return ui.Badge(findings.ToneOf(r.Problems()[0].Severity), words.Number(len(r.Problems())))
	case name == nav.TabWhatIf && s.Work.Changes != nil:
		return ui.Badge("quiet", words.Number(len(s.Work.Changes.Differences)))
	}
	return nil
}

// tall reports whether the overview is collapsed. By default, it collapses to make room for a chart of many schedules.
func (s *Screen) tall() bool {
	return s.State.Tall == "on" || s.State.Tall == "" && s.ShowsFleet() && s.Shown.Run.Schedules().Len() > 2
}

// ShowsFleet reports whether the Schedules tab is open, and so needs the chart of all schedules.
func (s *Screen) ShowsFleet() bool { return s.State.Tab == nav.TabSchedules && s.hasPanel("firings") }

func (s *Screen) offersReview() bool {
	run := s.Shown.Run
	return s.Course.Open == nil && !s.Ahead && (run.HasWorkloads() || run.Schedules().Len() > 0) && (s.State.App || s.State.Panels != "" && s.State.Shows("review"))
}

// Reviews reports whether the review should run. It runs by default, unless the input has Scenario events of its own.
func (s *Screen) Reviews() bool {
	run := s.Shown.Run
	return s.offersReview() && (s.State.Review == "on" ||
		s.State.Review == "" && (len(run.Spec().Events) == 0 || run.Input().Scenario.IsWhatIf() || !s.State.App))
}

// reviewLeads reports whether the page opens on the Review tab.
func (s *Screen) reviewLeads() bool {
	return s.Shown.IsRealWorld() && len(s.Shown.Run.Spec().Events) == 0 && !s.Shown.Run.Input().Scenario.IsWhatIf()
}

func (s *Screen) fleetTab(at *scene.Scene) ui.Node {
	picture := s.Work.Fleet
	if s.Ahead {
		from, span := s.State.FleetStretch(at.Run)
		picture = fleet.New(at.Run, from, span).Finish()
	}
	if picture == nil {
		return nil
	}
	return (&schedules.Overview{Scene: at, Lists: s.lists(), Picture: picture}).Draw()
}
