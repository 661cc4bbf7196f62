// Package cronjob starts a Job at each scheduled time of a CronJob, subject to its concurrency policy and starting deadline.
package cronjob

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/admission"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// ManyMisses is how many scheduled times can be missed before the controller logs a warning.
const ManyMisses = 100

// JobName returns the name of the Job that a CronJob creates for a scheduled time.
func JobName(cronJob string, slot time.Time) string {
	return cronJob + "-" + strconv.FormatInt(slot.Unix()/60, 10)
}

// Controller implements cluster.Controller.
type Controller struct {
	cluster *cluster.Cluster
	ledgers cluster.Table[ledger] // by CronJob
}

// Watch implements cluster.Controller.
func (c *Controller) Watch(in *cluster.Cluster) {
	c.cluster = in
	in.Manage("CronJob", c.sync)
	in.On.ScheduleAdded.Watch(c.warn)
	in.On.Settled.Watch(c.noteAssumedLengths)
	in.On.JobFinished.Watch(c.watch)
	in.On.PodChanged.Watch(func(p *cluster.Pod) {
		if !p.Active() {
			c.watch(in.Workloads[p.Owner])
		}
	})
	in.On.WorkloadDefined.Watch(func(w *cluster.Workload) {
		c.watch(w)
		if w.Cron != nil && w.Cron.Rescheduled() {
			c.wakeForNextSlot(w)
		}
	})
}

// Fork implements cluster.Controller.
func (c *Controller) Fork() cluster.Controller {
	f := &Controller{ledgers: slices.Clone(c.ledgers)}
	for i := range f.ledgers {
		f.ledgers[i].watch = slices.Clone(f.ledgers[i].watch)
	}
	return f
}

func (c *Controller) sync(w *cluster.Workload) {
	if w.Cron == nil { // The input has this CronJob's Jobs, but not the CronJob itself.
		return
	}
	cron, now := w.Cron, c.cluster.Clock(c.cluster.Now)
	spec := &cron.Current().Object.Spec
	c.tidyJobs(w)
	if spec.Suspend {
		return
	}
	earliest := cron.Since()
	if spec.StartingDeadlineSeconds != nil {
		if cutoff := now.Add(-kube.Seconds(*spec.StartingDeadlineSeconds)); cutoff.After(earliest) {
			earliest = cutoff
		}
	}
	slot, missed, valid := cron.Current().Schedule.Latest(earliest, now)
	if !valid {
		c.cluster.Warn(w.Key(), "InvalidSchedule", "invalid schedule: "+spec.Schedule+" : time difference between two schedules is less than 1 second")
		return
	}
	if !slot.IsZero() {
		if missed > ManyMisses {
			c.cluster.Warn(w.Key(), "TooManyMissedTimes", "too many missed start times. Set or decrease .spec.startingDeadlineSeconds or check clock skew")
			c.cluster.Note(w.Item, problem.Note, problem.ManyMissed, "spec.schedule",
				"%s has missed more than %d scheduled times, but that only causes a TooManyMissedTimes event. "+
					"The most recent missed run still starts, although older documentation says that it doesn't.", words.Code(w.Name), ManyMisses)
		}
		c.startSlot(w, slot, missed)
	}
	c.wakeForNextSlot(w)
}

func (c *Controller) wakeForNextSlot(w *cluster.Workload) {
	cron, from, now := w.Cron.Current().Schedule, w.Cron.Since(), c.cluster.Clock(c.cluster.Now)
	if slot, missed, _ := cron.Latest(from, now); !slot.IsZero() {
		from = slot
	} else if missed > 0 {
		from = now
	}
	if next, ok := cron.Next(from); ok {
		c.cluster.Workload(w).EnqueueAt(c.cluster.Offset(next))
	}
}

func (c *Controller) startSlot(w *cluster.Workload, slot time.Time, missed int64) {
	cron, spec := w.Cron, &w.Cron.Current().Object.Spec
	name := JobName(w.Name, slot)
	record := history.Slot{At: c.cluster.Offset(slot), Job: cluster.None, Missed: missed}
	var active []*cluster.Workload
	if spec.ConcurrencyPolicy == "Forbid" || spec.ConcurrencyPolicy == "Replace" {
		active = c.activeJobs(w)
	}
	switch namesake := c.findJob(w, name); {
	case namesake != nil && namesake.Job.Finished == cluster.Never:
		record.HeldBy = name
	case spec.ConcurrencyPolicy == "Forbid" && len(active) > 0:
		record.HeldBy = active[0].Name
		c.cluster.Log(w.Key(), "JobAlreadyActive", "Not starting job because prior execution is running and concurrency policy is Forbid")
	default:
		if spec.ConcurrencyPolicy == "Replace" {
			for _, job := range active {
				job.Job.Replaced = true
				c.deleteJob(job)
			}
		}
		taken := namesake != nil
		if !taken && !admission.For(c.cluster).MayCreateJob(w, name) {
			record.Refusal = admission.For(c.cluster).RefusalOf(w).Message
			break
		}
		cron.LastScheduled = slot
		followEvery(cron, slot, c.cluster.Now)
		if taken {
			record.HeldBy = name
			break
		}
		job := c.cluster.NewWorkload("Job", w.Namespace, name, w)
		c.cluster.Workload(job).DefineJob(&spec.JobTemplate.Spec)
		created.Log(c.cluster, job.ID)
		record.Job = job.ID
	}
	// After the schedule is edited, a new scheduled time can be earlier than one that was delayed.
	if i, found := cron.FindSlot(record.At); found {
		record.HeldBy, record.Refusal = cmp.Or(cron.Slots[i].HeldBy, record.HeldBy), cmp.Or(cron.Slots[i].Refusal, record.Refusal)
		cron.Slots[i] = record
	} else {
		cron.Slots = slices.Insert(cron.Slots, i, record)
	}
}

// followEvery shifts an @every schedule when a deadline or a skipped run makes the controller count from a different time.
func followEvery(cron *cluster.Cron, slot time.Time, now cluster.Time) {
	version := *cron.Current()
	if interval, ok := version.Schedule.Every(); ok && slot.Sub(version.Anchor)%interval != 0 {
		version.From, version.Anchor = now, slot.Add(-interval)
		cron.Versions = append(cron.Versions, version)
	}
}
