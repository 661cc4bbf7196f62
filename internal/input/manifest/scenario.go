package manifest

import (
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// Scenario is the Scenario document, with the commands and objects inside its events read.
type Scenario struct {
	scenario.Scenario
	Steps []Step `name:"-"`
	// Refusals are the commands that kubectl would not take. As in a shell, the rest still runs.
	Refusals problem.List `name:"-"`
}

// Step is one event, ready to happen.
type Step struct {
	*scenario.Event
	Path    string
	Script  []Line
	Applied *Entry
}
