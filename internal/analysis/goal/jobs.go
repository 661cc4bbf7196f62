package goal

import (
	"cmp"
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

const (
	noJobStarts = "It starts no Job in the run"
	mostSlots   = 1_000_000
)

// started lists the slots that got a Job, in the order in which the Jobs were made.
func (c *check) started() []result.Firing {
	slots := c.run.Started(c.schedule)
	slices.SortStableFunc(slots, func(a, b result.Firing) int { return cmp.Compare(a.Job.Created(), b.Job.Created()) })
	return slots
}

func (c *check) neverSkips() (bool, string) {
	slots := append(c.run.CaughtUp(c.schedule), c.run.Firings(c.schedule, c.run.Start(), c.run.Clock(c.run.End()+1), mostSlots)...)
	if len(slots) == 0 {
		return false, "It has no slot in the run"
	}
	for _, f := range slots {
		if f.Fate == result.Skipped {
			return false, "The slot of " + f.At.In(c.zone).Format(moment) + " is skipped: " + say.WhyFate(c.run, f)
		}
	}
	return true, "It has " + words.Count(len(slots), "slot") + " in the run, and skips none"
}

func (c *check) neverOverlaps() (bool, string) {
	var last result.Workload
	for _, f := range c.started() {
		if last.Exists() && min(last.Job().Finished, last.Deleted()) > f.Job.Created() {
			return false, f.Job.Name() + " starts while " + last.Name() + " is still running"
		}
		last = f.Job
	}
	if !last.Exists() {
		return false, noJobStarts
	}
	return true, "Its Jobs run one at a time"
}

func (c *check) neverLate() (bool, string) {
	slots := c.started()
	if len(slots) == 0 {
		return false, noJobStarts
	}
	var latest result.Time
	for _, f := range slots {
		late := f.Job.Created() - c.run.Offset(f.At)
		if late > c.duration {
			return false, "The Job for " + f.At.In(c.zone).Format(moment) + " starts " + words.Duration(late) + " late"
		}
		latest = max(latest, late)
	}
	if latest == 0 {
		return true, "Every Job starts on time"
	}
	return true, "The latest starts " + words.Duration(latest) + " late"
}

func (c *check) jobs() (started, completed int, saw string) {
	for _, f := range c.started() {
		started++
		if f.Job.Job().Finished != result.Never && f.Job.Job().Failure == "" {
			completed++
		}
	}
	return started, completed, "It starts " + words.Count(started, "Job") + " and completes " + words.Number(completed)
}
