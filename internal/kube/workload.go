package kube

import (
	"math"
	"time"
)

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
	Template        PodTemplate `help:"What each of its pods is made from. A change to it reaches only new pods."`
	MinReadySeconds int64       `help:"How long a new pod must be ready before a rollout goes on."`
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
		Paused                  bool   `help:"Holds back a changed template."`
		ProgressDeadlineSeconds *int64 `help:"A rollout that makes no progress for this long is marked as failed. Nothing is undone. Default 600."`
		RevisionHistoryLimit    *int64 `help:"Old ReplicaSets that are kept for rollout undo. Default 10."`

		_ struct{} `unread:"podReplacementPolicy"`
	}

	_ struct{} `unread:"status"`
}

// Bounds gives maxSurge and maxUnavailable, or their defaults.
func (d *Deployment) Bounds() (surge, unavailable Portion) {
	quarter, update := Portion{Value: 25, Percent: true}, Or(d.Spec.Strategy.RollingUpdate, RollingUpdate{})
	return Or(update.MaxSurge, quarter), Or(update.MaxUnavailable, quarter)
}

// Limits gives them as numbers of pods. Under Recreate both are 0.
func (d *Deployment) Limits(replicas int) (surge, unavailable int) {
	if d.Spec.Strategy.Type == "Recreate" {
		return 0, 0
	}
	above, below := d.Bounds()
	surge, unavailable = above.Of(replicas, true), below.Of(replicas, false)
	if surge == 0 && unavailable == 0 {
		unavailable = 1
	}
	return surge, min(unavailable, replicas)
}

// ProgressDeadline is Forever if there is none.
func (d *Deployment) ProgressDeadline() time.Duration {
	const usual = 600
	if seconds := Or(d.Spec.ProgressDeadlineSeconds, usual); seconds != math.MaxInt32 {
		return Seconds(seconds)
	}
	return Forever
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
		PodManagementPolicy  string `help:"OrderedReady starts a pod only when all before it are ready." enum:"OrderedReady Parallel"`
		Ordinals             struct{ Start int64 }
		VolumeClaimTemplates []ClaimTemplate `help:"Each pod gets a claim of its own, which its successors use too."`
		UpdateStrategy       struct {
			Type          string `enum:"RollingUpdate OnDelete"`
			RollingUpdate *StatefulUpdate
		}

		PersistentVolumeClaimRetentionPolicy struct {
			WhenDeleted, WhenScaled string `help:"Delete removes a pod's claims with it. An eviction never does." enum:"Retain Delete"`
		}

		_ struct{} `unread:"serviceName revisionHistoryLimit"`
	}
	Status struct {
		UpdateRevision string

		_ struct{} `unread:"*"`
	}
}

// StatefulUpdate bounds a StatefulSet's rollout.
type StatefulUpdate struct {
	Partition      int64    `help:"Only pods from this ordinal up get a changed template."`
	MaxUnavailable *Portion `help:"Pods that may be unavailable in a rollout, from 1.37 on. Default 1; a percentage is rounded down."`
}

// DaemonSet is an apps/v1 DaemonSet.
type DaemonSet struct {
	Header
	Spec struct {
		Selector        *Selector
		Template        PodTemplate `help:"What each of its pods is made from. A change to it reaches only new pods."`
		MinReadySeconds int64       `help:"How long a new pod must be ready before a rollout goes on."`
		UpdateStrategy  struct {
			Type          string `help:"OnDelete gives a changed template only to pods that someone deletes." enum:"RollingUpdate OnDelete"`
			RollingUpdate *DaemonUpdate
		}

		_ struct{} `unread:"revisionHistoryLimit"`
	}

	_ struct{} `unread:"status"`
}

// DaemonUpdate bounds a DaemonSet's rollout. One of the two must be 0.
type DaemonUpdate struct {
	MaxUnavailable *Portion `help:"Nodes that may be without an available pod in a rollout. Default 1; a percentage is rounded up."`
	MaxSurge       *Portion `help:"Nodes on which the new pod starts beside the old one. Default 0; a percentage is rounded up."`
}

// Bounds gives maxSurge and maxUnavailable, or their defaults.
func (d *DaemonSet) Bounds() (surge, unavailable Portion) {
	update := Or(d.Spec.UpdateStrategy.RollingUpdate, DaemonUpdate{})
	return Or(update.MaxSurge, Portion{}), Or(update.MaxUnavailable, Portion{Value: 1})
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
		} `help:"The Job that is made at each slot. Its pod is under spec.template."`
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
	case *ArgoRollout:
		return &o.Spec.Replicated
	case *ReplicationController:
		return o.Spec.replicated()
	case *DeploymentConfig:
		return o.Spec.replicated()
	}
	return nil
}
