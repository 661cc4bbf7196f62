package kube

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

func (v *validation) job(path string, spec *JobSpec) {
	v.NotNegative(path+".parallelism", spec.Parallelism)
	v.NotNegative(path+".completions", spec.Completions)
	v.NotNegative(path+".backoffLimit", spec.BackoffLimit)
	v.NotNegative(path+".backoffLimitPerIndex", spec.BackoffLimitPerIndex)
	v.NotNegative(path+".maxFailedIndexes", spec.MaxFailedIndexes)
	v.NotNegative(path+".activeDeadlineSeconds", spec.ActiveDeadlineSeconds)
	v.NotNegative(path+".ttlSecondsAfterFinished", spec.TTLSecondsAfterFinished)
	v.optional(path+".podReplacementPolicy", spec.PodReplacementPolicy, "Failed", "TerminatingOrFailed")
	v.optional(path+".completionMode", spec.CompletionMode, "NonIndexed", "Indexed")
	if policy := spec.Template.Spec.RestartPolicy; policy == "" || policy == "Always" {
		v.Required(path+".template.spec.restartPolicy", `valid values: "OnFailure", "Never"`).Fix = problem.Use("Never")
	}
	if domain, rest, _ := strings.Cut(spec.ManagedBy, "/"); spec.ManagedBy != "" && (rest == "" || subdomainFault(domain) != "" || len(spec.ManagedBy) > 63) {
		v.Invalid(path+".managedBy", spec.ManagedBy, `must be a domain-prefixed path (such as "acme.io/foo") of at most 63 characters`)
	}
	if spec.MaxFailedIndexes != nil && spec.BackoffLimitPerIndex == nil {
		v.Required(path+".backoffLimitPerIndex", "when maxFailedIndexes is specified")
	}
	const needsIndexes = "requires indexed completion mode"
	switch {
	case spec.Indexed():
		v.indexedJob(path, spec)
	case spec.BackoffLimitPerIndex != nil:
		v.Invalid(path+".backoffLimitPerIndex", *spec.BackoffLimitPerIndex, needsIndexes)
	case spec.SuccessPolicy != nil:
		v.Forbidden(path+".successPolicy", needsIndexes)
	}
	if spec.PodFailurePolicy != nil {
		v.podFailurePolicy(path, spec)
	}
}

// jobSelector checks a Job's selector and its name, which becomes a label on its pods. It doesn't apply to a CronJob's template.
func (v *validation) jobSelector(job *Job) {
	spec := &job.Spec
	switch {
	case v.live:
	case !spec.ManualSelector && len(job.Metadata.Name) > 63:
		v.Invalid("metadata.name", job.Metadata.Name, tooLong(63)+", because the name becomes the `job-name` label on the Job's pods")
	case !spec.ManualSelector && spec.Selector != nil && !spec.Selector.Matches(Labels{"job-name": job.Metadata.Name, "batch.kubernetes.io/job-name": job.Metadata.Name}):
		v.Invalid("spec.selector", spec.Selector.String(), "`selector` not auto-generated. Remove the selector, or set `manualSelector: true`.")
	case spec.ManualSelector && spec.Selector == nil:
		v.Required("spec.selector", "")
	case spec.ManualSelector && !spec.Selector.Matches(spec.Template.Metadata.Labels):
		v.Invalid("spec.template.metadata.labels", spec.Template.Metadata.Labels.String(), "`selector` does not match template `labels`")
	}
	v.selector("spec.selector", spec.Selector)
	if last := fmt.Sprint(job.Metadata.Name, "-", Or(spec.Completions, 1)-1); spec.Indexed() && Or(spec.Completions, 1) > 0 && dnsLabelFault(last) != "" && !v.live {
		v.Invalid("metadata.name", job.Metadata.Name, "will not able to create pod with invalid DNS label: "+last)
	}
}

func (v *validation) indexedJob(path string, spec *JobSpec) {
	const most = 100_000
	completions := Or(spec.Completions, 1)
	if spec.Completions == nil && (spec.Parallelism != nil || path != "spec") { // Only a Job gets the default of 1. A CronJob's template doesn't.
		v.Required(path+".completions", "when completion mode is Indexed")
	}
	if Or(spec.Parallelism, 1) > most {
		v.Invalid(path+".parallelism", *spec.Parallelism, fmt.Sprint("must be less than or equal to ", most, " when completion mode is Indexed"))
	}
	if Or(spec.MaxFailedIndexes, 0) > max(0, completions) {
		v.Invalid(path+".maxFailedIndexes", *spec.MaxFailedIndexes, "must be less than or equal to completions")
	}
	if completions > most && spec.BackoffLimitPerIndex != nil && spec.MaxFailedIndexes == nil {
		v.Required(path+".maxFailedIndexes", fmt.Sprint("must be specified when completions is above ", most))
	}
	if spec.SuccessPolicy == nil {
		return
	}
	if len(spec.SuccessPolicy.Rules) == 0 {
		v.Required(path+".successPolicy.rules", "at least one rules must be specified when the successPolicy is specified")
	}
	for i, rule := range spec.SuccessPolicy.Rules {
		at, available := tree.Index(path+".successPolicy.rules", i), completions
		if rule.SucceededIndexes != nil {
			indexes, err := ParseIndexes(*rule.SucceededIndexes)
			available = int64(indexes.Below(int(completions)))
			if err == nil && available < int64(indexes.Below(math.MaxInt)) {
				err = errors.New("an index must be less than completions")
			}
			if err != nil {
				v.Invalid(at+".succeededIndexes", *rule.SucceededIndexes, "error parsing succeededIndexes: "+err.Error())
			}
		} else if rule.SucceededCount == nil {
			v.Required(at, "at least one of succeededCount or succeededIndexes must be specified")
		}
		v.NotNegative(at+".succeededCount", rule.SucceededCount)
		if rule.SucceededCount != nil && *rule.SucceededCount > available {
			v.Invalid(at+".succeededCount", *rule.SucceededCount, fmt.Sprint("must be less than or equal to ", available, " (the number of indexes)"))
		}
	}
}

func (v *validation) podFailurePolicy(path string, spec *JobSpec) {
	pod := &spec.Template.Spec
	v.optional(path+".podReplacementPolicy", spec.PodReplacementPolicy, "Failed")
	if pod.RestartPolicy == "OnFailure" {
		v.Invalid(path+".template.spec.restartPolicy", pod.RestartPolicy, `only "Never" is supported when podFailurePolicy is specified`).Fix = problem.Use("Never")
	}
	for i, rule := range spec.PodFailurePolicy.Rules {
		at := tree.Index(path+".podFailurePolicy.rules", i)
		v.OneOf(at+".action", rule.Action, "Count", "FailIndex", "FailJob", "Ignore")
		if rule.Action == "FailIndex" && spec.BackoffLimitPerIndex == nil {
			v.Invalid(at+".action", rule.Action, "requires the backoffLimitPerIndex to be set")
		}
		if (rule.OnExitCodes != nil) == (len(rule.OnPodConditions) > 0) {
			v.Required(at, "specifying one of OnExitCodes and OnPodConditions is required, and both are not supported")
		}
		for j, pattern := range rule.OnPodConditions {
			at := tree.Index(at+".onPodConditions", j)
			v.check(at+".type", pattern.Type, QualifiedNameFault(pattern.Type))
			v.optional(at+".status", pattern.Status, "False", "True", "Unknown")
		}
		if rule.OnExitCodes != nil {
			v.exitCodes(at+".onExitCodes", rule.OnExitCodes, pod)
		}
	}
}

func (v *validation) exitCodes(path string, codes *ExitCodes, pod *PodSpec) {
	v.OneOf(path+".operator", codes.Operator, "In", "NotIn")
	if name := codes.ContainerName; name != nil && !slices.ContainsFunc(slices.Concat(pod.Containers, pod.InitContainers), func(c Container) bool { return c.Name == *name }) {
		v.Invalid(path+".containerName", *name, "must be one of the container or initContainer names in the pod template")
	}
	switch values := codes.Values; {
	case len(values) == 0:
		v.Invalid(path+".values", values, "at least one value is required")
	case codes.Operator == "In" && slices.Contains(values, 0):
		v.Invalid(path+".values", 0, "must not be 0 for the In operator")
	case !slices.IsSorted(values) || len(slices.Compact(slices.Clone(values))) < len(values):
		v.Invalid(path+".values", values, "must be ordered and must not contain duplicates")
	}
}
