package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/review"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// The tabs of the pane under the stage.
const (
	TabWhy        = "why"
	TabReview     = "review"
	TabUpgrade    = "upgrade"
	TabWhatIf     = "whatif"
	tabMessages   = "messages"
	tabSchedules  = "schedules"
	tabNodes      = "nodes"
	tabPods       = "pods"
	tabCountdowns = "countdowns"
	tabEvents     = "events"
)

type tab struct {
	name, title string
	offered     bool
	draw        func() node
}

func (s *Screen) tabs(at *scene) []tab {
	lists, editing, fixer := s.lists(), s.editing(), s.fixer()
	firings, placed := &firingPane{at, lists, editing, fixer}, &placementPane{at, lists, editing, fixer}
	evictions := &evictionPane{at, lists, fixer, s.profiles(at)}
	whatIf := &whatIfPane{lists: lists, editing: editing, work: &s.Work, run: at.Run}
	why := map[topic]func() node{
		aboutSchedule: firings.draw, aboutPlacement: placed.draw, aboutEviction: evictions.draw, aboutTarget: (&targetPane{placed, evictions}).draw,
	}[at.topic]
	return slices.DeleteFunc([]tab{
		{TabWhy, "Why", why != nil, why},
		{tabMessages, "Messages", at.Run.Input().Messages != nil, func() node { return lists.messages(at.Run.Input().Messages) }},
		{TabReview, "Review", s.offersReview(), (&reviewPane{lists, editing, fixer}).draw},
		{TabUpgrade, "Upgrade", s.answers("evictions") && len(at.Run.RequestedUpgrades()) > 0, (&upgradePane{at, lists, editing, fixer}).draw},
		{TabWhatIf, "What if", s.State.App || s.State.Panels != "" && s.State.shows("whatif"), whatIf.draw},
		{tabSchedules, "Schedules", s.answers("firings"), func() node { return s.fleetTab(at) }},
		{tabNodes, "Nodes", s.answers("placement"), placed.nodesTab},
		{tabPods, "Pods", s.answers("placement"), placed.podTable},
		{tabCountdowns, "Countdowns", s.answers("evictions"), evictions.countdownsTab},
		{tabEvents, "Events", s.State.shows("timeline"), s.timeline(at).eventLog},
	}, func(t tab) bool { return !t.offered })
}

// openTab is the reader's choice, else the one that the text is about.
func (s *Screen) openTab(at *scene, tabs []tab) tab {
	// Each node's own verdict says more than a message's counts.
	quoted := choose(at.hasUnplaced(), TabWhy, tabMessages)
	wanted := []string{s.State.Tab, choose(s.State.selects(), TabWhy, ""), choose(at.Run.Input().Messages != nil && at.Run.Input().Scenario == nil, quoted, ""), choose(s.reviewLeads(), TabReview, ""), TabUpgrade}
	for _, name := range wanted {
		if i := slices.IndexFunc(tabs, func(t tab) bool { return t.name == name }); i >= 0 {
			return tabs[i]
		}
	}
	return tabs[0]
}

// details explains whatever was clicked, and holds the long lists.
func (s *Screen) details(r *regions, at *scene, staged bool) node {
	tabs := s.tabs(at)
	if len(tabs) == 0 {
		return nil
	}
	open := s.openTab(at, tabs)
	var buttons, others []node
	for _, t := range tabs {
		buttons = append(buttons, button("tab", act("tab", t.name), pressed(t.name == open.name), t.title, s.tally(t.name)))
		// With no script the tabs do nothing, so a page that is drawn ahead has them as folds too.
		if s.Ahead && t.name != open.name {
			others = append(others, el("details.fold.other", act("tab", t.name), el("summary", t.title), el("div.folded", t.draw())))
		}
	}
	tall := s.tall()
	// A new id makes a new element, which begins at its top.
	id := strings.ReplaceAll("pane "+open.name+" "+choose(open.name == TabWhy, cmp.Or(s.State.Pod, s.State.Schedule, s.State.Target), ""), " ", "_")
	return group{
		when(staged && !tall, el("div.splitter", keep("rows"), attrs("role", "separator", "tabindex", "0", "aria-label", "Height of the stage", "aria-valuenow", "50"))),
		r.hold("section.details", "details", attrs("id", "details", "aria-label", "Details"),
			el("div.tabs", el("nav", attrs("aria-label", "Details"), buttons),
				when(staged, button("tool", set(keyTall, choose(tall, "off", "on")), named(choose(tall, "Show the stage", "Fold the stage away")), icon(choose(tall, iconDown, iconUp))))),
			el("div.sheet.scrolls", attrs("id", id, "tabindex", "0", "role", "group", "aria-label", open.title),
				appliedFix(s.Work.Applied), s.fixer().ownFixes(), open.draw(), others)),
	}
}

// tally tells of what waits behind a tab.
func (s *Screen) tally(name string) node {
	switch r := s.Work.Review; {
	case name == TabReview && r != nil && len(r.Findings()) > 0:
		return badge(toneOf(r.Findings()[0].Severity), words.Number(len(r.Findings())))
	case name == TabWhatIf && s.Work.Pinned:
		return badge("quiet", words.Number(len(s.Work.Changes)))
	}
	return nil
}

func toneOf(severity review.Severity) string {
	return [...]string{review.Low: "quiet", review.Medium: "warn", review.High: "bad"}[severity]
}

// tall reports whether the stage is folded away. The picture of many schedules takes its room unasked.
func (s *Screen) tall() bool {
	return s.State.Tall == "on" || s.State.Tall == "" && s.ShowsFleet() && s.Shown.Run.Schedules().Len() > 2
}
