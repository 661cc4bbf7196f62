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

// What a dump says of a pod outranks what the run makes of it, so where the two differ both are told.

// ListedPods is what a workload's pods in the text say of it. It is never changed once made.
type ListedPods struct {
	// Former is the template of those that do not have the workload's own; nil if all do.
	Former *kube.PodTemplate
	Hashes map[uint64]string // their controller-revision-hash, by Revision
	// Took is the median time to be ready of the Timed ones, whose probes alone would give Probes.
	Took, Probes time.Duration
	Timed        int
	// Revision is that of them all, unless they are Mixed.
	Revision uint64
	Mixed    bool
}

// AddPod takes in a pod that the text lists, with the shape of its admitted spec.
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

// AddFormerOwner stands for a controller of which the text has only finished pods. It is in no list, and does nothing.
func (c *Cluster) AddFormerOwner(kind, namespace, name string) *Workload {
	w := &Workload{ID: len(c.Workloads), Root: len(c.Workloads), Kind: kind, Namespace: namespace, Name: name, Inferred: true,
		Deleted: Never, Template: noTemplate, queued: true}
	c.Workloads = append(c.Workloads, w)
	return w
}

// RestoreFinished is for a listed pod whose phase is Succeeded or Failed. Its node may be nil.
func (x PodClient) RestoreFinished(n *Node) {
	p, object := x.p, x.p.Item.Object.(*kube.Pod)
	p.Finished, p.Failed, p.Tracked = true, object.Status.Phase == "Failed", p.Tracked && slices.Contains(p.Meta.Finalizers, kube.JobTracking)
	x.stop()
	if n != nil {
		p.Node, p.Bound, p.Mounted = n.ID, 0, 0
		x.endOn(n)
	}
	if !object.Metadata.DeletionTimestamp.IsZero() {
		x.Delete(0)
	}
}

// AddBarePod makes the Workload of a pod that has no controller.
func (c *Cluster) AddBarePod(item *manifest.Item) *Workload {
	object := item.Object.(*kube.Pod)
	w := c.NewWorkload("Pod", object.Metadata.Namespace, item.Name(), nil)
	w.Object, w.Item, w.Replicas = object, item, 1
	if len(object.Metadata.Annotations) > 0 {
		w.Template = &kube.PodTemplate{Metadata: object.Metadata}
	}
	return w
}

// Restore puts a listed pod on its node, as far on in its life as the text says.
func (x PodClient) Restore(n *Node) {
	c, p := x.c, x.p
	object := p.Item.Object.(*kube.Pod)
	status, deletion := &object.Status, object.Metadata.DeletionTimestamp
	p.Stuck = status.Phase == "Pending" && status.Obstacle() != ""
	notReady := status.Phase == "Running" && kube.FindCondition(status.Conditions, "Ready").Status == "False"
	p.Unready, p.marked = p.Stuck || notReady && n.Condition == history.Ready, n.Condition == history.Unknown || notReady && n.Condition == history.NotReady
	p.Restarts = int32(status.Restarts())
	if p.Unready {
		c.Assume(nil, "", "A pod that the dump shows not ready, such as %s (%s), stays so and keeps its room on the node.", p.ShortName(), p.Ailment())
	}
	if !deletion.IsZero() { // it is the moment at which the grace period ends
		p.Deleted, p.GraceEnds = 0, c.Offset(deletion.Time)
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
	if !object.New() && (status.Phase != "Pending" || p.Stuck) {
		p.Mounted = 0
	}
	c.On.PodBound.tell(Binding{Pod: p, Listed: true, Since: since})
	if !deletion.IsZero() {
		preempted := kube.FindCondition(status.Conditions, "DisruptionTarget").Reason == "PreemptionByScheduler"
		c.On.PodTerminating.tell(Termination{Pod: p, Preempted: preempted, Listed: true})
	}
}

// Ailment is why the dump shows a bound pod not ready, such as CrashLoopBackOff; or "".
func (p *Pod) Ailment() string {
	if !p.Unready {
		return ""
	}
	return cmp.Or(p.Item.Object.(*kube.Pod).Status.Obstacle(), "NotReady")
}

// SchedulerSaid is the dump's message about a pod that is Unschedulable in it, or "".
// It is read from the text when it is wanted, so that a stripped dump need not keep any condition's message.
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
