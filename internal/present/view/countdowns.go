package view

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// countdowns is the stage's answer to when pods are evicted.
type countdowns struct {
	*scene
	profiles *profiles
}

const countdownsOnStage = 8

func (c *countdowns) draw() node {
	tone, figure := c.figure()
	list := c.blockedDrain()
	if len(c.stories) > 0 {
		list = append(list, c.running()...)
	}
	list = append(list, c.notEvicted()...)
	if list == nil {
		list = c.foreseen()
	}
	return group{headline("Evictions", tone, figure), rows("The countdowns", list), c.profiles.choice()}
}

func (c *countdowns) figure() (tone, figure string) {
	if next := c.nextStory(); next != nil {
		return choose(next.Begin <= c.clock.Cursor, "bad", "calm"), "Next in " + roughly(next.Due-c.clock.Cursor)
	}
	if c.Run.Evictions().Len() > 0 {
		return "calm", words.Count(c.Run.Evictions().Len(), "pod") + " evicted"
	}
	return "quiet", "None in this run"
}

func (c *countdowns) blockedDrain() (list []node) {
	if _, turn := c.Run.BlockedTurn(); turn != nil {
		host := c.Run.NodeName(turn.Node)
		list = append(list, row(act("target", "node "+host), false, el("strong", "Drain of "+hostName(host)), badge("bad", choose(turn.Failed(), "fails", "blocked")),
			el("span.detail", "from "+offset(turn.From))))
	}
	return list
}

// notEvicted are the pods on a failed node that no countdown will move.
func (c *countdowns) notEvicted() (list []node) {
	for _, g := range c.stranded() {
		list = append(list, row(act("eviction", g.pods[0].Name()), c.topic == aboutEviction && slices.Contains(g.pods, c.pod),
			el("strong", c.workloadLabel(g.pods[0])+choose(len(g.pods) > 1, " and "+words.Number(len(g.pods)-1)+" more", "")), badge("warn", "not evicted"),
			el("span.detail", "on "+c.hostOf(g.pods[0]))))
	}
	return list
}

// running keeps the one that has just ended in sight, so that the eye can follow it.
func (c *countdowns) running() (list []node) {
	from := 0
	if len(c.stories) > countdownsOnStage/2 {
		from = max(0, c.firstOpen()-1)
	}
	to := min(len(c.stories), from+countdownsOnStage)
	for i := from; i < to; i++ {
		list = append(list, c.countdown(&c.stories[i]))
	}
	return append(list, when(to-from < len(c.stories), el("li", button("link.more", act("tab", tabCountdowns), "All "+words.Number(len(c.stories))))))
}

func (c *countdowns) countdown(t *result.Departure) node {
	cursor, where := c.clock.Cursor, "on "+c.hostOf(t.Pod)
	status := el("span.due", "at "+offset(t.Due))
	switch {
	case cursor >= t.Cancelled:
		status = badge("good", "cancelled")
	case cursor >= t.Due:
		status = badge("quiet", "evicted")
		if next := c.Run.Successor(t.Pod); next.Exists() && next.Bound() <= cursor {
			where = c.hostOf(t.Pod) + " → " + c.hostOf(next)
		}
	case cursor >= t.Begin:
		status = el("span.due.counting", roughly(t.Due-cursor)+" left")
	case t.Cancelled != result.Never:
		status = el("span.due", "from "+offset(t.Begin))
	}
	scale, passed := Clock{From: t.Begin, To: t.Due}, min(cursor, t.Ends())
	return row(act("eviction", t.Pod.Name()), c.topic == aboutEviction && c.pod == t.Pod, attrs("title", t.Pod.Name()),
		el("strong", c.workloadLabel(t.Pod)), status, el("span.detail", where),
		when(t.Due > t.Begin, picture("fuse", bar("track", 0, 1, 0, 5), bar("burnt", 0, scale.x(passed), 0, 5))))
}

// foreseen has a line for each workload, with what its pods would do if their node went silent.
func (c *countdowns) foreseen() (list []node) {
	var seen []result.Workload
	for _, o := range c.outlooksFor(c.clock.Cursor) {
		root := c.Run.Root(o.Pod)
		if slices.Contains(seen, root) || root.IsHook() {
			continue
		}
		if len(seen) == countdownsOnStage {
			list = append(list, el("li", button("link.more", act("tab", tabCountdowns), "Every pod")))
			break
		}
		seen = append(seen, root)
		list = append(list, row(act("eviction", o.Pod.Name()), c.topic == aboutEviction && c.pod.Exists() && c.Run.Root(c.pod) == root,
			el("strong", root.Name()), el("span.due", lengthOrNever(o.Total))))
	}
	return slices.Insert(list, 0, el("li.aside", choose(list == nil, "No pod is running.", "If their node goes silent:")))
}
