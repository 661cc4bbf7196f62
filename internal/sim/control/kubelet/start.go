package kubelet

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// restore takes over a pod that the text lists on its node.
func (c *Controller) restore(p *cluster.Pod, since cluster.Time) {
	in, object := c.cluster, p.Item.Object.(*kube.Pod)
	if object.New() && p.Active() && (!c.admitUnderPressure(p) || !c.admit(p)) {
		return
	}
	state := c.planOf(p)
	state.begun, state.running, state.probed = true, !p.Stuck, true
	in.Pod(p).Start(since)
	if !p.Stuck {
		c.planExit(p, since)
	}
	if p.Unready || kube.FindCondition(object.Status.Conditions, "Ready").Status != "True" && c.startupOf(p).Ready == cluster.Never {
		return
	}
	c.planOf(p).readyDue = 0
	if changed := kube.FindCondition(object.Status.Conditions, "Ready").LastTransitionTime; !changed.IsZero() {
		since = min(0, in.Offset(changed.Time))
	}
	in.Pod(p).Settle(since)
}

// admitUnderPressure is for any pod, since one that tolerates the taint passes the scheduler.
func (c *Controller) admitUnderPressure(p *cluster.Pod) bool {
	in, n, spec := c.cluster, c.cluster.Nodes[p.Node], p.Shape.Spec
	conditions := n.Conditions()
	if conditions == nil || control.IsCritical(in, p) || len(conditions) == 1 && n.Pressure[reason.MemoryPressure] &&
		(!spec.BestEffort() || in.Matcher.First(spec.Tolerations, &kube.Taint{Key: taint.MemoryPressure, Effect: kube.NoSchedule}) >= 0) {
		return true
	}
	rejection := &placement.Rejection{Reason: "Evicted", Message: "The node had condition: [" + strings.Join(conditions, " ") + "]."}
	item, _ := in.Written(p)
	in.Warn(p.Key(), rejection.Reason, "Pod was rejected: "+rejection.Message)
	in.Note(item, problem.Warning, problem.KubeletRejected, "metadata.name",
		"The kubelet of %s refuses the pods of %s while it has %s, whatever they tolerate. "+
			"Each is Failed with the reason Evicted. Only a critical pod is let in.", n.Name, in.Root(p).Name, words.And(conditions))
	in.Pod(p).Reject(rejection)
	return false
}

// admit is for a pod that names its node, and so has passed no scheduler. A NoExecute taint is left to the taint
// eviction controller, which deletes the pod in the same instant.
func (c *Controller) admit(p *cluster.Pod) bool {
	in, n := c.cluster, c.cluster.Nodes[p.Node]
	if n.Inferred || n.Item == nil && n.Like == cluster.None && p.Item != nil || c.silent(p) || in.Workloads[p.Owner].Kind == cluster.StaticKind {
		return true
	}
	others := make([]*placement.Shape, 0, len(n.Pods))
	for _, id := range n.Pods {
		if id != p.ID && c.peek(id).begun {
			others = append(others, in.Pods[id].Shape)
		}
	}
	rejection := n.Admit(p.Shape, others)
	if rejection == nil {
		return true
	}
	item, path := in.Written(p)
	again := ""
	if kind := in.Workloads[p.Owner].Kind; kind != "Pod" {
		again = " Its " + kind + " makes another, which fails too."
	}
	in.Warn(p.Key(), rejection.Reason, "Pod was rejected: "+rejection.Message)
	in.Note(item, problem.Warning, problem.KubeletRejected, path+".nodeName", "The kubelet of %s rejects %s, so it is Failed with the reason %s: %s.%s "+
		"nodeName passes by the scheduler; a nodeSelector does not.", n.Name, p.ShortName(), rejection.Reason, rejection.Message, again)
	in.Pod(p).Reject(rejection)
	return false
}

// begin plans the start of a pod of which its kubelet has just heard.
func (c *Controller) begin(p *cluster.Pod) {
	in := c.cluster
	if !c.admitUnderPressure(p) || p.Shape.Spec.NodeName != "" && !c.admit(p) {
		return
	}
	startup := c.startupOf(p)
	if c.ofTheStart(p) && startup.Ready != cluster.Never {
		startup.Running, startup.Ready = 0, 0
	} else {
		c.noteStartup(p, startup)
	}
	state := c.planOf(p)
	state.begun, state.startAt, state.readyDue = true, in.After(startup.Running), in.After(startup.Ready)
	if startup.Running > 0 {
		in.SetTimer(c.starts, in.After(startup.Running), p.ID)
	}
	if startup.Ready > startup.Running {
		in.SetTimer(c.starts, state.readyDue, p.ID)
	}
}

// ofTheStart reports whether the pod belongs to the settled cluster that the text describes, and not to a rollout of it.
func (c *Controller) ofTheStart(p *cluster.Pod) bool {
	listed := c.cluster.Root(p).Listed
	return c.cluster.Stage <= cluster.Placing && (listed == nil || p.Item != nil || !listed.Mixed && listed.Revision == p.Revision)
}
