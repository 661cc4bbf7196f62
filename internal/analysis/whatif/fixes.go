package whatif

import (
	"cmp"
	"slices"
	"sort"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/edit"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/sim"
)

// Fix is an edit that has been verified in simulation.
type Fix struct {
	Title   string // This is an instruction without a period. Names in it are marked as code.
	Claim   *Claim
	Text    string       // This is the editor's whole text after the edit.
	Effects []Difference // Changes for the worse come first.
}

// remedy is an edit worth trying. Only the first remedy that works in each group is offered.
type remedy struct {
	group, title string
	claim        *Claim
	edit         func(editor manifest.File) (string, error)
	renamed      string // This is the object's new ID, if the edit changes it.
}

func changing(item *manifest.Item, group, title string, claim *Claim, changes ...edit.Change) remedy {
	return remedy{group: group, title: title, claim: claim, edit: func(editor manifest.File) (string, error) { return edit.Object(item, editor, changes...) }}
}

// Proof runs the simulations that verify one edit.
type Proof interface {
	Step() bool
	// Verdict returns the verified claim and the edit's other effects. The claim is nil if the edit doesn't work.
	Verdict() (*Claim, []Difference)
}

// Search tries remedies, smallest first, until enough have worked.
type Search struct {
	Trouble Trouble
	Fixes   []Fix
	Tried   int
	Wanted  int
	// Prove, if set, is used instead of testing each remedy's own claim. It is given the object's ID after the edit.
	Prove func(edited *manifest.Input, object string) Proof

	base     *result.Run
	object   string
	loader   *load.Loader
	files    []manifest.File // The editor's file is last.
	remedies []remedy
	solved   []string // These groups already have a fix.
	proof    Proof
	text     string
}

// NewSearch plans a search. The loader has a cache, so each edit reloads only the document that it changes.
func NewSearch(trouble Trouble, run *result.Run, loader *load.Loader) *Search {
	const mostRemedies, mostFixes = 30, 3
	s := &Search{Trouble: trouble, Wanted: mostFixes, base: run, object: trouble.Object, loader: loader}
	for _, file := range run.Input().Files {
		s.files = append(s.files, *file)
	}
	for _, r := range remediesFor(trouble, run) {
		if len(s.remedies) < mostRemedies && !slices.ContainsFunc(s.remedies, func(other remedy) bool { return other.title == r.title }) {
			s.remedies = append(s.remedies, r)
		}
	}
	return s
}

func remediesFor(trouble Trouble, run *result.Run) []remedy {
	w, s := FindRoot(run, trouble.Object), FindSchedule(run, trouble.Object)
	switch {
	case trouble.Kind == BlockedDrain:
		return forDrain(run, w)
	case trouble.Kind == LostRun && s.Exists():
		return forLostRun(run, s)
	case trouble.Kind == PileUp:
		return forPileUp(run)
	case !w.Exists():
	case trouble.Kind == Pending:
		return forPending(run, w, NonePending)
	case trouble.Kind == Evicted:
		return forEviction(run, w)
	case trouble.Kind == Rollout:
		return append(forRollout(run, w, NonePending), forPending(run, w, NonePending)...)
	case trouble.Kind == Outage:
		return forOutage(run, w)
	}
	return nil
}

// Progress is the fraction of the work that is done.
func (s *Search) Progress() float64 {
	return float64(s.Tried) / float64(max(1, s.Tried+len(s.remedies)))
}

// Step does a small amount of work, and reports whether any is left.
func (s *Search) Step() bool {
	if len(s.remedies) == 0 || len(s.Fixes) >= s.Wanted {
		return false
	}
	r := s.remedies[0]
	if s.proof == nil && !slices.Contains(s.solved, r.group) {
		s.begin(r)
	}
	if s.proof != nil && s.proof.Step() {
		return true
	}
	if s.proof != nil {
		if claim, effects := s.proof.Verdict(); claim != nil {
			sort.SliceStable(effects, func(i, j int) bool { return effects[i].Worse && !effects[j].Worse })
			s.Fixes, s.solved = append(s.Fixes, Fix{r.title, claim, s.text, effects}), append(s.solved, r.group)
		}
	}
	s.proof, s.remedies = nil, s.remedies[1:]
	return true
}

func (s *Search) begin(r remedy) {
	files := slices.Clone(s.files)
	editor := &files[len(files)-1]
	text, err := r.edit(*editor)
	if err != nil || text == editor.Text {
		return
	}
	s.Tried++
	s.text, editor.Text = text, text
	input, edited := s.loader.Load(files...), cmp.Or(r.renamed, s.object)
	if s.Prove != nil {
		s.proof = s.Prove(input, edited)
	} else {
		s.proof = rerun{sim.New(input, sim.Options{Now: s.base.Start()}), r.claim, reruns{base: s.base, object: s.object, edited: edited}}
	}
}

// rerun is the default Proof. It simulates the edited input once.
type rerun struct {
	*sim.Simulation
	claim *Claim
	runs  reruns
}

func (r rerun) Verdict() (*Claim, []Difference) {
	r.runs.run = result.Finish(r.Simulation)
	if ErrorCount(r.runs.run) > ErrorCount(r.runs.base) || !r.claim.holds(r.runs) {
		return nil, nil
	}
	return r.claim, Diff(r.runs.base, r.runs.run)
}
