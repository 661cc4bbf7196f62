package manifest

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// repair undoes one kind of damage that text takes on its way through chat, slides and editors.
type repair struct {
	code           problem.Code
	message, title string
	mend           func(line string) string
}

var repairs = []repair{
	{problem.HTMLEscaped, "This text has been escaped for a web page: it has the likes of &quot; in place of quotes.", "Unescape it", unescapeHTML},
	{problem.NoBreakSpace, "This text has no-break or invisible spaces, which YAML does not count as spaces. They come with copying from a web page or a chat.",
		"Use plain spaces", swap("\u00a0\u202f\u2002\u2003\u2009\u3000\u200b\u2060\ufeff", " ", " ", " ", " ", " ", "  ", "", "", "")},
	{problem.Tab, "YAML cannot be indented with tabs.", "Indent with spaces", expandTabs},
	{problem.SmartQuotes, "This text has typographic quotes or dashes, which count as letters here. A word processor or a chat put them in.",
		"Use plain quotes and dashes", plainTypography},
	{problem.FullWidth, "This text has full-width punctuation, which counts as letters here. An input method for Chinese or Japanese put it in.",
		"Use plain punctuation", narrow},
	{problem.UnquotedSchedule, "A value that begins with *, ? or @ needs quotes: YAML reads * as an alias.", "Quote it", quoteSchedule},
	{problem.Comment, "Neither JSON nor YAML has // comments.", "Remove the comments", dropSlashComment},
	{problem.Ellipsis, "A line of dots stands for something that was left out, and is not YAML. What it hid may matter.", "Remove the dots", dropEllipsis},
	{problem.Diff, "These lines begin with the + and - of a diff.", "Keep only the new side", keepNewSide},
	{problem.ColourCodes, "This text has a terminal's colour codes in it.", "Remove the codes", dropColours},
}

var unescapeHTML = strings.NewReplacer("&quot;", `"`, "&#34;", `"`, "&#39;", "'", "&#x27;", "'", "&apos;", "'", "&lt;", "<", "&gt;", ">", "&amp;", "&",
	"&nbsp;", " ", "&#x2F;", "/", "&#42;", "*", "<br>", "", "<br/>", "", "<br />", "").Replace

// isEscaped knows an escaped quote, which YAML would take for an anchor and so for nothing.
func (c content) isEscaped() bool {
	return strings.Contains(c.text, "&") && (strings.Contains(c.text, ": &quot;") || strings.Contains(c.text, ": &#")) && !strings.Contains(c.text, `"`)
}

func keepNewSide(line string) string {
	switch {
	case strings.HasPrefix(line, "+"):
		return " " + line[1:]
	case strings.HasPrefix(line, "-  "):
		return ""
	}
	return line
}

func swap(characters string, replacements ...string) func(string) string {
	return func(line string) string {
		for i, r := range []rune(characters) {
			line = strings.ReplaceAll(line, string(r), replacements[i])
		}
		return line
	}
}

// plainTypography takes a dash that begins a word for a flag's two hyphens, and any other for one.
var plainTypography = strings.NewReplacer(" –", " --", " —", " --", "–", "-", "—", "-", "“", `"`, "”", `"`, "„", `"`, "‘", "'", "’", "'").Replace

func (c content) hasMargin() bool {
	first := lineAt(c.text, 0)
	second := lineAt(c.text, first.next)
	return c.form == yamlText && dropMargin(first.content) != first.content && dropMargin(second.content) != second.content
}

func dropMargin(line string) string {
	content := strings.TrimSpace(line)
	afterNumber := strings.TrimLeft(content, "0123456789")
	switch {
	case strings.HasPrefix(content, "┌"), strings.HasPrefix(content, "└"):
		return ""
	case strings.HasPrefix(content, "│"):
		return strings.TrimRight(strings.TrimPrefix(strings.TrimPrefix(content, "│"), " "), " │")
	case content == ">", strings.HasPrefix(line, "> "):
		return strings.TrimPrefix(content[1:], " ")
	case afterNumber != content && (afterNumber == "" || afterNumber[0] == '\t' || afterNumber[0] == ' '):
		return afterNumber[min(1, len(afterNumber)):]
	}
	return line
}

func expandTabs(line string) string {
	rest := strings.TrimLeft(line, " \t")
	return strings.ReplaceAll(line[:len(line)-len(rest)], "\t", "  ") + rest
}

// narrow stops at the first letter that is not ASCII: after it, full-width punctuation is probably meant.
func narrow(line string) string {
	var out strings.Builder
	for i, r := range line {
		switch {
		case r == '：' && !strings.HasPrefix(line[i+len("："):], " ") && !strings.Contains(out.String(), ": "):
			out.WriteString(": ")
		case r >= '！' && r <= '～':
			out.WriteRune(r - '！' + '!')
		case r > unicode.MaxASCII && unicode.IsLetter(r):
			return out.String() + line[i:]
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

func quoteSchedule(line string) string {
	key, value, _ := strings.Cut(line, ": ")
	value = strings.TrimSpace(value)
	if !strings.HasSuffix(strings.ToLower(key), "schedule") || value == "" || strings.IndexByte("*?@", value[0]) < 0 {
		return line
	}
	return strings.Replace(line, value, tree.Quote(value), 1)
}

func dropSlashComment(line string) string {
	if code, comment, found := strings.Cut(" "+line, " // "); found && !strings.Contains(comment, `"`) {
		return strings.TrimPrefix(code, " ")
	}
	return line
}

func dropEllipsis(line string) string {
	if content := strings.TrimSpace(line); content == "..." || content == "…" {
		return ""
	}
	return line
}

func dropColours(line string) string {
	parts := strings.Split(line, "\x1b[")
	for i := 1; i < len(parts); i++ {
		parts[i] = strings.TrimPrefix(strings.TrimLeft(parts[i], "0123456789;"), "m")
	}
	return strings.Join(parts, "")
}

// apply mends each line up to its comment, and returns the range of the first line that changed.
func (r repair) apply(text string) (mended string, from, to int) {
	var out strings.Builder
	from = -1
	for line := range strings.Lines(text) {
		code, _, _ := strings.Cut(strings.TrimRight(line, "\r\n"), " #")
		better := code
		if !strings.HasPrefix(code, "#") {
			better = r.mend(code)
		}
		if better != code && from < 0 {
			from, to = out.Len()+len(code)-len(strings.TrimLeft(code, " ")), out.Len()+len(code)
		}
		out.WriteString(better + line[len(code):])
	}
	return out.String(), from, to
}

// diagnose names the cause of a piece's errors, or returns nil to let them stand.
// A repair is blamed only if it changes the first error.
func (c content) diagnose(p *parsed) *fault {
	const worthRetrying = 1 << 20
	if template := c.template(p.fault); template != nil {
		return template
	}
	if len(c.text) <= worthRetrying && c.hasMargin() {
		mended, from, to := repair{mend: dropMargin}.apply(c.text)
		return newFault(problem.Margin, from, to, "Each line begins with something that is not YAML: a quotation's >, a line number or the border of a window.").
			mendedBy("Remove the margin", tree.Edit{To: len(c.text), Insert: mended})
	}
	for _, r := range repairs {
		if len(c.text) > worthRetrying {
			break
		}
		trial := c
		mended, from, to := r.apply(c.text)
		trial.text = mended
		if from < 0 {
			continue
		}
		after := trial.readAsWritten()
		if after.firstError() != p.firstError() && (after.fault == nil || p.fault != nil) && (r.code != problem.Diff || strings.Contains(c.text, "\n+")) ||
			r.code == problem.HTMLEscaped && c.isEscaped() {
			return newFault(r.code, from, to, r.message).mendedBy(r.title, tree.Edit{To: len(c.text), Insert: mended})
		}
	}
	if p.fault == nil {
		return cmp.Or(c.fragment(p), c.typo(p))
	}
	if f := c.lostIndent(); f != nil {
		return f
	}
	if p.fault.syntax == nil || p.fault.syntax.Kind != tree.DuplicateKey {
		if f := c.typo(p); f != nil {
			return f
		}
	}
	if p.fault.Code == problem.Syntax {
		c.advise(p.fault)
	}
	return nil
}

// lostIndent knows a selection that began after the first line's indent.
func (c content) lostIndent() *fault {
	first := lineAt(c.text, 0)
	second := lineAt(c.text, first.next)
	if c.form != yamlText || second.indent <= first.indent || !strings.HasPrefix(first.content, "apiVersion: ") && !strings.HasPrefix(first.content, "kind: ") {
		return nil
	}
	edit := tree.Edit{To: len(c.text), Insert: c.text[:first.next] + Indent(c.text[first.next:], first.indent-second.indent)}
	if root, _ := tree.ParseYAML(edit.Insert); root == nil || lineAt(c.text, second.next).indent < second.indent {
		return nil
	}
	return newFault(problem.Indent, first.indent, first.next, "This line is indented less than the rest, as happens when a selection begins at the first word.").mendedBy("Line the rest up with it", edit)
}

// template knows a text that Helm or Terraform has still to work out.
func (c content) template(f *fault) *fault {
	for at := 0; at < len(c.text) && c.form != jsonText; {
		l := lineAt(c.text, at)
		at = l.next
		if strings.HasPrefix(strings.TrimLeft(l.content, "+-~/"), ` resource "`) {
			return newFault(problem.Diff, l.from+l.indent, l.next, "This is what terraform plan prints. Paste the .tf file, or what terraform show -json prints for the saved plan.")
		}
		_, action, found := strings.Cut(l.content, "{{")
		if !found || l.blank() {
			continue
		}
		helm := strings.Contains(action, ".Values") || strings.Contains(action, ".Release") || strings.Contains(action, ".Chart") || strings.Contains(action, "include ")
		if helm || f != nil && f.from >= l.from && f.from < l.next {
			return newFault(problem.Template, l.from+l.indent, l.next,
				"This is a template that has not been rendered, such as a Helm chart. Run helm template and paste what it prints.")
		}
	}
	return nil
}

// advise adds a way out to the parser's own message.
func (c content) advise(f *fault) {
	document := tree.Document{Text: c.text}
	start := document.LineStart(f.from)
	indent := c.text[start:f.from]
	key, duplicate := f.syntax.Key, f.syntax.Kind == tree.DuplicateKey
	switch {
	case duplicate && c.form == yamlText && len(indent) == lineAt(c.text, 0).indent && (key == "apiVersion" || key == "kind"):
		f.Code, f.Message = problem.DuplicateKey, f.Message+": a new object seems to begin here. Objects are separated by a line with ---."
		f.mendedBy("Insert ---", tree.Edit{From: start, To: start, Insert: indent + "---\n"})
	case duplicate:
		f.Code, f.Message = problem.DuplicateKey, f.Message+": it stands twice in one map. Keep one of them."
		if strings.TrimSpace(indent) == "" && c.form != jsonText {
			f.mendedBy("Remove this one", tree.Edit{From: start, To: blockEnd(c.text, start)})
		}
	case c.form == jsonText:
		f.Message = "JSON: " + f.Message + "."
	default:
		f.Message = "YAML: " + f.Message + ". " + cmp.Or(syntaxAdvice[f.syntax.Kind], generalAdvice)
	}
}

// blockEnd returns the offset after the line and all that belongs under it.
func blockEnd(text string, from int) int {
	first := lineAt(text, from)
	end := first.next
	for at := end; at < len(text); {
		l := lineAt(text, at)
		at = l.next
		if l.blank() {
			continue
		}
		if l.indent < first.indent || l.indent == first.indent && !isMarker(l.content, "-") {
			break
		}
		end = at
	}
	return end
}

const generalAdvice = "Check this line's indentation and quotes against its neighbours."

var syntaxAdvice = map[tree.ErrorKind]string{
	tree.MissingColon:      "Each line needs a key, a colon and a space.",
	tree.MisplacedColon:    "Line this key up with its neighbours, check the line above for its colon, or quote a value that holds a colon.",
	tree.MissingComma:      "A bracket is not closed, or a comma is missing.",
	tree.UnclosedQuote:     "A quote is not closed.",
	tree.MissingValue:      "A bracket is not closed, or a value is missing.",
	tree.UnknownAnchor:     "Define it with & earlier in the same document, or quote the value.",
	tree.ReservedCharacter: "Quote a value that begins with @, % or a backtick.",
	tree.ControlCharacter:  "This does not look like text. Paste YAML or JSON.",
}
