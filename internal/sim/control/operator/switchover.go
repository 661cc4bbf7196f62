package operator

import (
	"fmt"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func (c *Controller) notePrimary(b *cluster.Budget) {
	if operator := platform.OperatorOf(b.Budget); operator != nil && operator.IsPrimary(kube.Or(b.Spec.Selector, kube.Selector{}).MatchLabels) {
		c.primaries = append(c.primaries, b.Index)
	}
}

// movePrimaries switches over each primary whose node is about to be emptied.
func (c *Controller) movePrimaries() bool {
	in := c.cluster
	if !c.due || len(c.primaries) == 0 {
		return false
	}
	c.due = false
	in.Charge(len(in.Nodes))
	for _, n := range in.Nodes {
		for i := 0; isLeaving(n) && i < len(n.Pods); i++ {
			p := in.Pods[n.Pods[i]]
			if at := slices.IndexFunc(c.primaries, func(b int) bool { return in.Budgets[b].Covers(p) }); at >= 0 && p.Active() {
				c.switchOver(p, platform.OperatorOf(in.Budgets[c.primaries[at]].Budget))
			}
		}
	}
	return true
}

func isLeaving(n *cluster.Node) bool {
	return n.Unschedulable || slices.ContainsFunc(n.Taints, func(t kube.Taint) bool { return t.Key == platform.DisruptedTaint.Key })
}

func (c *Controller) isDraining(node int) bool {
	return slices.ContainsFunc(c.cluster.Drains, func(d *cluster.Drain) bool { return d.Busy() && d.Turn().Node == node })
}

// switchOver makes a replica the primary, once all the replicas are Ready on other nodes. It prefers a replica on a schedulable node.
// An upgrade may have cordoned every old node, so during a drain it settles for one whose node isn't being drained.
func (c *Controller) switchOver(primary *cluster.Pod, operator *platform.Operator) {
	in, owner := c.cluster, c.cluster.Workloads[primary.Owner]
	var next *cluster.Pod
	ready := 0
	for _, id := range owner.Pods {
		p := in.Pods[id]
		if p == primary || !p.Ready || p.Node == primary.Node {
			continue
		}
		ready++
		if !isLeaving(in.Nodes[p.Node]) || next == nil && c.isDraining(primary.Node) && !c.isDraining(p.Node) {
			next = p
		}
	}
	if next == nil || ready < owner.Replicas-1 {
		return
	}
	demoted, promoted := primary.Shape.Labels, next.Shape.Labels
	for _, key := range operator.Roles {
		if role, found := demoted[key]; found {
			demoted, promoted = demoted.With(key, "replica"), promoted.With(key, role)
		}
	}
	in.Log(owner.Key(), "SwitchingOver", fmt.Sprintf("%s moves the primary from %s to %s, because %s is being emptied.",
		operator.Title, words.Code(primary.ShortName()), words.Code(next.ShortName()), words.Code(in.Nodes[primary.Node].Name)))
	in.Pod(primary).Relabel(demoted)
	in.Pod(next).Relabel(promoted)
}
