package controls

import (
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
)

// Editing says which controls may change the YAML.
type Editing struct {
	Editable bool
	// Forbidden reports whether the open lesson locks a field. It is nil outside a lesson.
	Forbidden func(kind, name, path string) bool
}

// These explain why a control is disabled.
const (
	ScenarioLocked = "This lesson locks the Scenario."
	ProfileLocked  = "This lesson locks the latency profile."
)

// Locks reports whether the lesson locks a field of the Scenario.
func (e Editing) Locks(path string) bool { return e.InLesson() && e.Forbidden("Scenario", "", path) }

// LocksProfile reports whether the lesson locks OpenShift's latency profile.
func (e Editing) LocksProfile() bool {
	return e.InLesson() && e.Forbidden("Node", "cluster", "spec.workerLatencyProfile")
}

// InLesson reports whether a lesson is open.
func (e Editing) InLesson() bool { return e.Forbidden != nil }

// LockedBy disables a control if the lesson locks the Scenario field that it would set.
func (e Editing) LockedBy(path string) ui.Node {
	return ui.When(e.Locks(path), ui.Group{ui.Flag("disabled", true), ui.Attrs("title", ScenarioLocked)})
}

// UpgradeAll draws the button that adds an upgrade of every worker node to the Scenario.
func (e Editing) UpgradeAll(class string) ui.Node {
	return ui.Button(class, ui.Act(action.Event, "all"), ui.Attrs("value", "upgrade"), e.LockedBy("spec.events"), "Upgrade all nodes")
}
