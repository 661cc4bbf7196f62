package schedules

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/fleet"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// measure is one of the charts above the rows.
type measure struct {
	title   string
	highest int64
	of      func(fleet.Demand) int64
}

func (fp *Overview) measures() []measure {
	return slices.DeleteFunc([]measure{
		{"Peak runs: " + ui.Number(fp.MostJobs.Jobs), fp.MostJobs.Jobs, func(d fleet.Demand) int64 { return d.Jobs }},
		{"Peak CPU: " + kube.FormatAmount(kube.CPU, fp.MostCPU.CPU), fp.MostCPU.CPU, func(d fleet.Demand) int64 { return d.CPU }},
		{"Peak memory: " + kube.FormatAmount(kube.Memory, fp.MostMemory.Memory), fp.MostMemory.Memory, func(d fleet.Demand) int64 { return d.Memory }},
	}, func(m measure) bool { return m.highest == 0 })
}

func (fp *Overview) labels(rows []*fleet.Row, named bool, caption string) ui.Node {
	labels := ui.Group{ui.El("span")}
	for _, m := range fp.measures() {
		labels = append(labels, ui.El("span.measure", m.title))
	}
	if !named {
		return append(labels, ui.El("span.muted", caption))
	}
	for _, r := range rows {
		labels = append(labels, ui.Button("lanename", ui.Act(action.Schedule, r.ID()), ui.Attrs("title", fp.about(r)), say.NameOf(r.Schedule)))
	}
	return labels
}

func (fp *Overview) about(r *fleet.Row) string {
	text := fmt.Sprintf("%s: %s (%s). It has %s in this period.", say.NameOf(r.Schedule), r.Description(), r.Zone(), words.Count(r.Runs, "run"))
	if demand := say.Demand(r.Each); demand != "" {
		text += fmt.Sprintf(" Each run requests %s.", demand)
	}
	return text
}

// stretched draws a picture whose x coordinates are columns, and which stretches to any width.
func stretched(class string, height int, parts ...any) ui.Node {
	return ui.Picture(class, ui.Attrs("viewBox", "0 0 "+strconv.Itoa(fleet.Columns)+" "+strconv.Itoa(height), "preserveAspectRatio", "none"), parts)
}

func (fp *Overview) charts() (charts ui.Group) {
	const height = 26
	for _, m := range fp.measures() {
		path, last := []byte("M0 26"), 0
		for column, load := range fp.Picture.Load {
			if level := int(math.Ceil(float64(m.of(load)) / float64(m.highest) * (height - 2))); level != last {
				path, last = fmt.Appendf(path, "H%dV%d", column, height-level), level
			}
		}
		charts = append(charts, stretched("load", height, ui.El("path", ui.Attrs("d", string(fmt.Appendf(path, "H%dV%dz", fleet.Columns, height))))))
	}
	return charts
}

// busyPath draws a box for each range of columns in which the schedule is running.
func busyPath(r *fleet.Row) ui.Node {
	var path []byte
	for from := 0; from < fleet.Columns; from++ {
		to := from
		for to < fleet.Columns && r.Busy[to] {
			to++
		}
		if to > from {
			path = append(strconv.AppendInt(append(path, 'M'), int64(from), 10), " 1h"...)
			path = append(strconv.AppendInt(path, int64(to-from), 10), "v8H"...)
			path, from = append(strconv.AppendInt(path, int64(from), 10), 'z'), to
		}
	}
	return ui.Attrs("d", string(path))
}

func (fp *Overview) strips(rows []*fleet.Row, named bool) ui.Node {
	var strips []ui.Node
	for _, r := range rows {
		var affected []ui.Node
		for _, u := range r.AffectedRuns {
			affected = append(affected, ui.Glyph(ui.MarkOf(u), fp.Place(u.At)))
		}
		strips = append(strips, ui.El("div.strip", ui.Act(action.Schedule, r.ID()), ui.Attrs("title", fp.about(r)),
			stretched(ui.Choose(r.Lasts(), "open", ui.Choose(r.Moved != 0, "moved", "busy")), 10, ui.El("path", busyPath(r))),
			ui.When(affected != nil, ui.Picture("disruptions", affected))))
	}
	return ui.El(ui.Choose(named, "div", ui.Choose(len(rows) > 110, "div.dense", ui.Choose(len(rows) > 55, "div.close", "div.loose"))), strips)
}

// bands shades the maintenance windows behind all the rows, except for windows that are open most of the time.
func (fp *Overview) bands() (bands ui.Group) {
	const few = 6
	for _, r := range fp.Rows {
		open := 0
		for _, busy := range r.Busy {
			if busy {
				open++
			}
		}
		if r.Lasts() && len(bands) < few && open < fleet.Columns*3/4 {
			bands = append(bands, ui.El("svg", ui.Attrs("viewBox", "0 1 "+strconv.Itoa(fleet.Columns)+" 8", "preserveAspectRatio", "none"),
				ui.El("path.band", busyPath(r))))
		}
	}
	for _, change := range fp.Changes {
		bands = append(bands, ui.Rule("change", fp.Place(change.At)))
	}
	return bands
}

// ticks marks hours or midnights in the user's time zone.
func (fp *Overview) ticks(labeled bool) (marks ui.Group) {
	hours, layout := 4, "15:04"
	if days := int(fp.To.Sub(fp.From).Hours()) / 24; days > 1 {
		hours, layout = 24*(days/7+days/31), "Mon 2 Jan"
	}
	year, month, day := fp.From.In(fp.Zone).Date()
	for hour := 0; ; hour += hours {
		at := time.Date(year, month, day, hour, 0, 0, 0, fp.Zone)
		if x := fp.Place(at); x > 1 {
			return marks
		} else if x >= 0 {
			marks = append(marks, ui.AxisMark(x, at.Format(ui.Choose(hours < 24 && at.Hour() == 0, "Mon 2", layout)), labeled))
		}
	}
}

func (fp *Overview) legend() ui.Node {
	shifted := slices.ContainsFunc(fp.Rows, func(r *fleet.Row) bool { return r.Moved != 0 && r.Runs > 0 && !r.Lasts() })
	keys := ui.Group{ui.Legend("fire", "Run in progress"), ui.When(len(fp.Overlaps) > 0, ui.Legend("window", "Window open")),
		ui.When(shifted, ui.Legend("moved", "Shifted by a DST change")),
		ui.When(len(fp.Changes) > 0, ui.El("span.key", ui.Picture("swatch", ui.Rule("change", 0.5)), "DST change"))}
	seen := map[ui.Mark]bool{}
	for _, r := range fp.Rows {
		for _, u := range r.AffectedRuns {
			if mark := ui.MarkOf(u); !seen[mark] {
				keys, seen[mark] = append(keys, ui.MarkKey(mark)), true
			}
		}
	}
	return append(keys, ui.El("span", fp.From.In(fp.Zone).Format("The chart starts on Mon 2 Jan. Times are in MST.")))
}
