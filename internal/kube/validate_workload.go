package kube

import (
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/schema"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func (v *validation) workload(workload Workload) {
	template, path := workload.Pods()
	switch w := workload.(type) {
	case *Deployment:
		v.strategy(w)
	case *StatefulSet:
		v.statefulSet(w)
		v.claimTemplates(w)
	case *DeploymentConfig:
		v.triggered = true
	case *DaemonSet:
		v.daemonSet(w)
	case *Job:
		v.job("spec", &w.Spec)
		v.jobSelector(w)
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
	v.podAnnotations(path+".metadata", template.Metadata.Annotations)
	v.misplacedAnnotations(workload.Head().Metadata.Annotations, path)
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
	return &problem.Fix{Title: "Add a selector for the template's labels", Value: schema.Encode(&Selector{MatchLabels: labels})}
}

func (v *validation) strategy(deployment *Deployment) {
	strategy := deployment.Spec.Strategy
	v.optional("spec.strategy.type", strategy.Type, "Recreate", "RollingUpdate")
	v.NotNegative("spec.revisionHistoryLimit", deployment.Spec.RevisionHistoryLimit)
	if deadline := deployment.ProgressDeadline(); deadline <= Seconds(deployment.Spec.MinReadySeconds) {
		v.Invalid("spec.progressDeadlineSeconds", int64(deadline.Seconds()), "must be greater than minReadySeconds")
	}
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
	if job := &spec.JobTemplate.Spec; job.Selector != nil || job.ManualSelector {
		v.Invalid("spec.jobTemplate.spec.selector", job.Selector.String(), "`selector` will be auto-generated")
	}
}

func (v *validation) podAnnotations(path string, annotations Annotations) {
	for _, key := range Keys(annotations) {
		path, value := path+".annotations["+key+"]", annotations[key]
		duration := func(word string) {
			if _, err := ParseDuration(value); err != nil && (value != word || word == "") {
				why := err.Error()
				if word != "" {
					why += ", or " + words.Code(word)
				}
				refusal := v.Invalid(path, value, why)
				refusal.Fix = problem.Use(new(Duration).Suggest(&tree.Node{Kind: tree.Number, Text: value}))
			}
		}
		switch key {
		case AnnotationOutcome:
			v.OneOf(path, value, "Succeeded", "Failed")
		case AnnotationRuntime:
			duration("forever")
		case AnnotationStartup:
			duration("never")
		case AnnotationShutdown:
			duration("")
		case AnnotationUsage:
			if _, ok := annotations.Usage(); !ok {
				v.Invalid(path, value, "expected a list such as `memory=3Gi,ephemeral-storage=1Gi`. Use `emptyDir/NAME=1Gi` for a single volume.")
			}
		case AnnotationConverted, AnnotationAge: // kubewhen writes these itself.
		case AnnotationExitCode:
			if _, err := strconv.ParseUint(value, 10, 8); err != nil {
				v.Invalid(path, value, "must be an integer between 0 and 255, inclusive")
			}
		default:
			if strings.HasPrefix(key, "kubewhen/") {
				v.Add(problem.Warning, problem.UnknownField, path, "The unknown annotation %s is ignored. The supported annotations are %s.",
					words.Code(key), words.And(words.Codes(PodAnnotations)))
			}
		}
	}
}

// misplacedAnnotations warns about pod annotations that are set on the workload itself, where they don't apply to its pods.
func (v *validation) misplacedAnnotations(annotations Annotations, templatePath string) {
	for _, key := range PodAnnotations {
		if _, found := annotations[key]; found {
			v.Add(problem.Warning, problem.UnknownField, "metadata.annotations["+key+"]", "%s is ignored here because it belongs on the pod template. Move it to %s.",
				words.Code(key), words.Code(templatePath+".metadata.annotations"))
		}
	}
}

func (v *validation) statefulSet(set *StatefulSet) {
	const path = "spec.updateStrategy.rollingUpdate"
	strategy := &set.Spec.UpdateStrategy
	v.optional("spec.podManagementPolicy", set.Spec.PodManagementPolicy, "OrderedReady", "Parallel")
	v.optional("spec.updateStrategy.type", strategy.Type, "RollingUpdate", "OnDelete")
	v.NotNegative("spec.ordinals.start", &set.Spec.Ordinals.Start)
	rolling := strategy.RollingUpdate
	if rolling == nil {
		return
	}
	if strategy.Type == "OnDelete" {
		v.Add(problem.Error, problem.Invalid, path, "%s: Invalid value: only allowed for updateStrategy 'RollingUpdate'", path)
	}
	v.NotNegative(path+".partition", &rolling.Partition)
	v.atMostAll(path+".maxUnavailable", rolling.MaxUnavailable)
	if Or(rolling.MaxUnavailable, Portion{Value: 1}).Value == 0 {
		v.Invalid(path+".maxUnavailable", 0, "cannot be 0")
	}
}

func (v *validation) daemonSet(set *DaemonSet) {
	const path = "spec.updateStrategy.rollingUpdate"
	v.keptRunning(set.Spec.Selector, &set.Spec.Template)
	v.NotNegative("spec.minReadySeconds", &set.Spec.MinReadySeconds)
	v.optional("spec.updateStrategy.type", set.Spec.UpdateStrategy.Type, "RollingUpdate", "OnDelete")
	if set.Spec.UpdateStrategy.Type == "OnDelete" {
		return
	}
	surge, unavailable := set.Bounds()
	v.atMostAll(path+".maxUnavailable", &unavailable)
	v.atMostAll(path+".maxSurge", &surge)
	if unavailable.Value != 0 && surge.Value != 0 {
		v.Invalid(path+".maxSurge", surge.Encode().Text, "may not be set when maxUnavailable is non-zero. Set `maxUnavailable` to 0, because it defaults to 1.")
	} else if unavailable.Value == 0 && surge.Value == 0 {
		v.Required(path+".maxUnavailable", "cannot be 0 when maxSurge is 0")
	}
}
