package repair

import (
	"strings"
	"unicode"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// damage undoes one kind of damage that text takes on its way through chat, slides and editors.
type damage struct {
	code           problem.Code
	message, title string
	mend           func(line string) string
}

var damages = []damage{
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
	{problem.ColorCodes, "This text has a terminal's color codes in it.", "Remove the codes", lines.DropColors},
}

var unescapeHTML = strings.NewReplacer("&quot;", `"`, "&#34;", `"`, "&#39;", "'", "&#x27;", "'", "&apos;", "'", "&lt;", "<", "&gt;", ">", "&amp;", "&",
	"&nbsp;", " ", "&#x2F;", "/", "&#42;", "*", "<br>", "", "<br/>", "", "<br />", "").Replace

// IsEscaped knows an escaped quote, which YAML would take for an anchor and so for nothing.
func IsEscaped(c manifest.Content) bool {
	return strings.Contains(c.Text, "&") && (strings.Contains(c.Text, ": &quot;") || strings.Contains(c.Text, ": &#")) && !strings.Contains(c.Text, `"`)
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

func hasMargin(c manifest.Content) bool {
	first := lines.At(c.Text, 0)
	second := lines.At(c.Text, first.Next)
	return c.Form == manifest.YAML && dropMargin(first.Content) != first.Content && dropMargin(second.Content) != second.Content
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

// apply mends each line up to its comment, and returns the range of the first line that changed.
func (r damage) apply(text string) (mended string, from, to int) {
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
