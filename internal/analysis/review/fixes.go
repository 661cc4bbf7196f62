package review

import (
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/sim"
)

// Gone is the claim of a finding's fix.
var Gone = &whatif.Claim{Text: "this finding no longer appears"}

var troubles = map[string]whatif.Kind{
	Pending: whatif.Pending, RolloutStuck: whatif.Rollout, DrainBlocked: whatif.BlockedDrain, Degraded: whatif.Outage, PileUp: whatif.PileUp,
	DownOnNodeLoss: whatif.Outage, DownOnZoneLoss: whatif.Outage, DownOnDrain: whatif.Outage, DownOnRestart: whatif.Outage,
}

// Fixable reports whether there are edits to try.
func (f *Finding) Fixable() bool {
	return f.Trial.Verb == "" || troubles[f.Code] != "" && !f.causeUnknown
}

// Fix plans the search for an edit that removes a finding. The review must be done.
func (r *Review) Fix(f *Finding, loader *load.Loader) *whatif.Search {
	run, trouble := r.base, whatif.Trouble{Kind: whatif.LostRun, Object: f.Object}
	if f.Trial.Verb != "" {
		if settling := r.settle(*f.Trial.Ties); settling != nil {
			run = result.Settle(settling)
		}
		run, trouble.Kind = result.Finish(f.Trial.Branch(run.Baseline(), run)), troubles[f.Code]
	}
	s := whatif.NewSearch(trouble, run, loader)
	s.Trouble, s.Wanted = whatif.Trouble{Kind: whatif.Finding, Object: f.ID()}, 1
	s.Prove = func(edited *manifest.Input, object string) whatif.Proof {
		return &proof{before: r, finding: f, object: object, settling: sim.New(edited, sim.Options{Now: r.base.Start()})}
	}
	return s
}

// proof reviews the edited input twice. The first review covers only the edited object, which is quick and rules out most edits.
// The second review covers everything.
type proof struct {
	before   *Review
	finding  *Finding
	object   string
	settling *sim.Simulation
	after    *Review
	counted  *result.Run // This is the last simulation in which the object was found to have enough Ready pods.
}

func (p *proof) Step() bool {
	switch {
	case !p.settling.HasSettled():
		p.settling.Step()
	case p.after == nil:
		p.review(Scope{Object: p.object})
	case p.fails():
		return false
	case p.after.Step():
	case p.after.scope.Object == "" || p.fails():
		return false
	default:
		p.review(Scope{})
	}
	return true
}

// review starts a review of the edited input. For a pile-up it looks an hour further ahead, because staggering may only have delayed the pile-up.
func (p *proof) review(scope Scope) {
	p.after = New(result.Settle(p.settling), scope)
	if p.finding.Code == PileUp {
		p.after.peakEnd = p.before.peakEnd + time.Hour
	}
}

// fails reports whether the edit has failed. It has if the finding remains, if the object has fewer Ready pods,
// or if the object has a new finding that is just as severe.
func (p *proof) fails() bool {
	if p.after.quiet != nil && p.after.quiet != p.counted {
		if p.losesPods() {
			return true
		}
		p.counted = p.after.quiet
	}
	if p.finding.Code == PileUp && slices.ContainsFunc(p.after.Findings(), func(f *Finding) bool { return f.Code == PileUp }) {
		return true
	}
	for _, code := range append([]string{p.finding.Code}, codesInOrder...) {
		f := p.after.Find(code + ":" + p.object)
		// A Pending workload could not be affected by failures before the edit, so its new findings don't count against the edit.
		if f != nil && (code == p.finding.Code || p.isWorse(f) && f.Severity >= p.finding.Severity && p.finding.Code != Pending) {
			return true
		}
	}
	return false
}

// losesPods reports whether the edit leaves a long-running workload with fewer Ready pods when nothing fails.
func (p *proof) losesPods() bool {
	was := whatif.FindRoot(p.before.quiet, p.finding.Object)
	if !was.Exists() || !was.IsService() {
		return false
	}
	if w := whatif.FindRoot(p.after.quiet, p.object); !w.Exists() || w.Live() < min(was.Live(), was.Replicas()) {
		return true
	}
	// The trials begin when the edit is applied. If the edit has just stopped every pod, the trials would pass only because no pod is left to lose.
	atStart := whatif.FindRoot(p.after.base, p.object)
	return troubles[p.finding.Code] == whatif.Outage && atStart.Exists() && atStart.Live() == 0
}

func (p *proof) isWorse(f *Finding) bool {
	was := p.before.Find(f.ID())
	// When the scheduler places the pods, any edit can move other workloads and change their downtime, so that is not counted.
	return was == nil || f.Severity > was.Severity || f.Severity == was.Severity && f.Down > was.Down && (f.Object == p.object || len(p.before.ties) == 1)
}

func (p *proof) Verdict() (*whatif.Claim, []whatif.Difference) {
	if p.fails() || !exists(p.after.base, p.object) || whatif.ErrorCount(p.after.quiet) > whatif.ErrorCount(p.before.quiet) {
		return nil, nil
	}
	var effects []whatif.Difference
	for _, f := range p.after.Findings() {
		switch {
		case !p.isWorse(f):
		case f.Object == p.object && f.Trial.Verb == "": // The edit only replaces one schedule warning with another.
			return nil, nil
		case f.Object == p.object && p.finding.Code == Pending:
			effects = append(effects, whatif.Difference{Change: "Once its pods are scheduled, " + f.Sentence()})
		case slices.Contains(f.RestsOn, Tie):
			effects = append(effects, whatif.Difference{Change: "In some pod placements, " + f.Sentence(), Worse: true})
		default:
			effects = append(effects, whatif.Difference{Change: f.Sentence(), Worse: true})
		}
	}
	for _, f := range p.before.Findings() {
		if f != p.finding && f.Object == p.object && p.after.Find(f.ID()) == nil {
			effects = append(effects, whatif.Difference{Change: "Also fixes: " + f.Sentence()})
		}
	}
	for _, d := range whatif.Diff(p.before.quiet, p.after.quiet) {
		if d.Worse || len(p.before.ties) == 1 || p.finding.Trial.Verb == "" {
			effects = append(effects, d)
		}
	}
	return Gone, effects
}

// exists reports whether the object is in the simulation. A schedule must also have an upcoming run.
func exists(run *result.Run, id string) bool {
	if s := whatif.FindSchedule(run, id); s.Exists() {
		_, fires := run.NextFiring(s, run.Start())
		return fires
	}
	return whatif.FindRoot(run, id).Exists()
}
