package manifest

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// WhatIf is the name of a Scenario that is meant to stand in for an earlier one.
const WhatIf = "what-if"

// IsWhatIf reports whether it is such a Scenario. The item may be nil.
func (it *Item) IsWhatIf() bool {
	return it != nil && it.ID == "Scenario" && it.Object.Head().Metadata.Name == WhatIf
}

// Cut returns its file's text without its document, and without the separator before that.
func (it *Item) Cut() string {
	text := it.Source.File.Text
	before, after := text[:it.Source.from], text[it.Source.from+len(it.Source.text):]
	if strings.HasSuffix(before, "\n---\n") && (after == "" || strings.HasPrefix(after, "---")) {
		before = strings.TrimSuffix(before, "---\n")
	}
	return before + after
}

// ScriptOf reads commands as an event's run does.
func ScriptOf(commands string) []Line {
	step := Step{Event: &scenario.Event{Run: commands}}
	step.readCommands(new(problem.List))
	return step.Script
}
