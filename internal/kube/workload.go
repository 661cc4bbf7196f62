package kube

import (
	"math"
	"time"
)

// Workload is a kind that creates pods from a template.
type Workload interface {
	Object
	// Pods returns the template and its path.
	Pods() (template *PodTemplate, path string)
}

// Replicated is what Deployments, ReplicaSets and StatefulSets have in common.
type Replicated struct {
	Replicas        *int64 `help:"The desired number of pods. Defaults to 1."`
	Selector        *Selector
	Template        PodTemplate `help:"The template for the workload's pods. Changes apply only to new pods."`
	MinReadySeconds int64       `help:"How many seconds a new pod must be Ready before a rollout continues."`
}

// Deployment is an apps/v1 Deployment.
type Deployment struct {
	Header
	Spec struct {
		Replicated
		Strategy struct {
			Type          string `help:"With <Recreate>, all old pods stop before any new pod is created." enum:"RollingUpdate Recreate"`
			RollingUpdate *RollingUpdate
		}
		Paused                  bool   `help:"While the Deployment is paused, changes to the template don't start a rollout."`
		ProgressDeadlineSeconds *int64 `help:"A rollout that makes no progress for this many seconds is marked as failed, but isn't rolled back. Defaults to 600."`
		RevisionHistoryLimit    *int64 `help:"How many old ReplicaSets to keep for <kubectl rollout undo>. Defaults to 10."`

		_ struct{} `unread:"podReplacementPolicy"`
	}
	Status struct {
		Conditions []Condition `help:"The Progressing condition says when a rollout last made progress. The progress deadline counts from then."`

		_ struct{} `unread:"*"`
	}
}

// Bounds gives maxSurge and maxUnavailable, or their defaults.
func (d *Deployment) Bounds() (surge, unavailable Portion) {
	quarter, update := Portion{Value: 25, Percent: true}, Or(d.Spec.Strategy.RollingUpdate, RollingUpdate{})
	return Or(update.MaxSurge, quarter), Or(update.MaxUnavailable, quarter)
}

// Limits returns maxSurge and maxUnavailable as numbers of pods. Both are 0 for the Recreate strategy.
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

// ProgressDeadline returns the progress deadline, or Forever if there is none.
func (d *Deployment) ProgressDeadline() time.Duration {
	const usual = 600
	if seconds := Or(d.Spec.ProgressDeadlineSeconds, usual); seconds != math.MaxInt32 {
		return Seconds(seconds)
	}
	return Forever
}

// RollingUpdate has the limits of a Deployment's rollout.
type RollingUpdate struct {
	MaxSurge       *Portion `help:"How many extra pods can exist during a rollout. Defaults to 25%. A percentage is rounded up."`
	MaxUnavailable *Portion `help:"How many pods can be unavailable during a rollout. Defaults to 25%. A percentage is rounded down."`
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
		PodManagementPolicy  string `help:"With <OrderedReady>, a pod is created only when all pods with lower ordinals are Ready." enum:"OrderedReady Parallel"`
		Ordinals             struct{ Start int64 }
		VolumeClaimTemplates []ClaimTemplate `help:"Each pod gets its own PVC from each template. A replacement pod reuses the same PVCs."`
		UpdateStrategy       struct {
			Type          string `enum:"RollingUpdate OnDelete"`
			RollingUpdate *StatefulUpdate
		}

		PersistentVolumeClaimRetentionPolicy struct {
			WhenDeleted, WhenScaled string `help:"With <Delete>, a pod's PVCs are deleted along with the pod. An eviction never deletes them." enum:"Retain Delete"`
		}

		_ struct{} `unread:"serviceName revisionHistoryLimit"`
	}
	Status struct {
		UpdateRevision string

		_ struct{} `unread:"*"`
	}
}

// StatefulUpdate has the limits of a StatefulSet's rollout.
type StatefulUpdate struct {
	Partition      int64    `help:"Only pods with this ordinal or higher are updated when the template changes."`
	MaxUnavailable *Portion `help:"How many pods can be unavailable during a rollout (Kubernetes 1.37 and later). Defaults to 1. A percentage is rounded down."`
}

// DaemonSet is an apps/v1 DaemonSet.
type DaemonSet struct {
	Header
	Spec struct {
		Selector        *Selector
		Template        PodTemplate `help:"The template for the workload's pods. Changes apply only to new pods."`
		MinReadySeconds int64       `help:"How many seconds a new pod must be Ready before a rollout continues."`
		UpdateStrategy  struct {
			Type          string `help:"With <OnDelete>, a pod is updated only when you delete it." enum:"RollingUpdate OnDelete"`
			RollingUpdate *DaemonUpdate
		}

		_ struct{} `unread:"revisionHistoryLimit"`
	}

	_ struct{} `unread:"status"`
}

// DaemonUpdate has the limits of a DaemonSet's rollout. One of the two fields must be 0.
type DaemonUpdate struct {
	MaxUnavailable *Portion `help:"How many nodes can be without an available pod during a rollout. Defaults to 1. A percentage is rounded up."`
	MaxSurge       *Portion `help:"How many nodes can run the new pod alongside the old one during a rollout. Defaults to 0. A percentage is rounded up."`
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
		Schedule                   string  `help:"The fields are minute, hour, day of month, month and day of week (0 is Sunday). If both day fields are set, a day needs to match only one."`
		TimeZone                   *string `help:"An IANA time zone, such as <Europe/London>. Defaults to the time zone of kube-controller-manager." from:"timeZone"`
		ConcurrencyPolicy          string  `help:"If the previous Job is still running, <Forbid> doesn't start the new Job yet, and <Replace> deletes the previous one." enum:"Allow Forbid Replace"`
		StartingDeadlineSeconds    *int64  `help:"A run that can't start within this many seconds of its scheduled time is skipped. With 0, the CronJob never runs."`
		Suspend                    bool    `help:"A suspended CronJob starts no Jobs. When it is resumed, the most recent missed run starts immediately."`
		SuccessfulJobsHistoryLimit *int64  `help:"How many successful Jobs to keep. Defaults to 3."`
		FailedJobsHistoryLimit     *int64  `help:"How many failed Jobs to keep. Defaults to 1."`
		JobTemplate                struct {
			Metadata Meta
			Spec     JobSpec
		} `help:"The template for the Job that is created at each scheduled time. Its pod template is under <spec.template>."`
	}
	Status struct {
		LastScheduleTime Time `help:"The controller looks for missed runs after this time."`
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

// SpecOf returns the pod spec of a Pod or a Workload, and its path. It returns nil for any other kind.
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

// ReplicatedOf returns the fields that all kinds with replicas share. It returns nil for any other kind.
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

// PodLabels returns the labels of a Pod, or those of a Workload's template.
func PodLabels(object Object) Labels {
	if workload, is := object.(Workload); is {
		template, _ := workload.Pods()
		return template.Metadata.Labels
	}
	return object.Head().Metadata.Labels
}

// LabelPodName is the label in which a StatefulSet gives each pod its name.
const LabelPodName = "statefulset.kubernetes.io/pod-name"
