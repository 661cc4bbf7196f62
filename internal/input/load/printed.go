package load

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/explain"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/printed"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

func printedReading(c manifest.Content) printed.Reading {
	if c.Form == manifest.Table {
		return printed.Table(c.Text)
	}
	return printed.Describe(c.Text)
}

func readPrinted(c manifest.Content) *parsed {
	if strings.Count(c.Text, "\n") > manifest.MaxValues/4 {
		return failed(manifest.NewFault(problem.Limit, 0, 0, "This table or description is over the limit of 250,000 lines. Paste a shorter one."))
	}
	r := printedReading(c)
	p := &parsed{clock: r.Clock}
	var about explain.Subject
	if c.Form == manifest.Description && r.Objects != nil {
		first := r.Objects[0]
		about = explain.Subject{Namespace: first.Value("metadata", "namespace"), Node: first.Value("spec", "nodeName")}
		if name := first.Value("metadata", "name"); first.Value("kind") == "Pod" {
			about.Pod = name
		} else if first.Value("kind") == "Node" {
			about.Node = name
		}
	}
	p.Entries, p.messages = readTree(tree.ListOf(r.Objects...), "", manifest.Inherited{}), explain.Find(c.Text, about)
	if r.Remark != "" {
		p.Fault = manifest.NewFault(problem.NotRead, 0, len(c.Text), r.Remark)
		p.Fault.Severity = problem.Note
		if r.Warns {
			p.Fault.Severity = problem.Warning
		}
		if r.Blocks {
			p.Fault.Code = problem.PDBAllowsNone
		} else if r.Objects != nil {
			p.Fault.Code = problem.Partial
		}
	}
	return p
}

func readDiff(text string) *parsed {
	var after strings.Builder
	for line := range strings.Lines(text) {
		if (line[0] == ' ' || line[0] == '+') && !strings.HasPrefix(line, "+++ ") {
			after.WriteString(line[1:])
		}
	}
	f := manifest.NewFault(problem.Diff, 0, len(text),
		"This is a diff, so it can't be simulated. A diff mixes two versions and shows only the lines near each change. Paste the whole current file.")
	f.Severity = problem.Warning
	return failed(f.MendedBy("Keep only the new version", tree.Edit{To: len(text), Insert: after.String()}))
}
