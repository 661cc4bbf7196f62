package sim

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule"
)

// Cron is the state of a CronJob.
type Cron struct {
	// LastScheduled is status.lastScheduleTime, or zero.
	LastScheduled time.Time

	created  time.Time
	versions []cronVersion
	slots    []slotRecord
}

// cronVersion is a CronJob's spec from one moment on.
type cronVersion struct {
	from     Time
	object   *kube.CronJob
	schedule *schedule.Cron
	anchor   time.Time // what @every counts from
}

// slotRecord is a slot that the controller acted on, or was kept from.
type slotRecord struct {
	at     Time
	job    int
	heldBy string // the Job that was in its way
}

func (c *Cron) current() *cronVersion { return &c.versions[len(c.versions)-1] }

func (c *Cron) since() time.Time {
	if c.LastScheduled.IsZero() {
		return c.created
	}
	return c.LastScheduled
}

// followEvery moves the slots of @every, when a deadline or a skipped slot has made the controller count from elsewhere.
func (c *Cron) followEvery(slot time.Time, now Time) {
	version := *c.current()
	if interval, ok := version.schedule.Every(); ok && slot.Sub(version.anchor)%interval != 0 {
		version.from, version.anchor = now, slot.Add(-interval)
		c.versions = append(c.versions, version)
	}
}

func (r *Run) parseCron(object *kube.CronJob) *schedule.Cron {
	zone := r.controllerZone
	if object.Spec.TimeZone != nil {
		zone, _ = schedule.LoadZone(*object.Spec.TimeZone)
	}
	cron, _ := schedule.ParseCron(object.Spec.Schedule, zone) // both were checked on loading
	return cron
}

func (r *Run) defineCron(w *Workload, object *kube.CronJob) {
	if w.Cron == nil {
		w.Cron = &Cron{created: r.Clock(r.Now), LastScheduled: object.Status.LastScheduleTime.Time}
		if created := object.Metadata.CreationTimestamp; !created.IsZero() {
			w.Cron.created = created.Time
		}
	}
	c := w.Cron
	rescheduled := len(c.versions) > 0 && (c.current().object.Spec.Schedule != object.Spec.Schedule ||
		kube.Or(c.current().object.Spec.TimeZone, "") != kube.Or(object.Spec.TimeZone, ""))
	c.versions = append(c.versions, cronVersion{r.Now, object, r.parseCron(object), c.since()})
	if rescheduled {
		r.wakeForNextSlot(w) // a new schedule sets a timer, and does not wake the controller
	} else {
		r.touch(w)
	}
}

// latestSlot finds the most recent slot after the earliest time as the controller does: it estimates the number of
// misses from the first gap and searches on from there, so on an uneven schedule it can find nothing.
func latestSlot(cron *schedule.Cron, earliest, now time.Time) (slot time.Time, missed int64, valid bool) {
	first, ok := cron.Next(earliest)
	if !ok || now.Before(first) {
		return time.Time{}, 0, ok
	}
	second, ok := cron.Next(first)
	if !ok || now.Before(second) {
		return first, 0, ok
	}
	gap := max(1, second.Unix()-first.Unix())
	missed = (now.Unix()-first.Unix())/gap + 1
	for t, ok := cron.Next(time.Unix(first.Unix()+(missed-2)*gap, 0).UTC()); ok && !t.After(now); t, ok = cron.Next(t) {
		slot = t
	}
	return slot, missed, true
}

func (r *Run) wakeForNextSlot(w *Workload) {
	cron, from, now := w.Cron.current().schedule, w.Cron.since(), r.Clock(r.Now)
	if slot, missed, _ := latestSlot(cron, from, now); !slot.IsZero() {
		from = slot
	} else if missed > 0 {
		from = now
	}
	if next, ok := cron.Next(from); ok {
		r.wake(w, r.Offset(next))
	}
}

func (r *Run) reconcileCronJob(w *Workload) {
	const manyMisses = 100
	c, now := w.Cron, r.Clock(r.Now)
	spec := &c.current().object.Spec
	active := r.tidyJobs(w)
	if spec.Suspend {
		return
	}
	earliest := c.since()
	if spec.StartingDeadlineSeconds != nil {
		if cutoff := now.Add(-kube.Seconds(*spec.StartingDeadlineSeconds)); cutoff.After(earliest) {
			earliest = cutoff
		}
	}
	slot, missed, valid := latestSlot(c.current().schedule, earliest, now)
	if !valid {
		r.warn(w.Key(), "InvalidSchedule", "invalid schedule: "+spec.Schedule+" : time difference between two schedules is less than 1 second")
		return
	}
	if !slot.IsZero() {
		if missed > manyMisses {
			r.warn(w.Key(), "TooManyMissedTimes", "too many missed start times. Set or decrease .spec.startingDeadlineSeconds or check clock skew")
		}
		r.startSlot(w, slot, active)
	}
	r.wakeForNextSlot(w)
}

func (r *Run) startSlot(w *Workload, slot time.Time, active []*Workload) {
	c, spec := w.Cron, &w.Cron.current().object.Spec
	name := JobName(w.Name, slot)
	record := slotRecord{at: r.Offset(slot), job: None}
	switch {
	case slices.ContainsFunc(active, func(job *Workload) bool { return job.Name == name }):
		record.heldBy = name
	case spec.ConcurrencyPolicy == "Forbid" && len(active) > 0:
		record.heldBy = active[0].Name
		r.log(w.Key(), "JobAlreadyActive", "Not starting job because prior execution is running and concurrency policy is Forbid")
	default:
		if spec.ConcurrencyPolicy == "Replace" {
			for _, job := range active {
				job.Job.Replaced = true
				r.deleteJob(job)
			}
		}
		c.LastScheduled = slot
		c.followEvery(slot, r.Now)
		if slices.ContainsFunc(w.children, func(id int) bool { return r.Workloads[id].Name == name }) {
			record.heldBy = name
			break
		}
		job := r.newWorkload("Job", w.Namespace, name, w)
		r.defineJob(job, &spec.JobTemplate.Spec)
		r.log(w.Key(), "SuccessfulCreate", "Created job "+name)
		record.job = job.ID
	}
	// After an edit of the schedule, a slot can lie before one that was held back.
	i := sort.Search(len(c.slots), func(i int) bool { return c.slots[i].at >= record.at })
	if i < len(c.slots) && c.slots[i].at == record.at {
		record.heldBy = cmp.Or(c.slots[i].heldBy, record.heldBy)
		c.slots[i] = record
	} else {
		c.slots = slices.Insert(c.slots, i, record)
	}
}

// tidyJobs notices finished Jobs, trims the history, and returns the active ones.
func (r *Run) tidyJobs(w *Workload) (active []*Workload) {
	var succeeded, failed []*Workload
	r.charge(len(w.children))
	for _, id := range w.children {
		job, condition := r.Workloads[id], "Complete"
		if job.isDirty && job.Job.Finished == Never && len(job.pods) == 0 {
			r.reconcileJob(job) // its last pod may have ended during an outage
		}
		switch {
		case job.Job.Finished == Never:
			active = append(active, job)
			continue
		case job.Job.Failure == "":
			succeeded = append(succeeded, job)
		default:
			failed, condition = append(failed, job), "Failed"
		}
		if !job.Job.seen {
			job.Job.seen = true
			r.log(w.Key(), "SawCompletedJob", "Saw completed job: "+job.Name+", condition: "+condition)
		}
	}
	spec := &w.Cron.current().object.Spec
	r.trimHistory(succeeded, kube.Or(spec.SuccessfulJobsHistoryLimit, 3))
	r.trimHistory(failed, kube.Or(spec.FailedJobsHistoryLimit, 1))
	return active
}

func (r *Run) trimHistory(jobs []*Workload, limit int64) {
	if len(jobs) <= int(limit) {
		return
	}
	sort.Slice(jobs, func(i, j int) bool {
		a, b := jobs[i], jobs[j]
		return a.Job.Started < b.Job.Started || a.Job.Started == b.Job.Started && a.Name < b.Name
	})
	for _, job := range jobs[:len(jobs)-int(limit)] {
		r.deleteJob(job)
	}
}

func (r *Run) deleteJob(job *Workload) {
	w := r.Workloads[job.Root]
	r.log(w.Key(), "SuccessfulDelete", "Deleted job "+job.Name)
	r.deleteWorkload(job)
}
