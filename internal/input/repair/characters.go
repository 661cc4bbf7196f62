package repair

import (
	"strings"
	"unicode"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// damage is one way in which chat apps, slides and editors corrupt pasted YAML, together with the function that undoes it.
type damage struct {
	code           problem.Code
	message, title string
	undo           func(line string) string
}

var damages = []damage{
	{problem.HTMLEscaped, "The input contains HTML escapes, such as `&quot;` in place of a quote. Replace them with the original characters.",
		"Unescape the HTML", unescapeHTML},
	{problem.NoBreakSpace, "The input contains non-breaking or invisible spaces, which YAML doesn't treat as spaces. " +
		"They usually come from a web page or a chat app. Replace them with plain spaces.",
		"Use plain spaces", swap("\u00a0\u202f\u2002\u2003\u2009\u3000\u200b\u2060\ufeff", " ", " ", " ", " ", " ", "  ", "", "", "")},
	{problem.Tab, "YAML can't be indented with tabs. Use spaces instead.", "Indent with spaces", expandTabs},
	{problem.SmartQuotes, "The input contains curly quotes or long dashes, which are read as ordinary characters. " +
		"They usually come from a word processor or a chat app. Replace them with plain quotes and hyphens.",
		"Use plain quotes and dashes", plainTypography},
	{problem.FullWidth, "The input contains full-width punctuation, which is read as ordinary characters. " +
		"It usually comes from a Chinese or Japanese input method. Replace it with ASCII punctuation.",
		"Use plain punctuation", narrow},
	{problem.UnquotedSchedule, "This schedule starts with `*`, `?` or `@`, which have special meanings in YAML. Put quotes around it.", "Add quotes", quoteSchedule},
	{problem.Comment, "JSON and YAML don't support `//` comments. Remove them, or use `#` in YAML.", "Remove the comments", dropSlashComment},
	{problem.Ellipsis, "This line of dots is not valid here. It marks something that was left out, which may affect the results. " +
		"Paste the missing lines, or remove the dots.", "Remove the dots", dropEllipsis},
	{problem.Diff, "These lines start with the `+` and `-` markers of a diff. Keep only the new version.", "Keep only the new version", keepNewSide},
	{problem.ColorCodes, "The input contains terminal color codes. Remove them.", "Remove the color codes", lines.DropColors},
}

var unescapeHTML = strings.NewReplacer("&quot;", `"`, "&#34;", `"`, "&#39;", "'", "&#x27;", "'", "&apos;", "'", "&lt;", "<", "&gt;", ">", "&amp;", "&",
	"&nbsp;", " ", "&#x2F;", "/", "&#42;", "*", "<br>", "", "<br/>", "", "<br />", "").Replace

// IsEscaped reports whether the piece has HTML-escaped quotes. YAML could read one as an anchor, and silently drop the value.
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

// plainTypography replaces curly quotes and long dashes. A dash at the start of a word becomes the two hyphens of a flag.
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

// narrow converts full-width punctuation to ASCII. It stops at the first non-ASCII letter, because later punctuation is probably intentional.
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

// apply repairs each line up to its comment. It also returns the range of the first line that changed.
func (r damage) apply(text string) (repaired string, from, to int) {
	var out strings.Builder
	from = -1
	for line := range strings.Lines(text) {
		code, _, _ := strings.Cut(strings.TrimRight(line, "\r\n"), " #")
		better := code
		if !strings.HasPrefix(code, "#") {
			better = r.undo(code)
		}
		if better != code && from < 0 {
			from, to = out.Len()+len(code)-len(strings.TrimLeft(code, " ")), out.Len()+len(code)
		}
		out.WriteString(better + line[len(code):])
	}
	return out.String(), from, to
}
