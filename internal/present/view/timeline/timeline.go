// Package timeline draws the lanes of a simulation, the playback controls and the event log.
package timeline

import (
	"slices"
	"strconv"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/controls"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Timeline shows the simulation over time.
type Timeline struct {
	*scene.Scene
	controls.Lists
	controls.Editing
	Sliders    controls.Sliders
	HidesNodes bool      // The nodes are only samples that run Jobs, so their lanes would add nothing.
	drawn      []ui.Mark // These are the kinds of marks and bars drawn so far, which the legend lists.
}

// Tracks draws the lanes, with their axis and their legend.
func (tl *Timeline) Tracks() ui.Node {
	lanes, hidden, pager := tl.lanes()
	var labels, tracks []ui.Node
	if handles := tl.eventHandles(); handles != nil {
		labels, tracks = append(labels, ui.El("span", "Events")), append(tracks, handles)
	}
	for _, l := range lanes {
		label := ui.El("span", l.label)
		if l.does != action.None {
			label = ui.Button("lanename", ui.Act(l.does, l.argument), ui.Attrs("title", l.label), l.label)
		}
		labels, tracks = append(labels, label), append(tracks, ui.Picture("lane", pick(l.does, l.argument), l.marks))
	}
	var longer ui.Node
	if next, at := tl.NextFiring(); next.Exists() && tl.Run.Offset(at) > tl.Run.End() && tl.Run.Offset(at) < kube.Longest/2 &&
		tl.Editable && tl.Clock.Cursor == 0 {
		length := (tl.Run.Offset(at)/(24*time.Hour) + 2) * 24 * time.Hour
		longer = ui.Button("link", ui.Act(action.Duration, words.Duration(length)), tl.LockedBy("spec.duration"),
			"Simulate "+words.Duration(length)+" to see the next run")
	}
	return ui.Group{
		ui.El("p.caption", ui.Prose(tl.caption())),
		ui.El("div.lanes", ui.Attrs("tabindex", "0", "role", "group", "aria-label", "Lanes"), ui.El("div.labels", ui.El("span"), labels),
			ui.El("div.tracks", ui.Flag("data-scrub", true),
				ui.Picture("axis", tl.axis(true)), ui.Picture("overlay", tl.axis(false)), tracks,
				ui.Picture("overlay", ui.Rule("cursor", tl.Clock.X(tl.Clock.Cursor))))),
		ui.El("div.legend", tl.legend(),
			ui.When(hidden > 0, ui.Button("link", ui.Act(action.Tab, nav.TabNodes), words.Count(hidden, "unchanged node")+" hidden")), longer, pager),
	}
}

// pick sets the action for a click on a mark. Unlike ui.Act, it still lets a drag that starts on the mark move the playhead.
func pick(does action.Action, argument string) ui.Node {
	return ui.When(does != action.None, ui.Attrs("data-pick", does.String(), "data-arg", argument))
}

func (tl *Timeline) note(key ui.Mark) {
	if !slices.Contains(tl.drawn, key) {
		tl.drawn = append(tl.drawn, key)
	}
}

// legend has an entry for each kind of mark and bar that was drawn. The marks come first.
func (tl *Timeline) legend() ui.Node {
	var marks, bars ui.Group
	for _, k := range tl.drawn {
		if k.Shape != "" {
			marks = append(marks, ui.MarkKey(k))
		} else {
			bars = append(bars, ui.Legend(k.Class, k.Text))
		}
	}
	return append(marks, bars...)
}

// axis draws ticks at round times. It labels a short period with offsets, and a long period with times of day.
func (tl *Timeline) axis(labeled bool) (marks []ui.Node) {
	const mostTicks, day = 6, 24 * time.Hour
	c, step := tl.Clock, time.Second
	for _, step = range []result.Time{
		time.Second, 5 * time.Second, 15 * time.Second, 30 * time.Second, time.Minute, 2 * time.Minute, 5 * time.Minute, 10 * time.Minute, 30 * time.Minute,
		time.Hour, 2 * time.Hour, 4 * time.Hour, 12 * time.Hour, day, 2 * day, 7 * day, 14 * day, 30 * day, 91 * day, 365 * day, 3650 * day, 7300 * day,
	} {
		if (c.To-c.From)/step <= mostTicks {
			break
		}
	}
	var phase result.Time
	if step >= time.Hour {
		_, east := tl.Run.Start().In(tl.Zone).Zone()
		phase = (result.Time(tl.Run.Start().Unix()+int64(east)) * time.Second) % min(step, day)
	}
	for t := (c.From+phase+step-1)/step*step - phase; t <= c.To; t += step {
		label := ui.Offset(t)
		if step >= time.Hour {
			label = tl.Run.Clock(t).In(tl.Zone).Format(ui.Choose(step < day, "Mon 15:04", ui.Choose(step < 91*day, "2 Jan", "Jan 2006")))
		}
		marks = append(marks, ui.AxisMark(c.X(t), label, labeled))
	}
	return marks
}

// SVG draws the lanes as a standalone file.
func (tl *Timeline) SVG() string {
	const labelWidth, trackWidth, top, laneHeight = 170, 800, 36, 24
	lanes, _, _ := tl.lanes()
	box := func(y int, marks ...any) ui.Node {
		return ui.El("svg", append(marks, ui.Attrs("x", strconv.Itoa(labelWidth), "y", strconv.Itoa(y), "width",
			strconv.Itoa(trackWidth), "height", strconv.Itoa(laneHeight), "overflow", "visible"))...)
	}
	parts := []ui.Node{ui.El("rect", ui.Attrs("width", "100%", "height", "100%", "fill", "#fff")), box(top-20, tl.axis(true))}
	for i, l := range lanes {
		y, label := top+i*laneHeight, []rune(l.label)
		parts = append(parts, ui.El("text", ui.Attrs("x", "12", "y", strconv.Itoa(y+16)), string(label[:min(len(label), 24)])), box(y, tl.axis(false), l.marks))
	}
	const styles = `text{font:11px system-ui,sans-serif;fill:#1c2130}.grid{stroke:#e6e8ee}.up{fill:#d5d9e3}.track{fill:#f1f3f7}` +
		`.job{fill:#8999ea;stroke:#3d55d6}.window{fill:#c3cdf7}` +
		`.tail{fill:#e4e9fc}.late{fill:#fbe2ae}.down{fill:#f8c5c2}.cordon{fill:#dfe2ea}.drain{fill:#c3cdf7}` +
		`.silent{stroke-dasharray:3 2}.pressure,.silent,.tainted,.delayed{stroke:#8a5300}` +
		`.pressure,.silent{fill:#fdf1d8}.tainted{fill:#dfe2ea}.delayed{fill:#fbe2ae}` +
		`.blocked,.degraded{fill:#e3c8f5}.progressing,.replaced{fill:#b5e5e6}.degraded,.replaced{stroke:#5b6377}.booting{fill:#e3f5ea;stroke:#17703f}` +
		`.skipped{fill:#fde9e7}.outage{fill:#f8c5c2;stroke:#1c2130}.crowded{fill:#e4e9fc;stroke:#3d55d6}.undecided{fill:#f1f3f7;stroke:#5b6377}` +
		`.fire,.land{fill:#3d55d6}.evict{fill:#c0322b}.twice{fill:#8a5300}.skip{stroke:#c0322b;stroke-width:1.5}.glyph{overflow:visible}`
	return ui.Render(ui.El("svg", ui.Attrs("xmlns", "http://www.w3.org/2000/svg", "width", strconv.Itoa(labelWidth+trackWidth+20),
		"height", strconv.Itoa(top+len(lanes)*laneHeight+12)),
		ui.Tip("kubewhen timeline from "+tl.Run.Clock(tl.Clock.From).Format(time.RFC3339)), ui.El("style", ui.Raw(styles)), parts))
}
