package session

import (
	"strconv"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func (a use) explain(selection nav.Selection) {
	a.state.Select(selection)
	a.Reveal = "details"
	// The sliders follow the selected object, and not its pod, because a change to the object gives its pods new names.
	run, object := a.shown.Run, selection.Schedule
	if at := run.Pods().IndexFunc(func(p result.Pod) bool { return p.Name() == selection.Pod }); at >= 0 {
		object = run.Root(run.Pod(at)).Key()
	}
	if object != "" {
		a.state.Adjusting = object
		delete(a.state.Pages, nav.Knobs)
	}
}

// showAnswer shows the results for the object at an offset in the editor.
func (a use) showAnswer() {
	at, _ := strconv.Atoi(a.argument)
	if !a.current() {
		return
	}
	at = byteOffset(a.text, at)
	a.explainItem(func(item *manifest.Item) bool {
		if !inEditor(item) {
			return false
		}
		place := item.Locate("")
		return place.From <= at && at <= place.To
	}, "This line has no results of its own, because it isn't part of a schedule, node, pod or workload.")
}

// showObject shows the results for an object in the list of attached objects.
func (a use) showObject() {
	if wanted, _ := a.latest.Resolve("object " + a.argument); wanted != nil {
		a.explainItem(func(item *manifest.Item) bool { return item == wanted },
			words.Code(wanted.ID)+" has no results of its own. Select ‹› to open it in the editor.")
	}
}

func (a use) explainItem(wanted func(*manifest.Item) bool, otherwise string) {
	if selection := answerFor(a.latest.Run, wanted); selection != (nav.Selection{}) {
		a.explain(selection)
	} else {
		a.Message = prose(otherwise)
	}
}

// answerFor finds the schedule, node or pod to select for an object. Among a workload's pods, it prefers one that is Pending.
func answerFor(run *result.Run, wanted func(*manifest.Item) bool) nav.Selection {
	for schedule := range run.Schedules().Values() {
		if wanted(schedule.Item()) {
			return nav.Selection{Schedule: schedule.ID()}
		}
	}
	for n := range run.Nodes().Values() {
		if wanted(n.Item()) {
			return nav.Selection{Target: "node " + n.Name()}
		}
	}
	owner := run.Workloads().IndexFunc(func(w result.Workload) bool { return wanted(w.Item()) })
	var found result.Pod
	for p := range run.Pods().Values() {
		if wanted(p.Item()) {
			return nav.Selection{Pod: p.Name()}
		}
		if (p.Owner() == owner || run.Root(p).ID() == owner) && (!found.Exists() || p.Node() == result.None && found.Node() != result.None) {
			found = p
		}
	}
	if !found.Exists() {
		return nav.Selection{}
	}
	return nav.Selection{Pod: found.Name()}
}
