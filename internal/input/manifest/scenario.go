package manifest

import (
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// Scenario is the Scenario document, together with the parsed commands and objects of its events.
type Scenario struct {
	scenario.Scenario
	Steps []Step `name:"-"`
	// Refusals are the errors of commands that kubectl would reject. As in a shell, the other commands still run.
	Refusals problem.List `name:"-"`
}

// Step is one event, with its commands or its object parsed.
type Step struct {
	*scenario.Event
	Path    string
	Script  []Line
	Applied *Entry
}
