package session

import (
	"cmp"
	"slices"
	"strconv"
	"unicode/utf16"

	"github.com/kubewhen/kubewhen/internal/analysis/goal"
	"github.com/kubewhen/kubewhen/internal/app/assist"
	"github.com/kubewhen/kubewhen/internal/app/lesson"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// annotations are the parts of a simulation's results that the editor shows. They don't depend on the playhead.
type annotations struct {
	lesson                       *lesson.Lesson
	marks, hints, fields, locked []Mark
	goals                        []goal.Result
	solved                       bool
}

// mostMarks limits the work per keystroke in a long document.
const mostMarks = 100

func (s *Session) annotate(open *lesson.Lesson) *annotations {
	if !s.current() {
		return &annotations{marks: []Mark{}, hints: []Mark{}, locked: []Mark{}}
	}
	if s.notes != nil && s.notes.lesson == open {
		return s.notes
	}
	run := s.latest.Run
	notes := &annotations{lesson: open, marks: []Mark{}, hints: s.hints(), fields: s.scheduleFields(), locked: []Mark{}}
	for i, d := range s.latest.Diagnostics[:min(mostMarks, len(s.latest.Diagnostics))] {
		if mark := s.mark(d.Place()); mark != nil && (d.Severity != problem.Note || d.Fix != nil) {
			mark.Message, mark.Severity = prose(d.Message), d.Severity.String()
			if d.Fix != nil && (open == nil || d.Severity == problem.Error) {
				mark.Fix, mark.Argument = words.Plain(d.Fix.Title), strconv.Itoa(i)
			}
			notes.marks = append(notes.marks, *mark)
		}
	}
	if open == nil {
		notes.goals = goal.Expectations(run)
	} else {
		notes.goals, notes.solved = open.Judge(run)
		for _, place := range open.Locked(run.Input()) {
			if mark := s.mark(place); mark != nil {
				notes.locked = append(notes.locked, *mark)
			}
		}
	}
	s.notes = notes
	return notes
}

// mark converts a place to a range in the editor. It returns nil if the place is in an attached file.
func (s *Session) mark(place manifest.Place) *Mark {
	if place.File == nil || place.File.Name != editorName {
		return nil
	}
	return span(place.File.Text, place.From, place.To)
}

func span(text string, from, to int) *Mark {
	start := units(text[:from])
	return &Mark{From: start, To: start + units(text[from:to])}
}

// units measures a string in UTF-16 code units, as JavaScript does.
func units(text string) (count int) {
	for _, r := range text {
		count += utf16.RuneLen(r)
	}
	return count
}

// byteOffset is the reverse of units.
func byteOffset(text string, count int) int {
	for at, r := range text {
		if count <= 0 {
			return at
		}
		count -= utf16.RuneLen(r)
	}
	return len(text)
}

func inEditor(item *manifest.Item) bool { return item != nil && item.Source.File.Name == editorName }

// hints puts the next run beside each schedule, and the nodes beside each workload.
func (s *Session) hints() []Mark {
	run, hints := s.latest.Run, []Mark{}
	add := func(item *manifest.Item, path, message string) {
		if len(hints) < mostMarks {
			mark := s.mark(item.Locate(path))
			mark.Message = Prose{{Text: message}}
			hints = append(hints, *mark)
		}
	}
	for schedule := range run.Schedules().Values() {
		if !inEditor(schedule.Item()) {
			continue
		}
		message := "no upcoming runs"
		if at, ok := run.NextFiring(schedule, run.Start()); ok {
			message = "next run " + at.In(schedule.Zone()).Format("Mon 2 Jan 15:04 MST")
		}
		add(schedule.Item(), schedule.Path(), message)
	}
	places := map[int][]string{}
	for p := range run.Settled().Pods().Values() {
		root := run.Settled().Root(p)
		ownLine, rootLine := root.Kind() != "Pod" && inEditor(p.Item()), inEditor(root.Item())
		if !p.Active() || !ownLine && !rootLine {
			continue
		}
		place := cmp.Or(run.NodeName(p.Node()), "Pending")
		if p.Disputed() {
			place += " (Pending in the dump)"
		}
		if rootLine && !slices.Contains(places[root.ID()], place) {
			places[root.ID()] = append(places[root.ID()], place)
		}
		if ownLine {
			add(p.Item(), "metadata.name", "→ "+place)
		}
	}
	for _, w := range run.Settled().Roots() {
		if own := places[w.ID()]; own != nil && w.Object() != nil {
			slices.Sort(own)
			add(w.Item(), "metadata.name", "→ "+words.Some(own, 2))
		}
	}
	return hints
}

func (s *Session) complete(text string, at int) *Completion {
	from, options := assist.Complete(text, byteOffset(text, at), s.shown.Run.Input())
	if len(options) == 0 {
		return nil
	}
	completion := &Completion{From: units(text[:from])}
	for _, option := range options {
		completion.Options = append(completion.Options, Option{option.Label, option.Insert, prose(option.Help)})
	}
	return completion
}

func hover(text string, at int) *Mark {
	from, to, help := assist.Hover(text, byteOffset(text, at))
	if help == "" {
		return nil
	}
	mark := span(text, from, to)
	mark.Message = prose(help)
	return mark
}
