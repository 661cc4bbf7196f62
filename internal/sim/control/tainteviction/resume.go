package tainteviction

import (
	"cmp"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// addition is when a dump shows that a taint was added.
type addition struct {
	taint kube.Taint
	at    cluster.Time
	history.Resumption
}

// resume backdates the countdown of a pod that a dump shows on a tainted node.
// The controller never reschedules a countdown, so the oldest taint that limits the pod's stay decides.
func (c *Controller) resume(p *cluster.Pod, countdown *history.Countdown) {
	in, n, tolerations := c.cluster, c.cluster.Nodes[p.Node], p.Shape.Spec.Tolerations
	if countdown.Toleration == nil || n.Item == nil {
		return
	}
	var additions []addition
	for _, t := range taint.Evicting(n.Taints) {
		additions = append(additions, c.additionOf(n, t))
	}
	stayOn := func(a addition) taint.Stay { return in.Matcher.Stay(tolerations, []kube.Taint{a.taint}) }
	additions = slices.DeleteFunc(additions, func(a addition) bool { return stayOn(a).For == cluster.Never })
	if bound := p.Dumped().Status.BoundAt(); !bound.IsZero() {
		for i := range additions {
			additions[i].notBefore(in.Past(bound))
		}
	}
	first := slices.MinFunc(additions, func(a, b addition) int {
		return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(stayOn(a).For, stayOn(b).For))
	})
	if first.Source == history.ByNothing && !n.Item.Object.Head().Metadata.Live() && n.Condition == history.Ready {
		return // Someone wrote this node to see what its taint does.
	}
	stay := stayOn(first)
	countdown.Start, countdown.Due, countdown.Resumed = first.at, max(0, first.at+stay.For), &first.Resumption
	countdown.Taint, countdown.Toleration = first.taint, &tolerations[stay.Toleration]
	in.SetTimer(c.due, countdown.Due, p.ID)
	if first.Source == history.ByNothing {
		c.noteUnknownStart(n, first.taint)
	}
}

// doubtIfUnseen is for a node that the node controller has just tainted. If a table shows it as NotReady, it may have had that taint for a long time.
func (c *Controller) doubtIfUnseen(p *cluster.Pod, n *cluster.Node, countdown *history.Countdown) {
	if p.Item == nil || n.Item == nil || n.Item.Object.Head().Metadata.Origin != kube.FromTable || n.Timeline[0].Condition == history.Ready || n.FailedAt > 0 {
		return
	}
	countdown.Failure, countdown.Resumed = cluster.Never, &history.Resumption{Source: history.ByNothing, Earliest: -kube.Longest, Latest: countdown.Start}
	c.noteUnknownStart(n, countdown.Taint)
}

func (c *Controller) noteUnknownStart(n *cluster.Node, t kube.Taint) {
	c.cluster.Assume(n.Item, "spec.taints", "The input doesn't show when %s got the taint %s, so the simulation counts from its start time. "+
		"On the real cluster, the pods may be evicted much sooner. If you know the time, set the taint's `timeAdded`.", words.Code(n.Name), words.Code(t.String()))
}

func (c *Controller) additionOf(n *cluster.Node, t kube.Taint) addition {
	in := c.cluster
	switch {
	case !t.TimeAdded.IsZero():
		at := in.Past(t.TimeAdded)
		return addition{t, at, history.Resumption{Source: history.ByTimeAdded, Earliest: at, Latest: at}}
	case t.Key == n.Condition.Taint() && n.ShowsTransition():
		return addition{t, min(0, n.FailedAt+in.Timings().TaintLag), history.Resumption{Source: history.ByCondition, Earliest: n.FailedAt}}
	}
	return addition{t, 0, history.Resumption{Source: history.ByNothing, Earliest: -kube.Longest}}
}

func (a *addition) notBefore(bound cluster.Time) {
	if a.Source == history.ByNothing {
		return
	}
	if bound > a.at {
		a.at, a.Source = bound, history.ByBinding
	}
	a.Earliest, a.Latest = max(a.Earliest, bound), max(a.Latest, bound)
}
