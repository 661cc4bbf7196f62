package answer

import (
	"fmt"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Calendar writes the upcoming runs of every schedule as an iCalendar file. Each event begins when the run really starts.
// The remark tells the user about any limit or assumption.
func Calendar(run *result.Run) (file, remark string) {
	const usual, mostEvents = 100, 200_000
	each := min(usual, mostEvents/max(1, run.Schedules().Len()))
	var entries []schedule.CalendarEntry
	var assumed []string
	alike := map[string]int{}
	for s := range run.Schedules().Values() {
		alike[calendarKey(s)]++
	}
	for s := range run.Schedules().Values() {
		key, title, before := calendarKey(s), say.NameOf(s), len(entries)
		if alike[key] > 1 || s.Item().IsBare() { // Without this, their IDs would depend on their order in the input.
			key += " " + s.Description() + s.Zone().String() + s.Item().Program()
		}
		run.VisitSpans(s, run.Start(), time.Time{}, func(f result.Firing) bool {
			times := run.TimesAt(s, run.Offset(f.At))
			description := times.Describe() + " (" + times.Zone().String() + ")."
			if why := say.WhyFate(run, f); why != "" {
				description += " " + words.Plain(why)
			}
			if run.LengthAssumed(s) {
				description += " The run time is assumed."
			}
			entries = append(entries, schedule.CalendarEntry{Key: key + " " + f.At.UTC().Format(time.RFC3339), Title: title,
				Description: description, Start: f.Start, End: f.Until})
			return len(entries)-before < each
		})
		if len(entries) > before && run.LengthAssumed(s) {
			assumed = append(assumed, say.NameOf(s))
		}
	}
	switch {
	case entries == nil:
		remark = "The calendar is empty, because no schedule has an upcoming run."
	case assumed != nil:
		remark = say.Assumed(assumed)
	}
	if each < usual {
		remark = words.Sentences(fmt.Sprintf("The calendar has only the next %s of each schedule, because it is limited to %s events.",
			words.Count(each, "run"), words.Number(mostEvents)), remark)
	}
	return schedule.ICS(entries, run.Start()), remark
}

func calendarKey(s result.Schedule) string {
	head := s.Item().Object.Head()
	if head.Metadata.GenerateName != "" || s.Workload() != result.None {
		return s.ID()
	}
	return kube.ID(s.Item().Kind, head.Metadata.Namespace, head.Metadata.Name)
}
