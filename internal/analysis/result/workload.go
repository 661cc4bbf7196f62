package result

import (
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// Workload is anything that owns pods or other workloads. A pod with no controller is also a workload, of kind Pod.
type Workload struct{ of *cluster.Workload }

// Exists reports whether the handle refers to a workload.
func (w Workload) Exists() bool { return w.of != nil }

// ID returns the workload's index in Run.Workloads.
func (w Workload) ID() int { return w.of.ID }

// Root returns the ID of the workload's owner, or the workload's own ID if it has no owner.
func (w Workload) Root() int { return w.of.Root }

// Kind returns the workload's kind, such as Deployment.
func (w Workload) Kind() string { return w.of.Kind }

// Namespace returns the workload's namespace.
func (w Workload) Namespace() string { return w.of.Namespace }

// Name returns the workload's name.
func (w Workload) Name() string { return w.of.Name }

// Key is Kind/namespace/name.
func (w Workload) Key() string { return w.of.Key() }

// Object returns the workload's object from the input. It is nil if the workload was inferred, or was created by another controller.
func (w Workload) Object() kube.Object { return w.of.Object }

// Item returns the input item that has the workload's pod spec.
func (w Workload) Item() *manifest.Item { return w.of.Item }

// SpecPath returns the path of the pod spec within the Item.
func (w Workload) SpecPath() string { return w.of.SpecPath() }

// Created returns when the workload was created.
func (w Workload) Created() Time { return w.of.Created }

// Deleted returns when the workload was deleted, or Never.
func (w Workload) Deleted() Time { return w.of.Deleted }

// Replicas returns the desired number of pods when the simulation ends.
func (w Workload) Replicas() int { return w.of.Replicas }

// Live returns how many pods are Ready on live nodes when the simulation ends. Use it only for a workload that has no owner.
func (w Workload) Live() int { return w.of.Live() }

// TemplateChanges returns how many times the pod template has been edited.
func (w Workload) TemplateChanges() int { return len(w.of.Earlier) }

// ChildCount returns how many ReplicaSets or Jobs the workload owns when the simulation ends.
func (w Workload) ChildCount() int { return len(w.of.Children) }

// HasListedPods reports whether the input includes any of the workload's pods.
func (w Workload) HasListedPods() bool { return w.of.Listed != nil }

// IsService reports whether the workload is meant to keep running. Jobs, CronJobs, hooks and static pods don't count.
func (w Workload) IsService() bool {
	return w.of.Job == nil && w.of.Kind != "CronJob" && w.of.Kind != cluster.StaticKind && !w.IsHook() && !w.IsSample()
}

// IsSample reports whether the workload is the pod that stands in when the input has none.
func (w Workload) IsSample() bool { return w.of.Item != nil && w.of.Item.Sample }

// IsHook reports whether the workload runs only once, before or after an install or as a test.
func (w Workload) IsHook() bool { return w.of.IsHook() }

// IsReplicaSet reports whether the workload is a ReplicaSet or a ReplicationController.
func (w Workload) IsReplicaSet() bool { return w.of.IsReplicaSet() }

// IsCronJob reports whether the workload is a CronJob whose spec is known.
func (w Workload) IsCronJob() bool { return w.of.Cron != nil }

// Operated reports whether the workload is an operator's resource that is known only from its pods.
func (w Workload) Operated() bool { return w.of.Operated() }

// Opaque reports whether an operator creates pods for the workload that are not in the input.
func (w Workload) Opaque() bool { return w.of.Opaque() }

// OnDelete reports whether a template change takes effect only when someone deletes the pods.
func (w Workload) OnDelete() bool { return w.of.OnDelete() }

// KeepsName reports whether the pod's replacement reuses its name, and so can't be created until the old pod is removed.
func (w Workload) KeepsName(p Pod) bool { return w.of.KeepsName(p.of) }

// CronVersion is a CronJob's latest spec.
func (w Workload) CronVersion() history.CronVersion { return *w.of.Cron.Current() }

// CronVersions lists each spec that a CronJob has had.
func (w Workload) CronVersions() List[history.CronVersion] {
	return List[history.CronVersion]{w.of.Cron.Versions}
}

// LastScheduled returns a CronJob's status.lastScheduleTime when the simulation ends, or the zero time.
func (w Workload) LastScheduled() time.Time { return w.of.Cron.LastScheduled }

// Job is a Job's spec and progress. A time is Never if the event has not happened.
type Job struct {
	Spec               *kube.JobSpec
	FirstRan, Finished Time
	Failure, Message   string // the reason and the message of its Failed condition
}

// Job returns the Job's spec and progress, or nil if the workload is not a Job.
func (w Workload) Job() *Job {
	if job := w.of.Job; job != nil {
		return &Job{job.Spec, job.FirstRan, job.Finished, job.Failure, job.Message}
	}
	return nil
}

// Workloads lists every workload that has existed in the simulation, indexed by ID.
func (r *Run) Workloads() List[Workload] {
	if r.workloads == nil {
		r.workloads = handles[Workload](r.cluster.Workloads)
	}
	return List[Workload]{r.workloads}
}

// Workload returns the workload with the given ID.
func (r *Run) Workload(id int) Workload { return Workload{r.cluster.Workloads[id]} }

// Roots returns the workloads that have no owner, in the order of the input.
func (r *Run) Roots() []Workload { return handles[Workload](r.cluster.Roots()) }

// FindRoot returns the top-level workload with that key, or the zero Workload.
func (r *Run) FindRoot(key string) Workload {
	if r.roots == nil {
		r.roots = map[string]Workload{}
		for _, w := range slices.Backward(r.Roots()) {
			r.roots[w.Key()] = w
		}
	}
	return r.roots[key]
}

// PodsOf lists every pod that a top-level workload has had.
func (r *Run) PodsOf(w Workload) List[Pod] {
	if r.podsByRoot == nil {
		r.podsByRoot = map[int][]Pod{}
		for p := range r.Pods().Values() {
			root := r.Root(p).ID()
			r.podsByRoot[root] = append(r.podsByRoot[root], p)
		}
	}
	if !w.Exists() {
		return List[Pod]{}
	}
	return List[Pod]{r.podsByRoot[w.ID()]}
}
