package lesson

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/goal"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Format is the version of the lesson format, which the front matter declares in its lesson field.
const Format = "kubewhen/v1"

// Error is an error in a lesson file. Its message is whole sentences, with names marked as code.
type Error struct {
	Line    int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

func errorAt(line int, format string, args ...any) *Error {
	return &Error{line, fmt.Sprintf(format, args...)}
}

// IsLesson reports whether a file contains lessons rather than manifests.
func IsLesson(text string) bool {
	rest, ruled := strings.CutPrefix(strings.TrimSpace(strings.TrimPrefix(text, "\ufeff")), "---")
	front, _, _ := strings.Cut(rest, "\n---")
	return ruled && strings.Contains(front, "\nlesson:")
}

// Parse parses a file that contains one or more lessons.
func Parse(text string) (lessons []*Lesson, err *Error) {
	const largest = 1 << 20
	if len(text) > largest {
		return nil, errorAt(1, "This lesson file is over the limit of 1 MiB. Split it into smaller files.")
	}
	r := reader{lines: strings.Split(lines.Unix(strings.TrimPrefix(text, lines.ByteOrderMark)), "\n")}
	for r.at < len(r.lines)-1 && strings.TrimSpace(r.lines[r.at]) == "" {
		r.at++
	}
	for r.at < len(r.lines) {
		l, err := r.lesson()
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(lessons, func(other *Lesson) bool { return other.ID == l.ID }) {
			return nil, errorAt(l.Line, "Another lesson in this file already has the id %s. Give each lesson a unique id.", words.Code(l.ID))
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
			return nil, errorAt(l.Line, "The lesson %s is missing the required `## %s` section.", words.Code(l.ID), heading)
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

// list returns the list items of a section, and records a warning for any other text in it.
func (l *Lesson) list(s *section, heading string) []item {
	items, stray := s.items()
	for _, paragraph := range stray {
		message := fmt.Sprintf("This text under `## %s` is ignored. Begin it with `-` to make it a list item, or indent it to continue the previous item.", heading)
		l.unread = append(l.unread, Finding{paragraph.line, Warning, message})
	}
	return items
}

// readHints reads the list of hints. If the section has no list, each paragraph is a hint.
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
		return errorAt(l.Line, "The front matter is missing. Begin the lesson with `lesson: %s`, an `id` and a `title` between two `---` lines.", Format)
	}
	text := strings.Join(r.lines[r.at+1:r.at+1+end], "\n")
	r.at += end + 2
	front, err := tree.ParseYAML(text)
	if err != nil {
		return errorAt(l.Line+1+strings.Count(text[:min(err.At, len(text))], "\n"), "%s", frontMatterError(err))
	}
	l.ID, l.Title, l.Track = front.Value("id"), front.Value("title"), cmp.Or(front.Value("track"), "More lessons")
	switch {
	case front.Value("lesson") != Format:
		return errorAt(l.Line+1, "The front matter must have `lesson: %s`, which is the only lesson format that this release supports.", Format)
	case l.ID == "" || strings.Trim(l.ID, "abcdefghijklmnopqrstuvwxyz0123456789-") != "":
		return errorAt(l.Line+1, "The front matter needs an `id` made of lowercase letters, digits and hyphens.")
	case l.Title == "":
		return errorAt(l.Line+1, "The front matter needs a `title`.")
	}
	return nil
}

// frontMatterError words a YAML error. The message for a limit is already a whole sentence that says what to do.
func frontMatterError(err *tree.Error) string {
	if err.Kind == tree.OverLimit {
		return "The front matter can't be read. " + words.Sentence(words.Capital(err.Message))
	}
	return fmt.Sprintf("The front matter is not valid YAML: %s. If the title contains a colon, put it in quotes.", words.Clause(err.Message))
}

func (l *Lesson) readManifests(start, solution *section) *Error {
	first, _ := start.code()
	last, prose := solution.code()
	switch {
	case first == nil:
		return errorAt(start.line, "The `## Start` section needs a fenced `yaml` code block.")
	case last == nil:
		return errorAt(solution.line, "The `## Solution` section needs a fenced `diff` code block, or a `yaml` block with the complete solution.")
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

// applyDiff applies a diff to the starting YAML. Its hunks are separated by @@ lines, and must be in the same order as the lines that they change.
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
			return "", errorAt(diff.line+1+i, "Each line of a diff must begin with a space, `-`, `+` or `@@`.")
		}
		if mark != '@' || len(old)+len(replacement) == 0 {
			continue
		}
		at := len(start) // A hunk that only adds lines goes at the end.
		for from := len(start) - len(old); from >= 0 && old != nil; from-- {
			if slices.Equal(start[from:from+len(old)], old) {
				at = from
			}
		}
		if at+len(old) > len(start) {
			return "", errorAt(hunkLine, "These lines of the diff don't match the starting YAML. Check their indentation and their order.")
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
		return errorAt(s.line,
			"The `## Predict` section needs two or more choices, including a correct one. Begin a correct choice with `- [x]` and the others with `- [ ]`.")
	}
	return nil
}

func (l *Lesson) readGoals(s *section) *Error {
	for _, item := range l.list(s, "Goals") {
		g, err := goal.Parse(item.text)
		if err != nil {
			return errorAt(item.line, "%s", goal.Explain(err))
		}
		l.Goals = append(l.Goals, g)
	}
	if l.Goals == nil {
		return errorAt(s.line, "The `## Goals` section needs a list of statements. Begin each one with `-`.")
	}
	return nil
}
