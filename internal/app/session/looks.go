package session

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/fix"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
)

func (a use) set() {
	key, value, _ := strings.Cut(a.argument, "=")
	a.state.Set(nav.Key(key), value)
}

func (a use) stepCursor(forwards bool) {
	a.state.Playing, a.state.Cursor = false, a.shown.Neighbor(a.state.Clock(a.shown.Run).Cursor, forwards)
}

func (a use) zoom() {
	clock := a.state.Clock(a.shown.Run)
	span := max(10*time.Second, (clock.To-clock.From)/2)
	if a.argument == "out" {
		span = min(clock.End, 2*(clock.To-clock.From))
	}
	a.state.Show(clock.Cursor-span/3, span)
}

func (a use) openTab() {
	a.state.Open(a.argument)
	a.Reveal = "details"
}

func (a use) showHint() {
	a.state.Hints, _ = strconv.Atoi(a.argument)
	a.Reveal = "hint-" + a.argument
}

func (a use) pin() {
	w := &a.work
	w.drop(w.Changes)
	w.Changes = nil
	if w.pinned != nil {
		w.pinned = nil
	} else {
		w.pinned, a.Reveal = &baseline{a.shown.Run, w.reviewOf(a.shown.Run)}, "changes"
	}
}

func (a use) findFix() {
	a.state.Fix = a.argument
	if a.argument != "" && fix.ParseTrouble(a.argument).Kind != fix.Finding { // A finding shows its fixes inline, so there is no need to scroll.
		a.Reveal = "fixes"
	}
}

func (a use) switchReview() {
	a.state.Review = a.argument
	if a.work.Review != nil && !a.work.Review.Done() {
		a.work.drop(a.work.Review)
		a.work.Review = nil
	}
}

func (a use) restartLesson() {
	if open := a.library.find(a.state.Lesson); open != nil {
		a.Text, a.state.Hints, a.state.Cursor = &open.Start, 0, 0
		a.tell("Restarted the lesson.")
	}
}

func (a use) removeFile() {
	a.attached = slices.DeleteFunc(a.attached, func(file manifest.File) bool { return file.Name == a.argument })
	a.Message = Prose{{Text: "Removed " + a.argument + "."}}
}
