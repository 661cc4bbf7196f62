package result

import (
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Pod is one pod, through the whole run. Times that have not come are Never, and IDs of nothing are None.
type Pod struct{ of *cluster.Pod }

// Exists reports whether the handle stands for a pod.
func (p Pod) Exists() bool { return p.of != nil }

// ID is its place among the run's pods, which are in the order of their creation.
func (p Pod) ID() int { return p.of.ID }

// Name is namespace/name.
func (p Pod) Name() string { return p.of.Name }

// ShortName is the name without the namespace.
func (p Pod) ShortName() string { return p.of.ShortName() }

// Mention is how a sentence refers to the pod.
func (p Pod) Mention() words.Pod { return p.of.Mention() }

// Finalizers lists the pod's finalizers that nothing in the simulation removes.
func (p Pod) Finalizers() []string { return p.of.Finalizers() }

// Item is nil unless the pod itself is in the text.
func (p Pod) Item() *manifest.Item { return p.of.Item }

// Meta is its own metadata, or its template's.
func (p Pod) Meta() *kube.Meta { return p.of.Meta }

// Shape is its labels, spec and requests, as admission left them.
func (p Pod) Shape() *placement.Shape { return p.of.Shape }

// Priority is spec.priority.
func (p Pod) Priority() int64 { return p.of.Priority() }

// Owner is the ID of its workload. A pod with no controller has one of its own.
func (p Pod) Owner() int { return p.of.Owner }

// Serial is its ordinal in a StatefulSet or its index in a Job, or else how many pods its owner made before it.
func (p Pod) Serial() int { return p.of.Serial }

// OnlyNode is the node that a DaemonSet made it for, or "".
func (p Pod) OnlyNode() string { return p.of.OnlyNode }

// Node is the ID of its node.
func (p Pod) Node() int { return p.of.Node }

// Nominated is the ID of the node on which it has preempted, while it waits for that.
func (p Pod) Nominated() int { return p.of.Nominated }

// Replaces is the ID of the lost pod whose place it takes.
func (p Pod) Replaces() int { return p.of.Replaces }

// Attempt is the index of the scheduler's last attempt to place it.
func (p Pod) Attempt() int { return p.of.Attempt }

// Created is when it was created.
func (p Pod) Created() Time { return p.of.Created }

// Bound is when it got its node.
func (p Pod) Bound() Time { return p.of.Bound }

// Mounted is when it had its node and its volumes.
func (p Pod) Mounted() Time { return p.of.Mounted }

// Started is when its containers began to run.
func (p Pod) Started() Time { return p.of.Started }

// ReadyAt is when it was first ready.
func (p Pod) ReadyAt() Time { return p.of.ReadyAt }

// Deleted is when its deletion was requested.
func (p Pod) Deleted() Time { return p.of.Deleted }

// Stopped is when it gave up its place on the node.
func (p Pod) Stopped() Time { return p.of.Stopped }

// Gone is when the object went.
func (p Pod) Gone() Time { return p.of.Gone }

// Left is when it finishes or, once it has been deleted, when it is gone.
func (p Pod) Left() Time {
	if p.of.Deleted <= p.of.Stopped {
		return p.of.Gone
	}
	return p.of.Stopped
}

// RunningAt reports whether it had started by then, and nothing had ended it yet.
func (p Pod) RunningAt(t Time) bool {
	return p.of.Created <= t && p.of.Started <= t && t < min(p.of.Deleted, p.of.Stopped)
}

// Phase is status.phase at the end.
func (p Pod) Phase() string { return p.of.Phase() }

// Active reports whether it has neither ended nor been asked to, at the end.
func (p Pod) Active() bool { return p.of.Active() }

// Ready reports whether it is ready at the end.
func (p Pod) Ready() bool { return p.of.Ready }

// Finished reports whether it has ended by itself.
func (p Pod) Finished() bool { return p.of.Finished }

// Failed reports whether it has ended by itself, and not well.
func (p Pod) Failed() bool { return p.of.Failed }

// Rejection is why its kubelet refused it, or nil.
func (p Pod) Rejection() *placement.Rejection { return p.of.Rejection }

// Gated reports whether scheduling gates keep it out of the queue.
func (p Pod) Gated() bool { return p.of.Gated() }

// HasClaims reports whether it names any PersistentVolumeClaim.
func (p Pod) HasClaims() bool { return p.of.HasClaims }

// Disputed reports whether the run places it at the start, although it is Unschedulable in the dump.
func (p Pod) Disputed() bool { return p.of.Unschedulable && p.of.Bound == 0 }

// Ailment is why the dump shows it bound but not ready, such as CrashLoopBackOff, or "".
func (p Pod) Ailment() string { return p.of.Ailment() }

// SchedulerSaid is the dump's message if it is Unschedulable there, or "".
func (p Pod) SchedulerSaid() string { return p.of.SchedulerSaid() }

// Pods lists all that the run has had, by ID.
func (r *Run) Pods() List[Pod] {
	if r.pods == nil {
		r.pods = handles[Pod](r.cluster.Pods)
	}
	return List[Pod]{r.pods}
}

// Pod returns the one with an ID.
func (r *Run) Pod(id int) Pod { return Pod{r.cluster.Pods[id]} }

// Root returns the workload that people think of as the pod's: the Deployment, not its ReplicaSet.
func (r *Run) Root(p Pod) Workload { return Workload{r.cluster.Root(p.of)} }

// Written returns where the pod's spec stands in the text. The item may be nil.
func (r *Run) Written(p Pod) (item *manifest.Item, specPath string) { return r.cluster.Written(p.of) }
