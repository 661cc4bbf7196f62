package view

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func (ev *evictionPane) storySentence(t *result.Departure) node {
	name, host := el("strong", attrs("title", t.Pod.Name()), ev.podName(t.Pod)), ev.Run.NodeName(t.Pod.Node())
	wait := words.Duration(t.Due - t.Begin)
	switch {
	case t.Cancelled != result.Never:
		return sentence(name, " starts counting down at "+offset(t.Tainted)+", and is not evicted: the countdown is cancelled at "+offset(t.Cancelled)+".")
	case t.Countdown == nil:
		return sentence(name, " is evicted at "+offset(t.Due)+": "+say.WhyEvicted(ev.Run, t.Eviction)+".")
	case t.Countdown.Failure != result.Never:
		return sentence(name, " is evicted "+wait+" after "+host+choose(t.Countdown.Taint.Key == taint.NotReady,
			" reports that it is not ready.", " goes silent."))
	case t.Due == t.Begin:
		return sentence(name, " is evicted at once, at "+offset(t.Due)+": "+say.WhyCounting(ev.Run, t.Countdown)+".")
	}
	return sentence(name, " is evicted "+wait+" after it meets the taint "+t.Countdown.Taint.String()+" on "+host+".")
}

// ending is how a story goes on after it is due.
type ending struct {
	earliest, latest, gone result.Time
	placed, mounted, back  result.Time // when its replacement has a node, has its volumes, and is ready
	consequence            string
	length                 result.Time // of all that has an end
}

func (ev *evictionPane) endingOf(t *result.Departure, ranges result.Ranges) ending {
	e := ending{earliest: t.Due, latest: t.Due, gone: t.Due, placed: t.Due, mounted: t.Due, back: t.Due}
	if t.Eviction != nil {
		e.earliest, e.latest = ranges.Of(t.Eviction)
		e.consequence, e.back = say.Succession(ev.Run, t.Pod)
		e.gone, e.placed, e.mounted = t.Pod.Left(), result.Never, result.Never
		if next := ev.Run.Successor(t.Pod); next.Exists() {
			e.placed, e.mounted = next.Bound(), next.Mounted()
		}
	} else if t.Cancelled == result.Never {
		e.earliest, e.latest = ranges.OfCountdown(t.Countdown)
	}
	for _, end := range []result.Time{e.latest, e.gone, e.placed, e.mounted, e.back} {
		if end != result.Never {
			e.length = max(e.length, end-t.Begin)
		}
	}
	return e
}

// storyRow draws to a scale that it shares with its neighbours.
func (ev *evictionPane) storyRow(t *result.Departure, e ending, longest result.Time) node {
	p, cursor := t.Pod, ev.clock.Cursor
	earliest, latest, gone, back := e.earliest, e.latest, e.gone, e.back
	scale := Clock{From: t.Begin, To: t.Begin + max(1, longest+longest/8)}
	phase := func(class string, from, to result.Time, top, height int) node {
		return when(to > from, bar(class, scale.x(from), scale.x(to), top, height))
	}
	chart := picture("phases", bar("track", 0, 1, 2, 12), phase("detection", t.Begin, t.Tainted, 2, 12),
		phase("toleration", t.Tainted, min(t.Due, t.Cancelled), 2, 12),
		phase("termination", t.Due, gone, 2, 6), phase("replacement", t.Due, e.placed, 8, 6), phase("disk", e.placed, e.mounted, 8, 6),
		phase("startup", e.mounted, back, 8, 6),
		phase("range", earliest, latest, 16, 2),
		when(t.Cancelled == result.Never, rule("due", scale.x(t.Due))), when(cursor >= scale.From && cursor <= scale.To, rule("cursor", scale.x(cursor))))

	keys := []node{when(t.Tainted > t.Begin, key("detection", "detection "+words.Duration(t.Tainted-t.Begin))),
		when(t.Due > t.Tainted, key("toleration", "toleration "+words.Duration(t.Due-t.Tainted)))}
	if t.Eviction != nil {
		keys = append(keys, key("termination", "termination "+untilOrNever(t.Due, gone, "never ends")),
			key("replacement", "replacement "+untilOrNever(t.Due, e.placed, "never")),
			when(e.mounted > e.placed, key("disk", "waiting for its disk "+untilOrNever(e.placed, e.mounted, "until the run ends"))),
			when(e.mounted != result.Never,
				key("startup", choose(back > e.mounted && back != result.Never, "ready after ", "ready ")+untilOrNever(e.mounted, back, "not in this run"))))
	}
	if earliest != latest {
		keys = append(keys, key("range", "in reality "+words.Duration(max(0, earliest-t.Begin))+" to "+words.Duration(latest-t.Begin)))
	}
	return el("li.story",
		el("div.storyhead", el("span.name", ev.podLink("eviction", p)), el("span.muted", "on "+ev.Run.NodeName(p.Node())), ev.storyStatus(t)),
		chart, el("p.legend", keys), ev.storyReason(t, e.consequence))
}

func untilOrNever(from, to result.Time, never string) string {
	if to == result.Never {
		return never
	}
	if to == from {
		return "at once"
	}
	return words.Duration(to - from)
}

func (ev *evictionPane) storyStatus(t *result.Departure) node {
	switch cursor := ev.clock.Cursor; {
	case cursor >= t.Cancelled:
		return el("span.live", "cancelled at ", jump(t.Cancelled))
	case cursor >= t.Due:
		return el("span.live", "evicted at ", jump(t.Due))
	case cursor >= t.Begin:
		return el("span.live.counting", roughly(t.Due-cursor)+" left")
	}
	return el("span.live", "begins at ", jump(t.Begin))
}

func (ev *evictionPane) storyReason(t *result.Departure, consequence string) node {
	var why string
	var link node
	switch {
	case t.Countdown == nil:
		why = say.WhyEvicted(ev.Run, t.Eviction)
		switch t.Eviction.Cause {
		case history.ByDrain:
			link = source("drain", t.Eviction.By, "")
		case history.ByPreemption:
			link = source("pod", t.Eviction.By, "priorityClassName")
		case history.ByPressure:
			link = group{source("pod", t.Pod.ID(), "containers[0].resources"),
				button("link", act("target", "node "+ev.Run.NodeName(t.Pod.Node())), "See the order")}
		case history.ByTaint, history.ByNodeDeleted, history.ByReclaim:
		}
	case t.Countdown.Toleration == nil:
		why, link = say.WhyCounting(ev.Run, t.Countdown), source("pod", t.Pod.ID(), "tolerations")
	default:
		why, link, _ = ev.whichToleration(t.Pod, t.Countdown.Toleration)
		why += say.AlsoDecides(ev.Run, t.Countdown)
	}
	if t.Cancelled != result.Never {
		consequence = "cancelled at " + offset(t.Cancelled) + ", when the taint goes, the pod ends or the controller starts afresh"
	} else if t.Eviction == nil {
		consequence = "it is due after the end of the run"
	}
	var fix node
	if t.Eviction != nil {
		fix = ev.fixLink(whatif.Trouble{Kind: whatif.Evicted, Object: ev.Run.Root(t.Pod).Key()})
	}
	return el("p.reason", words.Capital(why)+".", link, " "+words.Capital(consequence)+". ", fix)
}

// whichToleration names a toleration, and links to it if it is in the text.
func (ev *evictionPane) whichToleration(p result.Pod, toleration *kube.Toleration) (clause string, link node, written bool) {
	bare := *toleration
	bare.TolerationSeconds = nil
	text := strings.TrimPrefix(bare.String(), "node.kubernetes.io/")
	if toleration.TolerationSeconds != nil {
		text += " (tolerationSeconds: " + number(*toleration.TolerationSeconds) + ")"
	}
	if item, _ := ev.Run.Written(p); item != nil {
		spec, _ := kube.SpecOf(item.Object)
		for i, own := range spec.Tolerations {
			if own.String() == toleration.String() {
				return "its toleration " + text + " decides", source("pod", p.ID(), tree.Index("tolerations", i)), true
			}
		}
	}
	return "the injected toleration " + text + " decides", nil, false
}
