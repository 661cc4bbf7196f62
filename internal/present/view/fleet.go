package view

import (
	"cmp"
	"slices"
	"sort"
	"strconv"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/fleet"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// fewRows is how many have their names beside them unasked.
const fewRows = 25

// fleetPane is one picture of all schedules.
type fleetPane struct {
	*scene
	lists
	*fleet.Picture
}

// FleetStretch is the part of the calendar that the picture is to show. Its page counts stretches from the start.
func (s *State) FleetStretch(run *result.Run) (from time.Time, span time.Duration) {
	const farthest = 10 * 366 * 24 * time.Hour
	span = cmp.Or(fleet.Spans[s.Over], fleet.Spans["day"])
	return run.Start().Truncate(time.Hour).Add(span * time.Duration(max(0, min(s.Pages[stretches+s.Over], int(farthest/span))))), span
}

const stretches = "stretch"

// ShowsFleet reports whether the picture is wanted.
func (s *Screen) ShowsFleet() bool { return s.State.Tab == tabSchedules && s.answers("firings") }

func (s *Screen) fleetTab(at *scene) node {
	picture := s.Work.Fleet
	if s.Ahead {
		from, span := s.State.FleetStretch(at.Run)
		picture = fleet.New(at.Run, from, span).Finish()
	}
	pane := &fleetPane{at, s.lists(), picture}
	switch {
	case picture == nil:
		return nil
	case !picture.Done():
		return group{pane.controls(), progress("Laying the schedules out", picture.Progress())}
	}
	return pane.draw()
}

func (fp *fleetPane) controls() node {
	var spans, orders []node
	for _, over := range []string{"day", "week", "month"} {
		spans = append(spans, button("segment", set(keyOver, over), pressed(over == cmp.Or(fp.state.Over, "day")), words.Capital(over)))
	}
	for _, order := range [][2]string{{"", "By first run"}, {"name", "By name"}, {"runs", "By runs"}, {"length", "By length"}, {"cpu", "By CPU"}, {"memory", "By memory"}} {
		orders = append(orders, option(order[0], order[1], order[0] == fp.state.Order))
	}
	list, many := stretches+fp.state.Over, fp.Run.Schedules().Len() > 2
	page := max(0, fp.state.Pages[list])
	return el("div.controls.overview", el("span.segments", attrs("role", "group", "aria-label", "Stretch"), spans),
		el("span.zoom", button("tool", set(keyPage.of(list), strconv.Itoa(page-1)), named("Earlier"), flag("disabled", page == 0), icon(iconLeft)),
			button("tool", set(keyPage.of(list), strconv.Itoa(page+1)), named("Later"), icon(iconRight))),
		when(many, group{fp.search("schedules", "Find a schedule"), el("select", bind(keyOrder), attrs("id", "order", "aria-label", "Order"), orders)}),
		when(fp.Run.Schedules().Len() > fewRows, button("chip", act("toggle", "names"), pressed(fp.state.IsToggled("names")), "Names")),
		fp.toClockChange(list), el("span.grow"), button("link", act("export", "ics"), "Export as .ics"))
}

// toClockChange leads to the first that lies past the picture.
func (fp *fleetPane) toClockChange(list string) node {
	var first time.Time
	seen := map[*time.Location]bool{}
	for s := range fp.Run.Schedules().Values() {
		if !seen[s.Zone()] {
			if changes := schedule.ClockChanges(s.Zone(), fp.To, fp.To.AddDate(1, 0, 0)); changes != nil && (first.IsZero() || changes[0].At.Before(first)) {
				first = changes[0].At
			}
		}
		seen[s.Zone()] = true
	}
	page := first.Sub(fp.Run.Start().Truncate(time.Hour)) / fp.To.Sub(fp.From)
	return when(!first.IsZero(), button("link", set(keyPage.of(list), strconv.Itoa(int(page))), "Next clock change"))
}

func (fp *fleetPane) draw() node {
	const namedOnAPage, bareOnAPage = 100, 250
	rows := fp.rows()
	named := len(rows) <= fewRows || fp.state.IsToggled("names")
	size := bareOnAPage
	if named {
		size = namedOnAPage
	}
	from, to, pager := fp.page("schedules", len(rows), size)
	caption := choose(to-from < len(rows), words.Number(to-from)+" of "+words.Number(len(rows)), words.Count(len(rows), "schedule"))
	rows = rows[from:to]
	var notes group
	if limit := say.FleetLimit(fp.Run, fp.Picture); limit != "" {
		notes = append(notes, el("p.callout.warning", limit))
	}
	for _, change := range fp.Changes {
		notes = append(notes, el("p.callout.note", el("strong", "Clock change "), say.Change(change)))
	}
	return group{
		fp.controls(), el("p.peak", say.Peak(fp.Picture, fp.reader)), notes,
		el(choose(named, "div.fleet.named", "div.fleet"), el("div.labels", fp.labels(rows, named, caption)),
			el("div.tracks", picture("axis", fp.ticks(true)), picture("overlay", fp.bands(), fp.ticks(false)), fp.charts(), fp.strips(rows, named))),
		el("div.legend", fp.legend(), pager), when(len(rows) == 0, aside("No schedule matches.")), fp.windows(),
		aside(say.FleetRests(fp.Run, fp.Picture)),
	}
}

// rows has the windows first.
func (fp *fleetPane) rows() []*fleet.Row {
	matches := fp.filter("schedules")
	rows := slices.DeleteFunc(slices.Clone(fp.Rows), func(r *fleet.Row) bool { return !matches(r.ID(), r.Name(), r.Description(), r.Zone().String()) })
	sort.SliceStable(rows, func(i, j int) bool {
		a, b := rows[i], rows[j]
		if a.Lasts() != b.Lasts() {
			return a.Lasts()
		}
		switch fp.state.Order {
		case "name":
			return a.Name() < b.Name()
		case "runs":
			return a.Runs > b.Runs
		case "length":
			return fp.Run.Length(a.Schedule) > fp.Run.Length(b.Schedule)
		case "cpu":
			return a.Each.CPU > b.Each.CPU
		case "memory":
			return a.Each.Memory > b.Each.Memory
		}
		return !a.First.IsZero() && (b.First.IsZero() || a.First.Before(b.First))
	})
	return rows
}

// windows lists what runs into each, in full.
func (fp *fleetPane) windows() (folds group) {
	const open = 3
	for i, r := range fp.Rows {
		others, isWindow := fp.Overlaps[r.Schedule]
		if !isWindow || r.Runs == 0 {
			continue
		}
		title := "The window " + say.NameOf(r.Schedule) + " overlaps " + choose(len(others) == 0, "nothing", words.Count(len(others), "schedule"))
		if len(others) == 0 {
			folds = append(folds, aside(title+"."))
			continue
		}
		folds = append(folds, fp.fold("window"+strconv.Itoa(i), title, len(folds) < open, func() node { return scheduleLinks(others) }))
	}
	return folds
}

func scheduleLinks(schedules []result.Schedule) node {
	links := make([]node, len(schedules))
	for i, s := range schedules {
		links[i] = el("li", button("link", act("schedule", s.ID()), say.NameOf(s)))
	}
	return el("ul.podlist", links)
}
