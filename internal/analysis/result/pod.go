package result

import (
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Pod is a pod and its history throughout the simulation.
// Its methods return Never for something that has not happened, and None for an ID that refers to nothing.
type Pod struct{ of *cluster.Pod }

// Exists reports whether the handle refers to a pod.
func (p Pod) Exists() bool { return p.of != nil }

// ID returns the pod's index in Run.Pods, which lists pods in the order of their creation.
func (p Pod) ID() int { return p.of.ID }

// Name is namespace/name.
func (p Pod) Name() string { return p.of.Name }

// ShortName is the name without the namespace.
func (p Pod) ShortName() string { return p.of.ShortName() }

// Mention is how a sentence refers to the pod.
func (p Pod) Mention() words.Pod { return p.of.Mention() }

// Finalizers lists the pod's finalizers that nothing in the simulation removes.
func (p Pod) Finalizers() []string { return p.of.Finalizers() }

// Item returns the input item that defines the pod, or nil if the pod itself is not in the input.
func (p Pod) Item() *manifest.Item { return p.of.Item }

// Meta returns the pod's own metadata, or else that of its template.
func (p Pod) Meta() *kube.Meta { return p.of.Meta }

// Shape returns the pod's labels, spec and requests after admission.
func (p Pod) Shape() *placement.Shape { return p.of.Shape }

// Priority is spec.priority.
func (p Pod) Priority() int64 { return p.of.Priority() }

// Owner returns the ID of the pod's workload. A pod with no controller has a workload of its own.
func (p Pod) Owner() int { return p.of.Owner }

// Serial returns the pod's ordinal in a StatefulSet or its index in a Job. For any other pod, it is how many pods the owner created before this one.
func (p Pod) Serial() int { return p.of.Serial }

// OnlyNode returns the name of the node that a DaemonSet created the pod for, or "".
func (p Pod) OnlyNode() string { return p.of.OnlyNode }

// Node returns the ID of the pod's node.
func (p Pod) Node() int { return p.of.Node }

// Nominated returns the ID of the pod's nominated node, while the pod waits for its preemption victims to exit.
func (p Pod) Nominated() int { return p.of.Nominated }

// Replaces returns the ID of the lost pod that this pod replaces.
func (p Pod) Replaces() int { return p.of.Replaces }

// Attempt returns the index of the last attempt to schedule the pod.
func (p Pod) Attempt() int { return p.of.Attempt }

// Created returns when the pod was created.
func (p Pod) Created() Time { return p.of.Created }

// Bound returns when the pod was bound to its node.
func (p Pod) Bound() Time { return p.of.Bound }

// Mounted returns when the pod was both scheduled and had its volumes mounted.
func (p Pod) Mounted() Time { return p.of.Mounted }

// Started returns when the pod's containers started.
func (p Pod) Started() Time { return p.of.Started }

// ReadyAt returns when the pod first became Ready.
func (p Pod) ReadyAt() Time { return p.of.ReadyAt }

// Deleted returns when the pod's deletion was requested.
func (p Pod) Deleted() Time { return p.of.Deleted }

// Stopped returns when the pod stopped and released its resources on the node.
func (p Pod) Stopped() Time { return p.of.Stopped }

// Gone returns when the Pod object was removed from the API server.
func (p Pod) Gone() Time { return p.of.Gone }

// Left returns when the pod finished. For a pod that was deleted before it finished, it returns when the object was removed.
func (p Pod) Left() Time {
	if p.of.Deleted <= p.of.Stopped {
		return p.of.Gone
	}
	return p.of.Stopped
}

// RunningAt reports whether the pod had started by the given time, and had neither stopped nor been deleted.
func (p Pod) RunningAt(t Time) bool {
	return p.of.Created <= t && p.of.Started <= t && t < min(p.of.Deleted, p.of.Stopped)
}

// Phase returns status.phase when the simulation ends.
func (p Pod) Phase() string { return p.of.Phase() }

// Active reports whether the pod has neither stopped nor been deleted when the simulation ends.
func (p Pod) Active() bool { return p.of.Active() }

// Ready reports whether the pod is Ready when the simulation ends.
func (p Pod) Ready() bool { return p.of.Ready }

// Finished reports whether the pod ended on its own, successfully or not.
func (p Pod) Finished() bool { return p.of.Finished }

// Failed reports whether the pod ended on its own with a failure.
func (p Pod) Failed() bool { return p.of.Failed }

// Rejection returns why the kubelet rejected the pod, or nil.
func (p Pod) Rejection() *placement.Rejection { return p.of.Rejection }

// Gated reports whether scheduling gates keep the pod out of the scheduling queue.
func (p Pod) Gated() bool { return p.of.Gated() }

// HasClaims reports whether the pod uses any PVC.
func (p Pod) HasClaims() bool { return p.of.HasClaims }

// Disputed reports whether the simulation schedules the pod at its start time, although the dump shows the pod as Unschedulable.
func (p Pod) Disputed() bool { return p.of.Unschedulable && p.of.Bound == 0 }

// Ailment returns why the dump shows the pod as scheduled but not Ready, such as CrashLoopBackOff. Otherwise it returns "".
func (p Pod) Ailment() string { return p.of.Ailment() }

// SchedulerSaid returns the scheduler's message if the dump shows the pod as Unschedulable. Otherwise it returns "".
func (p Pod) SchedulerSaid() string { return p.of.SchedulerSaid() }

// Pods lists every pod that has existed in the simulation, indexed by ID.
func (r *Run) Pods() List[Pod] {
	if r.pods == nil {
		r.pods = handles[Pod](r.cluster.Pods)
	}
	return List[Pod]{r.pods}
}

// Pod returns the pod with the given ID.
func (r *Run) Pod(id int) Pod { return Pod{r.cluster.Pods[id]} }

// Root returns the pod's top-level workload, such as the Deployment rather than its ReplicaSet.
func (r *Run) Root(p Pod) Workload { return Workload{r.cluster.Root(p.of)} }

// Written returns where the pod's spec is in the input. The item may be nil.
func (r *Run) Written(p Pod) (item *manifest.Item, specPath string) { return r.cluster.Written(p.of) }
