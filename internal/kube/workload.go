package kube

// Workload is a kind that makes pods from a template.
type Workload interface {
	Object
	// Pods returns the template and its path.
	Pods() (template *PodTemplate, path string)
}

// Replicated is what Deployments, ReplicaSets and StatefulSets have in common.
type Replicated struct {
	Replicas        *int64 `help:"Default 1."`
	Selector        *Selector
	Template        PodTemplate
	MinReadySeconds int64 `help:"How long a new pod must run before a rollout goes on."`
}

// Deployment is an apps/v1 Deployment.
type Deployment struct {
	Header
	Spec struct {
		Replicated
		Strategy struct {
			Type          string `help:"Recreate stops all old pods before it starts new ones." enum:"RollingUpdate Recreate"`
			RollingUpdate *RollingUpdate
		}
		Paused bool `help:"Holds back a changed template."`

		_ struct{} `unread:"revisionHistoryLimit progressDeadlineSeconds podReplacementPolicy"`
	}

	_ struct{} `unread:"status"`
}

// RollingUpdate bounds a Deployment's rollout.
type RollingUpdate struct {
	MaxSurge       *Portion `help:"Extra pods allowed in a rollout. Default 25%, rounded up."`
	MaxUnavailable *Portion `help:"Missing pods allowed in a rollout. Default 25%, rounded down."`
}

// ReplicaSet is an apps/v1 ReplicaSet.
type ReplicaSet struct {
	Header
	Spec Replicated

	_ struct{} `unread:"status"`
}

// StatefulSet is an apps/v1 StatefulSet.
type StatefulSet struct {
	Header
	Spec struct {
		Replicated
		PodManagementPolicy  string `help:"OrderedReady starts a pod only when all before it run." enum:"OrderedReady Parallel"`
		Ordinals             struct{ Start int64 }
		VolumeClaimTemplates []Present `help:"Persistent volumes can limit where a pod goes; that is not modelled."`
		UpdateStrategy       struct {
			Type          string `enum:"RollingUpdate OnDelete"`
			RollingUpdate struct {
				Partition int64 `help:"Only pods from this ordinal up get a changed template."`

				_ struct{} `unread:"maxUnavailable"`
			}
		}

		_ struct{} `unread:"serviceName revisionHistoryLimit persistentVolumeClaimRetentionPolicy"`
	}

	_ struct{} `unread:"status"`
}

// DaemonSet is an apps/v1 DaemonSet.
type DaemonSet struct {
	Header
	Spec struct {
		Selector *Selector
		Template PodTemplate

		_ struct{} `unread:"updateStrategy minReadySeconds revisionHistoryLimit"`
	}

	_ struct{} `unread:"status"`
}

// Job is a batch/v1 Job.
type Job struct {
	Header
	Spec   JobSpec
	Status struct {
		Conditions                []Condition
		StartTime, CompletionTime Time
		Succeeded, Failed         int64

		_ struct{} `unread:"*"`
	}
}

// JobSpec is a Job's spec.
type JobSpec struct {
	Template                PodTemplate
	Parallelism             *int64   `help:"Pods that run at once. Default 1."`
	Completions             *int64   `help:"Pods that must succeed."`
	BackoffLimit            *int64   `help:"Failures allowed before the Job fails; an evicted pod counts. Default 6."`
	ActiveDeadlineSeconds   *int64   `help:"The Job fails this long after it starts, even if its pods never ran."`
	TTLSecondsAfterFinished *int64   `help:"The Job is deleted this long after it ends."`
	Suspend                 bool     `help:"A suspended Job has no pods."`
	PodReplacementPolicy    string   `help:"Failed waits until the old pod has really stopped, which on a dead node is never." enum:"TerminatingOrFailed Failed"`
	PodFailurePolicy        *Present `help:"Makes the Job wait for a terminating pod to stop. Its rules are not modelled."`
	SuccessPolicy           *Present `help:"Not modelled."`
	BackoffLimitPerIndex    *int64   `help:"Not modelled."`

	_ struct{} `unread:"selector manualSelector completionMode maxFailedIndexes managedBy scheduling"`
}

// Backoffs is the backoffLimit, or its default.
func (s *JobSpec) Backoffs() int64 {
	const usual = 6
	return Or(s.BackoffLimit, usual)
}

// CronJob is a batch/v1 CronJob.
type CronJob struct {
	Header
	Spec struct {
		Schedule                   string  `help:"Minute, hour, day of month, month, day of week (0 is Sunday). If both day fields are set, either is enough."`
		TimeZone                   *string `help:"An IANA zone. Default: the controller's own." from:"timeZone"`
		ConcurrencyPolicy          string  `help:"While a Job runs, Forbid holds the next one back and Replace deletes the old one." enum:"Allow Forbid Replace"`
		StartingDeadlineSeconds    *int64  `help:"A slot older than this is dropped. 0 never fires."`
		Suspend                    bool    `help:"Starts no Jobs. On resuming, the latest missed slot runs at once."`
		SuccessfulJobsHistoryLimit *int64  `help:"Default 3."`
		FailedJobsHistoryLimit     *int64  `help:"Default 1."`
		JobTemplate                struct {
			Metadata Meta
			Spec     JobSpec
		}
	}
	Status struct {
		LastScheduleTime Time `help:"The controller looks for missed slots after this."`
		Active           []Named

		_ struct{} `unread:"*"`
	}
}

const templatePath = "spec.template"

// Pods implements Workload.
func (d *Deployment) Pods() (*PodTemplate, string) { return &d.Spec.Template, templatePath }

// Pods implements Workload.
func (r *ReplicaSet) Pods() (*PodTemplate, string) { return &r.Spec.Template, templatePath }

// Pods implements Workload.
func (s *StatefulSet) Pods() (*PodTemplate, string) { return &s.Spec.Template, templatePath }

// Pods implements Workload.
func (d *DaemonSet) Pods() (*PodTemplate, string) { return &d.Spec.Template, templatePath }

// Pods implements Workload.
func (j *Job) Pods() (*PodTemplate, string) { return &j.Spec.Template, templatePath }

// Pods implements Workload.
func (c *CronJob) Pods() (*PodTemplate, string) {
	return &c.Spec.JobTemplate.Spec.Template, "spec.jobTemplate." + templatePath
}

// SpecOf returns the pod spec of a Pod or a Workload, and its path; else nil.
func SpecOf(object Object) (*PodSpec, string) {
	switch o := object.(type) {
	case *Pod:
		return &o.Spec, "spec"
	case Workload:
		template, path := o.Pods()
		return &template.Spec, path + ".spec"
	}
	return nil, ""
}

// ReplicatedOf returns the common part of a kind that has replicas; else nil.
func ReplicatedOf(object Object) *Replicated {
	switch o := object.(type) {
	case *Deployment:
		return &o.Spec.Replicated
	case *ReplicaSet:
		return &o.Spec
	case *StatefulSet:
		return &o.Spec.Replicated
	}
	return nil
}
