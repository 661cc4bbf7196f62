package cluster

import (
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
)

// StaticKind is the kind of a static pod's owner. The kubelet manages such a pod instead of a controller.
const StaticKind = "Node"

// Workload is anything that owns pods or other workloads. A pod with no controller is one too, of kind Pod.
type Workload struct {
	ID, Root              int
	Kind, Namespace, Name string
	Object                kube.Object    // nil if it is inferred, or was created by another controller
	Item                  *manifest.Item // where its pods' spec is written
	Template              *kube.PodTemplate
	Selector              *kube.Selector // for default topology spreading
	Replicas              int
	Created, Deleted      Time
	Job                   *Job
	Cron                  *Cron

	MinReady time.Duration
	Revision int              // of a Deployment's ReplicaSet
	Earlier  []*manifest.Item // its former definitions, oldest first
	Listed   *ListedPods      // This is nil unless the workload is a root and the input lists its pods.

	Children []int
	Pods     []int // the pods that haven't been removed or shelved
	shelved  []int
	Active   int   // how many of Pods have neither stopped nor been deleted
	Lost     []int // the pods that were disrupted and haven't been replaced yet

	Ready, Replacement int32 // how many of its own pods are Ready, and the ID of its latest replacement pod
	warming            *warming

	live, made int
	seed       uint64

	wakeAt Time
	// PausedUntil delays the next sync, so that time still advances when pods are lost and replaced in a loop.
	PausedUntil Time

	// These fields are adjacent to save memory, because a long simulation has very many Jobs.
	queued   bool
	TimedOut bool // The Deployment has exceeded its progress deadline.
	Inferred bool // The workload is known only from the objects that refer to it.
}

// Job holds the spec and status of a Workload whose kind is Job.
type Job struct {
	Spec                            *kube.JobSpec
	Started, Finished               Time
	FirstRan                        Time   // when the first of its pods started
	Failure, Message                string // These are set once the Job is certain to fail.
	Met                             bool   // The Job has met its success criteria.
	CompletedIndexes, FailedIndexes kube.Indexes
	Succeeded, Failed               int

	// The CronJob controller sets these.
	Replaced bool // The Job was deleted so that the next one could run.
	Seen     bool // The Job has been removed from status.active.
}

// Key is Kind/namespace/name.
func (w *Workload) Key() string { return kube.ID(w.Kind, w.Namespace, w.Name) }

// SpecPath is the path of the pod spec within the Item.
func (w *Workload) SpecPath() string {
	if w.Item == nil {
		return ""
	}
	_, path := kube.SpecOf(w.Item.Object)
	return path
}

// Live returns the number of pods that are Ready on a node that is up. It applies only to a workload with no owner.
func (w *Workload) Live() int { return w.live }

// Modeled reports whether the simulation creates the workload's pods, either by simulating its controller or by assuming how it behaves.
func (w *Workload) Modeled() bool { return !w.Opaque() && (w.Job == nil || !w.Job.Spec.Foreign()) }

// Opaque reports whether the workload is a custom resource whose pods are created by an operator and aren't in the input.
func (w *Workload) Opaque() bool {
	_, opaque := w.Object.(*kube.Opaque)
	return opaque
}

// Operated reports whether the workload is inferred from its pods and has a controller that kubewhen doesn't know.
func (w *Workload) Operated() bool {
	return w.Inferred && w.Kind != "Pod" && w.Kind != StaticKind && !kube.MakesPods(w.Kind)
}

// IsReplicaSet reports whether the workload is a ReplicaSet or a ReplicationController.
func (w *Workload) IsReplicaSet() bool {
	return w.Kind == "ReplicaSet" || w.Kind == "ReplicationController"
}

// IsHook reports whether the workload is an install hook or a test. Those run once and aren't expected to stay available.
func (w *Workload) IsHook() bool { return w.Object != nil && w.Object.Head().IsHook() }

// KeepsName reports whether the pod's replacement reuses its name, and so has to wait until the old pod is removed.
func (w *Workload) KeepsName(p *Pod) bool {
	if !w.Operated() {
		return w.Kind == "StatefulSet"
	}
	const generated = 5 // A generated suffix has this length, and can be all digits by chance.
	suffix := p.Name[strings.LastIndexByte(p.Name, '-')+1:]
	return len(suffix) < generated && strings.Trim(suffix, "0123456789") == ""
}

// OnDelete reports whether a changed template waits for someone to delete the pods.
func (w *Workload) OnDelete() bool {
	switch object := w.Object.(type) {
	case *kube.StatefulSet:
		return object.Spec.UpdateStrategy.Type == "OnDelete"
	case *kube.DaemonSet:
		return object.Spec.UpdateStrategy.Type == "OnDelete"
	}
	return false
}
