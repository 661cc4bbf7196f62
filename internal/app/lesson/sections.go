package lesson

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/text/words"
)

type reader struct {
	lines []string
	at    int
}

// section is the lines under one heading. A nil section is empty.
type section struct {
	line  int // This is the line of the heading.
	lines []string
}

func isRule(line string) bool { return strings.TrimSpace(line) == "---" }

// sections reads the sections of one lesson, by heading. The introduction is stored under "".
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
			return nil, errorAt(r.at+1, "%s is not a lesson section.%s The sections are %s. Use `###` for your own headings.",
				words.Code(heading), words.DidYouMean(heading, headings), words.And(words.Codes(headings)))
		case isHeading && sections[heading] != nil:
			return nil, errorAt(r.at+1, "This lesson already has a `## %s` section. Merge the two sections.", heading)
		case isHeading:
			current = &section{line: r.at + 1}
			sections[heading] = current
			continue
		}
		current.lines = append(current.lines, line)
	}
	if fence != 0 {
		return nil, errorAt(fence, "This code block is never closed. End it with a line of three backticks.")
	}
	return sections, nil
}

func (s *section) text() string { return strings.TrimSpace(strings.Join(s.lines, "\n")) }

type item struct {
	line int
	text string
}

// listItem reads a line that begins with a bullet or a number.
func listItem(line string) (text string, ok bool) {
	line = strings.TrimLeft(line, " \t")
	marker, text, _ := strings.Cut(strings.Replace(line, "\t", " ", 1), " ")
	afterDigits := strings.TrimLeft(marker, "0123456789")
	numbered := afterDigits != marker && (afterDigits == "." || afterDigits == ")")
	return strings.TrimSpace(text), text != "" && (numbered || marker == "-" || marker == "*" || marker == "+")
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// items reads the section's list, in which indented lines continue an item. Any other text is returned as stray paragraphs.
func (s *section) items() (items, stray []item) {
	if s == nil {
		return nil, nil
	}
	indent := 0
	for i, line := range s.lines {
		text, marked := listItem(line)
		switch {
		case line == "":
		case marked && (items == nil || indentOf(line) <= indent):
			items, indent = append(items, item{s.line + 1 + i, text}), indentOf(line)
		case items != nil && indentOf(line) > indent:
			items[len(items)-1].text += " " + strings.TrimSpace(line)
		case stray != nil && s.lines[i-1] != "" && (items == nil || items[len(items)-1].line < stray[len(stray)-1].line):
			stray[len(stray)-1].text += " " + strings.TrimSpace(line)
		default:
			stray = append(stray, item{s.line + 1 + i, strings.TrimSpace(line)})
		}
	}
	return items, stray
}

// block is a fenced block.
type block struct {
	line     int // This is the line of the opening fence.
	language string
	lines    []string
}

func (b *block) text() string { return strings.Join(b.lines, "\n") + "\n" }

// code returns the section's first fenced block, or nil, and the prose around it.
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
