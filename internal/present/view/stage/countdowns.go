package stage

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Countdowns is the overview panel that shows when pods are evicted.
type Countdowns struct {
	*scene.Scene
	ProfileChoice ui.Node // This is the latency profile menu below the list.
}

const countdownsOnStage = 8

// Draw draws the panel at the playhead.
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
	return ui.Group{headline("Evictions", tone, figure), rows("Eviction countdowns", list), c.ProfileChoice}
}

func (c *Countdowns) figure() (tone, figure string) {
	if next := c.NextStory(); next != nil {
		return ui.Choose(next.Begin <= c.Clock.Cursor, "bad", "calm"), "Next in " + words.Roughly(next.Due-c.Clock.Cursor)
	}
	if c.Run.Evictions().Len() > 0 {
		return "calm", words.Count(c.Run.Evictions().Len(), "pod") + " evicted"
	}
	return "quiet", "No evictions"
}

func (c *Countdowns) blockedDrain() (list []ui.Node) {
	if _, turn := c.Run.BlockedTurn(); turn != nil {
		host := c.Run.NodeName(turn.Node)
		list = append(list, row(ui.Act(action.Target, "node "+host), false, ui.El("strong", "Drain of "+scene.HostName(host)),
			ui.Badge("bad", ui.Choose(turn.Failed(), "Fails", "Blocked")),
			ui.El("span.detail", "after starting at "+ui.Offset(turn.From))))
	}
	return list
}

// notEvicted lists the pods that stay on a failed node.
func (c *Countdowns) notEvicted() (list []ui.Node) {
	for _, g := range c.Stranded() {
		list = append(list, row(ui.Act(action.Eviction, g.Pods[0].Name()), c.Topic == scene.AboutEviction && slices.Contains(g.Pods, c.Pod),
			ui.El("strong", c.WorkloadLabel(g.Pods[0])+ui.Choose(len(g.Pods) > 1, " and "+words.Number(len(g.Pods)-1)+" more", "")),
			ui.Badge("warn", "Not evicted"),
			ui.El("span.detail", "on "+c.HostOf(g.Pods[0]))))
	}
	return list
}

// running lists the countdowns around the playhead. It keeps the one that just ended, so that it doesn't vanish during playback.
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
		ui.El("li", ui.Button("link.more", ui.Act(action.Tab, nav.TabCountdowns), "Show all "+words.Number(len(c.Departures))))))
}

func (c *Countdowns) countdown(t *result.Departure) ui.Node {
	cursor, where := c.Clock.Cursor, "on "+c.HostOf(t.Pod)
	status := ui.El("span.due", "at "+ui.Offset(t.Due))
	switch {
	case cursor >= t.Canceled:
		status = ui.Badge("good", "Canceled")
	case cursor >= t.Due:
		status = ui.Badge("quiet", "Evicted")
		if next := c.Run.Successor(t.Pod); next.Exists() && next.Bound() <= cursor {
			where = c.HostOf(t.Pod) + " → " + c.HostOf(next)
		}
	case cursor >= t.Begin:
		status = ui.El("span.due.counting", words.Roughly(t.Due-cursor)+" left")
	case t.Canceled != result.Never:
		status = ui.El("span.due", say.Onset(t)+" at "+ui.Offset(t.Begin))
	}
	scale, passed := nav.Clock{From: t.Begin, To: t.Due}, min(cursor, t.Ends())
	return row(ui.Act(action.Eviction, t.Pod.Name()), c.Topic == scene.AboutEviction && c.Pod == t.Pod, ui.Attrs("title", t.Pod.Name()),
		ui.El("strong", c.WorkloadLabel(t.Pod)), status, ui.El("span.detail", where),
		ui.When(t.Due > t.Begin, ui.Picture("fuse", ui.Bar("track", 0, 1, 0, 5), ui.Bar("burnt", 0, scale.X(passed), 0, 5))))
}

// foreseen has a row for each workload, which shows when its pods would be evicted if their node failed.
func (c *Countdowns) foreseen() (list []ui.Node) {
	var seen []result.Workload
	for _, o := range c.OutlooksFor(c.Clock.Cursor) {
		root := c.Run.Root(o.Pod)
		if slices.Contains(seen, root) || root.IsHook() {
			continue
		}
		if len(seen) == countdownsOnStage {
			list = append(list, ui.El("li", ui.Button("link.more", ui.Act(action.Tab, nav.TabCountdowns), "Show all pods")))
			break
		}
		seen = append(seen, root)
		list = append(list, row(ui.Act(action.Eviction, o.Pod.Name()), c.Topic == scene.AboutEviction && c.Pod.Exists() && c.Run.Root(c.Pod) == root,
			ui.El("strong", root.Name()), ui.El("span.due", ui.LengthOrNever(o.Total))))
	}
	return slices.Insert(list, 0, ui.El("li.aside", ui.Choose(list == nil, "No pod is running.", "Time to eviction if a node fails:")))
}
