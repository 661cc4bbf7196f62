package say

import (
	"cmp"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/fleet"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Demand is "" for runs that ask for nothing.
func Demand(d fleet.Demand) string {
	var parts []string
	if d.CPU > 0 {
		parts = append(parts, kube.FormatAmount(kube.CPU, d.CPU)+" CPU")
	}
	if d.Memory > 0 {
		parts = append(parts, kube.FormatAmount(kube.Memory, d.Memory))
	}
	return words.And(parts)
}

// Peak gives the busiest minute.
func Peak(p *fleet.Picture, zone *time.Location) string {
	const layout = "Mon 2 Jan 15:04 MST"
	peak := p.MostJobs
	switch {
	case peak.Jobs == 0 && len(p.Overlaps) > 0:
		return "No Job starts in this time."
	case peak.Jobs == 0:
		return "Nothing runs in this time."
	case peak.Jobs == 1:
		return "No two Jobs run at once."
	}
	text := "At most " + words.Number(int(peak.Jobs)) + " Jobs run at once, first on " + peak.At.In(zone).Format(layout)
	if demand := Demand(peak.Demand); demand != "" {
		text += ", and ask for " + demand
	}
	if p.MostCPU.CPU > peak.CPU {
		text += ". The most CPU is " + kube.FormatAmount(kube.CPU, p.MostCPU.CPU) + ", on " + p.MostCPU.At.In(zone).Format(layout)
	}
	if p.MostMemory.Memory > peak.Memory {
		text += ". The most memory is " + kube.FormatAmount(kube.Memory, p.MostMemory.Memory) + ", on " + p.MostMemory.At.In(zone).Format(layout)
	}
	return text + "."
}

// Change gives what a clock change does to the schedules in its zone.
func Change(c fleet.Change) string {
	way, moved := "forward", "earlier"
	if c.Shift < 0 {
		way, moved = "back", "later"
	}
	var effects []string
	for i, count := range []int{c.Moved, c.Lost, c.Doubled} {
		if count > 0 {
			effects = append(effects, words.Count(count,
				"schedule")+" "+[]string{words.Pick(count, "moves ", "move ") + words.Duration(c.Shift.Abs()) + " " + moved + " in UTC",
				words.Pick(count, "loses a run", "lose a run"), words.Pick(count, "gains a run", "gain a run")}[i])
		}
	}
	return "On " + c.At.In(c.Zone).Format("Mon 2 Jan") + " the clocks in " + c.Zone.String() + " go " + way + ": " +
		cmp.Or(words.And(effects), "no run moves") + "."
}

// FleetRests names the lengths that the picture has had to assume, or is "".
func FleetRests(run *result.Run, p *fleet.Picture) string {
	var names []string
	for _, row := range p.Rows {
		if row.Runs > 0 && run.LengthAssumed(row.Schedule) {
			names = append(names, row.Name())
		}
	}
	if names == nil {
		return ""
	}
	return "A run is assumed to last " + words.Duration(kube.AssumedRuntime) + " for " + words.Some(names, 2) +
		". Finished Jobs in a dump, or the annotation " +
		kube.AnnotationRuntime + ", say otherwise."
}

// FleetLimit says how many schedules the picture had to leave out, or is "".
func FleetLimit(run *result.Run, p *fleet.Picture) string {
	if len(p.Rows) == run.Schedules().Len() {
		return ""
	}
	return "Only the first " + words.Number(len(p.Rows)) + " of " + words.Count(run.Schedules().Len(), "schedule") +
		" are drawn and counted, because they reach the limit of " +
		words.Number(fleet.MaxRuns) + " runs. Choose a shorter period, or use fewer schedules."
}
