package evictions

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// backAfter is when a replacement would be ready, or else when the pod is evicted.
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
	for _, o := range outlooks[from:to] {
		rows = append(rows, ui.El("tr", ui.El("td.name", ev.PodLink(action.Eviction, o.Pod)), ui.El("td.time", ui.El("strong", ui.LengthOrNever(o.Total))),
			ui.El("td.chart", outlookBar(o, ev.backAfter(o), longest)), ui.El("td.prose.muted", ev.whyOutlook(o))))
	}
	return ui.Group{
		ui.When(searchable, ui.El("div.controls", ev.Search("countdowns", "Find a pod, node or zone"), pager)),
		ui.Table("Countdowns", []string{"Pod", "Evicted after", "Phases", "Why"}, rows),
		realRange(),
	}
}

// outlookOfPod is for a pod that the run does not evict.
func (ev *Pane) outlookOfPod() ui.Node {
	outlooks := ev.OutlooksFor(ev.Clock.Cursor)
	i := slices.IndexFunc(outlooks, func(o result.Outlook) bool { return o.Pod == ev.Pod })
	if !ev.Pod.Exists() {
		return ui.Sentence("No pod is running at this moment.")
	}
	name := ui.El("strong", ui.Attrs("title", ev.Pod.Name()), ev.PodName(ev.Pod))
	if i < 0 {
		return ui.Sentence(name, " is not running at this moment, and this run does not evict it.")
	}
	o := outlooks[i]
	lead := " is not evicted in this run. If " + ev.Run.NodeName(o.Pod.Node()) + " went silent, it would "
	if state := ev.Run.Node(o.Pod.Node()).At(ev.Clock.Cursor); state.Silent() && o.Total == result.Never {
		return ui.Sentence(name, " stays on "+state.Name+": "+say.WhyOutlook(ev.Run, o)+".")
	} else if o.Total == result.Never {
		return ui.Sentence(name, lead+"stay: "+say.WhyOutlook(ev.Run, o)+".")
	}
	return ui.Group{ui.Sentence(name, lead+"go after "+words.Duration(o.Total)+"."), outlookBar(o, ev.backAfter(o), ev.lengthOf(o)),
		ui.El("p.reason", ev.whyOutlook(o)), realRange()}
}

// lengthOf is the room that an outlook's bar needs.
func (ev *Pane) lengthOf(o result.Outlook) result.Time {
	switch {
	case o.Total == result.Never:
		return 0
	case o.Disk != nil: // a wait with no end needs some room to be seen
		return o.Total + o.Total/4
	}
	return ev.backAfter(o)
}

func (ev *Pane) whyOutlook(o result.Outlook) ui.Node {
	why, link := say.WhyOutlook(ev.Run, o), ui.Node(nil)
	if o.Plain() {
		_, link, _ = ev.whichToleration(o.Pod, o.Toleration)
	}
	if back := ev.backAfter(o); back > o.Total {
		why += "; then " + words.Duration(back-o.Total) + " until a replacement is ready, " + say.StartupSource(ev.Run.StartupOf(o.Pod))
	}
	return ui.Group{ui.Plain(words.Capital(why) + "."), link}
}

func realRange() ui.Node {
	return ui.Aside("On a real cluster it comes from " + words.Duration(latency.Lease) + " sooner to " +
		words.Duration(latency.Monitor) + " later, with the phase of the heartbeat and of the controller.")
}
