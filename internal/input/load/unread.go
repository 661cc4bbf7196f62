package load

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/input/explain"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/paste"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func readProse(text string) *parsed {
	p := &parsed{messages: explain.Find(text, explain.Subject{})}
	if at := paste.FailureIn(text); at >= 0 && p.messages == nil {
		p.Fault = manifest.NewFault(problem.NotRead, at, len(text), "kubectl reported an error here, so objects may be missing from the dump.")
		p.Fault.Severity = problem.Warning
	}
	return p
}

// addMessages gathers the like ones, which differ only in what they are about.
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

// noteUnread names the lines of a file that gave nothing. It is a warning if that is all of it.
func (a *assembler) noteUnread(f *loadedFile, mayBeEmpty bool) {
	const few = 12
	var spans [][2]int
	var first *manifest.Source
	gave := false
	for _, source := range f.sources {
		p := parsedOf(source)
		silent := p.Entries == nil && (p.Fault == nil || source.Form == manifest.Prose) && p.block == nil && source.Form != manifest.HCL && source.Form != manifest.Description
		gave = gave || !silent || p.messages != nil || p.Fault != nil
		messages := p.messages
		for at, number := 0, source.Line; silent && at < len(source.Text); number++ {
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
		if !gave && !mayBeEmpty {
			a.report(manifest.Diagnostic{Problem: problem.Problem{Severity: problem.Warning, Code: problem.Empty,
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
	note := manifest.NewFault(problem.NotRead, 0, len(first.Text), "Passed over, as prose, output or commands that change nothing: "+
		words.Pick(len(spans)+spans[0][1]-spans[0][0], "line ", "lines ")+words.Some(names, few)+".")
	note.Severity = problem.Note
	if !gave {
		note.Severity, note.Message = problem.Warning, note.Message+" Nothing else is here. Paste manifests, a schedule, or what kubectl get or describe prints."
	}
	a.report(first.Diagnose(note))
}
