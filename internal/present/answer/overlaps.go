package answer

import (
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	zones "github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// AssumedLengths names those among the schedules of an overlap whose runs' length is only assumed.
func AssumedLengths(run *result.Run, own *result.Schedule, others []*result.Schedule) (names []string) {
	for i, s := range append([]*result.Schedule{own}, others...) {
		if others != nil && (i == 0 || s != own) && run.LengthAssumed(s) {
			names = append(names, NameOf(s))
		}
	}
	return names
}

// SayAssumed is a sentence for those names, or "".
func SayAssumed(names []string) string {
	if names == nil {
		return ""
	}
	return "That rests on an assumed length of " + words.Duration(kube.AssumedRuntime) + " for " + words.Some(names, 2) + "."
}

// SayAffectedRun accounts for a run that a clock change takes away or adds.
func SayAffectedRun(u zones.AffectedRun, zone *time.Location) string {
	wall := u.Wall.Format("15:04")
	switch {
	case u.Skipped:
		return "the clocks in " + zone.String() + " go forward past " + wall + ", and nothing makes up for it"
	case u.Effect == zones.Doubled:
		return "the clocks in " + zone.String() + " go back, and show " + wall + " a second time"
	}
	return "a clock change in " + zone.String() + " throws off the search for the next run"
}

// Calendar is the coming runs of every schedule as an iCalendar file, each at its real start. Remark is what its reader should know.
func Calendar(run *result.Run) (file, remark string) {
	const usual, mostEvents = 100, 200_000
	each := min(usual, mostEvents/max(1, len(run.Schedules)))
	var entries []zones.CalendarEntry
	var assumed []string
	alike := map[string]int{}
	for _, s := range run.Schedules {
		alike[calendarKey(s)]++
	}
	for _, s := range run.Schedules {
		key, title, before := calendarKey(s), NameOf(s), len(entries)
		if alike[key] > 1 || s.Item.IsBare() { // then only the order of the text would tell them apart
			key += " " + s.Description + s.Zone.String() + s.Item.Program()
		}
		run.VisitSpans(s, run.Start, time.Time{}, func(f result.Firing) bool {
			times := run.TimesAt(s, run.Offset(f.At))
			description := times.Describe() + " (" + times.Zone().String() + ")."
			if why := WhyFate(run, f); why != "" {
				description += " " + words.Capital(why) + "."
			}
			if run.LengthAssumed(s) {
				description += " Its length is assumed."
			}
			entries = append(entries, zones.CalendarEntry{Key: key + " " + f.At.UTC().Format(time.RFC3339), Title: title, Description: description, Start: f.Start, End: f.Until})
			return len(entries)-before < each
		})
		if len(entries) > before && run.LengthAssumed(s) {
			assumed = append(assumed, NameOf(s))
		}
	}
	switch {
	case entries == nil:
		remark = "Nothing fires, so the calendar has no events."
	case assumed != nil:
		remark = "The calendar rests on an assumed length of " + words.Duration(kube.AssumedRuntime) + " for " + words.Some(assumed, 2) + "."
	}
	if each < usual {
		remark = strings.TrimSpace("The calendar has only the next " + words.Count(each, "run") + " of each schedule, since its limit is " + words.Number(mostEvents) + " events. " + remark)
	}
	return zones.ICS(entries, run.Start), remark
}

func calendarKey(s *result.Schedule) string {
	head := s.Item.Object.Head()
	if head.Metadata.GenerateName != "" || s.Workload != result.None {
		return s.ID
	}
	return kube.ID(s.Item.Kind, head.Metadata.Namespace, head.Metadata.Name)
}
