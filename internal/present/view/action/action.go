// Package action names what the controls of the page do. A view writes an action into a control,
// and the session package or the shell carries it out.
package action

import "slices"

// Action is what a control does.
type Action uint8

// These are the actions. A comment describes the action's argument.
const (
	None Action = iota

	// These change only what the user is looking at.

	Set    // The argument is key=value.
	Bind   // The argument is the key that stores the control's value.
	Toggle // The argument is a collapsible section.
	Next
	Previous
	Zoom     // The argument is "in" or "out".
	Pod      // The argument is the pod whose placement to explain.
	Eviction // The argument is the pod whose eviction to explain.
	Schedule // The argument is a schedule's ID
	Target   // The argument is a target, which is "node NAME", "zone NAME" or "pool NAME".
	Tab      // The argument is a tab
	Object   // The argument is an index into the input's items
	Reveal   // The argument is an element's id.
	Line     // The argument is an offset into the editor's text
	Brief    // This returns a widget to its short form.
	Accept
	Solution
	Hint // The argument is the number of hints to show.
	Pin
	FindFix // The argument is a fix.Trouble
	Review  // The argument is "on" or "off".
	StopSweep
	Export // The argument is "markdown", "json", "svg" or "ics".

	// These discard input.

	Restart
	Detach // The argument is a file's name

	// These read or change the YAML.

	GoTo       // The argument is a reference that Model.Resolve reads
	Diagnostic // The argument is an index into the diagnostics
	Correct    // The argument is an index into the diagnostics.
	ApplyFix   // The argument is an index into the fixes
	Profile
	PureProfile  // The argument is a profile, which also replaces the Scenario's own timings.
	Adjust       // The argument is a knob's ID.
	Add          // The argument is a starter.Name.
	Duration     // The argument is a duration. If it is empty, the control's value is used.
	Start        // The argument is a time
	Taint        // The argument is a target
	Shortage     // The argument is a target
	Describe     // This sets the platform, and the nodes of a pool.
	Fail         // The argument is a target
	Recover      // The argument is a target
	Event        // The argument is a target, and the control's value is the kind of event.
	UpgradeLike  // The argument is an event's index and a provider
	UpgradeRule  // The argument is an event's index and a field
	UpgradeForce // The argument is an event's index and true or false
	OpenFailure  // The argument is a target
	OpenDrain    // The argument is a target
	OpenFinding  // The argument is a finding's ID
	OpenResult   // The argument is the number of a test, and a workload's ID
	CloseWhatIf

	// The shell handles these itself.

	Example // The argument is an example's name. If it is empty, the control's value is used.
	Lesson  // The argument is a lesson's id, or empty to leave the lesson.
	AddFiles
	Copy // The argument is the text to copy.
	Diff
	Documents
	Download
	Embed       // The argument is "whole" to skip redaction, or empty.
	EmbedPanels // The argument is a value for the panels attribute.
	LessonFile
	LessonLink
	LessonRemove // The argument is a file's name
	LessonURL
	OpenFiles
	OpenFolder
	Play
	Playground
	Redo
	Reset
	Scrub
	Share // The argument is "whole" to skip redaction, or empty.
	ShowSolution
	Theme
	Undo
	Unpin
	Update
)

// names are the values of data-act.
var names = [...]string{
	Set:          "set",
	Bind:         "bind",
	Toggle:       "toggle",
	Next:         "next",
	Previous:     "previous",
	Zoom:         "zoom",
	Pod:          "pod",
	Eviction:     "eviction",
	Schedule:     "schedule",
	Target:       "target",
	Tab:          "tab",
	Object:       "object",
	Reveal:       "reveal",
	Line:         "line",
	Accept:       "accept",
	Solution:     "solution",
	Hint:         "hint",
	Pin:          "pin",
	FindFix:      "find-fix",
	Review:       "review",
	StopSweep:    "stop-sweep",
	Export:       "export",
	Restart:      "restart",
	Detach:       "detach",
	GoTo:         "goto",
	Diagnostic:   "diagnostic",
	Correct:      "correct",
	ApplyFix:     "apply-fix",
	Profile:      "profile",
	PureProfile:  "pure-profile",
	Adjust:       "adjust",
	Add:          "add",
	Brief:        "brief",
	EmbedPanels:  "shell:embed-panels",
	Duration:     "duration",
	Start:        "start",
	Taint:        "taint",
	Shortage:     "shortage",
	Describe:     "describe",
	Fail:         "fail",
	Recover:      "recover",
	Event:        "event",
	UpgradeLike:  "upgrade-like",
	UpgradeRule:  "upgrade-rule",
	UpgradeForce: "upgrade-force",
	OpenFailure:  "open-failure",
	OpenDrain:    "open-drain",
	OpenFinding:  "open-finding",
	OpenResult:   "open-result",
	CloseWhatIf:  "close-what-if",
	Example:      "example",
	Lesson:       "lesson",
	AddFiles:     "shell:add",
	Copy:         "shell:copy",
	Diff:         "shell:diff",
	Documents:    "shell:documents",
	Download:     "shell:download",
	Embed:        "shell:embed",
	LessonFile:   "shell:lesson-file",
	LessonLink:   "shell:lesson-link",
	LessonRemove: "shell:lesson-remove",
	LessonURL:    "shell:lesson-url",
	OpenFiles:    "shell:open",
	OpenFolder:   "shell:folder",
	Play:         "shell:play",
	Playground:   "shell:playground",
	Redo:         "shell:redo",
	Reset:        "shell:reset",
	Scrub:        "shell:scrub",
	Share:        "shell:share",
	ShowSolution: "shell:solution",
	Theme:        "shell:theme",
	Undo:         "shell:undo",
	Unpin:        "shell:unpin",
	Update:       "shell:update",
}

// String is the name that the page uses.
func (a Action) String() string { return names[a] }

// Named is the reverse of String. It returns None for a name that is not known.
func Named(name string) Action { return Action(max(0, slices.Index(names[:], name))) }

// All lists every action but None.
func All() (all []Action) {
	for i := range names[1:] {
		all = append(all, Action(i+1))
	}
	return all
}
