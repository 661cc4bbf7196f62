package timeline

import (
	"slices"
	"strconv"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/controls"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Transport draws the playback controls.
func (tl *Timeline) Transport() ui.Node {
	c, playing := tl.Clock, tl.State.Playing
	options := make([]ui.Node, len(nav.Speeds))
	for i, speed := range nav.Speeds {
		options[i] = ui.Option(strconv.Itoa(speed),
			ui.Choose(speed < 3600, strconv.Itoa(speed)+"×", words.Duration(result.Time(speed)*time.Second)+"/s"), speed == c.Speed)
	}
	clock := tl.Run.Clock(c.Cursor).In(tl.Zone).Format("Mon 2 Jan 15:04:05 MST")
	return ui.Group{
		ui.Button("tool", ui.Act(action.Previous, ""), ui.Named("Previous event"), ui.Icon(ui.IconPrevious)),
		ui.Button("play", ui.Act(action.Play, ""), ui.Named(ui.Choose(playing, "Pause", "Play")),
			ui.Icon(ui.Choose(playing, ui.IconPause, ui.IconPlay)), ui.El("span", ui.Choose(playing, "Pause", "Play"))),
		ui.Button("tool", ui.Act(action.Next, ""), ui.Named("Next event"), ui.Icon(ui.IconNext)),
		ui.El("span.readout", ui.El("strong", ui.Offset(c.Cursor)), ui.El("span", clock)),
		ui.El("input.scrub", ui.Act(action.Scrub, ""), ui.Attrs("type", "range", "id", "cursor", "aria-label", "Time", "aria-valuetext", ui.Offset(c.Cursor),
			"min", "0", "max", nav.Seconds(c.End), "step", "1", "value", nav.Seconds(c.Cursor.Truncate(time.Second)))),
		tl.length(), ui.El("select", controls.Bind(nav.KeySpeed), ui.Attrs("id", "speed"), ui.Named("Playback speed"), options),
		ui.El("span.zoom",
			ui.Button("tool", ui.Act(action.Zoom, "out"), ui.Named("Zoom out"), ui.Flag("disabled", c.To-c.From >= c.End), ui.Icon(ui.IconMinus)),
			ui.Button("tool", ui.Act(action.Zoom, "in"), ui.Named("Zoom in"), ui.Icon(ui.IconPlus)),
			ui.Button("tool", controls.Set(nav.KeySpan, ""), ui.Named("Show the whole simulation"), ui.Flag("disabled", c.To-c.From >= c.End), ui.Icon(ui.IconFit))),
	}
}

// length draws the menu that sets or removes the Scenario's duration.
func (tl *Timeline) length() ui.Node {
	const day = 24 * time.Hour
	lengths, end := []result.Time{10 * time.Minute, 30 * time.Minute, time.Hour, 6 * time.Hour, day, 7 * day, 31 * day, 366 * day}, tl.Run.End()
	stated := tl.Run.Spec().Duration != nil
	if i, listed := slices.BinarySearch(lengths, end); stated && !listed {
		lengths = slices.Insert(lengths, i, end)
	}
	options := []ui.Node{ui.Option("", ui.Choose(stated, "Auto", "Auto ("+words.Roughly(end)+")"), !stated)}
	for _, length := range lengths {
		options = append(options, ui.Option(words.Duration(length), words.Duration(length), stated && length == end))
	}
	return ui.El("select", ui.Act(action.Duration, ""), ui.Attrs("id", "length", "aria-label", "Simulation length"),
		ui.Flag("disabled", !tl.Editable || tl.Locks("spec.duration")),
		ui.Attrs("title", ui.Choose(tl.Locks("spec.duration"), controls.ScenarioLocked, "Simulation length")), options)
}
