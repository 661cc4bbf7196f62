package cluster

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
)

// A pod's status in a dump takes precedence over what the simulation predicts. If the two differ, both are reported.

// ListedPods summarizes what the pods in the input show about their workload. It is immutable.
type ListedPods struct {
	// Former is the template of the outdated pods, or nil if every pod has the workload's current template.
	Former *kube.PodTemplate
	Hashes map[uint64]string // their controller-revision-hash, by Revision
	// Took is the median time that Timed pods took to become Ready. Probes is the estimate from their probes alone.
	Took, Probes time.Duration
	Timed        int
	// Revision is the revision that all the pods share, unless Mixed is set.
	Revision uint64
	Mixed    bool
}

// AddPod loads a pod from the input, with the shape of its admitted spec.
func (x WorkloadClient) AddPod(item *manifest.Item, shape *placement.Shape) *Pod {
	w, meta := x.w, &item.Object.Head().Metadata
	serial := w.made
	w.made++
	if w.Kind == "StatefulSet" {
		serial, _ = w.Ordinal(meta.Name)
	} else if index, err := strconv.Atoi(meta.Labels[kube.LabelJobIndex]); w.Job != nil && err == nil {
		serial = index
	}
	p := x.NewPod(strings.TrimPrefix(item.ID, "Pod/"), serial, shape)
	p.Item, p.Meta = item, meta
	if w.Kind == "Pod" {
		x.c.strays = append(x.c.strays, p.ID)
	}
	p.Tracked = p.Tracked && (meta.DeletionTimestamp.IsZero() || slices.Contains(meta.Finalizers, kube.JobTracking))
	return p
}

// AddFormerOwner adds a placeholder for a controller that the input shows only through finished or abandoned pods. It is never listed or synced.
func (c *Cluster) AddFormerOwner(kind, namespace, name string) *Workload {
	w := &Workload{ID: len(c.Workloads), Root: len(c.Workloads), Kind: kind, Namespace: namespace, Name: name, Inferred: true,
		Deleted: Never, Template: noTemplate, queued: true}
	c.Workloads = append(c.Workloads, w)
	return w
}

// RestoreFinished restores a pod from the input whose phase is Succeeded or Failed. The node may be nil.
func (x PodClient) RestoreFinished(n *Node) {
	p, object := x.p, x.p.Item.Object.(*kube.Pod)
	p.Finished, p.Failed, p.Tracked = true, object.Status.Phase == "Failed", p.Tracked && slices.Contains(p.Meta.Finalizers, kube.JobTracking)
	p.Disrupted = kube.FindCondition(object.Status.Conditions, "DisruptionTarget").Status == "True"
	if exit := object.Status.LastExit(); exit != nil {
		p.ExitCode = int16(exit.ExitCode)
	}
	p.Transition = x.StoppedAt()
	x.stop()
	if n != nil {
		p.Node, p.Bound, p.Mounted = n.ID, 0, 0
		x.endOn(n)
	}
	if !object.Metadata.DeletionTimestamp.IsZero() {
		x.Delete(0)
	}
}

// AddBarePod creates the Workload for a pod that has no controller.
func (c *Cluster) AddBarePod(item *manifest.Item) *Workload {
	object := item.Object.(*kube.Pod)
	w := c.NewWorkload("Pod", object.Metadata.Namespace, item.Name(), nil)
	w.Object, w.Item, w.Replicas = object, item, 1
	if len(object.Metadata.Annotations) > 0 {
		w.Template = &kube.PodTemplate{Metadata: object.Metadata}
	}
	return w
}

// Restore puts a pod from the input on its node, in the state that its status describes. Its kubelet then decides whether it is starting or failing.
func (x PodClient) Restore(n *Node) {
	c, p := x.c, x.p
	object := p.Item.Object.(*kube.Pod)
	status, deletion := &object.Status, object.Metadata.DeletionTimestamp
	ready, disruption := kube.FindCondition(status.Conditions, "Ready"), kube.FindCondition(status.Conditions, "DisruptionTarget")
	failsProbes := kube.FindCondition(status.Conditions, "ContainersReady").Status == "False"
	p.marked = n.Condition == history.Unknown || n.Condition == history.NotReady && status.Phase == "Running" && ready.Status == "False" && !failsProbes
	p.Restarts, p.Disrupted = int32(status.Restarts()), disruption.Status == "True" && !deletion.IsZero()
	if !deletion.IsZero() { // The deletionTimestamp is when the grace period ends.
		p.Deleted, p.GraceEnds = 0, c.Offset(deletion.Time)
		if grace := object.Metadata.DeletionGracePeriodSeconds; grace != nil { // The start time may be earlier than the dump.
			p.GraceEnds = min(p.GraceEnds, kube.Seconds(*grace))
		}
		owner := c.Workloads[p.Owner]
		owner.Active--
		if owner.KeepsName(p) {
			owner.Lost = append(owner.Lost, p.ID)
		}
	}
	var since Time
	if !status.StartTime.IsZero() {
		since = c.Offset(status.StartTime.Time)
	}
	x.attach(n)
	if !object.New() && (status.Phase != "Pending" || status.Obstacle() != "" || !object.MountedAt().IsZero()) {
		p.Mounted = 0
	}
	c.On.PodBound.tell(Binding{Pod: p, Listed: true, Since: since})
	if !deletion.IsZero() {
		p.Transition = c.Past(object.Metadata.DeletionRequested())
	}
	if ready.Status == "False" && !ready.LastTransitionTime.IsZero() && !p.Ready {
		p.Transition = min(c.Past(ready.LastTransitionTime), x.DeletionRequested())
	}
	if !deletion.IsZero() {
		c.On.PodTerminating.tell(Termination{Pod: p, Preempted: disruption.Reason == "PreemptionByScheduler", Listed: true})
	}
}

// Dumped returns the pod as a cluster reported it. It returns nil for a pod that is created in the simulation, even from a manifest.
func (p *Pod) Dumped() *kube.Pod {
	if p.Item == nil || p.Item.Object.(*kube.Pod).New() {
		return nil
	}
	return p.Item.Object.(*kube.Pod)
}

// Born is like Created, but is before the start for a pod from a dump.
func (x PodClient) Born() Time {
	if object := x.p.Dumped(); object != nil {
		return x.c.Past(object.Metadata.CreationTimestamp)
	}
	return x.p.Created
}

// DeletionRequested is like Deleted, but is before the start for a pod that is Terminating in a dump.
func (x PodClient) DeletionRequested() Time {
	if object := x.p.Dumped(); object != nil && !object.Metadata.DeletionTimestamp.IsZero() {
		return x.c.Past(object.Metadata.DeletionRequested())
	}
	return x.p.Deleted
}

// StoppedAt is like Stopped, but is before the start for a pod that has finished in a dump.
func (x PodClient) StoppedAt() Time {
	object := x.p.Dumped()
	if object == nil || !object.Status.Terminal() {
		return x.p.Stopped
	}
	if exit := object.Status.LastExit(); exit != nil && !exit.FinishedAt.IsZero() {
		return x.c.Past(exit.FinishedAt)
	}
	return x.c.Past(kube.Later(object.Metadata.CreationTimestamp, kube.FindCondition(object.Status.Conditions, "Ready").LastTransitionTime))
}

// Ailment returns the reason why a bound pod isn't Ready in the dump, such as CrashLoopBackOff, or "".
func (p *Pod) Ailment() string {
	if !p.Unready {
		return ""
	}
	if p.Stuck {
		return cmp.Or(p.Dumped().Status.Obstacle(), "ContainerCreating")
	}
	return cmp.Or(p.Dumped().Status.Obstacle(), "NotReady")
}

// SchedulerSaid returns the real scheduler's message for a pod that is Unschedulable in the dump, or "".
// It reads the message from the input on demand, so that a stripped dump doesn't have to keep condition messages.
func (p *Pod) SchedulerSaid() string {
	if !p.Unschedulable {
		return ""
	}
	for _, condition := range p.Item.Tree().Find("status.conditions").Items() {
		if condition.Value("type") == "PodScheduled" {
			return strings.TrimSpace(condition.Value("message"))
		}
	}
	return ""
}
