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
	Template                PodTemplate       `help:"What each of its pods is made from. A change to it reaches only new pods."`
	Parallelism             *int64            `help:"Pods that run at once. Default 1."`
	Completions             *int64            `help:"Pods that must succeed."`
	CompletionMode          string            `help:"Indexed numbers the pods, and needs one success for each number." enum:"NonIndexed Indexed"`
	BackoffLimit            *int64            `help:"Failures allowed before the Job fails; an evicted pod counts. Default 6."`
	BackoffLimitPerIndex    *int64            `help:"Failures allowed for each index. The others go on when one has failed."`
	MaxFailedIndexes        *int64            `help:"The Job fails once more indexes than this have."`
	ActiveDeadlineSeconds   *int64            `help:"The Job fails this long after it starts, even if its pods never ran."`
	TTLSecondsAfterFinished *int64            `help:"The Job and its pods are deleted this long after it ends."`
	Suspend                 bool              `help:"A suspended Job has no pods."`
	PodReplacementPolicy    string            `help:"Failed waits until the old pod has stopped: on a dead node, never." enum:"TerminatingOrFailed Failed"`
	PodFailurePolicy        *PodFailurePolicy `help:"Decides which failures count. It makes the Job wait for a terminating pod to stop."`
	SuccessPolicy           *SuccessPolicy    `help:"Lets an Indexed Job succeed before all its indexes have."`
	ManagedBy               string            `help:"Names another controller, such as Kueue's. Kubernetes then leaves the Job alone."`
	ManualSelector          bool
	Selector                *Selector

	_ struct{} `unread:"scheduling"`
}

// PodFailurePolicy is tried on each failed pod. The first rule that matches decides.
type PodFailurePolicy struct{ Rules []PodFailureRule }

// PodFailureRule matches an exit code or a condition.
type PodFailureRule struct {
	Action          string             `help:"Ignore does not count the failure, though the back-off still grows." enum:"FailJob FailIndex Ignore Count"`
	OnExitCodes     *ExitCodes         `help:"Annotate the pod template with kubewhen/exit-code to say how its containers end."`
	OnPodConditions []ConditionPattern `help:"An evicted or preempted pod has DisruptionTarget."`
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
	Status string `help:"Default True."`
}

// SuccessPolicy is met as soon as one of its rules is.
type SuccessPolicy struct {
	Rules []struct {
		SucceededIndexes *string `help:"Such as 0,2-4."`
		SucceededCount   *int64  `help:"How many of them, or of all indexes, must succeed."`
	}
}

// Backoffs is the backoffLimit, or its default.
func (s *JobSpec) Backoffs() int64 {
	const usual = 6
	if s.BackoffLimitPerIndex != nil {
		return Or(s.BackoffLimit, math.MaxInt32)
	}
	return Or(s.BackoffLimit, usual)
}

// Indexed reports whether its pods are numbered.
func (s *JobSpec) Indexed() bool { return s.CompletionMode == "Indexed" }

// Foreign reports whether a controller other than Kubernetes' own runs it.
func (s *JobSpec) Foreign() bool {
	return s.ManagedBy != "" && s.ManagedBy != "kubernetes.io/job-controller"
}

// WaitsForFailure reports whether a terminating pod holds its place until it has stopped.
func (s *JobSpec) WaitsForFailure() bool {
	return s.PodReplacementPolicy == "Failed" || s.PodFailurePolicy != nil
}
