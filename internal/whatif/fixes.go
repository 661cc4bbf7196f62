package whatif

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/result"
	"github.com/kubewhen/kubewhen/internal/sim"
)

// Fix is an edit that a rerun has shown to work.
type Fix struct {
	Title   string
	Claim   *Claim
	Text    string // the editor's whole text with the edit made
	Effects []Difference
}

// remedy is an edit worth trying. Of those in one group, only the first that works is offered.
type remedy struct {
	group, title string
	claim        *Claim
	edit         func(editor manifest.File) (string, error)
}

func changing(item *manifest.Item, group, title string, claim *Claim, changes ...manifest.Change) remedy {
	return remedy{group, title, claim, func(editor manifest.File) (string, error) { return item.Edit(editor, changes...) }}
}

// Search tries remedies, smallest first, until three have worked.
type Search struct {
	Trouble Trouble
	Fixes   []Fix
	Tried   int

	base     *result.Run
	loader   *manifest.Loader
	files    []manifest.File // the editor's is last
	remedies []remedy
	solved   []string // groups
	trial    *sim.Simulation
	text     string
}

// NewSearch plans a search. The loader's cache makes each trial cost only the document that it changes.
func NewSearch(trouble Trouble, run *result.Run, loader *manifest.Loader) *Search {
	const mostRemedies = 30
	s := &Search{Trouble: trouble, base: run, loader: loader}
	for _, file := range run.Input.Files {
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
	w, s := findRoot(run, trouble.Object), findSchedule(run, trouble.Object)
	switch {
	case trouble.Kind == Pending && w != nil:
		return forPending(run, w, NonePending)
	case trouble.Kind == Evicted && w != nil:
		return forEviction(run, w)
	case trouble.Kind == Drain:
		return forDrain(run)
	case trouble.Kind == LostRun && s != nil:
		return forLostRun(run, s)
	}
	return nil
}

// Progress is the part that is done.
func (s *Search) Progress() float64 {
	return float64(s.Tried) / float64(max(1, s.Tried+len(s.remedies)))
}

// Step does a little, and reports whether there is more.
func (s *Search) Step() bool {
	const mostFixes = 3
	if len(s.remedies) == 0 || len(s.Fixes) == mostFixes {
		return false
	}
	r := s.remedies[0]
	if s.trial == nil && !slices.Contains(s.solved, r.group) {
		s.begin(r)
	}
	if s.trial != nil && s.trial.Step() {
		return true
	}
	if s.trial != nil {
		if run := s.trial.Finish(); errorCount(run) <= errorCount(s.base) && r.claim.holds(run, s.Trouble.Object) {
			s.Fixes, s.solved = append(s.Fixes, Fix{r.title, r.claim, s.text, Diff(s.base, run)}), append(s.solved, r.group)
		}
	}
	s.trial, s.remedies = nil, s.remedies[1:]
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
	s.trial = sim.New(s.loader.Load(files...), sim.Options{Now: s.base.Start})
}
