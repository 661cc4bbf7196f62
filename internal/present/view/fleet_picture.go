package view

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/fleet"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// measure is one of the charts above the rows.
type measure struct {
	title   string
	highest int64
	of      func(fleet.Demand) int64
}

func (fp *fleetPane) measures() []measure {
	return slices.DeleteFunc([]measure{
		{"Jobs: " + number(fp.MostJobs.Jobs), fp.MostJobs.Jobs, func(d fleet.Demand) int64 { return d.Jobs }},
		{"CPU: " + kube.FormatAmount(kube.CPU, fp.MostCPU.CPU), fp.MostCPU.CPU, func(d fleet.Demand) int64 { return d.CPU }},
		{"Memory: " + kube.FormatAmount(kube.Memory, fp.MostMemory.Memory), fp.MostMemory.Memory, func(d fleet.Demand) int64 { return d.Memory }},
	}, func(m measure) bool { return m.highest == 0 })
}

func (fp *fleetPane) labels(rows []*fleet.Row, named bool, caption string) node {
	labels := group{el("span")}
	for _, m := range fp.measures() {
		labels = append(labels, el("span.measure", m.title))
	}
	if !named {
		return append(labels, el("span.muted", caption))
	}
	for _, r := range rows {
		labels = append(labels, button("lanename", act("schedule", r.ID()), attrs("title", fp.about(r)), say.NameOf(r.Schedule)))
	}
	return labels
}

func (fp *fleetPane) about(r *fleet.Row) string {
	text := say.NameOf(r.Schedule) + ": " + r.Description() + " (" + r.Zone().String() + "). " + words.Count(r.Runs, "run")
	if demand := say.Demand(r.Each); demand != "" {
		text += " of " + demand
	}
	return text + "."
}

// stretched draws in columns, whatever the width.
func stretched(class string, height int, parts ...any) node {
	return picture(class, attrs("viewBox", "0 0 "+strconv.Itoa(fleet.Columns)+" "+strconv.Itoa(height), "preserveAspectRatio", "none"), parts)
}

func (fp *fleetPane) charts() (charts group) {
	const height = 26
	for _, m := range fp.measures() {
		path, last := []byte("M0 26"), 0
		for column, load := range fp.Load {
			if level := int(math.Ceil(float64(m.of(load)) / float64(m.highest) * (height - 2))); level != last {
				path, last = fmt.Appendf(path, "H%dV%d", column, height-level), level
			}
		}
		charts = append(charts, stretched("load", height, el("path", attrs("d", string(fmt.Appendf(path, "H%dV%dz", fleet.Columns, height))))))
	}
	return charts
}

// busyPath has a box for each stretch of columns.
func busyPath(r *fleet.Row) node {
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
	return attrs("d", string(path))
}

func (fp *fleetPane) strips(rows []*fleet.Row, named bool) node {
	var strips []node
	for _, r := range rows {
		var affected []node
		for _, u := range r.AffectedRuns {
			affected = append(affected, glyph(markOf(u), fp.Place(u.At)))
		}
		strips = append(strips, el("div.strip", act("schedule", r.ID()), attrs("title", fp.about(r)),
			stretched(choose(r.Lasts(), "open", choose(r.Moved != 0, "moved", "busy")), 10, el("path", busyPath(r))), when(affected != nil, picture("upsets", affected))))
	}
	return el(choose(named, "div", choose(len(rows) > 110, "div.dense", choose(len(rows) > 55, "div.close", "div.loose"))), strips)
}

// bands carry the windows down behind the rows, unless they would cover nearly everything.
func (fp *fleetPane) bands() (bands group) {
	const few = 6
	for _, r := range fp.Rows {
		open := 0
		for _, busy := range r.Busy {
			if busy {
				open++
			}
		}
		if r.Lasts() && len(bands) < few && open < fleet.Columns*3/4 {
			bands = append(bands, el("svg", attrs("viewBox", "0 1 "+strconv.Itoa(fleet.Columns)+" 8", "preserveAspectRatio", "none"), el("path.band", busyPath(r))))
		}
	}
	for _, change := range fp.Changes {
		bands = append(bands, rule("change", fp.Place(change.At)))
	}
	return bands
}

// ticks stand on the reader's own hours and midnights.
func (fp *fleetPane) ticks(labelled bool) (marks group) {
	hours, layout := 4, "15:04"
	if days := int(fp.To.Sub(fp.From).Hours()) / 24; days > 1 {
		hours, layout = 24*(days/7+days/31), "Mon 2 Jan"
	}
	year, month, day := fp.From.In(fp.reader).Date()
	for hour := 0; ; hour += hours {
		at := time.Date(year, month, day, hour, 0, 0, 0, fp.reader)
		if x := fp.Place(at); x > 1 {
			return marks
		} else if x >= 0 {
			marks = append(marks, axisMark(x, at.Format(choose(hours < 24 && at.Hour() == 0, "Mon 2", layout)), labelled))
		}
	}
}

func (fp *fleetPane) legend() node {
	keys := group{key("fire", "at work"), when(len(fp.Overlaps) > 0, key("window", "window open")), when(len(fp.Changes) > 0, key("moved", "moved by the clock change"))}
	seen := map[legendKey]bool{}
	for _, r := range fp.Rows {
		for _, u := range r.AffectedRuns {
			if mark := markOf(u); !seen[mark] {
				keys, seen[mark] = append(keys, markKey(mark)), true
			}
		}
	}
	return append(keys, el("span", fp.From.In(fp.reader).Format("From Mon 2 Jan. Times are in MST.")))
}
