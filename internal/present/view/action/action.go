// Package action names what the controls of the page do. A view writes an action into a control,
// and the session package or the shell carries it out.
package action

import "slices"

// Action is what a control does.
type Action uint8

// The actions. A comment says what the argument is.
const (
	None Action = iota

	// These change only what the reader is looking at.

	Set    // key=value
	Bind   // the key that takes the control's value
	Toggle // a fold
	Next
	Previous
	Zoom     // in or out
	Pod      // a pod, whose placement is explained
	Eviction // a pod, whose eviction is explained
	Schedule // a schedule's ID
	Target   // node NAME, zone NAME or pool NAME
	Tab      // a tab
	Object   // an index into the input's items
	Reveal   // the id of an element
	Line     // an offset into the editor's text
	Accept
	Solution
	Hint // how many hints to show
	Pin
	FindFix // a whatif.Trouble
	Review  // on or off
	StopSweep
	Export // markdown, json, svg or ics

	// These take text away.

	Restart
	Detach // a file's name

	// These read or change the text.

	GoTo       // a reference that Model.Resolve reads
	Diagnostic // an index into the diagnostics
	Mend       // the same
	ApplyFix   // an index into the fixes
	Profile
	Latency      // a field of spec.latency
	Duration     // a length, unless the control's value has it
	Start        // a time
	Taint        // a target
	Shortage     // a target
	Fail         // a target
	Recover      // a target
	Event        // a target, with the verb as the control's value
	UpgradeLike  // an event's index and a provider
	UpgradeRule  // an event's index and a field
	UpgradeForce // an event's index and true or false
	OpenFailure  // a target
	OpenDrain    // a target
	OpenFinding  // a finding's ID
	CloseWhatIf

	// The shell carries these out itself.

	Example // an example's name, unless the control's value has it
	Lesson  // a lesson's id, or nothing to leave it
	AddFiles
	Copy // the text
	Documents
	Embed // whole, or nothing
	LessonFile
	LessonLink
	LessonRemove // a file's name
	LessonURL
	OpenFiles
	Play
	Playground
	Redo
	Reset
	Scrub
	Share // whole, or nothing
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
	Mend:         "mend",
	ApplyFix:     "apply-fix",
	Profile:      "profile",
	Latency:      "latency",
	Duration:     "duration",
	Start:        "start",
	Taint:        "taint",
	Shortage:     "shortage",
	Fail:         "fail",
	Recover:      "recover",
	Event:        "event",
	UpgradeLike:  "upgrade-like",
	UpgradeRule:  "upgrade-rule",
	UpgradeForce: "upgrade-force",
	OpenFailure:  "open-failure",
	OpenDrain:    "open-drain",
	OpenFinding:  "open-finding",
	CloseWhatIf:  "close-what-if",
	Example:      "example",
	Lesson:       "lesson",
	AddFiles:     "shell:add",
	Copy:         "shell:copy",
	Documents:    "shell:documents",
	Embed:        "shell:embed",
	LessonFile:   "shell:lesson-file",
	LessonLink:   "shell:lesson-link",
	LessonRemove: "shell:lesson-remove",
	LessonURL:    "shell:lesson-url",
	OpenFiles:    "shell:open",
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
