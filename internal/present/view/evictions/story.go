package evictions

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/controls"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func (ev *Pane) storySentence(t *result.Departure) ui.Node {
	name, host := ui.El("strong", ui.Attrs("title", t.Pod.Name()), ev.PodName(t.Pod)), ev.Run.NodeName(t.Pod.Node())
	wait := words.Duration(t.Due - t.Begin)
	switch {
	case t.Canceled != result.Never:
		return ui.Sentence(name, " starts counting down at "+ui.Offset(t.Tainted)+", and is not evicted: the countdown is canceled at "+ui.Offset(t.Canceled)+".")
	case t.Countdown == nil:
		return ui.Sentence(name, " is evicted at "+ui.Offset(t.Due)+": "+say.WhyEvicted(ev.Run, t.Eviction)+".")
	case t.Countdown.Failure != result.Never:
		return ui.Sentence(name, " is evicted "+wait+" after "+host+ui.Choose(t.Countdown.Taint.Key == taint.NotReady,
			" reports that it is not ready.", " goes silent."))
	case t.Due == t.Begin:
		return ui.Sentence(name, " is evicted at once, at "+ui.Offset(t.Due)+": "+say.WhyCounting(ev.Run, t.Countdown)+".")
	}
	return ui.Sentence(name, " is evicted "+wait+" after it meets the taint "+t.Countdown.Taint.String()+" on "+host+".")
}

// ending is how a story goes on after it is due.
type ending struct {
	earliest, latest, gone result.Time
	placed, mounted, back  result.Time // when its replacement has a node, has its volumes, and is ready
	consequence            string
	length                 result.Time // of all that has an end
}

func (ev *Pane) endingOf(t *result.Departure, ranges result.Ranges) ending {
	e := ending{earliest: t.Due, latest: t.Due, gone: t.Due, placed: t.Due, mounted: t.Due, back: t.Due}
	if t.Eviction != nil {
		e.earliest, e.latest = ranges.Of(t.Eviction)
		e.consequence, e.back = say.Succession(ev.Run, t.Pod)
		e.gone, e.placed, e.mounted = t.Pod.Left(), result.Never, result.Never
		if next := ev.Run.Successor(t.Pod); next.Exists() {
			e.placed, e.mounted = next.Bound(), next.Mounted()
		}
	} else if t.Canceled == result.Never {
		e.earliest, e.latest = ranges.OfCountdown(t.Countdown)
	}
	for _, end := range []result.Time{e.latest, e.gone, e.placed, e.mounted, e.back} {
		if end != result.Never {
			e.length = max(e.length, end-t.Begin)
		}
	}
	return e
}

// storyRow draws to a scale that it shares with its neighbors.
func (ev *Pane) storyRow(t *result.Departure, e ending, longest result.Time) ui.Node {
	p, cursor := t.Pod, ev.Clock.Cursor
	earliest, latest, gone, back := e.earliest, e.latest, e.gone, e.back
	scale := nav.Clock{From: t.Begin, To: t.Begin + max(1, longest+longest/8)}
	phase := func(class string, from, to result.Time, top, height int) ui.Node {
		return ui.When(to > from, ui.Bar(class, scale.X(from), scale.X(to), top, height))
	}
	chart := ui.Picture("phases", ui.Bar("track", 0, 1, 2, 12), phase("detection", t.Begin, t.Tainted, 2, 12),
		phase("toleration", t.Tainted, min(t.Due, t.Canceled), 2, 12),
		phase("termination", t.Due, gone, 2, 6), phase("replacement", t.Due, e.placed, 8, 6), phase("disk", e.placed, e.mounted, 8, 6),
		phase("startup", e.mounted, back, 8, 6),
		phase("range", earliest, latest, 16, 2),
		ui.When(t.Canceled == result.Never, ui.Rule("due", scale.X(t.Due))),
		ui.When(cursor >= scale.From && cursor <= scale.To, ui.Rule("cursor", scale.X(cursor))))

	keys := []ui.Node{ui.When(t.Tainted > t.Begin, ui.Legend("detection", "detection "+words.Duration(t.Tainted-t.Begin))),
		ui.When(t.Due > t.Tainted, ui.Legend("toleration", "toleration "+words.Duration(t.Due-t.Tainted)))}
	if t.Eviction != nil {
		keys = append(keys, ui.Legend("termination", "termination "+untilOrNever(t.Due, gone, "never ends")),
			ui.Legend("replacement", "replacement "+untilOrNever(t.Due, e.placed, "never")),
			ui.When(e.mounted > e.placed, ui.Legend("disk", "waiting for its disk "+untilOrNever(e.placed, e.mounted, "until the run ends"))),
			ui.When(e.mounted != result.Never,
				ui.Legend("startup", ui.Choose(back > e.mounted && back != result.Never, "ready after ",
					"ready ")+untilOrNever(e.mounted, back, "not in this run"))))
	}
	if earliest != latest {
		keys = append(keys, ui.Legend("range", "in reality "+words.Duration(max(0, earliest-t.Begin))+" to "+words.Duration(latest-t.Begin)))
	}
	return ui.El("li.story",
		ui.El("div.storyhead", ui.El("span.name", ev.PodLink(action.Eviction, p)), ui.El("span.muted", "on "+ev.Run.NodeName(p.Node())), ev.storyStatus(t)),
		chart, ui.El("p.legend", keys), ev.storyReason(t, e.consequence))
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

func (ev *Pane) storyStatus(t *result.Departure) ui.Node {
	switch cursor := ev.Clock.Cursor; {
	case cursor >= t.Canceled:
		return ui.El("span.live", "canceled at ", controls.Jump(t.Canceled))
	case cursor >= t.Due:
		return ui.El("span.live", "evicted at ", controls.Jump(t.Due))
	case cursor >= t.Begin:
		return ui.El("span.live.counting", ui.Roughly(t.Due-cursor)+" left")
	}
	return ui.El("span.live", "begins at ", controls.Jump(t.Begin))
}

func (ev *Pane) storyReason(t *result.Departure, consequence string) ui.Node {
	var why string
	var link ui.Node
	switch {
	case t.Countdown == nil:
		why = say.WhyEvicted(ev.Run, t.Eviction)
		switch t.Eviction.Cause {
		case history.ByDrain:
			link = ui.SourceLink("drain", t.Eviction.By, "")
		case history.ByPreemption:
			link = ui.SourceLink("pod", t.Eviction.By, "priorityClassName")
		case history.ByPressure:
			link = ui.Group{ui.SourceLink("pod", t.Pod.ID(), "containers[0].resources"),
				ui.Button("link", ui.Act(action.Target, "node "+ev.Run.NodeName(t.Pod.Node())), "See the order")}
		case history.ByTaint, history.ByNodeDeleted, history.ByReclaim:
		}
	case t.Countdown.Toleration == nil:
		why, link = say.WhyCounting(ev.Run, t.Countdown), ui.SourceLink("pod", t.Pod.ID(), "tolerations")
	default:
		_, link, _ = ev.whichToleration(t.Pod, t.Countdown.Toleration)
		why = say.WhyCounting(ev.Run, t.Countdown)
	}
	if t.Canceled != result.Never {
		consequence = "canceled at " + ui.Offset(t.Canceled) + ", when the taint goes, the pod ends or the controller starts afresh"
	} else if t.Eviction == nil {
		consequence = "it is due after the end of the run"
	}
	var fix ui.Node
	if t.Eviction != nil {
		fix = ev.FixLink(whatif.Trouble{Kind: whatif.Evicted, Object: ev.Run.Root(t.Pod).Key()})
	}
	return ui.El("p.reason", words.Capital(why)+".", link, " "+words.Capital(consequence)+". ", fix)
}

// whichToleration names a toleration, and links to it if it is in the text.
func (ev *Pane) whichToleration(p result.Pod, toleration *kube.Toleration) (clause string, link ui.Node, written bool) {
	bare := *toleration
	bare.TolerationSeconds = nil
	text := strings.TrimPrefix(bare.String(), "node.kubernetes.io/")
	if toleration.TolerationSeconds != nil {
		text += " (tolerationSeconds: " + ui.Number(*toleration.TolerationSeconds) + ")"
	}
	if item, _ := ev.Run.Written(p); item != nil {
		spec, _ := kube.SpecOf(item.Object)
		for i, own := range spec.Tolerations {
			if own.String() == toleration.String() {
				return "its toleration " + text + " decides", ui.SourceLink("pod", p.ID(), tree.Index("tolerations", i)), true
			}
		}
	}
	return "the injected toleration " + text + " decides", nil, false
}
