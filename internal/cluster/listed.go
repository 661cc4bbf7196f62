package cluster

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/placement"
)

// What a dump says of a pod outranks what the run makes of it, so where the two differ both are told.

// AddPod takes in a pod that the text lists, with the shape of its admitted spec.
func (x WorkloadClient) AddPod(item *manifest.Item, shape *placement.Shape) *Pod {
	w := x.w
	serial := w.made
	w.made++
	if w.Kind == "StatefulSet" {
		serial, _ = strconv.Atoi(strings.TrimPrefix(item.Object.Head().Metadata.Name, w.Name+"-"))
	}
	p := x.NewPod(strings.TrimPrefix(item.ID, "Pod/"), serial, shape)
	p.Item = item
	return p
}

// AdmitPod gives the spec of such a pod as admission leaves it.
func (x WorkloadClient) AdmitPod(item *manifest.Item) *kube.PodSpec {
	return x.c.Admit(x.w.asMade(&item.Object.(*kube.Pod).Spec), item, "spec")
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
	p.Unready = p.Stuck || n.Condition == Ready && status.Phase == "Running" && kube.FindCondition(status.Conditions, "Ready").Status == "False"
	if p.Unready {
		c.Assume(nil, "", "A pod that the dump shows not ready, such as %s (%s), stays so and keeps its room on the node.", p.ShortName(), p.Ailment())
	}
	if !deletion.IsZero() { // it is the moment at which the grace period ends
		p.Deleted, p.StopAt = 0, max(0, c.Offset(deletion.Time))
		owner := c.Workloads[p.Owner]
		owner.Active--
		if owner.Kind == "StatefulSet" {
			owner.Lost = append(owner.Lost, p.ID)
		}
	}
	var since Time
	if !status.StartTime.IsZero() {
		since = c.Offset(status.StartTime.Time)
	}
	x.attach(n)
	x.Start(min(0, since))
	p.ListedReady = p.Ready
	c.On.PodBound.tell(Binding{p, since})
	if !deletion.IsZero() {
		preempted := kube.FindCondition(status.Conditions, "DisruptionTarget").Reason == "PreemptionByScheduler"
		c.On.PodTerminating.tell(Termination{Pod: p, Preempted: preempted, Listed: true})
	}
}

// Disputed reports whether the run places at its start a pod that is Unschedulable in the dump.
func (p *Pod) Disputed() bool { return p.Unschedulable && p.Bound == 0 }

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

// WhyItFitsHere guesses why an Unschedulable pod has found a node in the run.
func (r *Record) WhyItFitsHere(p *Pod) string {
	const causes = "Unless you have changed the text to make room, it lacks something that the cluster's scheduler saw"
	switch {
	case r.Nodes[p.Node].Item == nil:
		return "The text has no Nodes, so these are sample ones. Paste the Nodes, and the pods of all namespaces."
	case len(r.Caveats(p)) > 0:
		return causes + ", or the cause is one that is not modelled."
	}
	return causes + ", such as the pods of other namespaces."
}
