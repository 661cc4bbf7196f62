package printed

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/text/tree"
)

var replicated = []mapping{
	{"Selector", "spec.selector", selector}, {"Replicas", "spec.replicas", desired}, {"Pod Template", "spec.template", template},
	{"MinReadySeconds", "spec.minReadySeconds", number},
}

// desired falls back to the current number of replicas where kubectl has printed a memory address.
func desired(f *field) *tree.Node {
	return cmp.Or(f.count(wordBefore(f.value, " desired")), f.count(wordBefore(f.value, " total")))
}

func finishDeployment(d *description) {
	d.put("spec.strategy.type", text(d.get("StrategyType")))
	rolling := d.get("RollingUpdateStrategy")
	d.put("spec.strategy.rollingUpdate.maxUnavailable", rolling.number(wordBefore(rolling.text(), " max unavailable")))
	d.put("spec.strategy.rollingUpdate.maxSurge", rolling.number(wordBefore(rolling.text(), " max surge")))
	d.put("status.conditions", conditions(d.get("Conditions")))
	if slices.ContainsFunc(d.Get("status", "conditions").Items(), func(n *tree.Node) bool { return n.Value("reason") == "DeploymentPaused" }) {
		d.put("spec.paused", tree.Boolean(true))
	}
}

func finishDaemonSet(d *description) {
	d.put("spec.template.spec.nodeSelector", labels(d.get("Node-Selector")))
}

func finishStatefulSet(d *description) {
	strategy := d.get("Update Strategy")
	d.put("spec.podManagementPolicy", text(d.get("Pod Management Policy")))
	d.put("spec.updateStrategy.type", text(strategy))
	d.take(strategy, []mapping{
		{"Partition", "spec.updateStrategy.rollingUpdate.partition", count}, {"MaxUnavailable", "spec.updateStrategy.rollingUpdate.maxUnavailable", number},
	})
	d.take(d.get("Persistent Volume Claim Retention Policy"), []mapping{
		{"WhenDeleted", "spec.persistentVolumeClaimRetentionPolicy.whenDeleted", text}, {"WhenScaled", "spec.persistentVolumeClaimRetentionPolicy.whenScaled", text},
	})
	var claims []*field // kubectl prints the fields of all the PVC templates in one flat list.
	for _, f := range d.get("Volume Claims").lines() {
		if f.key == "Name" || claims == nil {
			claims = append(claims, &field{at: f.at})
		}
		claims[len(claims)-1].under = append(claims[len(claims)-1].under, f)
	}
	for _, f := range claims {
		d.add("spec.volumeClaimTemplates", claimTemplate(f))
	}
}

var jobSpec = []mapping{
	{"Parallelism", "spec.parallelism", count}, {"Completions", "spec.completions", count}, {"Completion Mode", "spec.completionMode", text},
	{"Backoff Limit", "spec.backoffLimit", count}, {"Active Deadline Seconds", "spec.activeDeadlineSeconds", number},
	{"TTL Seconds After Finished", "spec.ttlSecondsAfterFinished", count}, {"Pod Template", "spec.template", template},
}

var jobFields = []mapping{
	{"Selector", "spec.selector", selector}, {"Suspend", "spec.suspend", truth}, {"Start Time", "status.startTime", moment},
	{"Completed At", "status.completionTime", moment},
	// kubectl cuts off a long list of indexes.
	{"Completed Indexes", "status.completedIndexes", func(f *field) *tree.Node { return f.say(strings.TrimSuffix(f.text(), ",...")) }},
}

func jobFrom(o *object, d *field) {
	o.take(d, jobSpec)
	o.put("spec.template.spec.restartPolicy", d.say("Never"))
}

func finishJob(d *description) {
	jobFrom(&d.object, d.field)
	counts := d.get("Pods Statuses")
	d.put("status.succeeded", counts.number(wordBefore(counts.text(), " Succeeded")))
	d.put("status.failed", counts.number(wordBefore(counts.text(), " Failed")))
	if completed := d.Get("status", "completionTime"); completed != nil {
		d.add("status.conditions", counts.strs("type", "Complete", "status", "True", "lastTransitionTime", completed.Text))
	} else if strings.HasPrefix(counts.text(), "0 ") && hasFailed(d) {
		d.add("status.conditions", counts.strs("type", "Failed", "status", "True"))
	}
}

// hasFailed tells a failed Job from one that is backing off, because kubectl doesn't print a Job's conditions. Neither has an active pod.
func hasFailed(d *description) bool {
	for _, reason := range []string{"BackoffLimitExceeded", "DeadlineExceeded", "PodFailurePolicy", "FailedIndexes", "MaxFailedIndexesExceeded"} {
		if _, logged := eventAge(d.field, reason); logged {
			return true
		}
	}
	failed, _ := strconv.Atoi(d.Value("status", "failed"))
	limit, err := strconv.Atoi(d.Value("spec", "backoffLimit"))
	switch events := d.get("Events"); {
	case err == nil && failed > limit:
		return true
	case failed == 0 || d.Get("spec", "suspend") != nil:
		return false
	case events == nil:
		return err != nil
	default:
		return events.lines() == nil // Events last an hour, and a Job backs off for minutes at most.
	}
}

var cronJobFields = []mapping{
	{"Schedule", "spec.schedule", text}, {"Time Zone", "spec.timeZone", text}, {"Concurrency Policy", "spec.concurrencyPolicy", text}, {"Suspend", "spec.suspend", truth},
	{"Successful Job History Limit", "spec.successfulJobsHistoryLimit", count}, {"Failed Job History Limit", "spec.failedJobsHistoryLimit", count},
	{"Starting Deadline Seconds", "spec.startingDeadlineSeconds", number}, {"Last Schedule Time", "status.lastScheduleTime", moment},
}

// ZoneShown marks a CronJob whose time zone kubectl has printed. If such a CronJob has no time zone here, it has none in the cluster either.
const ZoneShown = "kubewhen/zone-shown"

func finishCronJob(d *description) {
	var job object
	jobFrom(&job, d.field)
	d.put("spec.jobTemplate", job.Node)
	if zone := d.get("Time Zone"); zone != nil {
		d.annotate(ZoneShown, zone.say("true"))
	}
	for _, name := range strings.Fields(strings.ReplaceAll(d.get("Active Jobs").text(), ",", " ")) {
		d.add("status.active", d.strs("name", name))
	}
}
