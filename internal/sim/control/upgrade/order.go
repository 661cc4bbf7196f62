package upgrade

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// plan sorts the nodes into the platform's upgrade order, and adds the spare nodes.
func (r roll) plan() {
	in, seed := r.cluster, uint64(r.cluster.Spec.SeedOrDefault())
	keys, turns := map[int]string{}, map[string]int{}
	for _, own := range r.Nodes {
		keys[own.Node] = r.orderKey(in.Nodes[own.Node], seed)
	}
	byKey := func(a, b NodeUpgrade) int { return cmp.Compare(keys[a.Node], keys[b.Node]) }
	slices.SortStableFunc(r.Nodes, byKey)
	for i, own := range r.Nodes {
		n := in.Nodes[own.Node]
		r.Nodes[i].Cordoned = n.Unschedulable && !r.Patient && !r.upgrading(n.ID)
		if r.Surge == platform.Ahead { // The zones alternate, so that each one gets a new node early.
			keys[n.ID] = fmt.Sprintf("%09d", turns[kube.Zone(n.Labels)])
			turns[kube.Zone(n.Labels)]++
		}
	}
	slices.SortStableFunc(r.Nodes, byKey)
	for i, own := 0, uint64(len(r.Nodes)); r.Surge == platform.Spares && i < r.MaxSurge; i++ {
		like := r.Nodes[(seed-1+uint64(i))%own].Node
		r.Nodes = append(r.Nodes, NodeUpgrade{Node: cluster.None, Like: like, Spare: true, Drain: cluster.None, RebootFrom: cluster.Never, Done: cluster.Never})
	}
	for i := 0; r.Patient && !r.paused && i < len(r.Nodes); i++ {
		r.taint(&r.Nodes[i], platform.UpdateTaint, true)
	}
	if r.Event != cluster.None {
		r.noteAssumptions()
	}
}

func (r roll) orderKey(n *cluster.Node, seed uint64) string {
	zone := cmp.Or(kube.Zone(n.Labels), "~") // Nodes with no zone come last.
	switch {
	case r.Shuffles:
		return kube.Suffix(cluster.Mix(seed, tree.Str(n.Name).Fingerprint()), 10)
	case r.ZoneByZone:
		return zone
	case !r.Patient:
		return ""
	}
	created := r.cluster.Clock(n.Timeline[0].From)
	if n.Item != nil && !n.Item.Object.Head().Metadata.CreationTimestamp.IsZero() {
		created = n.Item.Object.Head().Metadata.CreationTimestamp.Time
	}
	return zone + " " + created.Format(time.RFC3339)
}

func (r roll) noteAssumptions() {
	luck := ""
	if r.Shuffles {
		luck = " The node order is chosen at random, so another `seed` may give a different result."
	} else if r.Surge == platform.Spares && r.MaxSurge > 0 {
		luck = " The zone of each surge node is chosen at random, so another `seed` may give a different result."
	}
	r.cluster.Assume(r.Item, r.Path, "Nodes are assumed to become Ready %s after they are rebooted or requested. To override this, set `bootTime`.",
		words.Duration(r.BootTime))
	var titles []string
	for _, pool := range r.Pools {
		if pool.Like.Upgrade != platform.None.Upgrade && !slices.Contains(titles, pool.Like.Title) {
			titles = append(titles, pool.Like.Title)
		}
	}
	if titles != nil {
		r.cluster.Assume(r.Item, r.Path+".like", "The upgrade order and defaults follow the %s documentation and were not tested on a real cluster. "+
			"To use another procedure, set `like`.%s", words.And(titles), luck)
	}
}

// startNodes starts upgrading as many nodes as maxSurge and maxUnavailable allow.
func (r roll) startNodes() {
	in := r.cluster
	r.Blocker, r.Protection = cluster.None, nil
	if r.paused {
		r.Protection = &reason.Protection{Kind: reason.ConfigPoolPaused, Pool: r.Name}
		return
	}
	if in.Now > r.Cutoff {
		if r.count(func(n *NodeUpgrade) bool { return n.Phase <= HasRoom }) > 0 {
			r.prolong(r.Upgrade, r.NextWindow)
		}
		return
	}
	if r.Surge == platform.Spares {
		r.startWithSpares()
		return
	}
	if r.Drifts {
		r.startDrifted()
		return
	}
	surging := r.count(func(n *NodeUpgrade) bool { return n.Surged && n.Phase != Upgraded })
	unavailable := r.unavailable()
	for i := range r.Nodes {
		switch n := &r.Nodes[i]; {
		case n.Phase == HasRoom && r.Surge == platform.PerNode:
			r.drain(n)
		case n.Phase != Queued && n.Phase != HasRoom:
		case r.ZoneByZone && r.inOtherZone(n), r.upgrading(n.Node):
			return
		case n.Phase == Queued && surging < r.MaxSurge:
			surging++
			n.Surged = true
			r.enter(n, Surging)
		case n.Phase == Queued && r.Surge == platform.Ahead && r.MaxSurge > 0:
			return
		case unavailable < r.MaxUnavailable && !r.mayTake(n):
			r.noteBlocker()
		case unavailable < r.MaxUnavailable:
			unavailable++
			r.drain(n)
		case n.Phase == Queued:
			r.noteBlocker()
			return
		}
	}
}

// unavailable counts the nodes that use up maxUnavailable.
func (r roll) unavailable() int {
	in := r.cluster
	return r.count(func(own *NodeUpgrade) bool {
		n := in.Nodes[own.Node]
		ailing := r.Patient && !n.Deleted && !own.Surged && (n.Unschedulable || n.Condition != history.Ready)
		if ailing && !r.upgrading(n.ID) && r.Blocker == cluster.None {
			r.Blocker = n.ID
		}
		return ailing || own.Busy() && (!own.Surged || r.Surge == platform.Ahead)
	})
}

// mayTake reports whether a node can be upgraded now. OpenShift skips a node that already counts as unavailable.
func (r roll) mayTake(own *NodeUpgrade) bool {
	n := r.cluster.Nodes[own.Node]
	return !r.Patient || !n.Unschedulable && n.Condition == history.Ready
}

func (r roll) noteBlocker() {
	if r.Blocker == cluster.None || r.count((*NodeUpgrade).UnderWay) > 0 {
		return
	}
	n, state := r.cluster.Nodes[r.Blocker], "cordoned"
	if n.Condition != history.Ready {
		state = "not Ready"
	}
	r.cluster.Note(r.Item, problem.Warning, problem.RolloutStalled, r.Path,
		"%s is %s, which uses up the %s pool's `maxUnavailable` of %d. No more of its nodes are updated until that node is Ready and schedulable again.",
		words.Code(n.Name), state, cmp.Or(r.Name, "worker"), r.MaxUnavailable)
}

func (r roll) inOtherZone(next *NodeUpgrade) bool {
	zone := func(n *NodeUpgrade) string { return kube.Zone(r.cluster.Nodes[n.Node].Labels) }
	return r.count(func(n *NodeUpgrade) bool {
		return n.Phase != Queued && n.Phase != Upgraded && zone(n) != zone(next)
	}) > 0
}

// startWithSpares waits for the spare nodes, reimages the original nodes, and then drains the spares, which are last in the list.
func (r roll) startWithSpares() {
	for i := range r.Nodes {
		if n := &r.Nodes[i]; n.Spare && n.Phase == Queued {
			r.enter(n, Surging)
		}
	}
	if r.count(func(n *NodeUpgrade) bool { return n.Phase == Surging }) > 0 {
		return
	}
	originalsLeft := r.count(func(n *NodeUpgrade) bool { return !n.Spare && n.Phase != Upgraded })
	room := r.MaxSurge + r.MaxUnavailable - r.count((*NodeUpgrade).Busy)
	for i := 0; i < len(r.Nodes) && room > 0; i++ {
		if n := &r.Nodes[i]; n.Phase == Queued && !r.upgrading(n.Node) || n.Phase == HasRoom && originalsLeft == 0 {
			room--
			r.drain(n)
		}
	}
}
