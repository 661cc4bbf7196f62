package schedules

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strconv"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/fleet"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/controls"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// fewRows is the most schedules for which the chart shows names by default.
const fewRows = 25

// Overview is the chart of all schedules.
type Overview struct {
	*scene.Scene
	controls.Lists
	*fleet.Picture
}

func (fp *Overview) controls() ui.Node {
	var spans, orders []ui.Node
	for _, over := range []string{"day", "week", "month"} {
		spans = append(spans, ui.Button("segment", controls.Set(nav.KeyOver, over), ui.Pressed(over == cmp.Or(fp.State.Over, "day")), words.Capital(over)))
	}
	for _, order := range [][2]string{{"", "By first run"}, {"name", "By name"}, {"runs", "By number of runs"}, {"length", "By run time"},
		{"cpu", "By CPU"}, {"memory", "By memory"}} {
		orders = append(orders, ui.Option(order[0], order[1], order[0] == fp.State.Order))
	}
	list, many := nav.Stretches+fp.State.Over, fp.Run.Schedules().Len() > 2
	page := max(0, fp.State.Pages[list])
	return ui.El("div.controls.overview", ui.El("span.segments", ui.Attrs("role", "group", "aria-label", "Period"), spans),
		ui.El("span.zoom", ui.Button("tool", controls.Set(nav.KeyPage.Of(list), strconv.Itoa(page-1)), ui.Named("Earlier"),
			ui.Flag("disabled", page == 0), ui.Icon(ui.IconLeft)),
			ui.Button("tool", controls.Set(nav.KeyPage.Of(list), strconv.Itoa(page+1)), ui.Named("Later"), ui.Icon(ui.IconRight))),
		ui.When(many, ui.Group{fp.Search("schedules", "Find a schedule"),
			ui.El("select", controls.Bind(nav.KeyOrder), ui.Attrs("id", "order", "aria-label", "Sort order"), orders)}),
		ui.When(fp.Run.Schedules().Len() > fewRows, ui.Button("chip", ui.Act(action.Toggle, "names"), ui.Pressed(fp.State.IsToggled("names")), "Show names")),
		fp.toClockChange(list), ui.El("span.grow"), ui.Button("link", ui.Act(action.Export, "ics"), "Export as .ics"))
}

// toClockChange links to the first DST change after the period that the chart shows.
func (fp *Overview) toClockChange(list string) ui.Node {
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
	return ui.When(!first.IsZero(), ui.Button("link", controls.Set(nav.KeyPage.Of(list), strconv.Itoa(int(page))), "Next DST change"))
}

// Draw draws the chart, or a progress bar while the chart is being computed.
func (fp *Overview) Draw() ui.Node {
	const namedOnAPage, bareOnAPage = 100, 250
	if !fp.Done() {
		return ui.Group{fp.controls(), ui.Progress("Calculating run times", fp.Progress())}
	}
	rows := fp.rows()
	named := len(rows) <= fewRows || fp.State.IsToggled("names")
	size := bareOnAPage
	if named {
		size = namedOnAPage
	}
	from, to, pager := fp.Page("schedules", len(rows), size)
	caption := ui.Choose(to-from < len(rows), words.Number(to-from)+" of "+words.Number(len(rows)), words.Count(len(rows), "schedule"))
	rows = rows[from:to]
	var notes ui.Group
	if limit := say.FleetLimit(fp.Run, fp.Picture); limit != "" {
		notes = append(notes, ui.Callout("warning", "", limit))
	}
	for _, change := range fp.Changes {
		notes = append(notes, ui.Callout("note", "DST change", say.Change(change)))
	}
	return ui.Group{
		fp.controls(), ui.El("p.peak", say.Peak(fp.Picture, fp.Zone)), notes,
		ui.El(ui.Choose(named, "div.fleet.named", "div.fleet"), ui.El("div.labels", fp.labels(rows, named, caption)),
			ui.El("div.tracks", ui.Picture("axis", fp.ticks(true)), ui.Picture("overlay", fp.bands(), fp.ticks(false)), fp.charts(), fp.strips(rows, named))),
		ui.El("div.legend", fp.legend(), pager), ui.When(len(rows) == 0, ui.Aside("No schedule matches your search.")), fp.windows(),
		ui.Aside(say.FleetRests(fp.Run, fp.Picture)),
	}
}

// rows returns the schedules that match the search in the chosen order, with maintenance windows first.
func (fp *Overview) rows() []*fleet.Row {
	matches := fp.Filter("schedules")
	rows := slices.DeleteFunc(slices.Clone(fp.Rows), func(r *fleet.Row) bool { return !matches(r.ID(), r.Name(), r.Description(), r.Zone().String()) })
	sort.SliceStable(rows, func(i, j int) bool {
		a, b := rows[i], rows[j]
		if a.Lasts() != b.Lasts() {
			return a.Lasts()
		}
		switch fp.State.Order {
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

// windows lists all the schedules that overlap each maintenance window.
func (fp *Overview) windows() (folds ui.Group) {
	const open = 3
	for i, r := range fp.Rows {
		others, isWindow := fp.Overlaps[r.Schedule]
		if !isWindow || r.Runs == 0 {
			continue
		}
		title := fmt.Sprintf("Maintenance window %s overlaps %s", words.Code(say.NameOf(r.Schedule)),
			ui.Choose(len(others) == 0, "no other schedule", words.Count(len(others), "schedule")))
		if len(others) == 0 {
			folds = append(folds, ui.Aside(title+"."))
			continue
		}
		folds = append(folds, fp.Fold("window"+strconv.Itoa(i), title, len(folds) < open, func() ui.Node { return scheduleLinks(others) }))
	}
	return folds
}

func scheduleLinks(all []result.Schedule) ui.Node {
	links := make([]ui.Node, len(all))
	for i, s := range all {
		links[i] = ui.El("li", ui.Button("link", ui.Act(action.Schedule, s.ID()), say.NameOf(s)))
	}
	return ui.El("ul.podlist", links)
}
