package kubelet

import (
	"fmt"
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

// admitUnderPressure reports whether a node's pressure conditions let the kubelet admit the pod.
// It checks every pod, because one that tolerates the pressure taint gets past the scheduler.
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
	exempt := "Tolerations don't help, and only critical pods are exempt."
	if len(conditions) == 1 && n.Pressure[reason.MemoryPressure] {
		exempt = "This applies to BestEffort pods, unless they are critical or tolerate the memory pressure taint."
	}
	in.Note(item, problem.Warning, problem.KubeletRejected, "metadata.name",
		"The kubelet on %s rejects %s pods while the node has %s. Each rejected pod is marked Failed with the reason Evicted. %s",
		words.Code(n.Name), words.Code(in.Root(p).Name), words.And(conditions), exempt)
	in.Pod(p).Reject(rejection)
	return false
}

// admit runs the kubelet's admission checks for a pod that sets nodeName and so bypasses the scheduler.
// NoExecute taints are left to the taint eviction controller, which deletes the pod in the same instant.
func (c *Controller) admit(p *cluster.Pod) bool {
	in, n := c.cluster, c.cluster.Nodes[p.Node]
	if n.Inferred || n.Sample != nil && p.Item != nil || c.silent(p) || in.Workloads[p.Owner].Kind == cluster.StaticKind {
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
		again = fmt.Sprintf(" The %s creates a replacement, which fails too.", kind)
	}
	in.Warn(p.Key(), rejection.Reason, "Pod was rejected: "+rejection.Message)
	in.Note(item, problem.Warning, problem.KubeletRejected, path+".nodeName",
		"The kubelet on %s rejects %s and marks it Failed with the reason %s: %s%s "+
			"Setting `nodeName` bypasses the scheduler. Use a `nodeSelector` instead, so that the scheduler checks the node first.",
		words.Code(n.Name), p.Mention().A(), rejection.Reason, words.Sentence(rejection.Message), again)
	in.Pod(p).Reject(rejection)
	return false
}

// begin plans the startup of a pod that the kubelet has just seen for the first time.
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
	c.planStartup(p, in.After(startup.Running), in.After(startup.Ready))
}

func (c *Controller) planStartup(p *cluster.Pod, startAt, readyDue cluster.Time) {
	in, state := c.cluster, c.planOf(p)
	state.begun, state.startAt, state.readyDue = true, startAt, readyDue
	if startAt > in.Now {
		in.SetTimer(c.starts, startAt, p.ID)
	}
	if readyDue > startAt {
		in.SetTimer(c.starts, readyDue, p.ID)
	}
}

// ofTheStart reports whether the pod is part of the steady state that the input describes, rather than of a rollout in progress.
func (c *Controller) ofTheStart(p *cluster.Pod) bool {
	listed := c.cluster.Root(p).Listed
	return c.cluster.Stage <= cluster.Placing && p.Dumped() == nil && (listed == nil || p.Item != nil || !listed.Mixed && listed.Revision == p.Revision)
}
