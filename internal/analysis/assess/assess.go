// Package assess measures what failures, drains, upgrades and restarts do to each workload. It is the only code that judges harm.
// The sweep, the review, the comparison with a baseline, the check of a fix and the survives statements all read its results.
package assess

import (
	"cmp"
	"maps"
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
)

// Scope narrows an assessment. The zero value assesses everything.
type Scope struct {
	Object string // If set, only this workload is assessed.
	Tests  []Test // If set, only these tests and Start are run.
}

func (s Scope) has(test Test) bool { return s.Tests == nil || slices.Contains(s.Tests, test) }

// Assessment is a table with a line for each workload and a column for each test. It is filled in steps.
//
// A workload whose pods are in a dump is tested where they are. Each workload is also tested alone on the nodes, in the best and the worst
// placements that its hard rules allow, so that its results don't depend on luck or on other workloads. The whole cluster then shows whether there is room.
type Assessment struct {
	whatif.Queue
	Lines []*Line // These are sorted by object.
	// Quiet is the simulation of the input as it is written, in which nothing fails. It is nil until that has run.
	Quiet *result.Run
	// Zones lists the zones of the nodes. With only one, no zone failure is tested, because no edit to a workload could change the result.
	Zones []string
	// Launches is set if an autoscaler creates some of the initial nodes, so that the pods decide which nodes there are.
	Launches bool
	// Shapes has a pod of each workload as admission leaves it, by object.
	Shapes map[string]*placement.Shape
	// Trials counts the trials that have finished in the whole cluster, and Alone counts those of single workloads.
	Trials, Alone [TestCount]int
	*sim.Parts

	scope         Scope
	earlier       *Assessment
	isolator      *sim.Isolator
	subjects      map[string]*subject
	done, planned int
}

// subject is a workload that is being assessed.
type subject struct {
	*Line
	own    []*manifest.Item // These are its objects. The list is nil if it is tested only in the whole cluster.
	placed bool             // The input says where its pods are.
	alone  []verdict        // These are its results without the other workloads.
	trials [TestCount]int
}

type verdict struct {
	*Row
	Certainty
}

// New plans the assessment of a simulation's input. It ignores the Scenario's events and placement.
// If there is an earlier assessment, the results of the workloads whose objects and nodes are the same are taken from it.
func New(run *result.Run, scope Scope, earlier *Assessment) *Assessment {
	a := &Assessment{scope: scope, earlier: earlier, subjects: map[string]*subject{}, Shapes: map[string]*placement.Shape{}}
	a.Whole(run, func(settled *result.Run) {
		a.Then(func() { begin(&a.Queue, settled, a.plan) })
	})
	return a
}

// Find returns a workload's line, or nil.
func (a *Assessment) Find(object string) *Line {
	if s := a.subjects[object]; s != nil {
		return s.Line
	}
	return nil
}

// Progress is the fraction of the work that is done.
func (a *Assessment) Progress() float64 { return float64(a.done) / float64(max(1, a.planned)) }

// Finish runs all the remaining steps.
func (a *Assessment) Finish() *Assessment {
	for a.Step() {
	}
	return a
}

func (a *Assessment) plan(written *bench) {
	settled := written.settled
	a.Quiet, a.isolator = written.quiet.run, sim.NewIsolator(settled.Input(), sim.Options{Now: settled.Start()})
	a.Parts, a.Launches = a.isolator.Parts, !settled.OnSampleNodes() && slices.ContainsFunc(settled.Nodes().Clone()[a.isolator.NodeCount():], isLaunched)
	for _, target := range whatif.Targets(settled) {
		if target.Kind == "zone" {
			a.Zones = append(a.Zones, target.Name)
		}
	}
	for _, w := range a.Quiet.Roots() {
		if a.covers(w) {
			a.addSubject(written, w)
		}
	}
	slices.SortFunc(a.Lines, func(x, y *Line) int { return cmp.Compare(x.Object, y.Object) })
	a.planned = len(a.Lines) + 2*settled.Nodes().Len()
	a.chooseWhole(written, func(whole *bench) {
		for _, line := range a.Lines {
			a.addStart(written, whole, a.subjects[line.Object])
		}
		canReuse := a.sharesNodesWith(a.earlier)
		for _, line := range a.Lines {
			a.Then(func() { a.testAlone(a.subjects[line.Object], canReuse) })
		}
		a.Then(func() {
			a.earlier = nil
			a.testWhole(whole)
		})
	})
}

// isLaunched is false for a node that is only inferred from the pods that a dump has on it.
func isLaunched(n result.Node) bool { return n.Platform() != platform.None }

func (a *Assessment) covers(w result.Workload) bool {
	isOver := w.Deleted() <= 0 || w.Job() != nil && w.Job().Finished <= 0
	return (a.scope.Object == "" || a.scope.Object == w.Key()) && !w.IsSample() && w.Kind() != "Node" && a.subjects[w.Key()] == nil &&
		(!isOver || a.Quiet.RefusalOf(w) != nil) && a.Quiet.Settled().FindRoot(w.Key()).Exists()
}

func (a *Assessment) addSubject(written *bench, w result.Workload) {
	pods := a.Quiet.PodsOf(w)
	s := &subject{Line: &Line{Object: w.Key(), Name: NameOf(w), Replicas: written.quiet.row(w).Replicas}}
	// An edit to a live workload replaces or adds pods, so the dump no longer says where they are.
	s.placed = pods.ContainsFunc(isListed) && !pods.ContainsFunc(func(p result.Pod) bool { return !isListed(p) && p.Replaces() == result.None })
	isOnFargate := pods.ContainsFunc(func(p result.Pod) bool {
		return p.Node() != result.None && a.Quiet.Node(p.Node()).Platform() == platform.Fargate
	})
	if pods.Len() > 0 && w.Deleted() == result.Never && !w.IsHook() && !isGuesswork(w) && !isOnFargate {
		s.own = a.Own(w.Key())
	}
	if pods.Len() > 0 && !isGuesswork(w) {
		a.Shapes[w.Key()] = pods.At(pods.Len() - 1).Shape()
	}
	a.subjects[s.Object], a.Lines = s, append(a.Lines, s.Line)
}

func isListed(p result.Pod) bool { return p.Item() != nil && !p.Item().Object.(*kube.Pod).New() }

// chooseWhole calls a function with the placement in which the whole cluster is tested. That is the one that doesn't depend on the order or the
// names of the documents, unless it leaves other pods Pending than the input as it is written does.
func (a *Assessment) chooseWhole(written *bench, then func(*bench)) {
	run := written.settled
	if run.Pods().ContainsFunc(isListed) || run.OnSampleNodes() || run.Pods().Len() == 0 {
		then(written)
		return
	}
	options := sim.Options{Now: run.Start(), Placement: &scenario.Placement{LargestFirst: true}}
	a.Settle(func() *sim.Simulation { return sim.New(run.Input(), options) }, func(settled *result.Run) {
		begin(&a.Queue, settled, func(sorted *bench) {
			if maps.Equal(unscheduled(sorted.quiet.run), unscheduled(a.Quiet)) {
				then(sorted)
			} else {
				then(written)
			}
		})
	})
}

// unscheduled counts the Pending pods of each workload.
func unscheduled(run *result.Run) map[string]int {
	counts := map[string]int{}
	for p := range run.Pods().Values() {
		if p.Active() && p.Node() == result.None {
			counts[run.Root(p).Key()]++
		}
	}
	return counts
}

func (a *Assessment) addStart(written, whole *bench, s *subject) {
	r := written.quiet.startRow(a.Quiet.FindRoot(s.Object))
	if r.Code == NotReady && r.Cause == SharedVolume && s.own != nil && !s.placed { // This depends on the placement, which is tested alone.
		r = whole.quiet.row(whole.quiet.run.FindRoot(s.Object))
		r.Ready = r.Replicas
	}
	s.add(r, Will)
}

// sharesNodesWith reports whether another assessment, which may be nil, has the same nodes, settings and commands.
func (a *Assessment) sharesNodesWith(other *Assessment) bool {
	return other != nil && other.Done() && a.Quiet.Start().Equal(other.Quiet.Start()) && sameObjects(a.Shared, other.Shared) &&
		a.Launches == other.Launches && slices.Equal(a.Zones, other.Zones) && a.Quiet.NodeAutoscaler() == "" && other.Quiet.NodeAutoscaler() == "" &&
		a.Quiet.Timings() == other.Quiet.Timings() && a.Quiet.Input().Script == nil && other.Quiet.Input().Script == nil
}

// sameObjects relies on the loader's cache, which gives a document that has not changed the same Entry.
func sameObjects(a, b []*manifest.Item) bool {
	return slices.EqualFunc(a, b, func(x, y *manifest.Item) bool { return x.Entry == y.Entry })
}

// testsZones reports whether zone failures are tested.
func (a *Assessment) testsZones() bool {
	return a.scope.has(ZoneLoss) && (len(a.Zones) > 1 || a.Launches)
}

func (a *Assessment) runs(trial whatif.Trial) bool {
	test := TestOf(trial)
	return test == Start || a.scope.has(test) && (test != ZoneLoss || a.testsZones())
}
