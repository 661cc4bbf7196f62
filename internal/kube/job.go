package kube

import "math"

// Job is a batch/v1 Job.
type Job struct {
	Header
	Spec   JobSpec
	Status struct {
		Conditions                      []Condition
		StartTime, CompletionTime       Time
		Succeeded, Failed               int64
		CompletedIndexes, FailedIndexes string

		_ struct{} `unread:"*"`
	}
}

// JobSpec is a Job's spec.
type JobSpec struct {
	Template                PodTemplate       `help:"The template for the Job's pods. Changes apply only to new pods."`
	Parallelism             *int64            `help:"How many pods can run at the same time. Defaults to 1."`
	Completions             *int64            `help:"How many pods must succeed for the Job to complete."`
	CompletionMode          string            `help:"With <Indexed>, each pod gets an index, and one pod must succeed for each index." enum:"NonIndexed Indexed"`
	BackoffLimit            *int64            `help:"How many failures are allowed before the Job fails. An evicted pod counts as a failure. Defaults to 6."`
	BackoffLimitPerIndex    *int64            `help:"How many failures are allowed for each index. When one index fails, the others keep running."`
	MaxFailedIndexes        *int64            `help:"The Job fails when more than this many indexes have failed."`
	ActiveDeadlineSeconds   *int64            `help:"The Job fails this many seconds after it starts, even if its pods never ran."`
	TTLSecondsAfterFinished *int64            `help:"The Job and its pods are deleted this many seconds after the Job finishes."`
	Suspend                 bool              `help:"A suspended Job runs no pods."`
	PodReplacementPolicy    string            `help:"With <Failed>, a pod is replaced only after it has stopped, which never happens on an unreachable node." enum:"TerminatingOrFailed Failed"`
	PodFailurePolicy        *PodFailurePolicy `help:"Decides which pod failures count. When set, the Job waits for a terminating pod to stop before replacing it."`
	SuccessPolicy           *SuccessPolicy    `help:"Lets an Indexed Job succeed before all of its indexes have succeeded."`
	ManagedBy               string            `help:"Hands the Job to another controller, such as Kueue. The built-in Job controller then ignores it."`
	ManualSelector          bool
	Selector                *Selector

	_ struct{} `unread:"scheduling"`
}

// PodFailurePolicy is checked against each failed pod. The first matching rule applies.
type PodFailurePolicy struct{ Rules []PodFailureRule }

// PodFailureRule matches an exit code or a condition.
type PodFailureRule struct {
	Action          string             `help:"With <Ignore>, the failure doesn't count, but the back-off delay still grows." enum:"FailJob FailIndex Ignore Count"`
	OnExitCodes     *ExitCodes         `help:"Matches a container's exit code. Set the simulated exit code with the <kubewhen/exit-code> annotation on the pod template."`
	OnPodConditions []ConditionPattern `help:"Matches a pod condition. An evicted or preempted pod has the DisruptionTarget condition."`
}

// ExitCodes matches a container that did not exit with 0.
type ExitCodes struct {
	ContainerName *string
	Operator      string `enum:"In NotIn"`
	Values        []int64
}

// ConditionPattern matches a pod's condition.
type ConditionPattern struct {
	Type   string `enum:"DisruptionTarget"`
	Status string `help:"The status to match. Defaults to True."`
}

// SuccessPolicy is met as soon as any of its rules is met.
type SuccessPolicy struct {
	Rules []struct {
		SucceededIndexes *string `help:"The indexes that must succeed, such as <0,2-4>."`
		SucceededCount   *int64  `help:"How many indexes must succeed. If <succeededIndexes> is set, only those indexes count."`
	}
}

// Backoffs returns backoffLimit, or its default.
func (s *JobSpec) Backoffs() int64 {
	const usual = 6
	if s.BackoffLimitPerIndex != nil {
		return Or(s.BackoffLimit, math.MaxInt32)
	}
	return Or(s.BackoffLimit, usual)
}

// Indexed reports whether the Job's pods have completion indexes.
func (s *JobSpec) Indexed() bool { return s.CompletionMode == "Indexed" }

// Foreign reports whether the Job is managed by a controller other than the built-in one.
func (s *JobSpec) Foreign() bool {
	return s.ManagedBy != "" && s.ManagedBy != "kubernetes.io/job-controller"
}

// WaitsForFailure reports whether the Job waits for a terminating pod to stop before it creates a replacement.
func (s *JobSpec) WaitsForFailure() bool {
	return s.PodReplacementPolicy == "Failed" || s.PodFailurePolicy != nil
}
