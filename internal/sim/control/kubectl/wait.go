package kubectl

import (
	"cmp"
	"slices"

	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// ref identifies something that a command waits for.
type ref struct {
	kind refKind
	id   int
}

type refKind uint8

const (
	aPod refKind = iota
	aNode
	aWorkload
	aDrain
	aClaim
)

// awaits lists what a command will wait for. It must be called before the command acts, while the subject still has its pods.
func (k Client) awaits(c *command.Kubectl, s subject) (refs []ref) {
	deletes := c.Verb == command.Delete
	addPods := func(w *cluster.Workload) {
		for p := range k.cluster.Family(w) {
			refs = append(refs, ref{aPod, p.ID})
		}
	}
	switch {
	case c.NoWait || !deletes && c.Verb != command.Status && c.Verb != command.Wait:
	case s.pod != nil:
		refs = []ref{{aPod, s.pod.ID}}
	case s.node != nil:
		refs = []ref{{aNode, s.node.ID}}
	case s.claim != nil:
		refs = []ref{{aClaim, s.claim.ID}}
	case s.workload != nil && c.Cascade == "foreground":
		addPods(s.workload)
	case s.workload != nil && !s.workload.OnDelete():
		refs = []ref{{aWorkload, s.workload.ID}}
	case s.kind == "Namespace":
		for _, w := range k.cluster.Roots() {
			if w.Namespace == s.name {
				addPods(w)
			}
		}
	}
	return refs
}

// poll reports whether the wait for one thing is over, and whether it has ended in failure.
func (k Client) poll(c *command.Kubectl, r ref) (over, failed bool) {
	in, gone := k.cluster, c.Verb == command.Delete || c.For == "delete"
	switch r.kind {
	case aPod:
		return gone && in.Pods[r.id].Gone != cluster.Never || !gone && in.Pods[r.id].Ready, false
	case aNode:
		return gone && in.Nodes[r.id].Deleted || !gone && in.Nodes[r.id].Condition == history.Ready, false
	case aClaim:
		return in.Claims[r.id].Gone != cluster.Never, false
	case aDrain:
		d := in.Drains[r.id]
		return d.Done(), slices.ContainsFunc(d.Turns, func(t history.Turn) bool { return t.Failed() })
	case aWorkload:
	}
	w := in.Workloads[r.id]
	if gone || w.Deleted != cluster.Never {
		return w.Deleted != cluster.Never, !gone
	}
	if w.Job != nil {
		return w.Job.Finished != cluster.Never && (w.Job.Failure != "") == (c.For == "failed"), false
	}
	for p := range in.Family(w) {
		control.Available(in, p)
	}
	s := control.RolloutOf(in, w)
	in.Charge(s.Old + s.Updated)
	if deployment, defined := w.Object.(*kube.Deployment); c.For == "available" {
		_, unavailable := cmp.Or(deployment, &kube.Deployment{}).Limits(w.Replicas)
		return s.Available >= w.Replicas-unavailable, false
	} else if defined && w.TimedOut {
		return true, true
	}
	return s.Complete(w.Replicas), false
}
