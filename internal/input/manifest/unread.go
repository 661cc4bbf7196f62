package manifest

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/input/explain"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Nothing is passed over in silence: what the splitter does not use becomes chatter, and a note names its lines.

// use accounts for a range, and makes chatter of the lines since the last one.
func (s *splitter) use(from, to int) {
	start, end := -1, 0
	for at := s.used; at < from; {
		l := lineAt(s.text[:from], at)
		isBefore := l.next == from && from < to && s.text[from-1] != '\n' // a prompt or an indent, on the line of what is used
		at = l.next
		if !isBefore && !isPunctuation(l) {
			end = l.next
			if start < 0 {
				start = l.from
			}
		}
	}
	s.used = max(s.used, to)
	if start >= 0 {
		s.append(chatter, start, end, context{})
	}
}

// isPunctuation knows the lines that only set other lines apart.
func isPunctuation(l line) bool {
	content := strings.TrimPrefix(l.content, byteOrderMark)
	return l.blank() || strings.Trim(content, "-.,;&|)`'@\" ") == "" || isFence(content) && !strings.Contains(content, ": ") || strings.HasPrefix(content, "%YAML") ||
		strings.HasPrefix(content, "//") || promptLength(l.content) == len(l.content)
}

// failureIn finds where kubectl says that it got no answer, or gives -1.
func failureIn(text string) int {
	for _, start := range []string{"Error from server", "The connection to the server", "Unable to connect to the server", "error: You must be logged in"} {
		if at := strings.Index(text, start); at >= 0 {
			return at
		}
	}
	return -1
}

func readChatter(text string) *parsed {
	p := &parsed{messages: explain.Find(text, explain.Subject{})}
	if at := failureIn(text); at >= 0 && p.messages == nil {
		p.fault = newFault(problem.NotRead, at, len(text), "kubectl reported an error here, so objects may be missing from the dump.")
		p.fault.Severity = problem.Warning
	}
	return p
}

// addMessages gathers the like ones, which differ only in what they are about.
func (a *assembler) addMessages(source *Source) {
	const most = 100
	for _, found := range source.messages {
		at := slices.IndexFunc(a.Messages, func(m report.Message) bool { return m.Text == found.Text })
		if at >= 0 {
			if known := &a.Messages[at]; len(found.About) > 0 && len(known.About) < most && !slices.Contains(known.About, found.About[0]) {
				known.About = append(slices.Clip(known.About), found.About[0])
			}
			continue
		}
		if len(a.Messages) == most {
			a.dropped++
			continue
		}
		f := newFault(problem.Explained, found.From, found.To, found.Title+": “"+found.Text+"”")
		f.Severity, found.File, found.Line = problem.Note, source.File.Name, source.place(found.From, found.To).Line
		a.Messages = append(a.Messages, found.Message)
		a.report(Diagnostic{Problem: f.Problem, source: source, fault: f})
	}
}

// noteUnread names the lines of a file that gave nothing. It is a warning if that is all of it.
func (a *assembler) noteUnread(f *loadedFile, mayBeEmpty bool) {
	const few = 12
	var spans [][2]int
	var first *Source
	gave := false
	for _, source := range f.sources {
		silent := source.entries == nil && (source.fault == nil || source.form == chatter) && source.block == nil && source.form != hclText && source.form != description
		gave = gave || !silent || source.messages != nil || source.fault != nil
		messages := source.messages
		for at, number := 0, source.line; silent && at < len(source.text); number++ {
			l := lineAt(source.text, at)
			for len(messages) > 0 && messages[0].To <= at {
				messages = messages[1:]
			}
			at = l.next
			switch {
			case isPunctuation(l) && source.form == chatter, len(messages) > 0 && messages[0].From < at:
			case spans != nil && number <= spans[len(spans)-1][1]+1:
				spans[len(spans)-1][1] = number
			case spans == nil:
				first = source
				fallthrough
			default:
				spans = append(spans, [2]int{number, number})
			}
		}
	}
	if spans == nil {
		if !gave && !mayBeEmpty {
			a.report(Diagnostic{Problem: problem.Problem{Severity: problem.Warning, Code: problem.Empty,
				Message: "There is nothing to read in " + cmp.Or(strings.TrimPrefix(f.file.Name, "-"), "the input") + ". If a command wrote it, that command has probably failed."}})
		}
		return
	}
	names := make([]string, len(spans))
	for i, span := range spans {
		names[i] = strconv.Itoa(span[0])
		if span[1] > span[0] {
			names[i] += " to " + strconv.Itoa(span[1])
		}
	}
	note := newFault(problem.NotRead, 0, len(first.text), "Passed over, as prose, output or commands that change nothing: "+
		words.Pick(len(spans)+spans[0][1]-spans[0][0], "line ", "lines ")+words.Some(names, few)+".")
	note.Severity = problem.Note
	if !gave {
		note.Severity, note.Message = problem.Warning, note.Message+" Nothing else is here. Paste manifests, a schedule, or what kubectl get or describe prints."
	}
	a.report(Diagnostic{Problem: note.Problem, source: first, fault: note})
}
