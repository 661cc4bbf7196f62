package controls

import (
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
)

// Editing says which controls may change the text.
type Editing struct {
	Editable bool
	// Forbidden has the locks of the open lesson. It is nil outside a lesson.
	Forbidden func(kind, name, path string) bool
}

// These say why a control is off.
const (
	ScenarioLocked = "This lesson locks the Scenario"
	ProfileLocked  = "This lesson locks the latency profile"
)

// Locks reports whether the lesson locks a field of the Scenario.
func (e Editing) Locks(path string) bool { return e.InLesson() && e.Forbidden("Scenario", "", path) }

// LocksProfile reports whether the lesson locks OpenShift's latency profile.
func (e Editing) LocksProfile() bool {
	return e.InLesson() && e.Forbidden("Node", "cluster", "spec.workerLatencyProfile")
}

// InLesson reports whether a lesson is open.
func (e Editing) InLesson() bool { return e.Forbidden != nil }

// LockedBy switches off a control that would set such a field.
func (e Editing) LockedBy(path string) ui.Node {
	return ui.When(e.Locks(path), ui.Group{ui.Flag("disabled", true), ui.Attrs("title", ScenarioLocked)})
}

// UpgradeAll is the button that adds an upgrade of every worker.
func (e Editing) UpgradeAll(class string) ui.Node {
	return ui.Button(class, ui.Act(action.Event, "all"), ui.Attrs("value", "upgrade"), e.LockedBy("spec.events"), "Upgrade all nodes")
}
