package say

import (
	"cmp"
	"fmt"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/fleet"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Demand gives the resources that Jobs request, such as "2 CPU and 4Gi of memory". It is "" if they request none.
func Demand(d fleet.Demand) string {
	var parts []string
	if d.CPU > 0 {
		parts = append(parts, kube.FormatAmount(kube.CPU, d.CPU)+" CPU")
	}
	if d.Memory > 0 {
		parts = append(parts, kube.FormatAmount(kube.Memory, d.Memory)+" of memory")
	}
	return words.And(parts)
}

// Peak describes the busiest minute.
func Peak(p *fleet.Picture, zone *time.Location) string {
	when := func(at time.Time) string { return at.In(zone).Format("Mon 2 Jan 15:04 MST") }
	peak := p.MostJobs
	var windows string
	if len(p.Overlaps) > 0 {
		windows = " (not counting windows)"
	}
	switch peak.Jobs {
	case 0:
		return fmt.Sprintf("Nothing runs in this period%s.", windows)
	case 1:
		return fmt.Sprintf("No two runs overlap%s.", windows)
	}
	text := fmt.Sprintf("Up to %s runs overlap%s, first on %s.", words.Number(int(peak.Jobs)), windows, when(peak.At))
	if demand := Demand(peak.Demand); demand != "" {
		text += fmt.Sprintf(" Together they request %s.", demand)
	}
	if p.MostCPU.CPU > peak.CPU {
		text += fmt.Sprintf(" CPU requests peak at %s on %s.", kube.FormatAmount(kube.CPU, p.MostCPU.CPU), when(p.MostCPU.At))
	}
	if p.MostMemory.Memory > peak.Memory {
		text += fmt.Sprintf(" Memory requests peak at %s on %s.", kube.FormatAmount(kube.Memory, p.MostMemory.Memory), when(p.MostMemory.At))
	}
	return text
}

// Change says how a DST change affects the schedules in its time zone.
func Change(c fleet.Change) string {
	way, moved := "forward", "earlier"
	if c.Shift < 0 {
		way, moved = "back", "later"
	}
	var effects []string
	add := func(count int, one, many string) {
		if count > 0 {
			effects = append(effects, words.Count(count, "schedule")+" "+words.Pick(count, one, many))
		}
	}
	shift := fmt.Sprintf("%s %s in UTC", words.Duration(c.Shift.Abs()), moved)
	add(c.Moved, "runs "+shift, "run "+shift)
	add(c.Lost, "skips a run", "skip a run")
	add(c.Doubled, "gets an extra run", "get an extra run")
	return fmt.Sprintf("The clocks in %s go %s on %s. %s.", c.Zone, way, c.At.In(c.Zone).Format("Mon 2 Jan"),
		cmp.Or(words.And(effects), "No run is affected"))
}

// FleetRests names the schedules whose run time is only assumed. It is "" if there are none.
func FleetRests(run *result.Run, p *fleet.Picture) string {
	var names []string
	for _, row := range p.Rows {
		if row.Runs > 0 && run.LengthAssumed(row.Schedule) {
			names = append(names, NameOf(row.Schedule))
		}
	}
	if names == nil {
		return ""
	}
	return fmt.Sprintf("%s To override this, add the %s annotation, or include finished Jobs from a dump.", Assumed(names), words.Code(kube.AnnotationRuntime))
}

// FleetLimit says how many schedules were left out because of the limit on runs. It is "" if none was.
func FleetLimit(run *result.Run, p *fleet.Picture) string {
	if len(p.Rows) == run.Schedules().Len() {
		return ""
	}
	return fmt.Sprintf("Only the first %s of %s are shown and counted, because they reach the limit of %s runs. "+
		"Choose a shorter period, or use fewer schedules.",
		words.Number(len(p.Rows)), words.Count(run.Schedules().Len(), "schedule"), words.Number(fleet.MaxRuns))
}
