package manifest

import (
	"slices"
	"strings"
)

// isFence knows Markdown's fences, and Jira's.
func isFence(content string) bool {
	return strings.HasPrefix(content, "```") || strings.HasPrefix(content, "~~~") ||
		content == "{code}" || content == "{noformat}" || strings.HasPrefix(content, "{code:") && strings.HasSuffix(content, "}") && !strings.Contains(content, ": ")
}

// hasFence reports whether any line begins with one.
func hasFence(text string) bool {
	for _, fence := range []string{"```", "{code}", "{noformat}"} {
		if strings.HasPrefix(text, fence) || strings.Contains(text, "\n"+fence) {
			return true
		}
	}
	return false
}

func (s *splitter) takeFence(l line) int {
	s.flush(l.from)
	s.markdown, s.heredoc = true, ""
	rest := strings.TrimLeft(l.content, "`")
	if first, _, _ := strings.Cut(rest, " "); !s.fenced && l.content[0] == '`' && rest != "" &&
		(strings.HasSuffix(first, ":") || first == "---" || first == "{" || isJSON(rest) || isCommand(rest) || strings.HasSuffix(rest, "```")) {
		return s.takeInlineFence(l.from + l.indent + len(l.content) - len(rest))
	}
	language := strings.ToLower(strings.Trim(strings.TrimPrefix(l.content, "{code:"), "`~} "))
	s.fenced = !s.fenced
	s.strict = s.fenced && slices.Contains([]string{"yaml", "yml", "json", "kubewhen"}, language)
	return l.next
}

// takeInlineFence reads code that shares its first line, and often its last, with the backticks, as in Slack.
func (s *splitter) takeInlineFence(from int) int {
	whole, barrier := s.text, s.barrier
	length := strings.Index(whole[from:], "```")
	if length < 0 {
		s.fenced = true
		return from
	}
	end := from + length
	s.text, s.fenced, s.barrier = whole[:end], true, 0
	s.takeAll(from)
	s.text, s.fenced, s.strict, s.heredoc, s.barrier = whole, false, false, "", barrier
	return lineAt(whole, end).next
}

// opensFenceInProse tells a fence under a Markdown bullet from one inside a block scalar.
func (s *splitter) opensFenceInProse(l line) bool {
	const longestProse = 4096
	before := s.text[s.open:l.from]
	return strings.HasPrefix(l.content, "```") && !s.fenced && len(before) < longestProse &&
		!strings.Contains(before, "kind:") && !strings.Contains(before, "apiVersion:") && !strings.Contains(before, ": |")
}
