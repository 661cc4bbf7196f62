package repair

import (
	"cmp"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// advise adds advice on how to fix a syntax error to its message.
func advise(c manifest.Content, f *manifest.Fault) {
	document := tree.Document{Text: c.Text}
	start := document.LineStart(f.From)
	indent := c.Text[start:f.From]
	key, duplicate := f.Syntax.Key, f.Syntax.Kind == tree.DuplicateKey
	switch {
	case duplicate && c.Form == manifest.YAML && len(indent) == lines.At(c.Text, 0).Indent && (key == "apiVersion" || key == "kind"):
		f.Code, f.Message = problem.DuplicateKey, f.Message+" A new object seems to start here. Separate objects with a `---` line."
		f.RepairedBy("Insert `---`", tree.Edit{From: start, To: start, Insert: indent + "---\n"})
	case duplicate && c.Form == manifest.JSON:
		f.Code, f.Message = problem.DuplicateKey, f.Message+" Remove one of the two."
	case duplicate:
		f.Code, f.Message = problem.DuplicateKey, f.Message+" Was the indentation lost when you pasted? If not, remove one of the two."
		if strings.TrimSpace(indent) == "" && !isFlat(rowsOf(c.Text)) {
			f.MendedBy("Remove this duplicate", tree.Edit{From: start, To: blockEnd(c.Text, start)})
		}
	case c.Form != manifest.JSON: // The JSON parser's messages already include advice.
		f.Message += " " + cmp.Or(syntaxAdvice[f.Syntax.Kind], generalAdvice)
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

const generalAdvice = "Compare this line's indentation and quotes with the lines around it."

var syntaxAdvice = map[tree.ErrorKind]string{
	tree.MissingColon:      "Write each field as `key: value`, with a space after the colon.",
	tree.MisplacedColon:    "Check this key's indentation, and look for a missing colon on the line above. If a value contains a colon, put quotes around it.",
	tree.MissingComma:      "Close the bracket, or add the missing comma.",
	tree.UnclosedQuote:     "Add the missing closing quote.",
	tree.MissingValue:      "Close the bracket, or add the missing value.",
	tree.UnknownAnchor:     "Define the anchor with `&` earlier in the same document, or put quotes around the value.",
	tree.ReservedCharacter: "Put quotes around a value that starts with `@`, `%` or a backtick.",
	tree.ControlCharacter:  "The input may be a binary file. Paste YAML or JSON instead.",
}
