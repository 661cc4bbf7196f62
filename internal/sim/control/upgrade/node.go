package upgrade

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// length is that of a phase that only takes time. It is Never for the others.
func (r roll) length(phase cluster.UpgradePhase) time.Duration {
	switch phase {
	case cluster.Surging, cluster.Rebooting, cluster.BeingReplaced:
		return r.BootTime
	case cluster.Soaking:
		return r.Soak
	case cluster.Queued, cluster.HasRoom, cluster.Draining, cluster.AwaitsRecovery, cluster.Upgraded, cluster.Abandoned:
	}
	return cluster.Never
}

func (r roll) enter(n *cluster.NodeUpgrade, phase cluster.UpgradePhase) {
	in := r.cluster
	n.Phase, n.Since, r.due = phase, in.Now, true
	if phase == cluster.Upgraded {
		n.Done = in.Now
	}
	r.prolong(in.Now)
	r.prolong(in.After(r.length(phase)))
	in.SetTimer(r.alarm, in.After(r.length(phase)), r.ID)
}

func (r roll) drain(n *cluster.NodeUpgrade) {
	in := r.cluster
	for _, other := range r.Nodes {
		if r.Surge == scenario.Ahead && r.MaxSurge > 0 && !in.Nodes[other.Node].Deleted {
			in.Node(in.Nodes[other.Node]).Cordon(true)
		}
	}
	d := &cluster.Drain{Origin: r.Origin, Removal: cluster.Thorough, Forces: r.Force && r.DrainTimeout > 0, Patient: r.Patient, Nodes: []int{n.Node}}
	d.Timeout, n.Drain = r.DrainTimeout, len(in.Drains)
	r.enter(n, cluster.Draining)
	r.prolong(in.After(d.Timeout))
	in.Drain(d).Start()
}

// follow moves on the nodes whose drains have ended, or that have come back or gone.
func (r roll) follow() {
	in := r.cluster
	for i := range r.Nodes {
		own := &r.Nodes[i]
		if own.Node == cluster.None {
			continue
		}
		switch n := in.Nodes[own.Node]; {
		case n.Deleted && (own.Phase == cluster.Queued || own.Phase == cluster.HasRoom || own.Phase == cluster.Draining || own.Phase == cluster.AwaitsRecovery):
			r.enter(own, cluster.Upgraded)
		case own.Phase == cluster.AwaitsRecovery && !n.Down():
			r.reboot(own)
		case own.Phase != cluster.Draining || !in.Drains[own.Drain].Done():
		case in.Drains[own.Drain].Turn().Failed():
			r.enter(own, cluster.Abandoned)
			if r.Stopped == cluster.None {
				r.Stopped = own.Drain
			}
		case r.Soak > 0:
			r.enter(own, cluster.Soaking)
		default:
			r.retire(own)
		}
	}
}

// retire is for a node that has been drained.
func (r roll) retire(own *cluster.NodeUpgrade) {
	n := r.cluster.Nodes[own.Node]
	switch {
	case n.Deleted:
		r.enter(own, cluster.Upgraded)
	case own.Surged || own.Spare:
		r.cluster.Node(n).Delete()
		r.enter(own, cluster.Upgraded)
	case r.Surge == scenario.Ahead:
		r.cluster.Node(n).Delete()
		r.enter(own, cluster.BeingReplaced)
	default:
		r.reboot(own)
	}
}

func (r roll) reboot(own *cluster.NodeUpgrade) {
	in, n := r.cluster, r.cluster.Nodes[own.Node]
	if n.Down() {
		r.enter(own, cluster.AwaitsRecovery)
		in.Note(r.Item, problem.Warning, problem.RolloutStalled, r.Path, "%s goes down in its turn, so the rollout waits for it to recover.", n.Name)
		return
	}
	into := "its new version"
	if r.Event == cluster.None {
		into = "the new kubelet configuration"
	}
	in.Log(n.Key(), "Reboot", "Node will reboot into "+into)
	in.Node(n).Fail()
	own.RebootFrom = in.Now
	r.enter(own, cluster.Rebooting)
}

func (r roll) finishWait(own *cluster.NodeUpgrade) {
	in := r.cluster
	switch {
	case own.Phase == cluster.Soaking:
		r.retire(own)
	case own.Phase == cluster.Rebooting:
		r.enter(own, cluster.Upgraded)
		if n := in.Nodes[own.Node]; !n.Deleted {
			in.Node(n).Recover()
			in.Node(n).Cordon(own.Cordoned)
		}
	case own.Spare:
		own.Node = in.Node(in.Nodes[own.Like]).AddSibling(own.Since).ID
		r.enter(own, cluster.HasRoom)
	case own.Phase == cluster.Surging:
		in.Node(in.Nodes[own.Node]).AddSibling(own.Since)
		r.enter(own, cluster.HasRoom)
	default:
		in.Node(in.Nodes[own.Node]).AddSibling(own.Since)
		r.enter(own, cluster.Upgraded)
	}
}
