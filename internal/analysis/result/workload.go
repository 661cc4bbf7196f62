package result

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// Workload is anything that owns pods or other workloads. A pod with no controller is one too, of kind Pod.
type Workload struct{ of *cluster.Workload }

// Exists reports whether the handle stands for a workload.
func (w Workload) Exists() bool { return w.of != nil }

// ID is its place among the run's workloads.
func (w Workload) ID() int { return w.of.ID }

// Root is the ID of its owner, or its own if it has none.
func (w Workload) Root() int { return w.of.Root }

// Kind is its kind.
func (w Workload) Kind() string { return w.of.Kind }

// Namespace is its namespace.
func (w Workload) Namespace() string { return w.of.Namespace }

// Name is its name.
func (w Workload) Name() string { return w.of.Name }

// Key is Kind/namespace/name.
func (w Workload) Key() string { return w.of.Key() }

// Object is nil if it is inferred, or was made by another controller.
func (w Workload) Object() kube.Object { return w.of.Object }

// Item is where its pods' spec is written.
func (w Workload) Item() *manifest.Item { return w.of.Item }

// SpecPath is the path of that spec within the Item.
func (w Workload) SpecPath() string { return w.of.SpecPath() }

// Created is when it was created.
func (w Workload) Created() Time { return w.of.Created }

// Deleted is when it was deleted, or Never.
func (w Workload) Deleted() Time { return w.of.Deleted }

// Replicas is how many pods it wants at the end.
func (w Workload) Replicas() int { return w.of.Replicas }

// Live is how many of its pods are ready on a live node at the end, for a workload with no owner.
func (w Workload) Live() int { return w.of.Live() }

// TemplateChanges is how often its pod template has been edited.
func (w Workload) TemplateChanges() int { return len(w.of.Earlier) }

// ChildCount is how many ReplicaSets or Jobs it owns at the end.
func (w Workload) ChildCount() int { return len(w.of.Children) }

// HasListedPods reports whether the text lists pods of it.
func (w Workload) HasListedPods() bool { return w.of.Listed != nil }

// IsService reports whether it is meant to go on running, unlike a Job, a hook or a static pod.
func (w Workload) IsService() bool {
	return w.of.Job == nil && w.of.Kind != "CronJob" && w.of.Kind != cluster.StaticKind && !w.IsHook()
}

// IsHook reports whether it is run once, round an install or as a test.
func (w Workload) IsHook() bool { return w.of.IsHook() }

// IsReplicaSet reports whether it is a ReplicaSet or a ReplicationController.
func (w Workload) IsReplicaSet() bool { return w.of.IsReplicaSet() }

// IsCronJob reports whether it is a CronJob whose spec is known.
func (w Workload) IsCronJob() bool { return w.of.Cron != nil }

// Opaque reports whether an operator makes pods for it that are not in the text.
func (w Workload) Opaque() bool { return w.of.Opaque() }

// OnDelete reports whether a changed template waits for someone to delete the pods.
func (w Workload) OnDelete() bool { return w.of.OnDelete() }

// KeepsName reports whether the pod's replacement takes its name, and so has to wait until it is gone.
func (w Workload) KeepsName(p Pod) bool { return w.of.KeepsName(p.of) }

// CronVersion is a CronJob's latest spec.
func (w Workload) CronVersion() history.CronVersion { return *w.of.Cron.Current() }

// CronVersions lists each spec that a CronJob has had.
func (w Workload) CronVersions() List[history.CronVersion] {
	return List[history.CronVersion]{w.of.Cron.Versions}
}

// LastScheduled is a CronJob's status.lastScheduleTime at the end, or zero.
func (w Workload) LastScheduled() time.Time { return w.of.Cron.LastScheduled }

// Job is a Job's spec, and how it has gone. Times that have not come are Never.
type Job struct {
	Spec               *kube.JobSpec
	FirstRan, Finished Time
	Failure, Message   string // the reason and the message of its Failed condition
}

// Job is nil for a workload of another kind.
func (w Workload) Job() *Job {
	if job := w.of.Job; job != nil {
		return &Job{job.Spec, job.FirstRan, job.Finished, job.Failure, job.Message}
	}
	return nil
}

// Workloads lists all that the run has had, by ID.
func (r *Run) Workloads() List[Workload] {
	if r.workloads == nil {
		r.workloads = handles[Workload](r.cluster.Workloads)
	}
	return List[Workload]{r.workloads}
}

// Workload returns the one with an ID.
func (r *Run) Workload(id int) Workload { return Workload{r.cluster.Workloads[id]} }

// Roots returns the workloads that have no owner, in the order of the text.
func (r *Run) Roots() []Workload { return handles[Workload](r.cluster.Roots()) }
