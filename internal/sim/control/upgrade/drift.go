package upgrade

import (
	"cmp"
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule/dialect"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
)

// configureDrift reads a pool's NodePool, if the input has it.
func (c *Controller) configureDrift(pool *Pool, rules *scenario.UpgradeRules) {
	pool.nodePool, pool.budgeted = c.cluster.Input.Find(kube.ID("NodePool", "", pool.Name)), rules.MaxSurge == nil
	for _, item := range control.KarpenterPools(c.cluster.Input) {
		if item.Name() == pool.Name {
			pool.nodePool = item
		}
	}
	pool.MaxSurge = max(1, pool.driftBudget(len(pool.Nodes), func(int) bool { return false }))
	if pool.nodePool != nil {
		pool.DrainTimeout = kube.Or(pool.nodePool.Object.(*dialect.NodePool).Spec.Template, dialect.NodeTemplate{}).Spec.TerminationGracePeriod.Or(0)
	}
}

// driftBudget returns how many of that many nodes may drift at a time. The function says whether the scheduled budget with an index is active.
func (p *Pool) driftBudget(nodes int, isActive func(index int) bool) int {
	budgets, allowed := []dialect.DisruptionBudget{{}}, nodes
	if p.nodePool != nil && len(p.nodePool.Object.(*dialect.NodePool).Spec.Disruption.Budgets) > 0 {
		budgets = p.nodePool.Object.(*dialect.NodePool).Spec.Disruption.Budgets
	}
	for i, budget := range budgets {
		if (len(budget.Reasons) == 0 || slices.Contains(budget.Reasons, "Drifted")) && (budget.Schedule == "" || isActive(i)) {
			allowed = min(allowed, budget.Allows(nodes))
		}
	}
	return allowed
}

// allowedAt returns how many nodes may drift at that time, and when the first of the budgets that are active then ends.
func (r roll) allowedAt(at cluster.Time, nodes int) (allowed int, changes cluster.Time) {
	in, changes := r.cluster, cluster.Never
	if !r.budgeted {
		return r.MaxSurge, changes
	}
	allowed = r.driftBudget(nodes, func(index int) bool {
		s := in.Schedules[slices.IndexFunc(in.Schedules, func(s *cluster.Schedule) bool { return s.Item == r.nodePool && s.Index == index })]
		_, end, isOpen := s.OpenAt(in.Clock(at))
		if isOpen {
			changes = min(changes, in.Offset(end))
		}
		return isOpen
	})
	return allowed, changes
}

// startDrifted launches a replacement for as many nodes as the budgets allow, and drains each node once its replacement is Ready.
// Nodes that are not Ready use up the budget too.
func (r roll) startDrifted() {
	in, nodes, unready := r.cluster, 0, 0
	for _, n := range in.Nodes {
		if name, _ := in.Ask.PoolOf(n); name == r.Name && !n.Deleted {
			nodes++
			if n.Condition != history.Ready {
				unready++
			}
		}
	}
	started := r.count(func(n *NodeUpgrade) bool { return n.Phase != Queued && n.Phase != Upgraded })
	nodes -= r.count(func(n *NodeUpgrade) bool { return n.Phase >= HasRoom && n.Phase != Upgraded }) // A replacement stands for its old node.
	allowed, _ := r.allowedAt(in.Now, nodes)
	for i := range r.Nodes {
		switch own := &r.Nodes[i]; {
		case own.Phase == HasRoom:
			r.drain(own)
		case own.Phase != Queued || r.upgrading(own.Node):
		case started+unready >= allowed && started == 0 && r.Protection == nil:
			r.Protection = &reason.Protection{Kind: reason.NoneAllowed, Pool: r.Name, Unready: unready}
			r.awaitBudget(nodes, unready)
		case started+unready < allowed && r.mayDisrupt(in.Nodes[own.Node]):
			started++
			own.Surged = true
			r.taint(own, platform.DisruptedTaint, true)
			r.enter(own, Surging)
		}
	}
}

// awaitBudget wakes the pool when its scheduled budgets next allow a node to drift. Budgets can follow each other without a gap indefinitely.
func (r roll) awaitBudget(nodes, unready int) {
	const mostWindows = 100
	at := r.cluster.Now
	for range mostWindows {
		allowed, changes := r.allowedAt(at, nodes)
		if allowed > unready {
			r.wake(at)
		}
		if allowed > unready || changes == cluster.Never {
			return
		}
		at = changes
	}
}

func (r roll) wake(at cluster.Time) {
	if at != cluster.Never && (r.wakeAt <= r.cluster.Now || at < r.wakeAt) {
		r.wakeAt = at
		r.prolong(r.Upgrade, at)
		r.cluster.SetTimer(r.alarm, at, r.ID)
	}
}

// mayDisrupt reports whether Karpenter may start on a node. If it may not, the pool's Protection says why.
func (r roll) mayDisrupt(n *cluster.Node) bool {
	protection := r.protectionOf(n)
	r.Protection, r.held = cmp.Or(r.Protection, protection), r.held || protection != nil
	return protection == nil
}

// protectionOf returns what protects a node, or nil. With a terminationGracePeriod, only the node's own annotation does.
func (r roll) protectionOf(n *cluster.Node) *reason.Protection {
	in := r.cluster
	if n.Item != nil && n.Item.Object.Head().Metadata.Annotations[kube.AnnotationDoNotDisrupt] == "true" {
		return &reason.Protection{Kind: reason.NodeAnnotated, Node: n.Name}
	}
	for i := 0; r.DrainTimeout == 0 && i < len(n.Pods); i++ {
		p := in.Pods[n.Pods[i]]
		if until := control.ProtectedUntil(p); until > in.Now {
			r.wake(until)
			return &reason.Protection{Kind: reason.PodAnnotated, Node: n.Name, Pod: p.ID, Mention: p.Mention()}
		}
		if kind := in.Workloads[p.Owner].Kind; kind == "DaemonSet" || kind == cluster.StaticKind || in.ManagerDown() {
			continue
		}
		if hold := in.Ask.Evict(p); hold != nil {
			return &reason.Protection{Kind: reason.PodHeld, Node: n.Name, Hold: hold}
		}
	}
	return nil
}

// drainTimeout returns how long a node's drain may take. Karpenter deletes the pods early enough for their grace periods to end by then.
func (r roll) drainTimeout(n *cluster.Node) time.Duration {
	timeout := r.DrainTimeout
	for i := 0; r.Drifts && r.DrainTimeout > 0 && i < len(n.Pods); i++ {
		timeout = max(time.Second, min(timeout, r.DrainTimeout-r.cluster.Pods[n.Pods[i]].Shape.Spec.Grace()))
	}
	return timeout
}
