package say

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// AssumedLengths names those among the schedules of an overlap whose runs' length is only assumed.
func AssumedLengths(run *result.Run, own result.Schedule, others []result.Schedule) (names []string) {
	for i, s := range append([]result.Schedule{own}, others...) {
		if others != nil && (i == 0 || s != own) && run.LengthAssumed(s) {
			names = append(names, NameOf(s))
		}
	}
	return names
}

// Assumed is a sentence for those names, or "".
func Assumed(names []string) string {
	if names == nil {
		return ""
	}
	return "That rests on an assumed length of " + words.Duration(kube.AssumedRuntime) + " for " + words.Some(names, 2) + "."
}

// AffectedRun accounts for a run that a clock change takes away or adds.
func AffectedRun(u schedule.AffectedRun, zone *time.Location) string {
	wall := u.Wall.Format("15:04")
	switch {
	case u.Skipped:
		return "the clocks in " + zone.String() + " go forward past " + wall + ", and nothing makes up for it"
	case u.Effect == schedule.Doubled:
		return "the clocks in " + zone.String() + " go back, and show " + wall + " a second time"
	}
	return "a clock change in " + zone.String() + " throws off the search for the next run"
}

// NameOf gives a schedule's namespace unless it is the default one.
func NameOf(s result.Schedule) string {
	if namespace := s.Item().Object.Head().Metadata.Namespace; namespace != "" && namespace != "default" {
		return namespace + "/" + s.Name()
	}
	return s.Name()
}

// HourOf gives t in the zone of since, with its day if that is another.
func HourOf(t, since time.Time) string {
	t = t.In(since.Location())
	if t.YearDay() != since.YearDay() {
		return t.Format("Mon 15:04")
	}
	return t.Format("15:04")
}

// Ends is for a run of a window.
func Ends(open, cutoff, end time.Time) string {
	if cutoff.Equal(end) {
		return "ends " + HourOf(end, open)
	}
	return "cutoff " + HourOf(cutoff, open) + ", ends " + HourOf(end, open)
}

// DateTime is how a moment is written for people.
const DateTime = "Mon 2 Jan 2006 15:04:05 MST"
