package view

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// backAfter is when a replacement would be ready, or else when the pod is evicted.
func (ev *evictionPane) backAfter(o result.Outlook) result.Time {
	if startup, replaced := ev.Run.Restart(&o); replaced && startup.Ready != result.Never {
		return o.Total + startup.Ready
	}
	return o.Total
}

func outlookBar(o result.Outlook, back, longest result.Time) node {
	if o.Total == result.Never {
		return nil
	}
	scale := Clock{To: max(1, longest)}
	return picture("phases.slim", bar("detection", 0, scale.x(o.Detection), 2, 10), bar("toleration", scale.x(o.Detection), scale.x(o.Total), 2, 10),
		when(o.Disk != nil, bar("disk", scale.x(o.Total), 1, 2, 10)),
		when(back > o.Total, bar("startup", scale.x(o.Total), scale.x(back), 2, 10)))
}

func (ev *evictionPane) outlookTable() node {
	const few = 12
	outlooks, matches := ev.outlooksFor(ev.clock.Cursor), ev.filter("countdowns")
	searchable := len(outlooks) > few
	if ev.searching("countdowns") {
		outlooks = slices.DeleteFunc(slices.Clone(outlooks), func(o result.Outlook) bool {
			return !ev.finds(matches, o.Pod, lengthOrNever(o.Total))
		})
	}
	from, to, pager := ev.page("countdowns", len(outlooks), few)
	var longest result.Time
	for _, o := range outlooks[from:to] {
		longest = max(longest, ev.lengthOf(o))
	}
	var rows []node
	for _, o := range outlooks[from:to] {
		rows = append(rows, el("tr", el("td.name", ev.podLink("eviction", o.Pod)), el("td.time", el("strong", lengthOrNever(o.Total))),
			el("td.chart", outlookBar(o, ev.backAfter(o), longest)), el("td.prose.muted", ev.whyOutlook(o))))
	}
	return group{
		when(searchable, el("div.controls", ev.search("countdowns", "Find a pod, node or zone"), pager)),
		table("Countdowns", []string{"Pod", "Evicted after", "Phases", "Why"}, rows),
		realRange(),
	}
}

// outlookOfPod is for a pod that the run does not evict.
func (ev *evictionPane) outlookOfPod() node {
	outlooks := ev.outlooksFor(ev.clock.Cursor)
	i := slices.IndexFunc(outlooks, func(o result.Outlook) bool { return o.Pod == ev.pod })
	if !ev.pod.Exists() {
		return sentence("No pod is running at this moment.")
	}
	name := el("strong", attrs("title", ev.pod.Name()), ev.podName(ev.pod))
	if i < 0 {
		return sentence(name, " is not running at this moment, and this run does not evict it.")
	}
	o := outlooks[i]
	lead := " is not evicted in this run. If " + ev.Run.NodeName(o.Pod.Node()) + " went silent, it would "
	if state := ev.Run.Node(o.Pod.Node()).At(ev.clock.Cursor); state.Silent() && o.Total == result.Never {
		return sentence(name, " stays on "+state.Name+": "+say.WhyOutlook(ev.Run, o)+".")
	} else if o.Total == result.Never {
		return sentence(name, lead+"stay: "+say.WhyOutlook(ev.Run, o)+".")
	}
	return group{sentence(name, lead+"go after "+words.Duration(o.Total)+"."), outlookBar(o, ev.backAfter(o), ev.lengthOf(o)),
		el("p.reason", ev.whyOutlook(o)), realRange()}
}

// lengthOf is the room that an outlook's bar needs.
func (ev *evictionPane) lengthOf(o result.Outlook) result.Time {
	switch {
	case o.Total == result.Never:
		return 0
	case o.Disk != nil: // a wait with no end needs some room to be seen
		return o.Total + o.Total/4
	}
	return ev.backAfter(o)
}

func (ev *evictionPane) whyOutlook(o result.Outlook) node {
	why, link := say.WhyOutlook(ev.Run, o), node(nil)
	if o.Plain() {
		var written bool
		_, link, written = ev.whichToleration(o.Pod, o.Toleration)
		why = words.Duration(o.Detection) + " to notice, then " + choose(written, "its own", "the default") + " toleration of " + words.Duration(o.Total-o.Detection) +
			say.Shadowed(ev.Run, o) + say.ThenDisk(o)
	}
	if back := ev.backAfter(o); back > o.Total {
		why += "; then " + words.Duration(back-o.Total) + " until a replacement is ready, " + say.StartupSource(ev.Run.StartupOf(o.Pod))
	}
	return group{plain(words.Capital(why) + "."), link}
}

func realRange() node {
	return aside("On a real cluster it comes from " + words.Duration(latency.Lease) + " sooner to " +
		words.Duration(latency.Monitor) + " later, with the phase of the heartbeat and of the controller.")
}
