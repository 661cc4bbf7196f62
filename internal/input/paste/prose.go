package paste

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kubewhen/kubewhen/internal/input/crontab"
	"github.com/kubewhen/kubewhen/internal/input/shell"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// takeProse skips a few lines that can't be YAML, provided that they are between objects and not inside one.
func takeProse(s *splitter, first lines.Line) (int, bool) {
	const mostLines = 20
	if s.has(isMarkdown) || first.From < s.proseTriedTo || !mayBeProse(first.Content) || crontab.IsSchedule(first.Content) {
		return 0, false
	}
	follows := s.open.exists()
	if follows && (!isSentence(first.Content) || !lines.StartsWithKey(s.open.firstLine)) {
		return 0, false
	}
	end, next := first.From, first
	for range mostLines {
		switch atEnd := next.From == len(s.text); {
		case atEnd && !follows && len(s.pieces) == 0:
			return 0, false // These lines are the whole input, so let the parser report an error for them.
		case atEnd, end > first.From && (beginsSomething(s.text, next) || beginsTable(next) || beginsBlock(next)):
			s.flush(first.From)
			return next.From, true
		case next.Blank():
		case next.Indent > first.Indent && follows, !mayBeProse(next.Content):
			return 0, false
		default:
			end = next.From + next.Indent + len(next.Content)
		}
		next, s.proseTriedTo = lines.At(s.text, next.Next), next.Next
	}
	return 0, false
}

func beginsSomething(text string, l lines.Line) bool {
	return !l.Blank() && (strings.HasPrefix(l.Content, "apiVersion:") || lines.IsMarker(l.Content, "---") || shell.PromptLength(l.Content) > 0 ||
		shell.IsCommand(l.Content) || IsFlags(l.Content) || crontab.IsSchedule(l.Content) || tree.BeginsJSON(text[l.From+l.Indent:]))
}

func mayBeProse(content string) bool {
	first, _ := utf8.DecodeRuneInString(content)
	word, _, _ := strings.Cut(content, " ")
	missingColon := word == "apiVersion" || word == "kind" || word == "metadata" || word == "spec" || word == "status"
	return (unicode.IsLetter(first) || first == '~' || first == '/') && !missingColon && !lines.StartsWithKey(content) && !shell.MentionsChange(content)
}

// isSentence is a stricter test for prose that directly follows an object. It excludes a half-typed key, and a line that closes a quote or a bracket.
func isSentence(content string) bool {
	last, _ := utf8.DecodeLastRuneInString(content)
	return !strings.ContainsRune(`"']},`, last) && (strings.Contains(content, " ") || !unicode.IsLetter(last) || last > unicode.MaxASCII || content[0] == '~')
}

// StandsAlone reports whether a line is read on its own when it isn't inside a YAML document. Commands, flags, schedules and cluster messages are.
func StandsAlone(content string) bool {
	return shell.IsCommand(content[shell.PromptLength(content):]) || IsFlags(content) || crontab.IsSchedule(content) ||
		messageEnd(content, lines.At(content, 0), noDocument) > 0
}
