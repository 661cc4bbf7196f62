package manifest

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/input/explain"
)

// What stands round the objects of a paste: a colleague's words, a tool's log lines, a chat's own fences.

// takeChatter returns where to go on, or -1 if the line is none of those.
func (s *splitter) takeChatter(l line) int {
	switch content := l.content; {
	case s.heredoc != "":
		return -1
	case isLogLine(content), failureIn(content) == 0:
		s.flush(l.from)
	case strings.Contains(content, " ") && (s.open < 0 || s.opensWithProse() || !startsWithKey(content)) && !strings.ContainsAny(content[:1], "{-") && !isJSON(content) && explain.Holds(content):
		s.flush(l.from)
		s.printed = true
	case content == "NOTES:", content == "MANIFEST:", strings.HasPrefix(content, "NAME: ") && strings.HasPrefix(lineAt(s.text, l.next).content, "LAST DEPLOYED: "):
		s.flush(l.from)
		return s.skipHelmReport(l.next)
	case content == "@'", content == `@"`:
		s.flush(l.from)
		s.namespace = s.hereStringNamespace(l.next)
	case strings.HasPrefix(content, "'@"), strings.HasPrefix(content, `"@`) && strings.Contains(content, "| "):
		s.flush(l.from)
		s.use(l.from, l.next)
		s.namespace = ""
	default:
		return s.takeProse(l)
	}
	return l.next
}

// isLogLine knows what kubectl and helm print on standard error beside a good result.
func isLogLine(content string) bool {
	const klog = "I1225 10:00:00."
	isKlog := len(content) > len(klog) && strings.IndexByte("IWE", content[0]) >= 0 && content[5] == ' ' && strings.Trim(content[1:len(klog)], "0123456789 :.") == ""
	return isKlog || slices.ContainsFunc([]string{"Warning: ", "No resources found", "Pulled: ", "Digest: sha256:"}, func(start string) bool { return strings.HasPrefix(content, start) })
}

// skipHelmReport passes over what helm install prints before and after the manifests. Its notes may hold commands that were not run.
func (s *splitter) skipHelmReport(at int) int {
	for at < len(s.text) {
		l := lineAt(s.text, at)
		if l.indent == 0 && l.content != "" && (isMarker(l.content, "---") || isFence(l.content) || promptLength(l.content) > 0) {
			break
		}
		at = l.next
	}
	return at
}

// hereStringNamespace finds the -n of the command into which PowerShell pipes a here-string.
func (s *splitter) hereStringNamespace(at int) string {
	for at < len(s.text) {
		l := lineAt(s.text, at)
		at = l.next
		if strings.HasPrefix(l.content, "'@") || strings.HasPrefix(l.content, `"@`) || l.content == "@'" || l.content == `@"` {
			_, piped, _ := strings.Cut(l.content, "|")
			words, _, _ := command.Split(piped)
			return namespaceOf(words)
		}
	}
	return ""
}

// takeProse passes over a few lines that cannot be YAML, if they stand between objects and not within one.
func (s *splitter) takeProse(first line) int {
	const mostLines = 20
	if s.markdown || first.from < s.lookedTo || !mayBeProse(first.content) || isExpression(first.content) {
		return -1
	}
	follows := s.open >= 0
	if follows && (!isSentence(first.content) || !startsWithKey(lineAt(s.text[:min(first.from, s.open+longestPreamble)], s.open).content)) {
		return -1
	}
	end, next := first.from, first
	for range mostLines {
		switch atEnd := next.from == len(s.text); {
		case atEnd && !follows && len(s.pieces) == 0:
			return -1 // on its own it is all that there is to complain of
		case atEnd, end > first.from && (beginsSomething(s.text, next) || beginsTable(next) || beginsBlock(next)):
			s.flush(first.from)
			return next.from
		case next.blank():
		case next.indent > first.indent && follows, !mayBeProse(next.content):
			return -1
		default:
			end = next.from + next.indent + len(next.content)
		}
		next, s.lookedTo = lineAt(s.text, next.next), next.next
	}
	return -1
}

func beginsSomething(text string, l line) bool {
	return !l.blank() && (strings.HasPrefix(l.content, "apiVersion:") || isMarker(l.content, "---") || promptLength(l.content) > 0 ||
		isCommand(l.content) || isExpression(l.content) || isJSON(text[l.from+l.indent:]))
}

// startsWithKey is also true of a key with a damaged colon, or with no space after it.
func startsWithKey(content string) bool {
	rest := strings.TrimLeft(content, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./-\"'<")
	rest = strings.TrimLeft(rest, " ")
	return strings.HasPrefix(rest, ":") || strings.HasPrefix(rest, "：") && len(rest) < len(content)
}

func mayBeProse(content string) bool {
	first, _ := utf8.DecodeRuneInString(content)
	word, _, _ := strings.Cut(content, " ")
	misspelt := word == "apiVersion" || word == "kind" || word == "metadata" || word == "spec" || word == "status"
	return (unicode.IsLetter(first) || first == '~' || first == '/') && !misspelt && !startsWithKey(content) && !mentionsChange(content)
}

// isSentence is stricter, since the line follows an object: it is no key half typed, and closes no quote or bracket.
func isSentence(content string) bool {
	last, _ := utf8.DecodeLastRuneInString(content)
	return !strings.ContainsRune(`"']},`, last) && (strings.Contains(content, " ") || !unicode.IsLetter(last) || last > unicode.MaxASCII || content[0] == '~')
}
