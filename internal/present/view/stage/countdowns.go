package stage

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Countdowns is the stage's answer to when pods are evicted.
type Countdowns struct {
	*scene.Scene
	ProfileChoice ui.Node // the control under the list
}

const countdownsOnStage = 8

// Draw draws it as it stands at the cursor.
func (c *Countdowns) Draw() ui.Node {
	tone, figure := c.figure()
	list := c.blockedDrain()
	if len(c.Departures) > 0 {
		list = append(list, c.running()...)
	}
	list = append(list, c.notEvicted()...)
	if list == nil {
		list = c.foreseen()
	}
	return ui.Group{headline("Evictions", tone, figure), rows("The countdowns", list), c.ProfileChoice}
}

func (c *Countdowns) figure() (tone, figure string) {
	if next := c.NextStory(); next != nil {
		return ui.Choose(next.Begin <= c.Clock.Cursor, "bad", "calm"), "Next in " + ui.Roughly(next.Due-c.Clock.Cursor)
	}
	if c.Run.Evictions().Len() > 0 {
		return "calm", words.Count(c.Run.Evictions().Len(), "pod") + " evicted"
	}
	return "quiet", "None in this run"
}

func (c *Countdowns) blockedDrain() (list []ui.Node) {
	if _, turn := c.Run.BlockedTurn(); turn != nil {
		host := c.Run.NodeName(turn.Node)
		list = append(list, row(ui.Act(action.Target, "node "+host), false, ui.El("strong", "Drain of "+scene.HostName(host)),
			ui.Badge("bad", ui.Choose(turn.Failed(), "fails", "blocked")),
			ui.El("span.detail", "from "+ui.Offset(turn.From))))
	}
	return list
}

// notEvicted are the pods on a failed node that no countdown will move.
func (c *Countdowns) notEvicted() (list []ui.Node) {
	for _, g := range c.Stranded() {
		list = append(list, row(ui.Act(action.Eviction, g.Pods[0].Name()), c.Topic == scene.AboutEviction && slices.Contains(g.Pods, c.Pod),
			ui.El("strong", c.WorkloadLabel(g.Pods[0])+ui.Choose(len(g.Pods) > 1, " and "+words.Number(len(g.Pods)-1)+" more", "")),
			ui.Badge("warn", "not evicted"),
			ui.El("span.detail", "on "+c.HostOf(g.Pods[0]))))
	}
	return list
}

// running keeps the one that has just ended in sight, so that the eye can follow it.
func (c *Countdowns) running() (list []ui.Node) {
	from := 0
	if len(c.Departures) > countdownsOnStage/2 {
		from = max(0, c.FirstOpen()-1)
	}
	to := min(len(c.Departures), from+countdownsOnStage)
	for i := from; i < to; i++ {
		list = append(list, c.countdown(&c.Departures[i]))
	}
	return append(list, ui.When(to-from < len(c.Departures),
		ui.El("li", ui.Button("link.more", ui.Act(action.Tab, nav.TabCountdowns), "All "+words.Number(len(c.Departures))))))
}

func (c *Countdowns) countdown(t *result.Departure) ui.Node {
	cursor, where := c.Clock.Cursor, "on "+c.HostOf(t.Pod)
	status := ui.El("span.due", "at "+ui.Offset(t.Due))
	switch {
	case cursor >= t.Canceled:
		status = ui.Badge("good", "canceled")
	case cursor >= t.Due:
		status = ui.Badge("quiet", "evicted")
		if next := c.Run.Successor(t.Pod); next.Exists() && next.Bound() <= cursor {
			where = c.HostOf(t.Pod) + " → " + c.HostOf(next)
		}
	case cursor >= t.Begin:
		status = ui.El("span.due.counting", ui.Roughly(t.Due-cursor)+" left")
	case t.Canceled != result.Never:
		status = ui.El("span.due", "from "+ui.Offset(t.Begin))
	}
	scale, passed := nav.Clock{From: t.Begin, To: t.Due}, min(cursor, t.Ends())
	return row(ui.Act(action.Eviction, t.Pod.Name()), c.Topic == scene.AboutEviction && c.Pod == t.Pod, ui.Attrs("title", t.Pod.Name()),
		ui.El("strong", c.WorkloadLabel(t.Pod)), status, ui.El("span.detail", where),
		ui.When(t.Due > t.Begin, ui.Picture("fuse", ui.Bar("track", 0, 1, 0, 5), ui.Bar("burnt", 0, scale.X(passed), 0, 5))))
}

// foreseen has a line for each workload, with what its pods would do if their node went silent.
func (c *Countdowns) foreseen() (list []ui.Node) {
	var seen []result.Workload
	for _, o := range c.OutlooksFor(c.Clock.Cursor) {
		root := c.Run.Root(o.Pod)
		if slices.Contains(seen, root) || root.IsHook() {
			continue
		}
		if len(seen) == countdownsOnStage {
			list = append(list, ui.El("li", ui.Button("link.more", ui.Act(action.Tab, nav.TabCountdowns), "Every pod")))
			break
		}
		seen = append(seen, root)
		list = append(list, row(ui.Act(action.Eviction, o.Pod.Name()), c.Topic == scene.AboutEviction && c.Pod.Exists() && c.Run.Root(c.Pod) == root,
			ui.El("strong", root.Name()), ui.El("span.due", ui.LengthOrNever(o.Total))))
	}
	return slices.Insert(list, 0, ui.El("li.aside", ui.Choose(list == nil, "No pod is running.", "If their node goes silent:")))
}
