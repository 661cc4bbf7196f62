package view

import (
	"slices"
	"strconv"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

type timeline struct {
	*scene
	lists
	editing
	drawn []legendKey // the marks and bars so far
}

func (tl *timeline) tracks() node {
	lanes, hidden, pager := tl.lanes()
	var labels, tracks []node
	for _, l := range lanes {
		label := el("span", l.label)
		if l.action != "" {
			label = button("lanename", act(l.action, l.argument), attrs("title", l.label), l.label)
		}
		labels, tracks = append(labels, label), append(tracks, picture("lane", pick(l.action, l.argument), l.marks))
	}
	var longer node
	if next, at := tl.nextFiring(); next.Exists() && tl.Run.Offset(at) > tl.Run.End() && tl.Run.Offset(at) < kube.Longest/2 && tl.editable && tl.clock.Cursor == 0 {
		length := (tl.Run.Offset(at)/(24*time.Hour) + 2) * 24 * time.Hour
		longer = button("link", act("duration", words.Offset(length)), tl.lockedBy("spec.duration"), "Simulate "+words.Duration(length)+" to see it fire")
	}
	return group{
		el("div.lanes", attrs("tabindex", "0", "role", "group", "aria-label", "Lanes"), el("div.labels", el("span"), labels), el("div.tracks", flag("data-scrub", true),
			picture("axis", tl.axis(true)), picture("overlay", tl.axis(false)), tracks, picture("overlay", rule("cursor", tl.clock.x(tl.clock.Cursor))))),
		el("div.legend", tl.legend(), when(hidden > 0, button("link", act("tab", tabNodes), words.Count(hidden, "quiet node"))), longer, pager),
	}
}

// pick is the action of a click on a mark. Unlike act, it leaves a drag that begins there to move the cursor.
func pick(action, argument string) node {
	return when(action != "", attrs("data-pick", action, "data-arg", argument))
}

// legendKey is a mark, or with no shape a bar.
type legendKey struct{ class, shape, text string }

func (tl *timeline) note(key legendKey) {
	if !slices.Contains(tl.drawn, key) {
		tl.drawn = append(tl.drawn, key)
	}
}

// legend has what is drawn: the marks, and then the bars.
func (tl *timeline) legend() (keys []node) {
	var classes []string
	kinds := map[string][]string{}
	for _, k := range tl.drawn {
		if k.shape != "" {
			keys = append(keys, markKey(k))
			continue
		}
		if kinds[k.class] == nil {
			classes = append(classes, k.class)
		}
		kinds[k.class] = append(kinds[k.class], k.text)
	}
	for _, class := range classes {
		keys = append(keys, key(class, words.Or(kinds[class])))
	}
	return keys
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
		_, east := tl.Run.Start().In(tl.reader).Zone()
		phase = (result.Time(tl.Run.Start().Unix()+int64(east)) * time.Second) % min(step, day)
	}
	for t := (c.From+phase+step-1)/step*step - phase; t <= c.To; t += step {
		label := offset(t)
		if step >= time.Hour {
			label = tl.Run.Clock(t).In(tl.reader).Format(choose(step < day, "Mon 15:04", choose(step < 91*day, "2 Jan", "Jan 2006")))
		}
		marks = append(marks, axisMark(c.x(t), label, labelled))
	}
	return marks
}

// axisMark is a line, or its label to the right of it. The styles thin the labels out, and drop the last, where room is short.
func axisMark(x float64, label string, labelled bool) node {
	if !labelled {
		return rule("grid", x)
	}
	return when(x < 1-0.014*float64(len(label)), el(choose(x > 0.7, "text.last", "text"), attrs("x", percent(x), "dx", "3", "y", "12"), label))
}

func markKey(mark legendKey) node {
	return el("span.key", picture("swatch.mark", glyph(mark, 0.5)), mark.text)
}

func (tl *timeline) svg() string {
	const labelWidth, trackWidth, top, laneHeight = 170, 800, 36, 24
	lanes, _, _ := tl.lanes()
	box := func(y int, marks ...any) node {
		return el("svg", append(marks, attrs("x", strconv.Itoa(labelWidth), "y", strconv.Itoa(y), "width",
			strconv.Itoa(trackWidth), "height", strconv.Itoa(laneHeight), "overflow", "visible"))...)
	}
	parts := []node{el("rect", attrs("width", "100%", "height", "100%", "fill", "#fff")), box(top-20, tl.axis(true))}
	for i, l := range lanes {
		y, label := top+i*laneHeight, []rune(l.label)
		parts = append(parts, el("text", attrs("x", "12", "y", strconv.Itoa(y+16)), string(label[:min(len(label), 24)])), box(y, tl.axis(false), l.marks))
	}
	const styles = `text{font:11px system-ui,sans-serif;fill:#1c2130}.grid{stroke:#e6e8ee}.up{fill:#d5d9e3}.track{fill:#f1f3f7}.job{fill:#8999ea;stroke:#3d55d6}.window{fill:#c3cdf7}` +
		`.tail{fill:#e4e9fc}.late,.silent{fill:#fbe2ae}.down{fill:#f8c5c2}.cordon{fill:#dfe2ea}.drain{fill:#c3cdf7}` +
		`.fire,.land{fill:#3d55d6}.evict{fill:#c0322b}.twice{fill:#8a5300}.skip{stroke:#c0322b;stroke-width:1.5}.glyph{overflow:visible}`
	return render(el("svg", attrs("xmlns", "http://www.w3.org/2000/svg", "width", strconv.Itoa(labelWidth+trackWidth+20),
		"height", strconv.Itoa(top+len(lanes)*laneHeight+12)),
		tip("kubewhen timeline from "+tl.Run.Clock(tl.clock.From).Format(time.RFC3339)), el("style", raw(styles)), parts))
}
