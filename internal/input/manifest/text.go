package manifest

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

const byteOrderMark = "\ufeff"

// DecodeText reads a file's bytes as UTF-8, or as UTF-16, which PowerShell's > writes.
func DecodeText(text string) string {
	switch {
	case strings.HasPrefix(text, "\xff\xfe"), len(text) > 3 && text[0] != 0 && text[1] == 0 && text[3] == 0:
		text = decodeUTF16(text, 0, 8)
	case strings.HasPrefix(text, "\xfe\xff"), len(text) > 3 && text[0] == 0 && text[1] != 0 && text[2] == 0:
		text = decodeUTF16(text, 8, 0)
	case !utf8.ValidString(text):
		text = strings.ToValidUTF8(text, "\ufffd")
	}
	text = strings.TrimPrefix(text, byteOrderMark)
	if !strings.Contains(strings.TrimSuffix(text, "\n"), "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	return text
}

func decodeUTF16(data string, firstShift, secondShift int) string {
	unit := func() rune { return rune(data[0])<<firstShift | rune(data[1])<<secondShift }
	var text strings.Builder
	text.Grow(len(data) / 2)
	for ; len(data) >= 2; data = data[2:] {
		r := unit()
		if utf16.IsSurrogate(r) && len(data) >= 4 {
			data = data[2:]
			r = utf16.DecodeRune(r, unit())
		}
		text.WriteRune(r)
	}
	return text.String()
}

// position is a line and a column, each counted from 1.
type position struct{ line, column int }

// after moves over some text. Pieces carry their position, since a whole dump may stand on one line.
func (p position) after(text string) position {
	if last := strings.LastIndexByte(text, '\n'); last >= 0 {
		p, text = position{p.line + strings.Count(text, "\n"), 1}, text[last+1:]
	}
	return position{p.line, p.column + utf8.RuneCountInString(text)}
}

// line is one line of a text, measured.
type line struct {
	from, next int
	indent     int
	content    string // without the indent and trailing white space
}

func lineAt(text string, from int) line {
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
	return line{from, next, start - from, text[start:end]}
}

func (l line) blank() bool { return l.content == "" || l.content[0] == '#' }

// Indent puts spaces before each line that is not empty. A negative count takes them away.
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
