package repair

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/kubewhen/kubewhen/internal/input/paste"
	"github.com/kubewhen/kubewhen/internal/text/lines"
)

// role is what a line of a paste is.
type role uint8

const (
	filler     role = iota // The line is empty or a comment.
	structure              // The line is part of a YAML document.
	scalarText             // The line is part of a block scalar.
	prose
	standalone // The line is a command, a schedule or something else that is read on its own.
)

// row is a line of a paste that is being repaired.
type row struct {
	lines.Line // Its Indent and Content change as the line is repaired, and its offsets don't.
	role       role
	item       bool // The line starts with a dash.
	key, value string
	afterProse bool // Prose or a command comes between this line and the previous line of YAML.
}

var keyed = regexp.MustCompile(`^["']?([A-Za-z.][\w./-]*)["']?:(?:\s+(.*))?$`)

func rowOf(l lines.Line) row {
	r := row{Line: l, item: lines.IsMarker(l.Content, "-")}
	code, _, _ := strings.Cut(l.Content, " #")
	if r.item {
		code = code[1:]
	}
	if match := keyed.FindStringSubmatch(strings.TrimSpace(code)); match != nil {
		r.key, r.value = match[1], match[2]
	}
	return r
}

func (r row) beginsObject() bool { return !r.item && (r.key == "apiVersion" || r.key == "kind") }

// opens reports whether the line's value is on the lines below it.
func (r row) opens() bool { return r.key != "" && r.value == "" }

func (r row) String() string {
	if r.Content == "" {
		return "\n"
	}
	return strings.Repeat(" ", max(0, r.Indent)) + r.Content + "\n"
}

func textOf(rows []row) string {
	var text strings.Builder
	for _, r := range rows {
		text.WriteString(r.String())
	}
	return text.String()
}

// rowsOf tells the YAML in a text from the prose and the commands around it.
func rowsOf(text string) (rows []row) {
	var last row // This is the latest line that isn't filler.
	margin := 0  // This is the indentation of the first line of the current stretch of YAML.
	for at := 0; at < len(text); at = rows[len(rows)-1].Next {
		r := rowOf(lines.At(text, at))
		inYAML := last.role == structure || last.role == scalarText
		inScalar := last.role == scalarText || last.role == structure && lines.OpensScalar(last.Content)
		switch {
		case inScalar && r.Indent == last.Indent && r.Indent <= margin+1 && r.Content != "" && last.Next == r.From && r.key == "" && !r.item:
			r.role = scalarText
		case r.Blank():
		case last.role == standalone && strings.ContainsAny(last.Content[len(last.Content)-1:], `\^`):
			r.role = standalone
		case inYAML && (r.Indent > margin || r.item && r.Indent == margin), r.looksLikeYAML(last, rowAfter(text, r), inYAML):
			r.role, r.afterProse = structure, !inYAML && last.role != filler
		case paste.StandsAlone(r.Content):
			r.role = standalone
		default:
			r.role = prose
		}
		if r.role == structure && (!inYAML || r.Indent < margin) {
			margin = r.Indent
		}
		if r.role != filler {
			last = r
		}
		rows = append(rows, r)
	}
	return rows
}

// rowAfter returns the next line that isn't empty or a comment.
func rowAfter(text string, r row) row {
	l := lines.At(text, r.Next)
	for l.Blank() && l.Next < len(text) {
		l = lines.At(text, l.Next)
	}
	return rowOf(l)
}

func (r row) isCapitalized() bool { return r.key != "" && unicode.IsUpper(rune(r.key[0])) }

// looksLikeYAML reports whether a line that isn't nested in a document is YAML, even YAML with a typo. A label such as "Source: a blog" is prose.
func (r row) looksLikeYAML(last, next row, inYAML bool) bool {
	first, _, _ := strings.Cut(r.Content, " ")
	switch {
	case r.key != "":
		// CloudFormation's keys are capitalized too, but they come in groups.
		return !r.isCapitalized() || inYAML && last.Next == r.From || next.isCapitalized() && (next.Indent > r.Indent || next.From == r.Next)
	case strings.ContainsAny(r.Content[:1], `{["&!?%`), strings.HasPrefix(r.Content, "- {"):
		return true
	case !inYAML:
		return false
	}
	return strings.ContainsAny(r.Content[len(r.Content)-1:], `,]}`) ||
		slices.Contains([]string{"apiVersion", "kind", "metadata", "spec", "status"}, first) || missingSpace.MatchString(r.Content) ||
		identifier.MatchString(r.Content) && next.key != "" && next.Indent > r.Indent
}

var (
	identifier   = regexp.MustCompile(`^[a-z]\w*$`)
	missingSpace = regexp.MustCompile(`^[a-z]\w*:[^/]`)
)
