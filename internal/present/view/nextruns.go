package view

import (
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// nextRuns is the stage's answer to when things fire.
type nextRuns struct{ *scene }

// room is how many runs are listed. Those of one schedule need no name, and so take one line each.
func (n *nextRuns) room() int {
	if n.Run.Schedules().Len() == 1 || n.Run.Nodes().Len() == 0 {
		return 5
	}
	return 4
}

// slot is a firing, with the schedule that it is of.
type slot struct {
	result.Firing
	of result.Schedule
}

func (n *nextRuns) draw() node {
	now := n.Run.Clock(n.clock.Cursor)
	tone, figure := "quiet", choose(n.clock.Cursor > 0, "Nothing fires again", "Nothing fires")
	if next, at := n.nextFiring(); next.Exists() {
		tone, figure = "calm", choose(at.Equal(now), "Now", "Next in "+wait(now, at))
	}
	list := n.underWay()
	coming := n.coming(n.room() - len(list))
	near := len(coming) == 0 || coming[len(coming)-1].At.Sub(now) < 6*24*time.Hour
	for _, s := range coming {
		when := s.At.In(s.of.Zone()).Format(choose(near, shortDay, n.dateLayout(s.At)) + secondsOf(s.At) + " MST")
		list = append(list, n.line(s.of, when, n.outlook(s, now)))
	}
	if list == nil {
		for s := range n.Run.Schedules().Take(min(n.room(), n.Run.Schedules().Len())).Values() {
			list = append(list, n.line(s, "No run to come", nil))
		}
	}
	if n.Run.Schedules().Len() == 1 {
		list = slices.Insert(list, 0, el("li.subject", n.schedule.Name()))
	}
	return group{headline("Firing times", tone, figure), rows("The next runs", list)}
}

func (n *nextRuns) line(s result.Schedule, when string, status node) node {
	several := n.Run.Schedules().Len() > 1
	return row(act("schedule", s.ID()), several && n.topic == aboutSchedule && n.schedule == s,
		el(choose(several, "strong.whole", "strong.hidden"), n.scheduleName(s)), el("span.when", when), status)
}

func (n *nextRuns) outlook(s slot, now time.Time) node {
	if label := n.fateBadge(s.of, s.Firing); label != nil {
		return label
	}
	return el("span.due", choose(s.At.Equal(now), "now", wait(now, s.At)))
}

// scheduleName has the namespace only where another schedule has the same name.
func (s *scene) scheduleName(of result.Schedule) string {
	isShared := s.Run.Schedules().ContainsFunc(func(other result.Schedule) bool { return other != of && other.Name() == of.Name() })
	return choose(isShared, say.NameOf(of), of.Name())
}

// underWay lists the windows that are open and the CronJobs that have a pod.
func (n *nextRuns) underWay() (list []node) {
	const few = 2
	cursor, pods := n.clock.Cursor, map[int][]result.Pod{}
	for _, p := range n.now.pods {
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
			list = append(list, n.line(s, choose(len(own) > 1, words.Count(len(own), "pod")+", since ", "Since ")+offset(max(0, own[0].Created())),
				badge(choose(waits, "warn", "good"), choose(waits, "Pending", "running"))))
		} else if open := n.openWindow(s); open != nil {
			list = append(list, n.line(s, "Until "+open.End.In(s.Zone()).Format(shortDay+" MST"), badge("good", "open")))
		}
	}
	return list
}

// coming merges the first firings of all schedules.
func (n *nextRuns) coming(count int) (slots []slot) {
	from := n.Run.Clock(n.clock.Cursor + min(1, n.clock.Cursor))
	// What starts next may be a past slot that is held up, or one that an edit has brought in.
	next, at := n.nextFiring()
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
