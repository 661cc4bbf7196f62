package result

import (
	"cmp"
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule/dialect"
	"github.com/kubewhen/kubewhen/internal/sim/control/cronjob"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// endless is used as the duration of a Job that never ends.
const endless = 365 * 24 * time.Hour

// promptly is how long a Job's pod may take to start running. If it takes longer, it counts as having waited for a node.
const promptly = time.Minute

// course is the sequence of a schedule's runs. It has the Jobs that were simulated, and the state needed to predict the later runs.
type course struct {
	run *Run
	of  Schedule
	dialect.RunPolicy
	tight bool // A run may still be active at the next scheduled time.

	jobs  []history.Slot // the scheduled times that have a Job, in the order in which the Jobs were created
	reach []Time         // reach[i] is the latest end time among jobs[:i+1].

	waiting     *Firing // the scheduled time that is still blocked when the simulation ends, or nil
	first, last hold    // the state when the simulation ends, and the state where the last prediction stopped
}

// hold is the state of a prediction. It applies to the scheduled times later than after, and the obstacle blocks them until free.
type hold struct {
	after, free time.Time
	scheduled   time.Time // the last scheduled time that has a Job
	obstacle    Obstacle
	by          string
}

// courseOf returns the schedule's course, which it computes once. The cached state never changes the results that a caller sees.
func (r *Run) courseOf(s Schedule) *course {
	if c := r.courses[s]; c != nil {
		return c
	}
	c := &course{run: r, of: s, RunPolicy: s.of.RunPolicy, tight: !s.of.RunPolicy.Assumed, first: hold{after: r.Start().Add(-1)}}
	if r.courses == nil {
		r.courses = map[Schedule]*course{}
	}
	r.courses[s] = c
	if s.Workload() != None {
		c.followJobs()
	} else if !c.Missed.IsZero() && !c.Suspended && c.Concurrency == "Forbid" {
		c.first.free, c.first.obstacle = r.Start().Add(c.Length), Forbidden
	}
	c.last = c.first
	return c
}

func (c *course) followJobs() {
	r, s := c.run, c.of
	w := r.Workload(s.Workload())
	version := w.of.Cron.Current()
	c.Length, c.Assumed = w.of.Cron.JobLength()
	c.Concurrency, c.Deadline, c.Suspended = version.Object.Spec.ConcurrencyPolicy, version.Object.Spec.StartingDeadlineSeconds, r.Halted(s)
	for _, id := range w.of.Children {
		if job := r.Workload(id); (job.Object() != nil || job.of.Inferred) && job.Job().Finished > 0 {
			c.jobs = append(c.jobs, history.Slot{At: job.Created(), Job: id})
		}
	}
	quickest := Never
	for _, slot := range w.of.Cron.Slots {
		if slot.Job != None {
			c.jobs = append(c.jobs, slot)
			if job := r.Workload(slot.Job); job.Job().Finished != Never && job.Job().FirstRan <= job.Created()+promptly {
				quickest = min(quickest, job.Job().Finished-job.Created())
			}
		}
	}
	if quickest != Never { // A simulated Job's duration also includes its startup time and retries.
		c.Length = max(c.Length, quickest)
	}
	c.Length = min(c.Length, endless)
	gap := version.Schedule.ShortestGap(r.Clock(r.End()))
	c.tight, c.first = gap > 0 && c.Length > gap, hold{after: r.Clock(r.End()), scheduled: w.of.Cron.Since()}
	slices.SortStableFunc(c.jobs, func(a, b history.Slot) int {
		return cmp.Compare(r.Workload(a.Job).Created(), r.Workload(b.Job).Created())
	})
	var reach Time
	for _, slot := range c.jobs {
		job := r.Workload(slot.Job)
		end := c.endOf(job)
		reach = max(reach, end)
		c.reach = append(c.reach, reach)
		if end > r.End() && c.Concurrency == "Forbid" && r.Clock(end).After(c.first.free) {
			c.first.free, c.first.obstacle, c.first.by = r.Clock(end), Forbidden, job.Name()
		}
	}
	for _, outage := range r.cluster.History.Outages {
		if back := r.Clock(min(outage.To, r.End()+endless)); outage.Component == history.ControllerManager && outage.To > r.End() && back.After(c.first.free) {
			c.first.free, c.first.obstacle = back, ManagerDown
		}
	}
	if slot, held := r.lastSlot(s); held {
		c.waiting = &Firing{At: slot}
		r.tellPast(s, c.waiting)
		if c.waiting.Fate != Waiting || c.waiting.Job.Exists() {
			c.waiting = nil
		} else if c.first.free.After(c.first.after) {
			c.project(&c.first, c.waiting)
			c.first.after = r.Clock(r.End())
		}
	}
}

// lastSlot returns the last scheduled time in the simulation, if no Job was created for it.
func (r *Run) lastSlot(s Schedule) (last time.Time, found bool) {
	cron, end := r.Workload(s.Workload()).of.Cron, r.Clock(r.End())
	from := r.Start()
	if cron.LastScheduled.After(from) {
		from = cron.LastScheduled
	}
	for back := time.Minute; !found; back *= 16 {
		at := from
		if back < end.Sub(from) {
			at = end.Add(-back)
		}
		whole := at.Equal(from)
		for next, ok := r.nextSlot(s, at); ok && !next.After(end); next, ok = r.nextSlot(s, next) {
			last, found = next, true
		}
		if whole {
			break
		}
	}
	return last, found
}

// endOf returns when a Job ends. A Job that is still active when the simulation ends is expected to take its usual time.
func (c *course) endOf(job Workload) Time {
	r, s := c.run, c.of
	if end := min(job.Job().Finished, job.Deleted()); end != Never {
		return end
	}
	began := job.Created()
	if job.Job().FirstRan > job.Created()+promptly {
		began = min(job.Job().FirstRan, r.End())
	}
	if job.Object() != nil && job.of.Job.Started != Never && !c.Assumed {
		began = job.of.Job.Started
	}
	end := max(r.End()+time.Second, began+c.Length)
	if next, ok := r.nextSlot(s, r.Clock(r.End())); ok && c.Concurrency == "Replace" && !c.Suspended {
		return min(end, r.Offset(next))
	}
	return end
}

// holdBefore predicts the runs up to a scheduled time after the simulation's end, and returns the state just before that time.
func (c *course) holdBefore(at time.Time) hold {
	r, s := c.run, c.of
	h := c.last
	if !h.after.Before(at) {
		h = c.first
	}
	for !c.Suspended && (c.tight && c.Concurrency == "Forbid" || h.free.After(h.after)) && h.free.Sub(h.after) < endless/2 {
		next, ok := r.nextSlot(s, h.after)
		if !ok || !next.Before(at) || !c.tight && !next.Before(h.free) {
			break
		}
		c.project(&h, &Firing{At: next})
	}
	c.last = h
	return h
}

// project predicts what happens at a scheduled time whose Job did not start in the simulation. It fills in f and advances h.
func (c *course) project(h *hold, f *Firing) {
	r, s := c.run, c.of
	h.after = f.At
	if s.Workload() != None && !f.At.After(r.Workload(s.Workload()).of.Cron.Current().Anchor) {
		return
	}
	if c.Suspended {
		f.Expected, f.Obstacle = Skipped, Suspended
		if s.Workload() != None && !r.Workload(s.Workload()).of.Cron.Current().Object.Spec.Suspend {
			f.Obstacle, f.Deadline = PastDeadline, kube.Seconds(*c.Deadline)
		}
		return
	}
	start := f.At
	if h.free.After(start) {
		start, f.Expected, f.Obstacle, f.HeldBy = h.free, RanLate, h.obstacle, h.by
		next, more := r.nextSlot(s, f.At)
		superseded := more && !next.After(start)
		if c.Deadline != nil {
			f.Deadline = kube.Seconds(*c.Deadline)
			f.Expired = !superseded && start.Sub(f.At) >= f.Deadline
		}
		if superseded || f.Expired || !c.finds(h, start) {
			f.Expected = Skipped
			return
		}
	}
	h.scheduled = f.At
	f.Start, f.Until = start, start.Add(c.Length)
	switch {
	case c.Concurrency == "Forbid":
		h.free, h.obstacle, h.by = f.Until, Forbidden, ""
		if s.Workload() != None && c.tight {
			h.by = cronjob.JobName(s.Name(), f.At)
		}
	case c.Concurrency == "Replace" && c.tight:
		if next, more := r.nextSlot(s, f.At); more && next.Before(f.Until) {
			f.Until, f.Expected = next, Replaced
		}
	}
}

// finds reports whether the controller still finds a missed scheduled time once nothing blocks it.
func (c *course) finds(h *hold, now time.Time) bool {
	if c.of.Workload() == None {
		return true
	}
	earliest := h.scheduled
	if c.Deadline != nil && now.Add(-kube.Seconds(*c.Deadline)).After(earliest) {
		earliest = now.Add(-kube.Seconds(*c.Deadline))
	}
	slot, _, _ := c.run.Workload(c.of.Workload()).of.Cron.Current().Schedule.Latest(earliest, now)
	return !slot.IsZero()
}
