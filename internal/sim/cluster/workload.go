package cluster

import (
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
)

// StaticKind owns a static pod: its kubelet, not a controller.
const StaticKind = "Node"

// Workload is anything that owns pods or other workloads. A pod with no controller is one too, of kind Pod.
type Workload struct {
	ID, Root              int
	Kind, Namespace, Name string
	Object                kube.Object    // nil if it is inferred, or was made by another controller
	Item                  *manifest.Item // where its pods' spec is written
	Template              *kube.PodTemplate
	Selector              *kube.Selector // for implicit spreading
	Replicas              int
	Created, Deleted      Time
	Job                   *Job
	Cron                  *Cron

	MinReady time.Duration
	Revision int              // of a Deployment's ReplicaSet
	Earlier  []*manifest.Item // its former definitions, oldest first
	Listed   *ListedPods      // nil unless the text lists pods of it. Only a root has them

	Children []int
	Pods     []int // not yet gone, nor shelved
	shelved  []int
	Active   int   // of those, the ones that have neither ended nor been deleted
	Lost     []int // deleted against its will, and not yet replaced

	Ready, Replacement int32 // how many of its own pods are ready, and the latest to replace another
	warming            *warming

	live, made int
	seed       uint64

	wakeAt Time
	// PausedUntil keeps it from being synced, so that a loop of lost pods takes time.
	PausedUntil Time

	// These stand together to save room, since a long run has very many Jobs.
	queued   bool
	TimedOut bool // a Deployment is past its progress deadline
	Inferred bool // known only from its pods
}

// Job is the spec and status of a Workload of that kind.
type Job struct {
	Spec                            *kube.JobSpec
	Started, Finished               Time
	FirstRan                        Time   // when a pod of it first ran
	Failure, Message                string // once it is bound to fail
	Met                             bool   // it is bound to succeed
	CompletedIndexes, FailedIndexes kube.Indexes
	Succeeded, Failed               int

	// These are its CronJob's to write.
	Replaced bool // deleted to make way for the next
	Seen     bool // taken off status.active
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

// Live is the number of its pods that are ready on a live node, for a workload with no owner.
func (w *Workload) Live() int { return w.live }

// Modeled reports whether the engine makes its pods, by the rules of its controller or by assumption.
func (w *Workload) Modeled() bool { return !w.Opaque() && (w.Job == nil || !w.Job.Spec.Foreign()) }

// Opaque reports whether it is a resource for which an operator makes pods that are not in the text.
func (w *Workload) Opaque() bool {
	_, opaque := w.Object.(*kube.Opaque)
	return opaque
}

// Operated reports whether it is known from its pods, and is of a kind whose controller is not known.
func (w *Workload) Operated() bool {
	return w.Inferred && w.Kind != "Pod" && w.Kind != StaticKind && !kube.MakesPods(w.Kind)
}

// IsReplicaSet counts the older kind too.
func (w *Workload) IsReplicaSet() bool {
	return w.Kind == "ReplicaSet" || w.Kind == "ReplicationController"
}

// IsHook reports whether it is run once, round an install or as a test, and so is no service.
func (w *Workload) IsHook() bool { return w.Object != nil && w.Object.Head().IsHook() }

// KeepsName reports whether the pod's replacement takes its name, and so has to wait until it is gone.
func (w *Workload) KeepsName(p *Pod) bool {
	if !w.Operated() {
		return w.Kind == "StatefulSet"
	}
	const generated = 5 // a suffix of that length can be all digits by chance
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
