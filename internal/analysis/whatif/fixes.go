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

// Fix is an edit that a rerun has shown to work.
type Fix struct {
	Title   string
	Claim   *Claim
	Text    string       // the editor's whole text with the edit made
	Effects []Difference // what it makes worse comes first
}

// remedy is an edit worth trying. Of those in one group, only the first that works is offered.
type remedy struct {
	group, title string
	claim        *Claim
	edit         func(editor manifest.File) (string, error)
	renamed      string // the ID of the object afterwards, if that changes
}

func changing(item *manifest.Item, group, title string, claim *Claim, changes ...edit.Change) remedy {
	return remedy{group: group, title: title, claim: claim, edit: func(editor manifest.File) (string, error) { return edit.Object(item, editor, changes...) }}
}

// Proof is the reruns that judge one edit.
type Proof interface {
	Step() bool
	// Verdict gives the claim that holds, or nil; and what else the edit changes.
	Verdict() (*Claim, []Difference)
}

// Search tries remedies, smallest first, until enough have worked.
type Search struct {
	Trouble Trouble
	Fixes   []Fix
	Tried   int
	Wanted  int
	// Prove, if set, takes the place of the test of each remedy's own claim. It is given the object's ID after the edit.
	Prove func(edited *manifest.Input, object string) Proof

	base     *result.Run
	object   string
	loader   *load.Loader
	files    []manifest.File // the editor's is last
	remedies []remedy
	solved   []string // groups
	proof    Proof
	text     string
}

// NewSearch plans a search. The loader's cache makes each trial cost only the document that it changes.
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

// Progress is the part that is done.
func (s *Search) Progress() float64 {
	return float64(s.Tried) / float64(max(1, s.Tried+len(s.remedies)))
}

// Step does a little, and reports whether there is more.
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

// rerun is the proof that runs the edited text as it stands.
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
