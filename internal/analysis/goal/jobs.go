package goal

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

const mostSlots = 1_000_000

func (c *check) noJobStarts() string { return c.name() + " starts no Jobs during the simulation." }

// started lists the scheduled runs that started a Job, in the order in which the Jobs were created.
func (c *check) started() []result.Firing {
	slots := c.run.Started(c.schedule)
	slices.SortStableFunc(slots, func(a, b result.Firing) int { return cmp.Compare(a.Job.Created(), b.Job.Created()) })
	return slots
}

func (c *check) neverSkips() (bool, string) {
	slots := append(c.run.CaughtUp(c.schedule), c.run.Firings(c.schedule, c.run.Start(), c.run.Clock(c.run.End()+1), mostSlots)...)
	if len(slots) == 0 {
		return false, c.name() + " has no scheduled runs during the simulation."
	}
	for _, f := range slots {
		if f.Fate == result.Skipped {
			return false, fmt.Sprintf("%s misses its run on %s. %s", c.name(), f.At.In(c.zone).Format(moment), say.WhyFate(c.run, f))
		}
	}
	return true, fmt.Sprintf("%s has %s during the simulation, and skips none.", c.name(), words.Count(len(slots), "scheduled run"))
}

func (c *check) neverOverlaps() (bool, string) {
	var last result.Workload
	for _, f := range c.started() {
		if last.Exists() && min(last.Job().Finished, last.Deleted()) > f.Job.Created() {
			return false, fmt.Sprintf("Job %s starts while Job %s is still running.", words.Code(f.Job.Name()), words.Code(last.Name()))
		}
		last = f.Job
	}
	if !last.Exists() {
		return false, c.noJobStarts()
	}
	return true, c.name() + " runs one Job at a time."
}

func (c *check) neverLate() (bool, string) {
	slots := c.started()
	if len(slots) == 0 {
		return false, c.noJobStarts()
	}
	var latest result.Time
	for _, f := range slots {
		late := f.Job.Created() - c.run.Offset(f.At)
		if late > c.duration {
			return false, fmt.Sprintf("The Job scheduled for %s starts %s late.", f.At.In(c.zone).Format(moment), words.Duration(late))
		}
		latest = max(latest, late)
	}
	if latest == 0 {
		return true, "Every Job starts on time."
	}
	return true, fmt.Sprintf("The most delayed Job starts %s late.", words.Duration(latest))
}

func (c *check) jobs() (started, completed int, saw string) {
	for _, f := range c.started() {
		started++
		if f.Job.Job().Finished != result.Never && f.Job.Job().Failure == "" {
			completed++
		}
	}
	return started, completed, fmt.Sprintf("%s starts %s and completes %s.", c.name(), words.Count(started, "Job"), words.Number(completed))
}
