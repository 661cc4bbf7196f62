package view

import (
	"strconv"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// upgradePane says how each upgrade ends and what it costs, and lets the reader change its rules.
type upgradePane struct {
	*scene
	lists
	editing
	fixer
}

func (up *upgradePane) draw() node {
	const few = 3
	all := up.Run.RequestedUpgrades()
	var parts []node
	for _, u := range all[:min(few, len(all))] {
		headline, detail := say.Upgrade(up.Run, u)
		parts = append(parts, sentence(headline, source("upgrade", u.ID(), "")), when(detail != "", el("p.description", detail)),
			when(up.Run.OutcomeOf(u).Turn != nil, el("p.actions", up.fixButton(whatif.Trouble{Kind: whatif.BlockedDrain}))), up.rules(u), up.downtimes(u))
	}
	return panel("upgrade", "Upgrade", parts,
		when(len(all) > few, aside("And "+words.Number(len(all)-few)+" more; the exported report has them all.")),
		aside("The providers’ orders and defaults come from their documentation. No cloud was asked, and none promises a boot time."))
}

func (up *upgradePane) rules(u result.Upgrade) node {
	event := strconv.Itoa(u.Event()) + " "
	disabled := flag("disabled", !up.editable || up.locks("spec.events"))
	var providers, fields []node
	for _, provider := range scenario.Providers {
		providers = append(providers, button("segment", act("upgrade-like", event+provider.Name), pressed(provider.Name == u.Strategy().Name), disabled, provider.Title))
	}
	for _, rule := range [][2]string{
		{"maxSurge", strconv.Itoa(u.Strategy().MaxSurge)}, {"maxUnavailable", strconv.Itoa(u.Strategy().MaxUnavailable)},
		{"bootTime", words.Offset(u.Strategy().BootTime)}, {"drainTimeout", words.Offset(u.Strategy().DrainTimeout)}, {"soak", words.Offset(u.Strategy().Soak)},
	} {
		fields = append(fields, el("label", rule[0], el("input.number", act("upgrade-rule", event+rule[0]), disabled,
			attrs("id", "upgrade-"+strconv.Itoa(u.ID())+"-"+rule[0], "value", rule[1]))))
	}
	force := button("chip", act("upgrade-force", event+strconv.FormatBool(!u.Strategy().Force)), pressed(u.Strategy().Force), disabled, "Force at the timeout")
	return group{
		el("div.controls", el("span.segments", attrs("role", "group", "aria-label", "Provider"), providers), force),
		el("div.controls", fields),
	}
}

func (up *upgradePane) downtimes(u result.Upgrade) node {
	const few = 6
	if up.costs[u] == nil {
		up.costs[u] = up.Run.Downtimes(u)
	}
	all, down := up.costs[u], 0
	if len(all) == 0 {
		return aside("It evicts no pod of a service.")
	}
	for _, d := range all {
		if d.Lowest == 0 {
			down++
		}
	}
	from, to, pager := up.page("downtimes"+strconv.Itoa(u.ID()), len(all), few)
	var rows []node
	for _, d := range all[from:to] {
		harm, why := say.Downtime(up.Run, d)
		rows = append(rows, el("tr", el("td.prose", workloadName(d.Workload), source("workload", d.Workload.ID(), "metadata.name")),
			cell(badge(choose(d.Lowest == 0, "bad", "quiet"), harm)), el("td.prose.muted", words.Capital(why)+".")))
	}
	return group{
		el("div.controls", el("h3", "It moves "+words.Count(len(all), "workload")+", and takes "+choose(down == 0, "none", words.Number(down))+" down"), pager),
		table("Downtime", []string{"Workload", "Cost", "The pod that is hit worst"}, rows),
	}
}
