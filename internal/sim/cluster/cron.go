package cluster

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// Cron holds a CronJob's status and every version of its spec.
type Cron struct {
	// LastScheduled is status.lastScheduleTime, or zero.
	LastScheduled time.Time
	Versions      []history.CronVersion
	Slots         []history.Slot // in order
	// Took is the median duration of the completed Jobs in a dump, and Observed is the number of those Jobs.
	Took     time.Duration
	Observed int

	created time.Time
}

// Current is the latest version.
func (c *Cron) Current() *history.CronVersion { return &c.Versions[len(c.Versions)-1] }

// VersionAt is the version in force at a moment.
func (c *Cron) VersionAt(at Time) *history.CronVersion {
	return &c.Versions[max(0, sort.Search(len(c.Versions), func(i int) bool { return c.Versions[i].From > at })-1)]
}

// Rescheduled reports whether the latest version changed the schedule or the time zone.
func (c *Cron) Rescheduled() bool {
	if len(c.Versions) < 2 {
		return false
	}
	was, is := &c.Versions[len(c.Versions)-2].Object.Spec, &c.Current().Object.Spec
	return was.Schedule != is.Schedule || kube.Or(was.TimeZone, "") != kube.Or(is.TimeZone, "")
}

// Since returns the time from which the controller looks for missed scheduled times.
func (c *Cron) Since() time.Time {
	if c.LastScheduled.IsZero() {
		return c.created
	}
	return c.LastScheduled
}

// FindSlot returns the index that a scheduled time has in Slots, or would have.
func (c *Cron) FindSlot(at Time) (index int, found bool) {
	return slices.BinarySearchFunc(c.Slots, at, func(s history.Slot, at Time) int { return cmp.Compare(s.At, at) })
}

// JobLength returns how long one of the CronJob's Jobs takes if nothing delays it.
func (c *Cron) JobLength() (length time.Duration, assumed bool) {
	spec := &c.Versions[0].Object.Spec.JobTemplate.Spec
	length, assumed = spec.Template.Runtime()
	switch waves := c.waves(); {
	case c.IsObserved(&spec.Template):
		length, assumed = c.Took, false
	case waves > 0 && length > kube.Longest/waves:
		length = Never
	default:
		length *= waves
	}
	if spec.ActiveDeadlineSeconds != nil {
		length = min(length, kube.Seconds(*spec.ActiveDeadlineSeconds))
	}
	return length, assumed
}

// waves is how many of a Job's pods run one after another.
func (c *Cron) waves() time.Duration {
	spec := &c.Versions[0].Object.Spec.JobTemplate.Spec
	parallelism := max(1, kube.Or(spec.Parallelism, 1))
	return time.Duration((kube.Or(spec.Completions, 1) + parallelism - 1) / parallelism)
}

// IsObserved reports whether pods with that template take as long as the Jobs in the dump did. The runtime annotation overrides that.
// The receiver may be nil.
func (c *Cron) IsObserved(template *kube.PodTemplate) bool {
	_, stated := template.Metadata.Annotations[kube.AnnotationRuntime]
	return c != nil && c.Observed > 0 && !stated
}

// PodTook returns each pod's share of Took.
func (c *Cron) PodTook() time.Duration { return c.Took / max(1, c.waves()) }

func (x WorkloadClient) setCron(object *kube.CronJob) {
	c, w := x.c, x.w
	if w.Cron == nil {
		w.Cron = &Cron{created: c.Clock(c.Now), LastScheduled: object.Status.LastScheduleTime.Time}
		if created := object.Metadata.CreationTimestamp; !created.IsZero() {
			w.Cron.created = created.Time
		}
	}
	zone := c.ControllerZone
	if object.Spec.TimeZone != nil {
		zone, _ = schedule.LoadZone(*object.Spec.TimeZone)
	}
	cron, _ := schedule.ParseCron(object.Spec.Schedule, zone) // Both were validated when the input was loaded.
	w.Cron.Versions = append(w.Cron.Versions, history.CronVersion{From: c.Now, Object: object, Schedule: cron, Anchor: w.Cron.Since()})
}
