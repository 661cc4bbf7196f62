package upstream

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	batchv1 "k8s.io/api/batch/v1"
	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/informers"
	clienttesting "k8s.io/client-go/testing"
	_ "k8s.io/kubernetes/pkg/apis/batch/install"
	"k8s.io/kubernetes/pkg/controller/cronjob"

	"github.com/kubewhen/kubewhen/engine/report"
)

// cronFamily is a group of schedules with a similar frequency. The times in their scenarios scale with unit.
type cronFamily struct {
	unit      time.Duration
	schedules []string
}

var cronFamilies = []cronFamily{
	{time.Minute, []string{"* * * * *", "*/2 * * * *", "*/7 * * * *", "0,1,30 * * * *", "@every 20s", "@every 90s", "@every 5m"}},
	{20 * time.Minute, []string{"@hourly", "*/45 * * * *", "5/20 1-3 * * *", "30 1,2 * * *", "0 */2 * * *", "@every 50m"}},
	{5 * time.Hour, []string{"30 2 * * *", "30 1 * * *", "0,1 9 * * *", "0 9 * * 1-5", "0 9 * * 6", "0 0 */2 * 1", "@daily", "@every 24h", "0 0 31 2 *"}},
}

// clockChanges lists time zones, each with the date of a DST change.
var clockChanges = [][2]string{
	{"", "2026-06-01"}, {"America/New_York", "2026-03-08"}, {"America/New_York", "2026-11-01"}, {"Europe/London", "2026-10-25"},
	{"Australia/Lord_Howe", "2026-04-05"}, {"Africa/Cairo", "2026-04-24"}, {"America/Santiago", "2026-09-06"},
}

// cronOutcome is what both sides must agree on.
type cronOutcome struct {
	Created, Deleted []string
	LastScheduled    time.Time
	Warned           bool
}

func TestCronJobsAgreeWithTheRealController(t *testing.T) {
	seen := map[string]int{}
	eachScenario(t, func(t *testing.T, d *dice, _ int) {
		family, change := pick(d, cronFamilies...), pick(d, clockChanges...)
		units := func(most int) time.Duration {
			return time.Duration(1+d.IntN(most*int(family.unit/time.Second))) * time.Second
		}
		day, _ := time.Parse(time.DateOnly, change[1])
		start, duration := day.Add(-units(20)), 60*family.unit+time.Second/2
		time.Sleep(time.Until(start))

		runtime, outcome := units(pick(d, 1, 4, 12)), pick(d, "Complete", "Complete", "Failed")
		written := randomCronJob(d, family, change[0], units, runtime, outcome)
		if d.chance(40) {
			written["metadata"].(object)["creationTimestamp"] = start.Add(-400 * family.unit)
			d.maybe(80, written, "status", object{"lastScheduleTime": start.Add(-units(300))})
		}
		real := newRealCron(written, runtime, outcome)
		var actions []action
		for at := units(15); at < 45*family.unit; at += units(15) {
			if d.chance(25) {
				length := units(12)
				actions, at = append(actions, real.outage(at, length)...), at+length
				continue
			}
			actions = append(actions, real.patch(at, pick(d,
				object{"suspend": true}, object{"suspend": false}, object{"suspend": false}, object{"schedule": pick(d, family.schedules...)},
				object{"timeZone": "Asia/Kolkata"}, object{"concurrencyPolicy": pick(d, "Allow", "Forbid", "Replace")},
				object{"startingDeadlineSeconds": units(5) / time.Second},
			)))
		}
		ours, text := evaluate(t, []object{written}, object{"start": start, "duration": duration.String()}, actions)
		real.start()
		real.play(start, actions, duration)
		assert.Equal(t, real.result(), cronOutcomeOf(ours), text)

		for _, f := range ours.Schedules[0].Firings {
			seen[f.Fate]++
		}
		seen["Jobs"] += len(real.seen.Created)
		if real.seen.Warned {
			seen["TooManyMissedTimes"]++
		}
	})
	t.Log(seen)
	for _, situation := range []string{"ran", "late", "replaced", "skipped", "TooManyMissedTimes"} {
		assert.Positive(t, seen[situation], "no scenario had: %s", situation)
	}
}

func randomCronJob(d *dice, family cronFamily, zone string, units func(int) time.Duration, runtime time.Duration, outcome string) object {
	annotations := object{"kubewhen/runtime": runtime.String()}
	if outcome == "Failed" {
		annotations["kubewhen/outcome"] = outcome
	}
	spec := object{
		"schedule": pick(d, family.schedules...), "concurrencyPolicy": pick(d, "Allow", "Forbid", "Replace"), "suspend": d.chance(15),
		"jobTemplate": object{"spec": object{"backoffLimit": 0, "template": object{
			"metadata": object{"annotations": annotations},
			"spec":     object{"restartPolicy": "Never", "terminationGracePeriodSeconds": 0, "containers": []object{{"name": "c", "image": "i"}}},
		}}},
	}
	if zone != "" {
		spec["timeZone"] = zone
	}
	d.maybe(35, spec, "startingDeadlineSeconds", pick(d, 0, 1, 30, units(8)/time.Second, units(8)/time.Second))
	d.maybe(40, spec, "successfulJobsHistoryLimit", d.IntN(3))
	d.maybe(40, spec, "failedJobsHistoryLimit", d.IntN(3))
	return object{"apiVersion": "batch/v1", "kind": "CronJob", "metadata": object{"name": "tick", "namespace": "default"}, "spec": spec}
}

func describeJob(name string, created time.Time, annotation string) string {
	return fmt.Sprint(name, " at ", created.UTC().Format(time.RFC3339), " for ", annotation)
}

func cronOutcomeOf(ours *report.Report) (o cronOutcome) {
	schedule, annotations := ours.Schedules[0], map[string]string{}
	for _, f := range slices.Concat(schedule.CaughtUp, schedule.Firings) {
		annotations[f.Job+f.StartedAt.String()] = f.ScheduledTimestamp
	}
	for _, e := range ours.Events {
		if name, ok := strings.CutPrefix(e.Message, "Created job "); ok {
			o.Created = append(o.Created, describeJob(name, e.At, annotations[name+e.At.String()]))
		} else if name, ok := strings.CutPrefix(e.Message, "Deleted job "); ok {
			o.Deleted = append(o.Deleted, describeJob(name, e.At, ""))
		}
		o.Warned = o.Warned || e.Reason == "TooManyMissedTimes"
	}
	slices.Sort(o.Deleted)
	o.LastScheduled = schedule.LastScheduleTime
	return o
}

// realCron is the real controller, with a stand-in for the Job controller that ends each Job after its runtime.
type realCron struct {
	*controlPlane
	seen cronOutcome
	ends map[string]*time.Timer
}

var (
	jobResource     = batchv1.SchemeGroupVersion.WithResource("jobs")
	cronJobResource = batchv1.SchemeGroupVersion.WithResource("cronjobs")
)

func newRealCron(written object, length time.Duration, outcome string) *realCron {
	r := &realCron{controlPlane: newControlPlane(), ends: map[string]*time.Timer{}}
	cron := typed[batchv1.CronJob](written)
	cron.UID = "tick"
	if cron.CreationTimestamp.IsZero() {
		cron.CreationTimestamp = metav1.Now()
	}
	utilruntime.Must(r.Tracker().Add(cron))
	r.launch = func(ctx context.Context, factory informers.SharedInformerFactory) []func() {
		controller, err := cronjob.NewControllerV2(ctx, factory.Batch().V1().Jobs(), factory.Batch().V1().CronJobs(), r)
		utilruntime.Must(err)
		return []func(){func() { controller.Run(ctx, 1) }}
	}
	r.react("create", "jobs", func(action clienttesting.Action) (bool, runtime.Object, error) {
		job, now := action.(clienttesting.CreateAction).GetObject().(*batchv1.Job), metav1.Now().Rfc3339Copy()
		job.ResourceVersion, job.Namespace, job.CreationTimestamp, job.Status.StartTime = r.nextVersion(), "default", now, &now
		job.UID = types.UID(job.ResourceVersion)
		if err := r.Tracker().Create(jobResource, job, job.Namespace); err != nil {
			return true, nil, err
		}
		r.seen.Created = append(r.seen.Created, describeJob(job.Name, now.Time, job.Annotations[batchv1.CronJobScheduledTimestampAnnotation]))
		// The Job ends 1ms late, so that an event in the same second comes first, as it does in the engine.
		r.ends[job.Name] = time.AfterFunc(time.Until(now.Add(length+time.Millisecond)), func() { r.endJob(job.DeepCopy(), outcome) })
		return true, job, nil
	})
	r.react("delete", "jobs", func(action clienttesting.Action) (bool, runtime.Object, error) {
		name := action.(clienttesting.DeleteAction).GetName()
		err := r.Tracker().Delete(jobResource, "default", name)
		if err == nil {
			r.ends[name].Stop()
			r.seen.Deleted = append(r.seen.Deleted, describeJob(name, time.Now(), ""))
		}
		return true, nil, err
	})
	r.react("create", "events", func(action clienttesting.Action) (bool, runtime.Object, error) {
		r.seen.Warned = r.seen.Warned || action.(clienttesting.CreateAction).GetObject().(*v1.Event).Reason == "TooManyMissedTimes"
		return false, nil, nil
	})
	return r
}

func (r *realCron) endJob(job *batchv1.Job, outcome string) {
	r.lock.Lock()
	defer r.lock.Unlock()
	job.ResourceVersion, job.Status.CompletionTime = r.nextVersion(), new(metav1.Now())
	job.Status.Conditions = []batchv1.JobCondition{{Type: batchv1.JobConditionType(outcome), Status: v1.ConditionTrue}}
	utilruntime.Must(r.Tracker().Update(jobResource, job, job.Namespace))
}

func (r *realCron) patch(at time.Duration, spec object) action {
	patch := toJSON(object{"spec": spec})
	return action{at, object{"run": fmt.Sprintf("kubectl patch cronjob tick -p '%s'", patch)}, func() {
		_, err := r.BatchV1().CronJobs("default").Patch(context.Background(), "tick", types.MergePatchType, patch, metav1.PatchOptions{})
		utilruntime.Must(err)
	}}
}

func (r *realCron) result() cronOutcome {
	for timer := range maps.Values(r.ends) {
		timer.Stop()
	}
	stored, err := r.Tracker().Get(cronJobResource, "default", "tick")
	utilruntime.Must(err)
	if last := stored.(*batchv1.CronJob).Status.LastScheduleTime; last != nil {
		r.seen.LastScheduled = last.UTC()
	}
	slices.Sort(r.seen.Deleted)
	return r.seen
}
