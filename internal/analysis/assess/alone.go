package assess

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// fewNodes is the size up to which a cluster's nodes are all treated as different. In a larger one, the nodes of a pool stand for each other.
const fewNodes = 30

// isolation tests one workload without the others, in the placements that are best and worst for it.
type isolation struct {
	*Assessment
	subject *subject
	needed  int               // A placement counts only if it schedules this many pods, as the whole cluster does.
	seen    map[string]bool   // These are the placements so far, as lists of nodes.
	worst   [][TestCount]*Row // This has the worst result of each test in each placement.
}

// testAlone adds a workload's results in constructed placements. What happens in all of them will happen, and what happens in any of them can.
func (a *Assessment) testAlone(s *subject, canReuse bool) {
	a.done++
	if w := a.Quiet.FindRoot(s.Object); w.IsCronJob() && firesAgain(a.Quiet.Settled(), w) {
		a.fireAlone(s)
		return
	}
	if s.own == nil || s.placed && s.Replicas < 2 && !a.Quiet.PodsOf(a.Quiet.FindRoot(s.Object)).ContainsFunc(result.Pod.HasClaims) {
		return
	}
	i := &isolation{Assessment: a, subject: s, seen: map[string]bool{}}
	for _, pods := range hosts(a.Quiet.Settled(), a.Quiet.Settled().FindRoot(s.Object)) {
		i.needed = min(i.needed+pods, s.Replicas) // A rollout has more pods than that.
	}
	if was := a.earlier.subjectOf(s.Object); canReuse && was != nil && was.alone != nil && was.placed == s.placed && sameObjects(was.own, s.own) {
		s.alone, s.trials = was.alone, was.trials
	} else {
		i.place("", true)
		a.Then(i.conclude)
		a.Then(i.drainAtMinimum)
	}
	a.Then(func() {
		for _, v := range s.alone {
			s.add(v.Row, v.Certainty)
		}
		for test, count := range s.trials {
			a.Alone[test] += count
		}
	})
}

// fireAlone tests whether a CronJob's next pod can be scheduled on another node than the workload that it shares a volume with.
func (a *Assessment) fireAlone(s *subject) {
	w := a.Quiet.FindRoot(s.Object)
	if spec, _ := kube.SpecOf(w.Object()); spec == nil || !spec.HasStorage() {
		return
	}
	placed := scenario.Placement{Only: s.Object, Replicas: scenario.AcrossNodes}
	trial := trialOf(whatif.Fire, w)
	a.Settle(func() *sim.Simulation { return a.isolator.Alone(placed) }, func(settled *result.Run) {
		if settled.Pods().Len() == 0 || !settled.FindRoot(s.Object).Exists() {
			return
		}
		begin(&a.Queue, settled, func(b *bench) {
			b.try(trial, func(o *outcome) {
				a.Alone[Start]++
				if r := o.rows()[0]; r.Cause == SharedVolume {
					s.add(r, Can)
				}
			})
		})
	})
}

func (a *Assessment) subjectOf(object string) *subject {
	if a == nil {
		return nil
	}
	return a.subjects[object]
}

// place tests the placements that start on one node. The first of all also finds the other kinds of node to start on.
func (i *isolation) place(near string, isFirst bool) {
	ways := []string{scenario.AcrossZones, scenario.AcrossNodes, scenario.Together}
	if i.subject.Replicas < 3 { // Two replicas that avoid each other's zones also avoid each other's nodes.
		ways = slices.Delete(ways, 1, 2)
	}
	if i.subject.placed { // The worst placement comes first, because it is the only one that is tested in full.
		slices.Reverse(ways)
	}
	for n, way := range ways {
		placed := scenario.Placement{Only: i.subject.Object, Replicas: way, Near: near}
		i.Settle(func() *sim.Simulation { return i.isolator.Alone(placed) }, func(settled *result.Run) {
			w := settled.FindRoot(i.subject.Object)
			i.test(settled, w, isFirst && n == 0)
			if isFirst && n == len(ways)-1 {
				for _, other := range otherStarts(settled, w) {
					i.place(other, false)
				}
			}
		})
	}
}

// otherStarts names a node of each kind that the workload's first pod could have been scheduled on, apart from the kind that it was.
func otherStarts(run *result.Run, w result.Workload) (names []string) {
	const most = 6
	first := run.PodsOf(w).Find(func(p result.Pod) bool { return p.Node() != result.None && p.Attempt() != result.None })
	if !first.Exists() {
		return nil
	}
	var nodes []result.Node
	inZone := map[string]int{}
	for _, id := range run.Replay().Feasible(run.Attempts().At(first.Attempt())) {
		n := run.Node(int(id))
		nodes = append(nodes, n)
		inZone[kube.Zone(n.Labels())]++
	}
	type kind struct {
		pool      result.Pool
		platform  *platform.Platform
		neighbors int // A zone with more nodes than replicas is like any other such zone.
	}
	kindOf := func(n result.Node) kind {
		return kind{run.PoolOf(n), n.Platform(), min(inZone[kube.Zone(n.Labels())], w.Replicas()+1)}
	}
	size := func(n result.Node) int64 { return n.State().Allocatable[kube.CPU].Milli }
	slices.SortFunc(nodes, func(a, b result.Node) int {
		return cmp.Or(cmp.Compare(size(b), size(a)), cmp.Compare(a.Name(), b.Name()))
	})
	seen := map[kind]bool{kindOf(run.Node(first.Node())): true}
	for _, n := range nodes {
		if !seen[kindOf(n)] && len(names) < most {
			seen[kindOf(n)], names = true, append(names, n.Name())
		}
	}
	return names
}

// test runs the trials of one placement.
func (i *isolation) test(settled *result.Run, w result.Workload, upgrades bool) {
	pods, scheduled := hosts(settled, w), 0
	for _, count := range pods {
		scheduled += count
	}
	// Where the new pod of a rollout goes matters only if it needs a volume. Otherwise the same nodes give the same results.
	key := fmt.Sprint(pods)
	isRepeat, hasClaims := i.seen[key], settled.PodsOf(w).ContainsFunc(result.Pod.HasClaims)
	if scheduled < max(1, i.needed) || isRepeat && !hasClaims {
		return
	}
	i.seen[key] = true
	var trials []whatif.Trial
	if !isRepeat {
		trials = failuresOf(settled, pods, hasClaims)
	}
	if restarts(w) {
		trials = append(trials, trialOf(whatif.Restart, w))
	}
	if hasClaims {
		trials = append(trials, i.scaleUps(w)...)
	}
	// The dump shows what will happen, so this only has to show what sharing a node or a zone can do. A drain that is blocked anyway doesn't count.
	if i.subject.placed && !hasClaims {
		isWorst := settled.Spec().Placed().Replicas == scenario.Together
		trials = slices.DeleteFunc(trials, func(t whatif.Trial) bool { return t.Verb != whatif.Drain && (t.Verb != whatif.Fail || !isWorst) })
	}
	if target := upgradeOf(settled, pods); upgrades && !i.subject.placed && target.Kind != "" {
		trials = append(trials, whatif.Trial{Verb: whatif.Upgrade, Target: target})
	}
	begin(&i.Queue, settled, func(b *bench) {
		at := len(i.worst)
		i.worst = append(i.worst, [TestCount]*Row{})
		start := b.quiet.startRow(b.quiet.run.FindRoot(w.Key()))
		if start.Code != NotReady || start.Cause != SharedVolume { // The whole cluster has already shown anything else.
			start = b.quiet.row(b.quiet.run.FindRoot(w.Key()))
			start.Ready = start.Replicas
		}
		i.worst[at][Start] = start
		for _, trial := range trials {
			if i.runs(trial) {
				b.try(trial, func(o *outcome) { i.record(o, &i.worst[at]) })
			}
		}
	})
}

// failuresOf lists the failures and drains of the nodes and zones that have the pods. Of many that are alike, it takes only a few.
func failuresOf(run *result.Run, pods map[int]int, hasClaims bool) (trials []whatif.Trial) {
	const few = 3
	targets := slices.DeleteFunc(whatif.Targets(run), func(t whatif.Target) bool { return podsOn(t, pods) == 0 })
	slices.SortStableFunc(targets, func(a, b whatif.Target) int {
		return cmp.Or(podsOn(b, pods)-podsOn(a, pods), cmp.Compare(a.Name, b.Name))
	})
	type likeness struct {
		kind string
		pods int
		pool result.Pool
	}
	taken, seen := map[string]int{}, map[likeness]bool{}
	for _, target := range targets {
		host := target.Nodes[slices.IndexFunc(target.Nodes, func(id int) bool { return pods[id] > 0 })]
		like := likeness{target.Kind, podsOn(target, pods), run.PoolOf(run.Node(host))}
		if taken[target.Kind] < few && (!seen[like] || run.Nodes().Len() <= fewNodes || hasClaims) {
			taken[target.Kind]++
			seen[like], trials = true, append(trials, trialsOn(target)...)
		}
	}
	return trials
}

// upgradeOf returns the nodes to upgrade. In a large cluster those are only the nodes that have the pods. The target has no Kind if there are none.
func upgradeOf(run *result.Run, pods map[int]int) (target whatif.Target) {
	for _, id := range slices.Sorted(maps.Keys(pods)) {
		if run.Node(id).IsWorker() {
			target = whatif.Target{Kind: "nodes", Name: words.Join(" ", target.Name, run.NodeName(id)), Nodes: append(target.Nodes, id)}
		}
	}
	if target.Kind != "" && run.Nodes().Len() <= fewNodes {
		return whatif.Target{Kind: "all"}
	}
	return target
}

func (i *isolation) record(o *outcome, worst *[TestCount]*Row) {
	w, test := o.run.FindRoot(i.subject.Object), TestOf(o.trial)
	i.subject.trials[test]++
	isTopology := func(key string) bool { return key == kube.LabelHostname }
	if test == ZoneLoss {
		isTopology = kube.IsZoneLabel
	}
	for _, r := range append(o.rows(), o.row(w)) {
		if r.Object == w.Key() && (worst[test] == nil || compareResults(r, worst[test]) > 0) {
			r.Unlikely = r.taken > 1 && o.run.PodsOf(w).At(0).Shape().PrefersApart(isTopology)
			worst[test] = r
		}
	}
}

func (i *isolation) conclude() {
	s := i.subject
	for test := range TestCount {
		var rows []*Row
		for _, worst := range i.worst {
			if worst[test] != nil {
				rows = append(rows, worst[test])
			}
		}
		if rows == nil {
			continue
		}
		best := slices.MinFunc(rows, compareResults)
		if i.isCertain(best) {
			s.alone = append(s.alone, verdict{best, Will})
		}
		for _, r := range rows {
			if r.Code == DrainBlocked && r.taken > 1 && best.Code != DrainBlocked {
				r.Cause = Colocated
			}
			if !s.placed && test != HPAMax || r.Cause == Colocated || r.Cause == SharedVolume {
				s.alone = append(s.alone, verdict{r, Can})
			}
		}
	}
}

// isCertain reports whether the result of the best placement stands for every placement.
func (i *isolation) isCertain(best *Row) bool {
	switch {
	case i.subject.placed: // The dump decides.
		return false
	case best.Test == HPAMax: // The whole cluster decides whether there is room.
		return false
	case best.Test == Upgrade: // Only one order of the nodes is tried.
		return best.running < 2 || best.Code == ""
	}
	return !i.Launches || best.Cause != Colocated // An autoscaler may launch other nodes than it did here.
}
