package paste

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/shell"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// fence says whether the splitter is inside a Markdown fence.
type fence uint8

const (
	noFence fence = iota
	codeFence
	dataFence // The fence is labeled as YAML or JSON, so nothing in it is treated as prose.
)

// IsFence reports whether a line is a Markdown or Jira code fence.
func IsFence(content string) bool {
	return strings.HasPrefix(content, "```") || strings.HasPrefix(content, "~~~") ||
		content == "{code}" || content == "{noformat}" || strings.HasPrefix(content, "{code:") && strings.HasSuffix(content, "}") && !strings.Contains(content, ": ")
}

// hasFence reports whether any line starts with a code fence.
func hasFence(text string) bool {
	for _, fence := range []string{"```", "{code}", "{noformat}"} {
		if strings.HasPrefix(text, fence) || strings.Contains(text, "\n"+fence) {
			return true
		}
	}
	return false
}

func takeFence(s *splitter, l lines.Line) (int, bool) {
	if !IsFence(l.Content) {
		return 0, false
	}
	if s.open.holds(l) { // The document that ends here is a Markdown bullet, and so is prose.
		s.clues |= isMarkdown
	}
	s.flush(l.From)
	s.clues, s.shell.heredoc = s.clues|isMarkdown, ""
	rest := strings.TrimLeft(l.Content, "`")
	first, _, _ := strings.Cut(rest, " ")
	isCode := strings.HasSuffix(first, ":") || first == "---" || first == "{" || tree.BeginsJSON(rest) || shell.IsCommand(rest) || strings.HasSuffix(rest, "```")
	switch language := strings.ToLower(strings.Trim(strings.TrimPrefix(l.Content, "{code:"), "`~} ")); {
	case s.fence != noFence:
		s.fence = noFence
	case l.Content[0] == '`' && isCode:
		return s.cutInlineFence(l.From + l.Indent + len(l.Content) - len(rest)), true
	case slices.Contains([]string{"yaml", "yml", "json", "kubewhen"}, language):
		s.fence = dataFence
	default:
		s.fence = codeFence
	}
	return l.Next, true
}

// cutInlineFence reads code that shares its first line, and often its last, with the backticks, as in Slack.
func (s *splitter) cutInlineFence(from int) int {
	whole, jsonEnd := s.text, s.jsonEnd
	s.fence = codeFence
	length := strings.Index(whole[from:], "```")
	if length < 0 {
		return from
	}
	end := from + length
	s.text, s.jsonEnd = whole[:end], 0
	s.takeAll(from)
	s.text, s.jsonEnd, s.fence, s.shell.heredoc = whole, jsonEnd, noFence, ""
	return lines.At(whole, end).Next
}

// opensFenceInProse reports whether an indented fence is under a Markdown bullet, and not inside a YAML block scalar.
func (s *splitter) opensFenceInProse(l lines.Line) bool {
	const longestProse = 4096
	before := s.text[s.open.from:l.From]
	return strings.HasPrefix(l.Content, "```") && s.fence == noFence && len(before) < longestProse &&
		!strings.Contains(before, "kind:") && !strings.Contains(before, "apiVersion:") && !strings.Contains(before, ": |")
}

// isMarkdownSentence reports whether a line is a sentence in Markdown, which may start like a command or a schedule.
func (s *splitter) isMarkdownSentence(l lines.Line) bool {
	return s.has(isMarkdown) && s.fence == noFence && strings.HasSuffix(l.Content, ".")
}
