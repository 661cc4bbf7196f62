// Package lines decodes a file, and measures the lines of its text.
package lines

import (
	"strings"
	"unicode/utf8"
)

// Position is a line and a column, each counted from 1.
type Position struct{ Line, Column int }

// After returns the position at the end of the text, if the text starts at p.
// Callers advance a position instead of recomputing it, because a whole dump may be on one line.
func (p Position) After(text string) Position {
	if last := strings.LastIndexByte(text, '\n'); last >= 0 {
		p, text = Position{p.Line + strings.Count(text, "\n"), 1}, text[last+1:]
	}
	return Position{p.Line, p.Column + utf8.RuneCountInString(text)}
}

// Line is one line of a text, with its offsets and its indentation.
type Line struct {
	From, Next int
	Indent     int
	Content    string // This has no indentation or trailing white space.
}

// At measures the line that begins at the offset.
func At(text string, from int) Line {
	end, next := len(text), len(text)
	if length := strings.IndexByte(text[from:], '\n'); length >= 0 {
		end, next = from+length, from+length+1
	}
	start := from
	for start < end && (text[start] == ' ' || text[start] == '\t') {
		start++
	}
	for end > start && text[end-1] <= ' ' {
		end--
	}
	return Line{from, next, start - from, text[start:end]}
}

// Blank reports whether the line is empty or only a comment.
func (l Line) Blank() bool { return l.Content == "" || l.Content[0] == '#' }

// Indent adds spaces before each line that is not empty. A negative count removes spaces.
func Indent(text string, count int) string {
	lines := strings.Split(text, "\n")
	for i, l := range lines {
		if count < 0 {
			lines[i] = l[min(-count, len(l)-len(strings.TrimLeft(l, " "))):]
		} else if strings.TrimSpace(l) != "" {
			lines[i] = strings.Repeat(" ", count) + l
		}
	}
	return strings.Join(lines, "\n")
}

// IsMarker reports whether the content begins with the marker as a word of its own.
func IsMarker(content, marker string) bool {
	rest, found := strings.CutPrefix(content, marker)
	return found && (rest == "" || rest[0] == ' ' || rest[0] == '\t')
}

// DropColors removes terminal color codes from a line.
func DropColors(line string) string {
	parts := strings.Split(line, "\x1b[")
	for i := 1; i < len(parts); i++ {
		parts[i] = strings.TrimPrefix(strings.TrimLeft(parts[i], "0123456789;"), "m")
	}
	return strings.Join(parts, "")
}

// StartsWithKey reports whether the content starts with a YAML key. The colon may be full-width, and the space after it may be missing.
func StartsWithKey(content string) bool {
	rest := strings.TrimLeft(content, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./-\"'<")
	rest = strings.TrimLeft(rest, " ")
	return strings.HasPrefix(rest, ":") || strings.HasPrefix(rest, "：") && len(rest) < len(content)
}

// OpensScalar reports whether a line ends by starting a YAML block scalar.
func OpensScalar(content string) bool {
	content = strings.TrimRight(content, "+-")
	return strings.HasSuffix(content, ": |") || strings.HasSuffix(content, "- |") || strings.HasSuffix(content, ": >") || strings.HasSuffix(content, "- >")
}
