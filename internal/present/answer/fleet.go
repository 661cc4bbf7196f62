package answer

import (
	"cmp"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/fleet"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// FleetSpans are the stretches that a picture of all schedules can show, by name.
var FleetSpans = map[string]time.Duration{"day": 24 * time.Hour, "week": 7 * 24 * time.Hour, "month": 31 * 24 * time.Hour}

// SayDemand is "" for runs that ask for nothing.
func SayDemand(d fleet.Demand) string {
	var parts []string
	if d.CPU > 0 {
		parts = append(parts, kube.FormatAmount(kube.CPU, d.CPU)+" CPU")
	}
	if d.Memory > 0 {
		parts = append(parts, kube.FormatAmount(kube.Memory, d.Memory))
	}
	return words.And(parts)
}

// SayPeak gives the busiest minute.
func SayPeak(p *fleet.Picture, zone *time.Location) string {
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
	if demand := SayDemand(peak.Demand); demand != "" {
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

// SayChange gives what a clock change does to the schedules in its zone.
func SayChange(c fleet.Change) string {
	way, moved := "forward", "earlier"
	if c.Shift < 0 {
		way, moved = "back", "later"
	}
	var effects []string
	for i, count := range []int{c.Moved, c.Lost, c.Doubled} {
		if count > 0 {
			effects = append(effects, words.Count(count, "schedule")+" "+[]string{words.Pick(count, "moves ", "move ") + words.Duration(c.Shift.Abs()) + " " + moved + " in UTC",
				words.Pick(count, "loses a run", "lose a run"), words.Pick(count, "gains a run", "gain a run")}[i])
		}
	}
	return "On " + c.At.In(c.Zone).Format("Mon 2 Jan") + " the clocks in " + c.Zone.String() + " go " + way + ": " + cmp.Or(words.And(effects), "no run moves") + "."
}

// SayFleetRests names the lengths that the picture has had to assume, or is "".
func SayFleetRests(run *result.Run, p *fleet.Picture) string {
	var names []string
	for _, row := range p.Rows {
		if row.Runs > 0 && run.LengthAssumed(row.Schedule) {
			names = append(names, row.Name)
		}
	}
	if names == nil {
		return ""
	}
	return "A run is assumed to last " + words.Duration(kube.AssumedRuntime) + " for " + words.Some(names, 2) + ". Finished Jobs in a dump, or the annotation " +
		kube.AnnotationRuntime + ", say otherwise."
}

// SayFleetLimit says how many schedules the picture had to leave out, or is "".
func SayFleetLimit(run *result.Run, p *fleet.Picture) string {
	if len(p.Rows) == len(run.Schedules) {
		return ""
	}
	return "Only the first " + words.Number(len(p.Rows)) + " of " + words.Count(len(run.Schedules), "schedule") + " are drawn and counted, because they reach the limit of " +
		words.Number(fleet.MaxRuns) + " runs. Choose a shorter period, or use fewer schedules."
}

// NameOf gives a schedule's namespace unless it is the default one.
func NameOf(s *result.Schedule) string {
	if namespace := s.Item.Object.Head().Metadata.Namespace; namespace != "" && namespace != "default" {
		return namespace + "/" + s.Name
	}
	return s.Name
}
