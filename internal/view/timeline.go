package view

import (
	"slices"
	"strconv"
	"time"

	"github.com/kubewhen/kubewhen/internal/result"
	"github.com/kubewhen/kubewhen/internal/words"
)

type timeline struct {
	*scene
	lists
	editing
}

func (tl *timeline) draw() node { return group{tl.transport(), tl.tracks()} }

func (tl *timeline) transport() node {
	c, playing := tl.clock, tl.state.Playing
	options := make([]node, len(speeds))
	for i, speed := range speeds {
		options[i] = el("option", attrs("value", strconv.Itoa(speed)), flag("selected", speed == c.Speed),
			choose(speed < 3600, strconv.Itoa(speed)+"×", words.Duration(result.Time(speed)*time.Second)+"/s"))
	}
	clock := tl.Run.Clock(c.Cursor).In(tl.reader).Format("Mon 2 Jan 15:04:05 MST")
	return el("div.transport", attrs("role", "group", "aria-label", "Playback"),
		button("tool", act("previous", ""), named("Previous event"), icon(iconPrevious)),
		button("play", act("shell:play", ""), named(choose(playing, "Pause", "Play")), icon(choose(playing, iconPause, iconPlay))),
		button("tool", act("next", ""), named("Next event"), icon(iconNext)),
		el("span.readout", el("strong", offset(c.Cursor)), el("span", clock)),
		el("input.scrub", act("shell:scrub", ""), attrs("type", "range", "id", "cursor", "aria-label", "Time", "aria-valuetext", offset(c.Cursor),
			"min", "0", "max", seconds(c.End), "step", "1", "value", seconds(c.Cursor.Truncate(time.Second)))),
		el("select", bind(keySpeed), attrs("id", "speed", "aria-label", "Playback speed"), options),
		el("span.zoom",
			button("tool", act("zoom", "out"), named("Zoom out"), flag("disabled", c.To-c.From >= c.End), icon(iconMinus)),
			button("tool", act("zoom", "in"), named("Zoom in"), icon(iconPlus)),
			button("tool", set(keySpan, ""), named("Show the whole run"), flag("disabled", c.To-c.From >= c.End), icon(iconFit))))
}

func (tl *timeline) tracks() node {
	lanes, hidden, pager := tl.lanes()
	labels, tracks := []node{el("span")}, []node{picture("axis", tl.axis(true))}
	for _, l := range lanes {
		labels = append(labels, el("span", attrs("title", l.label), l.label))
		tracks = append(tracks, picture("lane", l.marks))
	}
	var longer node
	if next, at := tl.nextFiring(); next != nil && tl.Run.Offset(at) > tl.Run.End && tl.editable && tl.clock.Cursor == 0 {
		length := (tl.Run.Offset(at)/(24*time.Hour) + 2) * 24 * time.Hour
		longer = button("link", act("duration", words.Offset(length)), tl.lockedBy("spec.duration"), "Simulate "+words.Duration(length)+" to see it fire")
	}
	return el("section.timeline", attrs("id", "timeline", "aria-label", "Timeline"),
		el("div.lanes", el("div.labels", labels), el("div.tracks", flag("data-scrub", true),
			picture("overlay", tl.axis(false)), tracks, picture("overlay", rule("cursor", tl.clock.x(tl.clock.Cursor))))),
		el("div.legend", tl.legend(), when(hidden > 0, el("span", words.Number(hidden)+" more schedules and nodes are not drawn")), longer, pager),
		tl.fold("events", "Event log", false, tl.eventLog))
}

func (tl *timeline) legend() (keys []node) {
	for _, entry := range []struct {
		shown              bool
		class, shape, text string
	}{
		{len(tl.Run.Schedules) > 0, "fire", shapeTick, "fires"},
		{slices.ContainsFunc(tl.Run.Schedules[:min(8, len(tl.Run.Schedules))], tl.skipsSlots), "skip", shapeCross, "skipped"},
		{len(tl.Run.Evictions) > 0, "evict", shapeDown, "pod evicted"},
		{len(tl.Run.Attempts) > 0, "land", shapeDot, "pod placed"},
	} {
		if entry.shown {
			keys = append(keys, el("span.key", picture("swatch.mark", glyph(entry.class, entry.shape, 0.5, "")), entry.text))
		}
	}
	// A narrow pane has no room for most bars' labels. The styles show there the keys of the bars that are drawn.
	for _, state := range [][2]string{{"down", "down or skipped"}, {"silent", "silent"}, {"late", "waiting"},
		{"cordon", "cordoned or tainted"}, {"drain", "draining or rolling out"}} {
		keys = append(keys, el("span.key.state.of-"+state[0], picture("swatch", bar(state[0], 0, 1, 0, 10)), state[1]))
	}
	return keys
}

func (tl *timeline) skipsSlots(schedule *result.Schedule) bool {
	return schedule.Workload != result.None && tl.losesRuns(schedule)
}

// axis draws round moments: offsets for a short stretch, and the reader's clock for a long one.
func (tl *timeline) axis(labelled bool) (marks []node) {
	const mostTicks, day = 6, 24 * time.Hour
	c, step := tl.clock, time.Second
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
		_, east := tl.Run.Start.In(tl.reader).Zone()
		phase = (result.Time(tl.Run.Start.Unix()+int64(east)) * time.Second) % min(step, day)
	}
	for t := (c.From+phase+step-1)/step*step - phase; t <= c.To; t += step {
		label := offset(t)
		if step >= time.Hour {
			label = tl.Run.Clock(t).In(tl.reader).Format(choose(step < day, "Mon 15:04", choose(step < 91*day, "2 Jan", "Jan 2006")))
		}
		if x := c.x(t); labelled {
			marks = append(marks, el("text", attrs("x", percent(x), "y", "12", "text-anchor",
				choose(x < 0.04, "start", choose(x > 0.96, "end", "middle"))), label))
		} else {
			marks = append(marks, rule("grid", x))
		}
	}
	return marks
}

func (tl *timeline) svg() string {
	const labelWidth, trackWidth, top, laneHeight = 170, 800, 36, 26
	lanes, _, _ := tl.lanes()
	box := func(y int, marks ...any) node {
		return el("svg", append(marks, attrs("x", strconv.Itoa(labelWidth), "y", strconv.Itoa(y), "width",
			strconv.Itoa(trackWidth), "height", strconv.Itoa(laneHeight), "overflow", "visible"))...)
	}
	parts := []node{el("rect", attrs("width", "100%", "height", "100%", "fill", "#fff")), box(top-20, tl.axis(true))}
	for i, l := range lanes {
		y, label := top+i*laneHeight, []rune(l.label)
		parts = append(parts, el("text", attrs("x", "12", "y", strconv.Itoa(y+17)), string(label[:min(len(label), 24)])), box(y, tl.axis(false), l.marks))
	}
	const styles = `text{font:11px system-ui,sans-serif;fill:#1c2130}.grid{stroke:#e6e8ee}.up{fill:#d5d9e3}.track{fill:#f1f3f7}.job,.window{fill:#c3cdf7}` +
		`.tail{fill:#e4e9fc}.late,.silent{fill:#fbe2ae}.down{fill:#f8c5c2}.cordon{fill:#dfe2ea}.drain{fill:#c3cdf7}` +
		`.fire,.land{fill:#3d55d6}.evict{fill:#c0322b}.skip{stroke:#c0322b;stroke-width:1.5}.glyph{overflow:visible}`
	return render(el("svg", attrs("xmlns", "http://www.w3.org/2000/svg", "width", strconv.Itoa(labelWidth+trackWidth+20),
		"height", strconv.Itoa(top+len(lanes)*laneHeight+12)),
		tip("kubewhen timeline from "+tl.Run.Clock(tl.clock.From).Format(time.RFC3339)), el("style", raw(styles)), parts))
}
