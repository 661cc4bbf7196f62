package evictions

import (
	"fmt"
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// backAfter returns how long after the failure a replacement would be Ready. If none would be, it returns the time until the eviction.
func (ev *Pane) backAfter(o result.Outlook) result.Time {
	if startup, replaced := ev.Run.Restart(&o); replaced && startup.Ready != result.Never {
		return o.Total + startup.Ready
	}
	return o.Total
}

func outlookBar(o result.Outlook, back, longest result.Time) ui.Node {
	if o.Total == result.Never {
		return nil
	}
	scale := nav.Clock{To: max(1, longest)}
	return ui.Picture("phases.slim", ui.Bar("detection", 0, scale.X(o.Detection), 2, 10), ui.Bar("toleration", scale.X(o.Detection), scale.X(o.Total), 2, 10),
		ui.When(o.Disk != nil, ui.Bar("disk", scale.X(o.Total), 1, 2, 10)),
		ui.When(back > o.Total, ui.Bar("startup", scale.X(o.Total), scale.X(back), 2, 10)))
}

func (ev *Pane) outlookTable() ui.Node {
	const few = 12
	outlooks, matches := ev.OutlooksFor(ev.Clock.Cursor), ev.Filter("countdowns")
	searchable := len(outlooks) > few
	if ev.Searching("countdowns") {
		outlooks = slices.DeleteFunc(slices.Clone(outlooks), func(o result.Outlook) bool {
			return !ev.finds(matches, o.Pod, ui.LengthOrNever(o.Total))
		})
	}
	from, to, pager := ev.Page("countdowns", len(outlooks), few)
	var longest result.Time
	for _, o := range outlooks[from:to] {
		longest = max(longest, ev.lengthOf(o))
	}
	var rows []ui.Node
	var why ui.Ditto
	for _, o := range outlooks[from:to] {
		rows = append(rows, ui.El("tr", ui.El("td.name", ev.PodLink(action.Eviction, o.Pod)), ui.El("td.time", ui.El("strong", ui.LengthOrNever(o.Total))),
			ui.El("td.chart", outlookBar(o, ev.backAfter(o), longest)), ui.El("td.prose.muted", why.Prose(ev.whyOutlook(o)), ev.outlookLink(o))))
	}
	return ui.Group{
		ui.When(searchable, ui.El("div.controls", ev.Search("countdowns", "Find a pod, node or zone"), pager)),
		ui.Table("Countdowns", []string{"Pod", "Evicted after", "Phases", "Why"}, rows),
		realRange(),
	}
}

// outlookOfPod explains what a node failure would do to the selected pod, which the simulation doesn't evict.
func (ev *Pane) outlookOfPod() ui.Node {
	outlooks := ev.OutlooksFor(ev.Clock.Cursor)
	i := slices.IndexFunc(outlooks, func(o result.Outlook) bool { return o.Pod == ev.Pod })
	if !ev.Pod.Exists() {
		return ui.Sentence("No pod is running at the current time.")
	}
	name := scene.Subject(ev.Pod)
	if i < 0 {
		return ui.Sentence(name, " is not evicted in this simulation, and is not running at the current time.")
	}
	o := outlooks[i]
	node, why := ev.NodeOf(o.Pod), ui.Description(ev.whyOutlook(o), ev.outlookLink(o))
	switch {
	case o.Total != result.Never:
		return ui.Group{
			ui.Sentence(name, fmt.Sprintf(" is not evicted in this simulation. If %s failed, the pod would be evicted after %s.", node, words.Duration(o.Total))),
			why, outlookBar(o, ev.backAfter(o), ev.lengthOf(o)), realRange(),
		}
	case ev.Run.Node(o.Pod.Node()).At(ev.Clock.Cursor).Silent():
		return ui.Group{ui.Sentence(name, fmt.Sprintf(" stays on %s, even though that node has stopped sending heartbeats.", node)), why}
	}
	return ui.Group{ui.Sentence(name, fmt.Sprintf(" is not evicted in this simulation, and would not be evicted if %s failed.", node)), why}
}

// lengthOf returns the duration that an outlook's bar must cover.
func (ev *Pane) lengthOf(o result.Outlook) result.Time {
	switch {
	case o.Total == result.Never:
		return 0
	case o.Disk != nil: // The wait for the volume never ends, so it gets a fixed share of the bar.
		return o.Total + o.Total/4
	}
	return ev.backAfter(o)
}

func (ev *Pane) whyOutlook(o result.Outlook) string {
	why := say.WhyOutlook(ev.Run, o)
	if back := ev.backAfter(o); back > o.Total {
		why += fmt.Sprintf(" A replacement pod then takes %s to become Ready, %s.", words.Duration(back-o.Total), say.StartupSource(ev.Run.StartupOf(o.Pod)))
	}
	return why
}

func (ev *Pane) outlookLink(o result.Outlook) ui.Node {
	if !o.Plain() {
		return nil
	}
	return ev.tolerationLink(o.Pod, o.Toleration)
}

func realRange() ui.Node {
	return ui.Aside(fmt.Sprintf("On a real cluster, eviction can happen up to %s earlier or %s later, depending on heartbeat timing.",
		words.Duration(latency.Lease), words.Duration(latency.Monitor)))
}
