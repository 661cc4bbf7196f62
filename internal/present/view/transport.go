package view

import (
	"slices"
	"strconv"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func (tl *timeline) transport() node {
	c, playing := tl.clock, tl.state.Playing
	options := make([]node, len(speeds))
	for i, speed := range speeds {
		options[i] = option(strconv.Itoa(speed), choose(speed < 3600, strconv.Itoa(speed)+"×", words.Duration(result.Time(speed)*time.Second)+"/s"), speed == c.Speed)
	}
	clock := tl.Run.Clock(c.Cursor).In(tl.reader).Format("Mon 2 Jan 15:04:05 MST")
	return group{
		button("tool", act("previous", ""), named("Previous event"), icon(iconPrevious)),
		button("play", act("shell:play", ""), named(choose(playing, "Pause", "Play")), icon(choose(playing, iconPause, iconPlay)), el("span", choose(playing, "Pause", "Play"))),
		button("tool", act("next", ""), named("Next event"), icon(iconNext)),
		el("span.readout", el("strong", offset(c.Cursor)), el("span", clock)),
		el("input.scrub", act("shell:scrub", ""), attrs("type", "range", "id", "cursor", "aria-label", "Time", "aria-valuetext", offset(c.Cursor),
			"min", "0", "max", seconds(c.End), "step", "1", "value", seconds(c.Cursor.Truncate(time.Second)))),
		tl.length(), el("select", bind(keySpeed), attrs("id", "speed"), named("Playback speed"), options),
		el("span.zoom",
			button("tool", act("zoom", "out"), named("Zoom out"), flag("disabled", c.To-c.From >= c.End), icon(iconMinus)),
			button("tool", act("zoom", "in"), named("Zoom in"), icon(iconPlus)),
			button("tool", set(keySpan, ""), named("Show the whole run"), flag("disabled", c.To-c.From >= c.End), icon(iconFit))),
	}
}

// length sets the Scenario's duration, or takes it out.
func (tl *timeline) length() node {
	const day = 24 * time.Hour
	lengths, end := []result.Time{10 * time.Minute, 30 * time.Minute, time.Hour, 6 * time.Hour, day, 7 * day, 31 * day, 366 * day}, tl.Run.End()
	stated := tl.Run.Spec().Duration != nil
	if i, listed := slices.BinarySearch(lengths, end); stated && !listed {
		lengths = slices.Insert(lengths, i, end)
	}
	options := []node{option("", choose(stated, "Auto", roughly(end)+", auto"), !stated)}
	for _, length := range lengths {
		options = append(options, option(words.Offset(length), words.Duration(length), stated && length == end))
	}
	return el("select", act("duration", ""), attrs("id", "length", "aria-label", "Length of the run"),
		flag("disabled", !tl.editable || tl.locks("spec.duration")), attrs("title", choose(tl.locks("spec.duration"), scenarioLocked, "Length of the run")), options)
}
