// Package review simulates the things that commonly go wrong on a cluster, and ranks the problems that it finds.
package review

import (
	"maps"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// Scope narrows a review. The zero value reviews everything.
type Scope struct {
	Object string        // If set, only the trials that affect this workload are run.
	Verbs  []whatif.Verb // If set, only these kinds of trial are run.
}

// Review works in steps. It has one round of trials for each placement of the pods.
type Review struct {
	// Diagnostics come from the input, and from simulating it without the Scenario's events.
	Diagnostics []manifest.Diagnostic
	Tried       int

	base    *result.Run
	quiet   *result.Run // This is the first round's simulation in which nothing fails.
	scope   Scope
	ties    []sim.Ties
	done    int         // This counts the finished rounds.
	peakEnd result.Time // This is how long the CronJobs are simulated. Before planning, it is a minimum.
	round   *round
	byID    map[string]*Finding
	ordered []*Finding // This is nil when the findings need to be sorted again.

	// downAnyway names the workloads, by key, whose outages are not reported because they go down in every round even when nothing fails.
	downAnyway map[string]string
}

// round has the trials that begin from one placement of the pods.
type round struct {
	settling *sim.Simulation
	settled  *result.Run
	baseline *sim.Baseline
	quiet    *result.Run // Nothing fails in this simulation.
	control  *whatif.Control
	trials   []whatif.Trial
	next     int
	branch   *sim.Simulation
}

// New plans the review of a simulation's settled start.
func New(run *result.Run, scope Scope) *Review {
	return &Review{base: run.Settled(), scope: scope, ties: tiesFor(run), byID: map[string]*Finding{}, downAnyway: map[string]string{}}
}

// tiesFor samples the ways in which the scheduler could break ties between nodes. The sample doesn't depend on the input's seed,
// unless the scheduler has nothing to choose. A small cluster gets the largest sample, because a single choice matters most there.
func tiesFor(run *result.Run) []sim.Ties {
	settled := run.Settled()
	if settled.Nodes().Len() < 2 || !settled.Attempts().ContainsFunc(func(a history.Attempt) bool {
		return (a.NodeID != result.None || a.Victims != nil) && !settled.Root(settled.Pod(a.Pod)).IsCronJob()
	}) {
		return []sim.Ties{run.Ties()}
	}
	count := 1
	for _, step := range [][2]int{{30_000, 3}, {10_000, 6}, {1000, 24}} { // The steps are wide, so that one more pod seldom changes the count.
		if settled.Pods().Len()*settled.Nodes().Len() <= step[0] {
			count = step[1]
		}
	}
	return sim.SomeTies(count)
}

// Done reports whether every trial has run.
func (r *Review) Done() bool { return r.done == len(r.ties) }

// Progress is the fraction of the work that is done.
func (r *Review) Progress() float64 {
	part := 0.0
	if r.round != nil {
		part = float64(r.round.next) / float64(max(1, len(r.round.trials)))
	}
	return (float64(r.done) + part) / float64(len(r.ties))
}

// Finish runs all the remaining steps.
func (r *Review) Finish() *Review {
	for r.Step() {
	}
	return r
}

// Step does a small amount of work, and reports whether any is left.
func (r *Review) Step() bool {
	switch d := r.round; {
	case r.Done():
	case d == nil:
		r.round = &round{settling: r.settle(r.ties[r.done])}
	case d.settled == nil && d.settling == nil:
		d.begin(r.base, r.plan(r.base))
	case d.settled == nil && d.settling.HasSettled():
		settled := result.Settle(d.settling)
		d.begin(settled, r.plan(settled))
	case d.settled == nil:
		d.settling.Step()
	case d.next == len(d.trials):
		r.done, r.round, r.ordered = r.done+1, nil, nil
	case d.branch == nil:
		d.branch = d.trials[d.next].Branch(d.baseline, d.settled)
	case !d.branch.Step():
		run, trial := result.Finish(d.branch), d.trials[d.next]
		trial.Ties, trial.Lasts = &r.ties[r.done], run.End()
		if trial.Verb == whatif.Wait {
			d.quiet, d.control = run, whatif.NewControl(run)
			maps.DeleteFunc(r.downAnyway, func(key, _ string) bool {
				w := whatif.FindRoot(run, key)
				return w.Exists() && w.Live() > 0
			})
		}
		if trial.Verb == whatif.Wait && r.done == 0 {
			r.quiet, r.Diagnostics = run, say.Diagnostics(run)
		}
		judge{r, run, trial}.judge()
		d.next, d.branch, r.Tried = d.next+1, nil, r.Tried+1
	}
	return !r.Done()
}

// settle starts a simulation that breaks ties in the given way. It returns nil if the base simulation already does.
func (r *Review) settle(ties sim.Ties) *sim.Simulation {
	if ties == r.base.Ties() {
		return nil
	}
	return sim.New(r.base.Input(), sim.Options{Now: r.base.Start(), Ties: &ties})
}

func (d *round) begin(settled *result.Run, trials []whatif.Trial) {
	d.settling, d.settled, d.baseline, d.trials = nil, settled, settled.Baseline(), trials
}

// plan lists a round's trials. Those with the most severe findings come first, and the slow upgrade comes last.
func (r *Review) plan(settled *result.Run) []whatif.Trial {
	trials := []whatif.Trial{{Verb: whatif.Wait}}
	add := func(verb whatif.Verb, target whatif.Target) {
		if r.scope.Verbs == nil || slices.Contains(r.scope.Verbs, verb) {
			trials = append(trials, whatif.Trial{Verb: verb, Target: target})
		}
	}
	concerns := func(w result.Workload) bool { return r.scope.Object == "" || r.scope.Object == w.Key() }
	hosts := map[int]bool{}
	for p := range settled.Pods().Values() {
		if w := settled.Root(p); p.Active() && concerns(w) && w.Kind() != "DaemonSet" {
			hosts[p.Node()], hosts[p.Nominated()] = true, true
		}
	}
	for _, target := range whatif.Targets(settled) {
		if slices.ContainsFunc(target.Nodes, func(id int) bool { return hosts[id] }) || r.scope.Object == "" {
			if target.Kind == "node" {
				add(whatif.Drain, target)
			}
			add(whatif.Fail, target)
		}
	}
	for _, w := range settled.Roots() {
		switch target := (whatif.Target{Kind: "workload", Name: w.Key()}); w.Object().(type) {
		case *kube.Deployment, *kube.StatefulSet, *kube.DaemonSet:
			if concerns(w) && w.Live() > 0 && !w.OnDelete() {
				add(whatif.Restart, target)
			}
		case *kube.CronJob:
			if concerns(w) && firesAgain(settled, w) {
				add(whatif.Fire, target)
			}
		}
	}
	// The Peak trial is slow and hardly depends on where the other pods are, so only the first round includes it.
	if r.done == 0 && (r.scope.Verbs == nil || slices.Contains(r.scope.Verbs, whatif.Peak)) &&
		(r.scope.Object == "" || strings.HasPrefix(r.scope.Object, "CronJob/")) {
		r.peakEnd = max(r.peakEnd, peakEnd(settled))
		if r.peakEnd > 0 {
			trials = append(trials, whatif.Trial{Verb: whatif.Peak, Lasts: r.peakEnd})
		}
	}
	if settled.Nodes().ContainsFunc(result.Node.IsWorker) {
		add(whatif.Upgrade, whatif.Target{Kind: "all"})
	}
	return trials
}

func firesAgain(run *result.Run, w result.Workload) bool {
	return run.Schedules().ContainsFunc(func(s result.Schedule) bool {
		if s.Workload() != w.ID() || run.Halted(s) {
			return false
		}
		_, fires := run.NextFiring(s, run.Start())
		return fires
	})
}

func (r *Review) add(f *Finding) {
	if r.byID[f.ID()] == nil {
		r.byID[f.ID()] = &Finding{}
	}
	known := r.byID[f.ID()]
	failed, drained := known.failed, known.drained
	known.merge(f, r.done)
	if f.Trial.Verb == whatif.Fail && len(r.ties) == 1 {
		failed = append(failed, f.Trial.Target)
	} else if f.Trial.Verb == whatif.Drain && len(r.ties) == 1 {
		drained = append(drained, f.Trial.Target)
	}
	known.failed, known.drained = failed, drained
	r.ordered = nil
}

// Find gives the finding with that ID, or nil.
func (r *Review) Find(id string) *Finding { return r.byID[id] }

// Findings lists the findings so far, worst first.
func (r *Review) Findings() []*Finding {
	if r.ordered != nil {
		return r.ordered
	}
	for _, f := range r.byID {
		if r.Done() && f.worstIn < r.done && f.Code != PileUp && !slices.Contains(f.RestsOn, Tie) {
			f.RestsOn, f.rounds = append(slices.Clip(f.RestsOn), Tie), r.done
		}
		slices.Sort(f.Targets)
		r.ordered = append(r.ordered, f)
	}
	worstFirst(r.ordered)
	return r.ordered
}
