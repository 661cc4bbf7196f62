package lesson

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/words"
)

type reader struct {
	lines []string
	at    int
}

// section is the lines under one heading. A nil section is empty.
type section struct {
	line  int // of the heading
	lines []string
}

func isRule(line string) bool { return strings.TrimSpace(line) == "---" }

// sections reads up to the next lesson. The introduction has the heading "".
func (r *reader) sections() (map[string]*section, *Error) {
	current := &section{line: r.at}
	sections, fence := map[string]*section{"": current}, 0
	for ; r.at < len(r.lines); r.at++ {
		line := strings.TrimRight(r.lines[r.at], " \t")
		heading, isHeading := strings.CutPrefix(line, "## ")
		switch {
		case strings.HasPrefix(line, "```") && fence == 0:
			fence = r.at + 1
		case strings.HasPrefix(line, "```"):
			fence = 0
		case fence != 0:
		case isRule(line) && IsLesson(strings.Join(r.lines[r.at:min(len(r.lines), r.at+10)], "\n")):
			return sections, nil
		case isHeading && !slices.Contains(headings, heading):
			return nil, errorAt(r.at+1, "unknown section %q.%s The sections are %s; use ### for headings of your own", heading, words.DidYouMean(heading, headings), words.And(headings))
		case isHeading && sections[heading] != nil:
			return nil, errorAt(r.at+1, "this lesson already has a section ## %s", heading)
		case isHeading:
			current = &section{line: r.at + 1}
			sections[heading] = current
			continue
		}
		current.lines = append(current.lines, line)
	}
	if fence != 0 {
		return nil, errorAt(fence, "this code block is never closed with ```")
	}
	return sections, nil
}

func (s *section) text() string { return strings.TrimSpace(strings.Join(s.lines, "\n")) }

type item struct {
	line int
	text string
}

func (s *section) items() (items []item) {
	if s == nil {
		return nil
	}
	for i, line := range s.lines {
		if strings.HasPrefix(line, "- ") || strings.HasPrefix(line, "* ") {
			items = append(items, item{s.line + 1 + i, line[2:]})
		} else if strings.HasPrefix(line, " ") && items != nil {
			items[len(items)-1].text += " " + strings.TrimSpace(line)
		}
	}
	return items
}

// block is a fenced block.
type block struct {
	line     int // of the opening fence
	language string
	lines    []string
}

func (b *block) text() string { return strings.Join(b.lines, "\n") + "\n" }

// code returns the section's first fenced block, or nil, and the prose round it.
func (s *section) code() (*block, string) {
	isFence := func(line string) bool { return strings.HasPrefix(line, "```") }
	open := slices.IndexFunc(s.lines, isFence)
	if open < 0 {
		return nil, s.text()
	}
	end := open + 1 + slices.IndexFunc(s.lines[open+1:], isFence)
	prose := section{lines: slices.Concat(s.lines[:open], s.lines[end+1:])}
	return &block{s.line + 1 + open, strings.Trim(s.lines[open], "` "), s.lines[open+1 : end]}, prose.text()
}
