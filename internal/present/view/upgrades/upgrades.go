// Package upgrades draws the Upgrade tab.
package upgrades

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/analysis/fix"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/controls"
	"github.com/kubewhen/kubewhen/internal/present/view/fixes"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Pane shows how each upgrade ends and how it affects the workloads, and lets the user change its settings.
type Pane struct {
	*scene.Scene
	controls.Lists
	controls.Editing
	fixes.Fixer
}

// Draw draws the first few upgrades.
func (up *Pane) Draw() ui.Node {
	const few = 3
	all := up.Run.RequestedUpgrades()
	var parts []ui.Node
	for _, u := range all[:min(few, len(all))] {
		headline, detail := say.Upgrade(up.Run, u)
		parts = append(parts, ui.Sentence(headline, ui.SourceLink("upgrade", u.ID(), "")), ui.When(detail != "", ui.Description(detail)),
			ui.When(up.Run.OutcomeOf(u).Turn != nil, ui.El("p.actions", up.FixButton(fix.Trouble{Kind: fix.BlockedDrain}))), up.rules(u), up.downtimes(u))
	}
	return ui.Panel("upgrade", "Upgrade", parts,
		ui.When(len(all) > few, ui.Aside(fmt.Sprintf("Export the report to see %s.", words.Count(len(all)-few, "more upgrade")))),
		ui.Aside("Upgrade order and defaults follow each platform's docs and were not tested on real clusters. Boot time is an estimate."))
}

func (up *Pane) rules(u result.Upgrade) ui.Node {
	event := strconv.Itoa(u.Event()) + " "
	disabled := ui.Flag("disabled", !up.Editable || up.Locks("spec.events"))
	var providers, fields []ui.Node
	pools := u.Pools()
	for _, p := range platform.Procedures {
		providers = append(providers, ui.Button("segment", ui.Act(action.UpgradeLike, event+p.Name),
			ui.Pressed(p == pools[0].Like), disabled, procedure(p)))
	}
	for _, rule := range [][2]string{
		{"maxSurge", strconv.Itoa(pools[0].MaxSurge)}, {"maxUnavailable", strconv.Itoa(pools[0].MaxUnavailable)},
		{"bootTime", words.Duration(pools[0].BootTime)}, {"drainTimeout", words.Duration(pools[0].DrainTimeout)},
		{"soak", words.Duration(pools[0].Soak)},
	} {
		fields = append(fields, ui.El("label", rule[0], ui.El("input.number", ui.Act(action.UpgradeRule, event+rule[0]), disabled,
			ui.Attrs("id", "upgrade-"+strconv.Itoa(u.ID())+"-"+rule[0], "value", rule[1]))))
	}
	force := ui.Button("chip", ui.Act(action.UpgradeForce, event+strconv.FormatBool(!pools[0].Force)),
		ui.Pressed(pools[0].Force), disabled, "Bypass PDBs on timeout")
	return ui.Group{
		ui.El("div.controls", ui.El("span.segments", ui.Attrs("role", "group", "aria-label", "Procedure"), providers), force),
		ui.El("div.controls", fields), ui.When(len(pools) > 1, poolTable(pools)),
	}
}

func procedure(p *platform.Platform) string {
	return ui.Choose(p == platform.None, "In place", p.Title)
}

// poolTable lists the pools, because each has its own surge. The fields above show the first one's values, and set those of all.
func poolTable(pools []result.UpgradedPool) ui.Node {
	const few = 12
	var rows []ui.Node
	for _, pool := range pools[:min(few, len(pools))] {
		rows = append(rows, ui.El("tr", ui.El("td.name", cmp.Or(pool.Name, "Other nodes")), ui.El("td.time", words.Number(pool.Nodes)), ui.Cell(procedure(pool.Like)),
			ui.El("td.time", words.Number(pool.MaxSurge)), ui.El("td.time", words.Number(pool.MaxUnavailable))))
	}
	return ui.Group{ui.Table("Pools", []string{"Pool", "Nodes", "Procedure", "maxSurge", "maxUnavailable"}, rows),
		ui.When(len(pools) > few, ui.Aside(words.Count(len(pools)-few, "more pool")+" not listed."))}
}

func (up *Pane) downtimes(u result.Upgrade) ui.Node {
	const few = 6
	all, down := up.impactsOf(u), 0
	if len(all) == 0 {
		return ui.Aside("The upgrade evicts no pods from long-running workloads.")
	}
	for _, d := range all {
		if d.Lowest == 0 {
			down++
		}
	}
	from, to, pager := up.Page("downtimes"+strconv.Itoa(u.ID()), len(all), few)
	var rows []ui.Node
	var reasons ui.Ditto
	for _, d := range all[from:to] {
		impact, why := say.Downtime(up.Run, d)
		rows = append(rows, ui.El("tr", ui.El("td.prose", scene.WorkloadName(d.Workload), ui.SourceLink("workload", d.Workload.ID(), "metadata.name")),
			ui.Cell(ui.Badge(ui.Choose(d.Lowest == 0, "bad", "quiet"), words.Capital(impact))), ui.El("td.prose.muted", reasons.Prose(why))))
	}
	return ui.Group{
		ui.El("div.controls", ui.El("h3", fmt.Sprintf("%s affected, %s with downtime",
			words.Count(len(all), "workload"), ui.Choose(down == 0, "none", words.Number(down)))), pager),
		ui.Table("Downtime", []string{"Workload", "Impact", "Slowest replacement"}, rows),
	}
}

// impacts caches how each upgrade affects the workloads.
type impacts map[result.Upgrade][]result.Downtime

func (up *Pane) impactsOf(u result.Upgrade) []result.Downtime {
	known := scene.Cache[impacts](up.Model)
	if *known == nil {
		*known = impacts{}
	}
	if (*known)[u] == nil {
		(*known)[u] = up.Run.Downtimes(u)
	}
	return (*known)[u]
}
