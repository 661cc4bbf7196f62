package say

import (
	"fmt"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// AssumedLengths names the overlapping schedules whose run time is only assumed.
func AssumedLengths(run *result.Run, own result.Schedule, others []result.Schedule) (names []string) {
	for i, s := range append([]result.Schedule{own}, others...) {
		if others != nil && (i == 0 || s != own) && run.LengthAssumed(s) {
			names = append(names, NameOf(s))
		}
	}
	return names
}

// Assumed says that the run time of those schedules is assumed. It is "" if there are none.
func Assumed(names []string) string {
	if names == nil {
		return ""
	}
	return fmt.Sprintf("Each run of %s is assumed to take %s.", words.SomeNames(names, 2), words.Duration(kube.AssumedRuntime))
}

// AffectedRun explains a run that a DST change removes or adds.
func AffectedRun(u schedule.AffectedRun, zone *time.Location) string {
	wall, name := u.Wall.Format("15:04"), words.Code(zone.String())
	switch {
	case u.Skipped:
		return fmt.Sprintf("The run scheduled for %s is skipped, because the clocks in %s jump past that time. It is not made up later.", wall, name)
	case u.Effect == schedule.Doubled:
		return fmt.Sprintf("This is an extra run, because the clocks in %s go back and %s occurs twice.", name, wall)
	case u.Effect == schedule.Lost:
		return fmt.Sprintf("This run is skipped because the cron library miscalculates the next run across a DST change in %s.", name)
	}
	return fmt.Sprintf("This is an extra run, because the cron library miscalculates the next run across a DST change in %s.", name)
}

// NameOf is a schedule's name, with its namespace unless that is the default one. It is not marked as code.
func NameOf(s result.Schedule) string {
	return Qualified(s.Item().Object.Head().Metadata.Namespace, s.Name())
}

// HourOf gives the time of day in the time zone of since. It adds the weekday if that is a different day.
func HourOf(t, since time.Time) string {
	t = t.In(since.Location())
	if t.YearDay() != since.YearDay() {
		return t.Format("Mon 15:04")
	}
	return t.Format("15:04")
}

// Ends is a label with the cutoff and the end of one occurrence of a maintenance window.
func Ends(open, cutoff, end time.Time) string {
	if cutoff.Equal(end) {
		return "ends " + HourOf(end, open)
	}
	return "cutoff " + HourOf(cutoff, open) + ", ends " + HourOf(end, open)
}

// DateTime is the layout of a date and time in a message.
const DateTime = "Mon 2 Jan 2006 15:04:05 MST"

// Field explains one field of a schedule.
func Field(f schedule.Field) string {
	return words.Sentences(fmt.Sprintf("In the %s field, %s means %s.", strings.ToLower(f.Name), words.Code(f.Text), f.Meaning), f.Allowed)
}
