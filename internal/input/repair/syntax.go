package repair

import (
	"cmp"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// advise adds a way out to the parser's own message.
func advise(c manifest.Content, f *manifest.Fault) {
	document := tree.Document{Text: c.Text}
	start := document.LineStart(f.From)
	indent := c.Text[start:f.From]
	key, duplicate := f.Syntax.Key, f.Syntax.Kind == tree.DuplicateKey
	switch {
	case duplicate && c.Form == manifest.YAML && len(indent) == lines.At(c.Text, 0).Indent && (key == "apiVersion" || key == "kind"):
		f.Code, f.Message = problem.DuplicateKey, f.Message+": a new object seems to begin here. Objects are separated by a line with ---."
		f.MendedBy("Insert ---", tree.Edit{From: start, To: start, Insert: indent + "---\n"})
	case duplicate:
		f.Code, f.Message = problem.DuplicateKey, f.Message+": it stands twice in one map. Keep one of them."
		if strings.TrimSpace(indent) == "" && c.Form != manifest.JSON {
			f.MendedBy("Remove this one", tree.Edit{From: start, To: blockEnd(c.Text, start)})
		}
	case c.Form == manifest.JSON:
		f.Message = "JSON: " + f.Message + "."
	default:
		f.Message = "YAML: " + f.Message + ". " + cmp.Or(syntaxAdvice[f.Syntax.Kind], generalAdvice)
	}
}

// blockEnd returns the offset after the line and all that belongs under it.
func blockEnd(text string, from int) int {
	first := lines.At(text, from)
	end := first.Next
	for at := end; at < len(text); {
		l := lines.At(text, at)
		at = l.Next
		if l.Blank() {
			continue
		}
		if l.Indent < first.Indent || l.Indent == first.Indent && !lines.IsMarker(l.Content, "-") {
			break
		}
		end = at
	}
	return end
}

const generalAdvice = "Check this line's indentation and quotes against its neighbors."

var syntaxAdvice = map[tree.ErrorKind]string{
	tree.MissingColon:      "Each line needs a key, a colon and a space.",
	tree.MisplacedColon:    "Line this key up with its neighbors, check the line above for its colon, or quote a value that holds a colon.",
	tree.MissingComma:      "A bracket is not closed, or a comma is missing.",
	tree.UnclosedQuote:     "A quote is not closed.",
	tree.MissingValue:      "A bracket is not closed, or a value is missing.",
	tree.UnknownAnchor:     "Define it with & earlier in the same document, or quote the value.",
	tree.ReservedCharacter: "Quote a value that begins with @, % or a backtick.",
	tree.ControlCharacter:  "This does not look like text. Paste YAML or JSON.",
}
