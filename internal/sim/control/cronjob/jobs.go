package cronjob

import (
	"cmp"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
)

func aboutJob(reason, before, after string) *cluster.Wording {
	return &cluster.Wording{Reason: reason, Say: func(c *cluster.Cluster, id int) (string, string) {
		job := c.Workloads[id]
		return c.Workloads[job.Root].Key(), before + job.Name + after
	}}
}

var (
	created     = aboutJob("SuccessfulCreate", "Created job ", "")
	deleted     = aboutJob("SuccessfulDelete", "Deleted job ", "")
	sawComplete = aboutJob("SawCompletedJob", "Saw completed job: ", ", condition: Complete")
	sawFailed   = aboutJob("SawCompletedJob", "Saw completed job: ", ", condition: Failed")
)

// ledger tracks which of a CronJob's Jobs need attention, so that a sync does not have to scan all of them.
type ledger struct {
	opened bool
	watch  []int // sorted IDs of the Jobs that are new, have finished or have lost a pod
}

func (c *Controller) watch(job *cluster.Workload) {
	if job.Root == job.ID || c.cluster.Workloads[job.Root].Cron == nil {
		return
	}
	if l := c.ledgers.Of(job.Root); l.opened {
		if at, known := slices.BinarySearch(l.watch, job.ID); !known {
			l.watch = slices.Insert(l.watch, at, job.ID)
		}
	}
}

// tidyJobs notices finished Jobs, and trims the history.
func (c *Controller) tidyJobs(w *cluster.Workload) {
	in, l := c.cluster, c.ledgers.Of(w.ID)
	if !l.opened {
		l.opened, l.watch = true, slices.Clone(w.Children)
		slices.Sort(l.watch)
	}
	var succeeded, failed []*cluster.Workload
	var kept []int
	in.Charge(len(l.watch))
	for _, id := range slices.Clone(l.watch) {
		job, seen := in.Workloads[id], sawComplete
		if job.Deleted != cluster.Never && !slices.Contains(w.Children, id) || job.Root != w.ID {
			continue
		}
		if in.Workload(job).Queued() && job.Job.Finished == cluster.Never && job.Active == 0 {
			in.Workload(job).SyncNow() // Its last pod may have ended during a controller manager outage.
		}
		switch {
		case job.Job.Finished == cluster.Never:
			if job.Active == 0 {
				kept = append(kept, id)
			}
			continue
		case job.Job.Failure == "":
			succeeded = append(succeeded, job)
		default:
			failed, seen = append(failed, job), sawFailed
		}
		kept = append(kept, id)
		if !job.Job.Seen {
			job.Job.Seen = true
			seen.Log(in, id)
		}
	}
	spec := &w.Cron.Current().Object.Spec
	c.trimHistory(succeeded, kube.Or(spec.SuccessfulJobsHistoryLimit, 3))
	c.trimHistory(failed, kube.Or(spec.FailedJobsHistoryLimit, 1))
	c.ledgers.Of(w.ID).watch = slices.DeleteFunc(kept, func(id int) bool { return in.Workloads[id].Deleted == in.Now })
}

func (c *Controller) activeJobs(w *cluster.Workload) (active []*cluster.Workload) {
	c.cluster.Charge(len(w.Children))
	for _, id := range w.Children {
		if job := c.cluster.Workloads[id]; job.Job.Finished == cluster.Never {
			active = append(active, job)
		}
	}
	return active
}

// findJob returns the CronJob's Job with the given name, or nil.
// It checks only the Jobs from the input, which come first, and the most recent ones. The Jobs in between belong to earlier scheduled times.
func (c *Controller) findJob(w *cluster.Workload, name string) *cluster.Workload {
	const recent = 8
	for i := 0; i < len(w.Children); i++ {
		job := c.cluster.Workloads[w.Children[i]]
		if job.Name == name {
			return job
		}
		if job.Object == nil && !job.Inferred {
			i = max(i, len(w.Children)-1-recent)
		}
	}
	return nil
}

func (c *Controller) trimHistory(jobs []*cluster.Workload, limit int64) {
	if len(jobs) <= int(limit) {
		return
	}
	slices.SortFunc(jobs, func(a, b *cluster.Workload) int {
		return cmp.Or(cmp.Compare(a.Job.Started, b.Job.Started), cmp.Compare(a.Name, b.Name))
	})
	for _, job := range jobs[:len(jobs)-int(limit)] {
		c.deleteJob(job)
	}
}

func (c *Controller) deleteJob(job *cluster.Workload) {
	deleted.Log(c.cluster, job.ID)
	c.cluster.Workload(job).Delete()
}
