package session

import (
	"cmp"

	"github.com/kubewhen/kubewhen/internal/input/edit"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// looks are the actions that don't depend on up-to-date results. Most of them change only the view.
var looks = map[action.Action]func(use){
	action.Set:       use.set,
	action.Bind:      func(a use) { a.state.Set(nav.Key(a.argument), a.value) },
	action.Toggle:    func(a use) { a.state.Toggle(a.argument) },
	action.Next:      func(a use) { a.stepCursor(true) },
	action.Previous:  func(a use) { a.stepCursor(false) },
	action.Zoom:      use.zoom,
	action.Pod:       func(a use) { a.explain(nav.Selection{Pod: a.argument}) },
	action.Eviction:  func(a use) { a.explain(nav.Selection{Pod: a.argument, Eviction: true}) },
	action.Schedule:  func(a use) { a.explain(nav.Selection{Schedule: a.argument}) },
	action.Target:    func(a use) { a.explain(nav.Selection{Target: a.argument}) },
	action.Tab:       use.openTab,
	action.Object:    use.showObject,
	action.Reveal:    func(a use) { a.Reveal = a.argument },
	action.Line:      use.showAnswer,
	action.Brief:     func(a use) { a.state.Selection, a.state.Tab, a.state.Fix = nav.Selection{}, "", "" },
	action.Accept:    func(a use) { a.show() },
	action.Solution:  func(a use) { a.state.Dialog = "solution" },
	action.Hint:      use.showHint,
	action.Pin:       use.pin,
	action.FindFix:   use.findFix,
	action.Review:    use.switchReview,
	action.StopSweep: func(a use) { a.work.drop(a.work.Sweep) },
	action.Export:    use.export,
	action.Restart:   use.restartLesson,
	action.Detach:    use.removeFile,
}

// edits are the actions that read or change the YAML, so they need up-to-date results. Results depend only on the YAML, so every control that changes
// a result is here.
var edits = map[action.Action]func(use) error{
	action.GoTo:         func(a use) error { return a.goTo(a.latest.Resolve(a.argument)) },
	action.Diagnostic:   use.showDiagnostic,
	action.Correct:      use.correct,
	action.ApplyFix:     use.applyFix,
	action.Profile:      func(a use) error { return a.setProfile(cmp.Or(a.argument, a.value)) },
	action.PureProfile:  use.setPureProfile,
	action.Adjust:       use.adjust,
	action.Add:          use.add,
	action.Duration:     func(a use) error { return a.setDuration(cmp.Or(a.argument, a.value)) },
	action.Start:        func(a use) error { return a.changeScenario(edit.Set("spec.start", tree.Str(a.argument))) },
	action.Taint:        use.taint,
	action.Describe:     use.describeNodes,
	action.Shortage:     use.shortage,
	action.Fail:         func(a use) error { return a.addEvent("fail") },
	action.Recover:      func(a use) error { return a.addEvent("recover") },
	action.Event:        use.event,
	action.UpgradeLike:  func(a use) error { return a.changeUpgrade(action.UpgradeLike) },
	action.UpgradeRule:  func(a use) error { return a.changeUpgrade(action.UpgradeRule) },
	action.UpgradeForce: func(a use) error { return a.changeUpgrade(action.UpgradeForce) },
	action.OpenFailure:  use.openCell,
	action.OpenDrain:    use.openCell,
	action.OpenFinding:  use.openFinding,
	action.OpenResult:   use.openResult,
	action.CloseWhatIf:  use.closeTrial,
}
