package lesson

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/goal"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// Format is the version of the lesson format, as the front matter's lesson field gives it.
const Format = "kubewhen/v1"

// Error is a fault in a lesson file.
type Error struct {
	Line    int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

func errorAt(line int, format string, args ...any) *Error {
	return &Error{line, fmt.Sprintf(format, args...)}
}

// IsLesson tells a lesson file from manifests.
func IsLesson(text string) bool {
	rest, ruled := strings.CutPrefix(strings.TrimSpace(strings.TrimPrefix(text, "\ufeff")), "---")
	front, _, _ := strings.Cut(rest, "\n---")
	return ruled && strings.Contains(front, "\nlesson:")
}

// Parse reads a file of one lesson, or of several in a row.
func Parse(text string) (lessons []*Lesson, err *Error) {
	const largest = 1 << 20
	if len(text) > largest {
		return nil, errorAt(1, "a lesson file may be at most 1 MiB")
	}
	r := reader{lines: strings.Split(strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n"), "\n")}
	for r.at < len(r.lines)-1 && strings.TrimSpace(r.lines[r.at]) == "" {
		r.at++
	}
	for r.at < len(r.lines) {
		l, err := r.lesson()
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(lessons, func(other *Lesson) bool { return other.ID == l.ID }) {
			return nil, errorAt(l.Line, "another lesson in this file has the id %q", l.ID)
		}
		lessons = append(lessons, l)
	}
	return lessons, nil
}

var headings = []string{"Start", "Predict", "Task", "Goals", "Locked", "Hints", "Solution"}

func (r *reader) lesson() (*Lesson, *Error) {
	l := &Lesson{Line: r.at + 1}
	if err := r.frontMatter(l); err != nil {
		return nil, err
	}
	sections, err := r.sections()
	if err != nil {
		return nil, err
	}
	for _, heading := range []string{"Start", "Task", "Goals", "Solution"} {
		if sections[heading] == nil {
			return nil, errorAt(l.Line, "the lesson %q has no section ## %s", l.ID, heading)
		}
	}
	l.Intro, l.Task = sections[""].text(), sections["Task"].text()
	l.Source = strings.Join(r.lines[l.Line-1:r.at], "\n")
	l.readHints(sections["Hints"])
	if err := cmp.Or(l.readManifests(sections["Start"], sections["Solution"]), l.readQuestion(sections["Predict"]), l.readGoals(sections["Goals"])); err != nil {
		return nil, err
	}
	if err := l.readLocks(sections["Locked"]); err != nil {
		return nil, err
	}
	return l, nil
}

// list reads the section under a heading, and remembers what in it is not an item.
func (l *Lesson) list(s *section, heading string) []item {
	items, stray := s.items()
	for _, paragraph := range stray {
		l.unread = append(l.unread, Finding{paragraph.line, Warning, "this text under ## " + heading + " is not read. Begin it with - to make it an item, or indent it under one"})
	}
	return items
}

// readHints takes paragraphs for hints where there is no list.
func (l *Lesson) readHints(s *section) {
	hints, paragraphs := s.items()
	if hints == nil {
		hints = paragraphs
	} else {
		hints = l.list(s, "Hints")
	}
	for _, hint := range hints {
		l.Hints = append(l.Hints, hint.text)
	}
}

func (r *reader) frontMatter(l *Lesson) *Error {
	end := slices.IndexFunc(r.lines[r.at+1:], isRule)
	if !isRule(r.lines[r.at]) || end < 0 {
		return errorAt(l.Line, "a lesson begins with front matter between two --- lines: lesson: %s, id, title and track", Format)
	}
	text := strings.Join(r.lines[r.at+1:r.at+1+end], "\n")
	r.at += end + 2
	front, err := tree.ParseYAML(text)
	if err != nil {
		return errorAt(l.Line+1+strings.Count(text[:min(err.At, len(text))], "\n"), "the front matter is not YAML: %s. Quote a title that holds a colon", err.Message)
	}
	l.ID, l.Title, l.Track = front.Value("id"), front.Value("title"), cmp.Or(front.Value("track"), "More lessons")
	switch {
	case front.Value("lesson") != Format:
		return errorAt(l.Line+1, "the front matter must say lesson: %s, the version of the format that this release reads", Format)
	case l.ID == "" || strings.Trim(l.ID, "abcdefghijklmnopqrstuvwxyz0123456789-") != "":
		return errorAt(l.Line+1, "the front matter needs an id of small letters, digits and hyphens")
	case l.Title == "":
		return errorAt(l.Line+1, "the front matter needs a title")
	}
	return nil
}

func (l *Lesson) readManifests(start, solution *section) *Error {
	first, _ := start.code()
	last, prose := solution.code()
	switch {
	case first == nil:
		return errorAt(start.line, "## Start needs a ```yaml block")
	case last == nil:
		return errorAt(solution.line, "## Solution needs a ```yaml block with the whole text, or a ```diff block")
	}
	l.Start, l.startLine, l.Solution, l.Debrief = first.text(), first.line, last.text(), prose
	l.start = loadText(l.Start)
	if last.language != "diff" {
		return nil
	}
	var err *Error
	l.Solution, err = applyDiff(first.lines, last)
	return err
}

// applyDiff takes hunks of context, - and + lines, separated by @@, in the order of the text.
func applyDiff(start []string, diff *block) (string, *Error) {
	var result, old, replacement []string
	hunkLine := diff.line + 1
	for i, line := range append(slices.Clip(diff.lines), "@@") {
		mark, rest := (line + " ")[0], line[min(1, len(line)):]
		if mark == ' ' || mark == '-' {
			old = append(old, rest)
		}
		if mark == ' ' || mark == '+' {
			replacement = append(replacement, rest)
		}
		if !strings.ContainsRune(" -+@", rune(mark)) {
			return "", errorAt(diff.line+1+i, "each line of a diff begins with a space, -, + or @@")
		}
		if mark != '@' || len(old)+len(replacement) == 0 {
			continue
		}
		at := len(start) // a hunk of only new lines goes at the end
		for from := len(start) - len(old); from >= 0 && old != nil; from-- {
			if slices.Equal(start[from:from+len(old)], old) {
				at = from
			}
		}
		if at+len(old) > len(start) {
			return "", errorAt(hunkLine, "these lines of the diff are not in the start, or not in this order. Check their indentation")
		}
		result, start = slices.Concat(result, start[:at], replacement), start[at+len(old):]
		old, replacement, hunkLine = nil, nil, diff.line+2+i
	}
	return strings.Join(append(result, start...), "\n") + "\n", nil
}

func (l *Lesson) readQuestion(s *section) *Error {
	if s == nil {
		return nil
	}
	for _, line := range s.lines {
		text, marked := listItem(line)
		switch text, boxed := strings.CutPrefix(text, "["); {
		case marked && boxed && len(text) > 2 && text[1] == ']' && strings.ContainsRune(" xX", rune(text[0])):
			l.Choices = append(l.Choices, Choice{strings.TrimSpace(text[2:]), text[0] != ' '})
		case l.Choices == nil:
			l.Question += line + "\n"
		default:
			l.Explanation += line + "\n"
		}
	}
	l.Question, l.Explanation = strings.TrimSpace(l.Question), strings.TrimSpace(l.Explanation)
	if len(l.Choices) < 2 || !slices.ContainsFunc(l.Choices, func(c Choice) bool { return c.Right }) {
		return errorAt(s.line, "## Predict needs two or more choices, written - [ ] for a wrong one and - [x] for a right one")
	}
	return nil
}

func (l *Lesson) readGoals(s *section) *Error {
	for _, item := range l.list(s, "Goals") {
		g, err := goal.Parse(item.text)
		if err != nil {
			return errorAt(item.line, "%v", err)
		}
		l.Goals = append(l.Goals, g)
	}
	if l.Goals == nil {
		return errorAt(s.line, "## Goals needs a list of statements, each beginning with -")
	}
	return nil
}
