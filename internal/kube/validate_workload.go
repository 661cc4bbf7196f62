package kube

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/problem"
	"github.com/kubewhen/kubewhen/internal/schema"
)

func (v *validation) workload(workload Workload) {
	template, path := workload.Pods()
	switch w := workload.(type) {
	case *Deployment:
		v.strategy(w)
	case *StatefulSet:
		v.optional("spec.podManagementPolicy", w.Spec.PodManagementPolicy, "OrderedReady", "Parallel")
		v.optional("spec.updateStrategy.type", w.Spec.UpdateStrategy.Type, "RollingUpdate", "OnDelete")
		v.NotNegative("spec.updateStrategy.rollingUpdate.partition", &w.Spec.UpdateStrategy.RollingUpdate.Partition)
		v.NotNegative("spec.ordinals.start", &w.Spec.Ordinals.Start)
	case *DaemonSet:
		v.keptRunning(w.Spec.Selector, template)
	case *Job:
		v.job("spec", &w.Spec)
	case *CronJob:
		v.cronJob(w)
	}
	if replicated := ReplicatedOf(workload); replicated != nil {
		v.NotNegative("spec.replicas", replicated.Replicas)
		v.NotNegative("spec.minReadySeconds", &replicated.MinReadySeconds)
		v.keptRunning(replicated.Selector, template)
	}
	v.labels(path+".metadata.labels", template.Metadata.Labels)
	v.podSpec(path+".spec", &template.Spec)
}

func (v *validation) keptRunning(selector *Selector, template *PodTemplate) {
	labels := template.Metadata.Labels
	switch {
	case selector == nil:
		missing := v.Required("spec.selector", "")
		if len(labels) > 0 {
			missing.Fix = selectorFix(labels)
		}
	case selector.Empty():
		v.Invalid("spec.selector", "{}", "empty selector is invalid for this kind")
	case !selector.Matches(labels):
		v.Invalid("spec.template.metadata.labels", labels.String(), "`selector` does not match template `labels`")
	}
	v.selector("spec.selector", selector)
	v.optional("spec.template.spec.restartPolicy", template.Spec.RestartPolicy, "Always")
	if template.Spec.ActiveDeadlineSeconds != nil {
		v.Forbidden("spec.template.spec.activeDeadlineSeconds", "activeDeadlineSeconds is not supported in this kind")
	}
}

func selectorFix(labels Labels) *problem.Fix {
	return &problem.Fix{Title: "Select the template's labels", Value: schema.Encode(&Selector{MatchLabels: labels})}
}

func (v *validation) strategy(deployment *Deployment) {
	strategy := deployment.Spec.Strategy
	v.optional("spec.strategy.type", strategy.Type, "Recreate", "RollingUpdate")
	rolling := strategy.RollingUpdate
	if rolling == nil {
		return
	}
	const path = "spec.strategy.rollingUpdate"
	if strategy.Type == "Recreate" {
		v.Forbidden(path, "may not be specified when strategy `type` is 'Recreate'")
	}
	v.atMostAll(path+".maxUnavailable", rolling.MaxUnavailable)
	if Or(rolling.MaxSurge, Portion{Value: 1}).Value == 0 && Or(rolling.MaxUnavailable, Portion{Value: 1}).Value == 0 {
		v.Invalid(path+".maxUnavailable", 0, "may not be 0 when `maxSurge` is 0")
	}
}

func (v *validation) cronJob(cronJob *CronJob) {
	spec := &cronJob.Spec
	v.optional("spec.concurrencyPolicy", spec.ConcurrencyPolicy, "Allow", "Forbid", "Replace")
	v.NotNegative("spec.startingDeadlineSeconds", spec.StartingDeadlineSeconds)
	v.NotNegative("spec.successfulJobsHistoryLimit", spec.SuccessfulJobsHistoryLimit)
	v.NotNegative("spec.failedJobsHistoryLimit", spec.FailedJobsHistoryLimit)
	v.job("spec.jobTemplate.spec", &spec.JobTemplate.Spec)
}

func (v *validation) job(path string, spec *JobSpec) {
	v.NotNegative(path+".parallelism", spec.Parallelism)
	v.NotNegative(path+".completions", spec.Completions)
	v.NotNegative(path+".backoffLimit", spec.BackoffLimit)
	v.NotNegative(path+".activeDeadlineSeconds", spec.ActiveDeadlineSeconds)
	v.NotNegative(path+".ttlSecondsAfterFinished", spec.TTLSecondsAfterFinished)
	v.optional(path+".podReplacementPolicy", spec.PodReplacementPolicy, "Failed", "TerminatingOrFailed")
	if policy := spec.Template.Spec.RestartPolicy; policy == "" || policy == "Always" {
		v.Required(path+".template.spec.restartPolicy", `valid values: "OnFailure", "Never"`).Fix = problem.Use("Never")
	}
	v.jobAnnotations(path+".template.metadata", spec.Template.Metadata.Annotations)
}

func (v *validation) jobAnnotations(path string, annotations Annotations) {
	for _, key := range Keys(annotations) {
		path, value := path+".annotations["+key+"]", annotations[key]
		switch {
		case key == AnnotationOutcome:
			v.OneOf(path, value, "Succeeded", "Failed")
		case key == AnnotationRuntime:
			if _, err := ParseDuration(value); err != nil && value != "forever" {
				v.Invalid(path, value, err.Error()+", or forever")
			}
		case strings.HasPrefix(key, "kubewhen/"):
			v.Add(problem.Warning, "unknown-field", path, "%s is not read: the annotations are %s and %s.", key, AnnotationRuntime, AnnotationOutcome)
		}
	}
}
