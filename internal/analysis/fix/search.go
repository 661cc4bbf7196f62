// Package fix searches for small edits that solve a problem. It verifies each edit by comparing the assessments before and after it.
package fix

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/review"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/input/edit"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// Fix is an edit that has been verified in simulation.
type Fix struct {
	Title   string              // This is an instruction without a period. Names in it are marked as code.
	Claim   string              // This is a clause that follows "Verified in simulation:".
	Effects []whatif.Difference // Changes for the worse come first.
	Object  string              // This is the ID of the workload or the schedule that is fixed. It may be "".
	Shows   Moment

	Before, After *manifest.Input // After has the files of Before in the same order, and may have one more.
	Review        *review.Review  // This covers After, so the search for another fix can start from it.
}

// Text is the editor's whole text after the edit.
func (f Fix) Text() string { return f.After.Files[len(f.After.Files)-1].Text }

// Moment is where a fix shows in the simulation of the edited input.
type Moment struct {
	Pod, Schedule string // At most one of these is set.
	IsEvicted     bool
	At            result.Time
}

// Failure is an edit that is no fix.
type Failure struct{ Title, Why string }

// remedy is an edit worth trying. Only the first remedy that works in each group is offered.
type remedy struct {
	group, title string
	edit         func(*draft) error
	renamed      string // This is the object's new ID, if the edit changes it.
	objection    string // If set, this says why the edit must not be made, whatever a simulation would show.
}

func changing(item *manifest.Item, group, title string, changes ...edit.Change) remedy {
	return remedy{group: group, title: title, edit: func(d *draft) error { return d.change(item, changes...) }}
}

// Search tries remedies, smallest first, until enough have worked.
type Search struct {
	whatif.Queue
	Trouble  Trouble
	Fixes    []Fix
	Failures []Failure
	Remedy   string // This says what would help if no edit does. It may be "".

	run     *result.Run     // This is the simulation that has the trouble.
	before  *review.Review  // This assesses the input before any edit.
	finding *review.Finding // This is nil unless the trouble is a finding.
	object  string
	loader  *load.Loader
	wanted  int
	solved  []string // These groups already have a fix.

	done, planned int
}

// NewSearch plans the search for a trouble in a simulation. The loader has a cache, so each edit reloads only the document that it changes.
func NewSearch(trouble Trouble, run *result.Run, loader *load.Loader) *Search {
	const mostFixes = 3
	s := &Search{Trouble: trouble, run: run, object: trouble.Object, loader: loader, wanted: mostFixes}
	if _, turn := run.BlockedTurn(); trouble.Kind == BlockedDrain && turn != nil && turn.Obstacle.Hold != nil && !run.FindRoot(s.object).Exists() {
		s.object = run.Root(run.Pod(turn.Obstacle.Hold.Pod)).Key()
	}
	if w := run.FindRoot(s.object); w.Exists() && trouble.Kind != LostRun {
		s.Remedy = review.Remedy(assess.CauseIn(run, w), 0)
	}
	s.before = review.New(run, scopeOf(s.object), nil)
	s.Await(s.before.Step)
	s.Then(func() { s.tryAll(s.forTrouble()) })
	return s
}

// scopeOf limits an assessment to an object. If a trouble has no object, no workload is assessed.
func scopeOf(object string) assess.Scope {
	return assess.Scope{Object: cmp.Or(object, "none")}
}

func (s *Search) forTrouble() []remedy {
	run := s.run
	w, schedule := run.FindRoot(s.object), run.FindSchedule(s.object)
	switch {
	case s.Trouble.Kind == BlockedDrain:
		return s.forDrain(run, w)
	case s.Trouble.Kind == LostRun && schedule.Exists():
		return forLostRun(run, schedule)
	case !w.Exists():
	case s.Trouble.Kind == Pending:
		return forPending(run, w)
	case s.Trouble.Kind == Evicted:
		return s.forEviction(run, w)
	}
	return nil
}

// Applies reports whether there are edits to try for a finding.
func Applies(f *review.Finding) bool {
	return !f.Guessed && !f.Invented && (f.Cause == assess.Schedule || f.Code.IsDown() || slices.Contains([]assess.Code{
		assess.Pending, assess.RolloutStuck, assess.DrainBlocked, assess.MajorityLost, review.Webhook, review.PileUp}, f.Code))
}

// ForFinding plans the search for an edit that removes a finding. The review must be done.
func ForFinding(r *review.Review, f *review.Finding, loader *load.Loader) *Search {
	s := &Search{Trouble: Trouble{Finding, f.ID()}, Remedy: review.Remedy(f.Cause, f.Severity), run: r.Quiet, before: r, finding: f, object: f.Object, loader: loader, wanted: 1}
	switch {
	case !Applies(f):
	case f.Cause == assess.Schedule:
		isDST := string(f.Code) == problem.ClockChangeLost.String() || string(f.Code) == problem.ClockChangeDoubled.String()
		s.tryAll(slices.DeleteFunc(forLostRun(r.Quiet, r.Quiet.FindSchedule(f.Object)), func(r remedy) bool { return !isDST && strings.HasPrefix(r.group, moving) }))
	case f.Code.IsDown() || f.Code == assess.MajorityLost || f.Code == review.Webhook:
		s.tryAll(s.forOutage(r.Quiet, r.Quiet.FindRoot(f.Object)))
	default:
		f.Trial.Replay(&s.Queue, r.Quiet, func(run *result.Run) { s.tryAll(s.forTrial(run, run.FindRoot(f.Object))) })
	}
	return s
}

// forTrial lists the remedies for a finding whose trial has been run again.
func (s *Search) forTrial(run *result.Run, w result.Workload) []remedy {
	if s.finding.Code == assess.DrainBlocked {
		return s.forDrain(run, w)
	}
	if s.finding.Code == review.PileUp {
		return forPileUp(run)
	}
	if s.finding.Code == assess.RolloutStuck {
		return forRollout(run, w)
	}
	return forPending(run, w)
}

// Progress is the fraction of the work that is done.
func (s *Search) Progress() float64 { return float64(s.done) / float64(max(1, s.planned)) }

func (s *Search) tryAll(remedies []remedy) {
	const most = 30
	var titles []string
	for _, r := range remedies {
		if len(titles) < most && !slices.Contains(titles, r.title) {
			titles, s.planned = append(titles, r.title), s.planned+1
			s.Then(func() { s.try(r) })
		}
	}
}

func (s *Search) try(r remedy) {
	s.done++
	if len(s.Fixes) >= s.wanted || slices.Contains(s.solved, r.group) {
		return
	}
	if r.objection != "" {
		s.Failures = append(s.Failures, Failure{r.title, r.objection})
		return
	}
	d := newDraft(s.run.Input(), s.loader.Editor)
	err := r.edit(d)
	if shared, isShared := errors.AsType[sharedError](err); isShared {
		s.Failures = append(s.Failures, Failure{r.title, shared.Error()})
	}
	edited := d.edited()
	if err == nil && edited != nil {
		(&proof{Search: s, remedy: r, edited: cmp.Or(r.renamed, s.object), input: s.loader.Load(edited...)}).begin()
	}
}
