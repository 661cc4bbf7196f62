package load

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/input/crontab"
	"github.com/kubewhen/kubewhen/internal/input/explain"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/paste"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func readProse(text string) *parsed {
	p := &parsed{messages: explain.Find(text, explain.Subject{})}
	if at := paste.FailureIn(text); at >= 0 && p.messages == nil {
		p.Fault = manifest.NewFault(problem.NotRead, at, len(text),
			"The dump may be missing objects, because `kubectl` reported an error here. Fix that error and run the command again.")
		p.Fault.Severity = problem.Warning
	}
	return p
}

// addMessages collects the cluster messages in a piece. It merges identical messages about different objects into one.
func (a *assembler) addMessages(source *manifest.Source) {
	const most = 100
	for _, found := range parsedOf(source).messages {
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
		f := manifest.NewFault(problem.Explained, found.From, found.To, found.Title+": “"+found.Text+"”")
		f.Severity, found.File, found.Line = problem.Note, source.File.Name, source.Locate(found.From, found.To).Line
		a.Messages = append(a.Messages, found.Message)
		a.report(source.Diagnose(f))
	}
}

// noteUnread reports the lines of a file that were skipped. The note becomes a warning if the whole file was skipped.
func (a *assembler) noteUnread(f *loadedFile, mayBeEmpty bool) {
	const few = 12
	var spans [][2]int
	var first *manifest.Source
	gave := false
	for _, source := range f.sources {
		p := parsedOf(source)
		skipped := p.Entries == nil && (p.Fault == nil || source.Form == manifest.Prose) && p.block == nil && source.Form != manifest.HCL && source.Form != manifest.Description
		gave = gave || !skipped || p.messages != nil || p.Fault != nil
		messages := p.messages
		for at, number := 0, source.Line; skipped && at < len(source.Text); number++ {
			l := lines.At(source.Text, at)
			for len(messages) > 0 && messages[0].To <= at {
				messages = messages[1:]
			}
			at = l.Next
			switch {
			case paste.IsPunctuation(l) && source.Form == manifest.Prose, len(messages) > 0 && messages[0].From < at:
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
		if !gave && !a.noteCommentedSchedule(f) && !mayBeEmpty {
			name := "the input"
			if file := strings.TrimPrefix(f.file.Name, "-"); file != "" {
				name = words.Code(file)
			}
			a.report(manifest.Diagnostic{Problem: problem.Problem{Severity: problem.Warning, Code: problem.Empty,
				Message: fmt.Sprintf("There is nothing to read in %s. If it is the output of a command, check whether that command failed.", name)}})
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
	format := words.Pick(len(spans)+spans[0][1]-spans[0][0],
		"Skipped line %s, which looks like prose, output or a command that changes nothing.",
		"Skipped lines %s, which look like prose, output or commands that change nothing.")
	note := manifest.NewFault(problem.NotRead, 0, len(first.Text), fmt.Sprintf(format, words.Some(names, few)))
	note.Severity = problem.Note
	if !gave {
		note.Severity = problem.Warning
		note.Message += " Nothing is left to simulate. Paste manifests, a schedule, or the output of `kubectl get` or `kubectl describe`."
	}
	a.report(first.Diagnose(note))
}

// noteCommentedSchedule finds a cron expression in a file that has only comments, such as the diagram of the five fields in a manual.
func (a *assembler) noteCommentedSchedule(f *loadedFile) bool {
	for l := lines.At(f.file.Text, 0); l.From < len(f.file.Text); l = lines.At(f.file.Text, l.Next) {
		expression := strings.TrimLeft(l.Content, "# ")
		if !crontab.IsSchedule(expression) || crontab.ReadLine(expression, "").Problems.FirstError() != nil {
			continue
		}
		from := l.From + l.Indent
		fault := manifest.NewFault(problem.Empty, from, l.Next, "There is nothing to simulate, because this schedule is commented out. Remove the `#`.").
			MendedBy("Remove the `#`", tree.Edit{From: from, To: from + len(l.Content) - len(expression)})
		fault.Severity = problem.Warning
		whole := manifest.Piece{Content: manifest.Content{Text: f.file.Text}, Position: lines.Position{Line: 1, Column: 1}}
		a.report((&manifest.Source{File: f.file, Piece: whole}).Diagnose(fault))
		return true
	}
	return false
}
