package stage

import (
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// NextRuns is the overview panel that shows when schedules run.
type NextRuns struct {
	*scene.Scene
	Alone bool // The panel has the overview's whole width.
}

// room returns how many runs to list. More fit if there is only one schedule, because its rows need no name.
func (n *NextRuns) room() int {
	if n.Run.Schedules().Len() == 1 || n.Alone {
		return 5
	}
	return 4
}

// slot is a scheduled run, together with its schedule.
type slot struct {
	result.Firing
	of result.Schedule
}

// Draw draws the panel at the playhead.
func (n *NextRuns) Draw() ui.Node {
	now := n.Run.Clock(n.Clock.Cursor)
	tone, figure := "quiet", ui.Choose(n.Clock.Cursor > 0, "No more runs", "No runs")
	if next, at := n.NextFiring(); next.Exists() {
		tone, figure = "calm", ui.Choose(at.Equal(now), "Now", "Next in "+ui.TimeUntil(now, at))
	}
	list := n.underWay()
	coming := n.coming(n.room() - len(list))
	near := len(coming) == 0 || coming[len(coming)-1].At.Sub(now) < 6*24*time.Hour
	for _, s := range coming {
		when := s.At.In(n.Zone).Format(ui.Choose(near, ui.ShortDay, n.DateLayout(s.At)) + ui.SecondsOf(s.At) + " MST")
		list = append(list, n.line(s.of, when, n.outlook(s, now)))
	}
	if list == nil {
		for s := range n.Run.Schedules().Take(min(n.room(), n.Run.Schedules().Len())).Values() {
			list = append(list, n.line(s, "No upcoming runs", nil))
		}
	}
	if n.Run.Schedules().Len() == 1 {
		list = slices.Insert(list, 0, ui.El("li.subject", n.Schedule.Name()))
	}
	return ui.Group{headline("Firing times", tone, figure), rows("Next runs", list)}
}

func (n *NextRuns) line(s result.Schedule, when string, status ui.Node) ui.Node {
	several := n.Run.Schedules().Len() > 1
	return row(ui.Act(action.Schedule, s.ID()), several && n.Topic == scene.AboutSchedule && n.Schedule == s,
		ui.El(ui.Choose(several, "strong.whole", "strong.hidden"), n.ScheduleName(s)), ui.El("span.when", when), status)
}

func (n *NextRuns) outlook(s slot, now time.Time) ui.Node {
	if label := n.FateBadge(s.of, s.Firing); label != nil {
		return label
	}
	return ui.El("span.due", ui.Choose(s.At.Equal(now), "now", ui.TimeUntil(now, s.At)))
}

// underWay lists the windows that are open and the CronJobs that have a pod.
func (n *NextRuns) underWay() (list []ui.Node) {
	const few = 2
	cursor, pods := n.Clock.Cursor, map[int][]result.Pod{}
	for _, p := range n.Now.Pods {
		if root := n.Run.Root(p); root.IsCronJob() && p.Stopped() > cursor {
			pods[root.ID()] = append(pods[root.ID()], p)
		}
	}
	for s := range n.Run.Schedules().Values() {
		if len(list) == few {
			break
		}
		if own := pods[s.Workload()]; own != nil {
			waits := !slices.ContainsFunc(own, func(p result.Pod) bool { return p.Bound() <= cursor })
			list = append(list, n.line(s, ui.Choose(len(own) > 1, words.Count(len(own), "pod")+" since ", "Since ")+ui.Offset(max(0, own[0].Created())),
				ui.Badge(ui.Choose(waits, "warn", "good"), ui.Choose(waits, "Pending", "Running"))))
		} else if open := n.OpenWindow(s); open != nil {
			list = append(list, n.line(s, "Until "+open.End.In(n.Zone).Format(ui.ShortDay+" MST"), ui.Badge("good", "Open")))
		}
	}
	return list
}

// coming returns the next runs of all schedules, in order.
func (n *NextRuns) coming(count int) (slots []slot) {
	from := n.Run.Clock(n.Clock.Cursor + min(1, n.Clock.Cursor))
	// The next run to start may have a scheduled time in the past, if it was delayed or the schedule was edited.
	next, at := n.NextFiring()
	isLateNext := func(s result.Schedule, f result.Firing) bool {
		return s == next && f.Start.Equal(at) && f.At.Before(at)
	}
	if next.Exists() {
		n.Run.VisitSpans(next, at, at.Add(1), func(f result.Firing) bool {
			if isLateNext(next, f) {
				slots = append(slots, slot{f, next})
			}
			return true
		})
	}
	for s := range n.Run.Schedules().Values() {
		if n.Run.Schedules().Len() > n.room() && n.Run.Halted(s) {
			continue
		}
		var until time.Time
		if len(slots) == count {
			until = slots[count-1].At
		}
		for _, f := range n.Run.Firings(s, from, until, count) {
			if !isLateNext(s, f) {
				slots = append(slots, slot{f, s})
			}
		}
		slices.SortStableFunc(slots, func(a, b slot) int { return a.At.Compare(b.At) })
		slots = slots[:min(count, len(slots))]
	}
	return slots
}
