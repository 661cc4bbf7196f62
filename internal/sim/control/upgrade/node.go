package upgrade

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// length returns the duration of a phase that lasts a fixed time. It returns Never for the other phases.
func (r roll) length(phase Phase) time.Duration {
	switch phase {
	case Surging, Rebooting, BeingReplaced:
		return r.BootTime
	case Soaking:
		return r.Soak
	case Queued, HasRoom, Draining, AwaitsRecovery, Upgraded, Abandoned:
	}
	return cluster.Never
}

func (r roll) enter(n *NodeUpgrade, phase Phase) {
	in := r.cluster
	n.Phase, n.Since, r.due = phase, in.Now, true
	if phase == Upgraded {
		n.Done = in.Now
	}
	r.prolong(r.Upgrade, in.Now)
	r.prolong(r.Upgrade, in.After(r.length(phase)))
	in.SetTimer(r.alarm, in.After(r.length(phase)), r.ID)
}

func (r roll) drain(n *NodeUpgrade) {
	in := r.cluster
	for _, other := range r.Nodes {
		if r.Surge == platform.Ahead && r.MaxSurge > 0 && !in.Nodes[other.Node].Deleted {
			in.Node(in.Nodes[other.Node]).Cordon(true)
		}
	}
	d := &cluster.Drain{Origin: r.Origin, Removal: command.Thorough, Forces: r.Force && r.DrainTimeout > 0, Patient: r.Patient, ByUpgrade: true,
		Nodes: []int{n.Node}}
	d.Timeout, d.ByKarpenter, n.Drain = r.drainTimeout(in.Nodes[n.Node]), r.Drifts, len(in.Drains)
	r.taint(n, platform.UpdateTaint, false)
	r.noteReturningPods(in.Nodes[n.Node])
	r.enter(n, Draining)
	r.prolong(r.Upgrade, in.After(d.Timeout))
	in.Drain(d).Start()
}

// taint adds a taint to a node, or removes it.
func (r roll) taint(own *NodeUpgrade, t kube.Taint, on bool) {
	if n := r.cluster.Nodes[own.Node]; !n.Deleted && taint.Index(n.Taints, t.Key, t.Effect) >= 0 != on {
		r.cluster.Node(n).Edit(func(spec *placement.Node) { spec.Taints = taint.Set(spec.Taints, t.Key, t.Effect, on) })
	}
}

// noteReturningPods warns of a pod that tolerates a cordon. EKS fails an upgrade if such a pod is scheduled on the drained node again.
func (r roll) noteReturningPods(n *cluster.Node) {
	in := r.cluster
	for i := 0; r.Surge == platform.Ahead && i < len(n.Pods); i++ {
		p := in.Pods[n.Pods[i]]
		if kind := in.Root(p).Kind; kind == "DaemonSet" || kind == "Pod" || kind == cluster.StaticKind ||
			in.Matcher.First(p.Shape.Spec.Tolerations, &kube.Taint{Key: taint.Unschedulable, Effect: kube.NoSchedule}) < 0 {
			continue
		}
		r.Returning = p.ID
		_, path := in.Written(p)
		in.Explain(in.Root(p).Item, problem.Warning, problem.UpgradeMayFail, path+".tolerations", reason.ReturningPod{Workload: in.Root(p).Name})
	}
}

// follow advances the nodes that have finished draining, have recovered or have been deleted. It requests a node again when its zone recovers.
func (r roll) follow() {
	in := r.cluster
	for i := range r.Nodes {
		own := &r.Nodes[i]
		if own.DownZone != "" && !in.ZoneIsDown(own.DownZone) {
			own.DownZone = ""
			r.enter(own, own.Phase)
		}
		if own.Node == cluster.None {
			continue
		}
		switch n := in.Nodes[own.Node]; {
		case n.Deleted && (own.Phase == Queued || own.Phase == HasRoom || own.Phase == Draining || own.Phase == AwaitsRecovery):
			r.enter(own, Upgraded)
		case own.Phase == AwaitsRecovery && !n.Down():
			r.reboot(own)
		case own.Phase != Draining || !in.Drains[own.Drain].Done():
		case in.Drains[own.Drain].Turn().Failed():
			r.enter(own, Abandoned)
			if r.Stopped == cluster.None {
				r.Stopped = own.Drain
			}
		case r.Soak > 0:
			r.enter(own, Soaking)
		default:
			r.retire(own)
		}
	}
}

// retire deletes, replaces or reboots a node that has been drained.
func (r roll) retire(own *NodeUpgrade) {
	n := r.cluster.Nodes[own.Node]
	switch {
	case n.Deleted:
		r.enter(own, Upgraded)
	case own.Surged || own.Spare:
		r.cluster.Node(n).Delete()
		r.enter(own, Upgraded)
	case r.Surge == platform.Ahead:
		r.cluster.Node(n).Delete()
		r.enter(own, BeingReplaced)
	default:
		r.reboot(own)
	}
}

func (r roll) reboot(own *NodeUpgrade) {
	in, n := r.cluster, r.cluster.Nodes[own.Node]
	if n.Down() {
		r.enter(own, AwaitsRecovery)
		in.Note(r.Item, problem.Warning, problem.RolloutStalled, r.Path,
			"The rollout waits for %s to recover because the node goes down while it is being updated.", words.Code(n.Name))
		return
	}
	into := "its new version"
	if r.Event == cluster.None {
		into = "the new kubelet configuration"
	}
	in.Log(n.Key(), "Reboot", "Node will reboot into "+into)
	in.Node(n).Fail()
	own.RebootFrom = in.Now
	r.enter(own, Rebooting)
}

func (r roll) finishWait(own *NodeUpgrade) {
	in := r.cluster
	switch {
	case own.Phase == Soaking:
		r.retire(own)
	case own.Phase == Rebooting:
		r.enter(own, Upgraded)
		if n := in.Nodes[own.Node]; !n.Deleted {
			in.Node(n).Recover()
			in.Node(n).Cordon(own.Cordoned)
		}
	case own.DownZone == "":
		r.register(own)
	}
}

// register adds the new node that has finished booting, unless its zone is down.
func (r roll) register(own *NodeUpgrade) {
	like := r.cluster.Nodes[max(own.Node, own.Like)] // One of the two is None.
	if zone := kube.Zone(like.Labels); r.cluster.ZoneIsDown(zone) {
		own.DownZone = zone
		return
	}
	added := control.AddSibling(r.cluster, like, own.Since)
	if own.Spare {
		own.Node = added.ID
	}
	if own.Phase == Surging {
		r.enter(own, HasRoom)
	} else {
		r.enter(own, Upgraded)
	}
}
