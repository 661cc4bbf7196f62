package view

import (
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

type whatIfPane struct {
	lists
	editing
	work *Work
	run  *result.Run
}

func (wi *whatIfPane) draw() node {
	sweep := func(kind, label string) node {
		on := wi.state.Sweep == kind
		return button("button.small", set(keySweep, choose(on, "", kind)), pressed(on), flag("disabled", wi.run.Pods().Len() == 0), label)
	}
	idle := wi.work.Sweep == nil && !wi.work.Pinned
	return panel("whatif", "What if",
		el("p.actions", sweep("fail", "Fail each node and zone"), sweep("drain", "Drain each node"),
			button("button.small", act("pin", ""), pressed(wi.work.Pinned), choose(wi.work.Pinned, "Unpin the answers", "Pin the answers"))),
		when(idle, aside("A sweep tries each node in turn, and lists the harm. With the answers pinned, this lists what each edit changes.")),
		wi.changes(), wi.sweep())
}

func differences(list []whatif.Difference) node {
	rows := make([]node, len(list))
	for i, d := range list {
		rows[i] = el("tr", el("td.muted", d.Topic), el("td.name", d.Subject), el("td.prose", d.Change+" ", when(d.Worse, badge("warn", "worse"))))
	}
	return table("Differences", []string{"What", "Of", "Change"}, rows)
}

func (wi *whatIfPane) changes() node {
	if !wi.work.Pinned {
		return nil
	}
	all := wi.work.Changes
	from, to, pager := wi.page("changes", len(all), 8)
	return panel("changes", "What changed",
		sentence(choose(len(all) == 0, "Nothing differs from the pinned answers yet. Edit the text.",
			words.Count(len(all), "difference")+" from the pinned answers.")),
		when(len(all) > 0, differences(all[from:to])), pager)
}
