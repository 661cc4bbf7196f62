package evictions

import (
	"fmt"

	"github.com/kubewhen/kubewhen/internal/analysis/fix"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/controls"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// storySentence says when a pod is evicted. The cause follows it.
func (ev *Pane) storySentence(t *result.Departure) ui.Node {
	node, wait := ev.NodeOf(t.Pod), words.Duration(t.Due-t.Begin)
	var outcome string
	switch {
	case t.Canceled != result.Never:
		outcome = fmt.Sprintf(" is not evicted, because the countdown that starts at %s is canceled at %s.", ui.Offset(t.Tainted), ui.Offset(t.Canceled))
	case t.Countdown == nil:
		outcome = fmt.Sprintf(" is evicted at %s.", ui.Offset(t.Due))
	case t.Countdown.Resumed != nil && t.Countdown.Resumed.Source == history.ByNothing:
		outcome = fmt.Sprintf(" is evicted from %s by %s at the latest.", node, ui.Offset(t.Due))
	case t.Countdown.Resumed != nil:
		outcome = fmt.Sprintf(" is evicted from %s at %s, when the rest of its toleration has run out.", node, ui.Offset(t.Due))
	case t.Countdown.Failure != result.Never && t.Countdown.Taint.Key == taint.NotReady:
		outcome = fmt.Sprintf(" is evicted %s after %s reports NotReady.", wait, node)
	case t.Countdown.Failure != result.Never:
		outcome = fmt.Sprintf(" is evicted %s after %s stops sending heartbeats.", wait, node)
	case t.Due == t.Begin:
		outcome = fmt.Sprintf(" is evicted from %s immediately, at %s.", node, ui.Offset(t.Due))
	default:
		outcome = fmt.Sprintf(" is evicted from %s after %s because of a taint.", node, wait)
	}
	return ui.Sentence(scene.Subject(t.Pod), outcome)
}

// ending is what happens from the time that a pod's eviction is due.
type ending struct {
	earliest, latest      result.Time // On a real cluster, the eviction happens between these times.
	gone                  result.Time // This is when the pod finishes terminating.
	placed, mounted, back result.Time // These are when the replacement is scheduled, has its volumes, and is Ready.
	consequence           string
	length                result.Time // This is the total length of the phases that end.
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

// storyRow draws the phases of one eviction. All rows in a list are scaled to the longest one. The cause may be nil.
func (ev *Pane) storyRow(t *result.Departure, e ending, longest result.Time, cause ui.Node) ui.Node {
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

	return ui.El("li.story",
		ui.El("div.storyhead", ui.El("span.name", ev.PodLink(action.Eviction, p)),
			ui.El("span.muted", ui.Choose(cause == nil, "On ", "on "), ui.El("code", ev.Run.NodeName(p.Node()))), ev.storyStatus(t)),
		chart, ui.El("p.legend", ev.phaseKeys(t, e), rangeKey(t, e)), ui.El("p.reason", cause, ui.When(cause != nil, ui.Plain(" ")), ev.consequence(t, e)))
}

// phaseKeys names the phases of an eviction and gives their lengths. It leaves out the phases that take no time.
func (ev *Pane) phaseKeys(t *result.Departure, e ending) (keys ui.Group) {
	add := func(class string, from, to result.Time, name, unfinished string) {
		if to > from && to == result.Never {
			keys = append(keys, ui.Legend(class, unfinished))
		} else if to > from {
			keys = append(keys, ui.Legend(class, name+": "+words.Duration(to-from)))
		}
	}
	// The taint usually comes with the NotReady condition, but the node controller can add it later.
	before := ev.Run.Node(t.Pod.Node()).At(t.Tainted - 1)
	add("detection", t.Begin, t.Tainted, ui.Choose(before != nil && before.Condition == history.Ready, "Node marked NotReady", "Node tainted"), "")
	add("toleration", t.Tainted, t.Due, "Toleration", "Tolerated indefinitely")
	if t.Eviction == nil {
		return keys
	}
	add("termination", t.Due, e.gone, "Old pod Terminating", ui.Choose(ev.isStuck(t.Pod), "Old pod stuck in Terminating", "Old pod still Terminating at the end"))
	add("replacement", t.Due, e.placed, "Waiting for replacement", "No replacement scheduled")
	add("disk", e.placed, e.mounted, "Waiting for volume", "Replacement stuck waiting for volume")
	add("startup", e.mounted, e.back, "Startup", "Replacement not Ready")
	return keys
}

// isStuck reports whether an evicted pod can't finish terminating, as opposed to the simulation ending during its grace period.
func (ev *Pane) isStuck(p result.Pod) bool {
	kind := ev.Run.WhyWaiting(p).Kind
	return kind == reason.TerminatingUnheard || kind == reason.KeptByFinalizer
}

// rangeKey says how much the time of the eviction can vary on a real cluster.
func rangeKey(t *result.Departure, e ending) ui.Node {
	switch {
	case e.earliest == e.latest:
		return nil
	case t.Countdown != nil && t.Countdown.Resumed != nil:
		return ui.Legend("range", fmt.Sprintf("Expect the eviction between %s and %s on the real cluster.", ui.Offset(e.earliest), ui.Offset(e.latest)))
	case t.Due == t.Begin && e.earliest == t.Due:
		return ui.Legend("range", fmt.Sprintf("Expect the eviction up to %s later on a real cluster.", words.Duration(e.latest-t.Due)))
	}
	return ui.Legend("range", fmt.Sprintf("Expect eviction after %s–%s on a real cluster.", words.Duration(max(0, e.earliest-t.Begin)), words.Duration(e.latest-t.Begin)))
}

func (ev *Pane) storyStatus(t *result.Departure) ui.Node {
	switch cursor := ev.Clock.Cursor; {
	case cursor >= t.Canceled:
		return ui.El("span.live", "Canceled at ", controls.Jump(t.Canceled))
	case cursor >= t.Due:
		return ui.El("span.live", "Evicted at ", controls.Jump(t.Due))
	case cursor >= t.Begin:
		return ui.El("span.live.counting", words.Roughly(t.Due-cursor)+" left")
	}
	return ui.El("span.live", words.Capital(say.Onset(t))+" at ", controls.Jump(t.Begin))
}

// cause explains why a pod is evicted, and links to the YAML that is responsible.
func (ev *Pane) cause(t *result.Departure) ui.Node {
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
				ui.Button("link", ui.Act(action.Target, "node "+ev.Run.NodeName(t.Pod.Node())), "Show the eviction order")}
		case history.ByTaint, history.ByNodeDeleted, history.ByReclaim:
		}
	case t.Countdown.Toleration == nil:
		why, link = say.WhyCounting(ev.Run, t.Countdown), ui.SourceLink("pod", t.Pod.ID(), "tolerations")
	default:
		why, link = say.WhyCounting(ev.Run, t.Countdown), ev.tolerationLink(t.Pod, t.Countdown.Toleration)
	}
	return ui.Prose(why, link)
}

// consequence says how a countdown ends, and whether the pod is replaced.
func (ev *Pane) consequence(t *result.Departure, e ending) ui.Node {
	switch {
	case t.Canceled != result.Never:
		return ui.Plain(fmt.Sprintf("The countdown is canceled at %s. That happens when the taint is removed or tolerated indefinitely, "+
			"the pod ends, or the controller manager stops.", ui.Offset(t.Canceled)))
	case t.Eviction == nil:
		return ui.Plain("The simulation ends before the pod is evicted.")
	}
	return ui.Prose(e.consequence, " ", ev.FixLink(fix.Trouble{Kind: fix.Evicted, Object: ev.Run.Root(t.Pod).Key()}))
}

// tolerationLink links to a toleration in the YAML. It is nil for a default toleration.
func (ev *Pane) tolerationLink(p result.Pod, toleration *kube.Toleration) ui.Node {
	i := ev.Run.WrittenToleration(p, toleration)
	if i == result.None {
		return nil
	}
	return ui.SourceLink("pod", p.ID(), tree.Index("tolerations", i))
}
