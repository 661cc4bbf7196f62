package view

import "github.com/kubewhen/kubewhen/internal/app/lesson"

// editing says which controls may change the text.
type editing struct {
	editable bool
	lesson   *lesson.Lesson // may be nil
}

const (
	scenarioLocked = "This lesson locks the Scenario"
	profileLocked  = "This lesson locks the latency profile"
)

// locks reports whether the lesson locks a field of the Scenario.
func (e editing) locks(path string) bool { return e.lesson.Forbids("Scenario", "", path) }

// lockedBy switches off a control that would set such a field.
func (e editing) lockedBy(path string) node {
	return when(e.locks(path), group{flag("disabled", true), attrs("title", scenarioLocked)})
}
