package source

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// ErrorBanner says where the latest input has an error, while the page still shows the results of an earlier input.
// It is empty if the results are up to date.
func ErrorBanner(latest, shown *scene.Model) ui.Node {
	if latest == shown {
		return nil
	}
	return ui.El("p.banner", (&Pane{Model: latest}).errorAt(newError(latest, shown)), " Showing the last valid results. ",
		ui.Button("link", ui.Act(action.Accept, ""), "Ignore errors and run"))
}

// FirstProblem points to the first error, or warning with a fix, and offers that fix. It takes the place of the results when there is nothing to simulate.
func (s *Pane) FirstProblem() ui.Node {
	index := slices.IndexFunc(s.Diagnostics, func(d manifest.Diagnostic) bool { return d.Severity == problem.Error || d.Fix != nil })
	if index < 0 {
		return nil
	}
	d := s.Diagnostics[index]
	place, summary := d.Place(), ui.Prose(d.Message)
	if d.Severity == problem.Error {
		summary = ui.Plain(s.errorAt(place) + " The list below the editor explains it.")
	}
	return ui.Group{ui.El("p", summary), ui.El("p.actions", s.fixButton("button.primary", index),
		ui.When(place.File != nil, ui.Button("button", ui.Act(action.Diagnostic, strconv.Itoa(index)), "Show the line")))}
}

func (s *Pane) errorAt(place manifest.Place) string {
	switch {
	case place.File == nil || place.Line == 0:
		return "The input has an error."
	case place.File.Name == s.editorName():
		return fmt.Sprintf("Error on line %d.", place.Line)
	}
	return fmt.Sprintf("Error on line %d of %s.", place.Line, place.File.Name)
}

// newError locates the first error that the earlier input didn't have.
func newError(latest, shown *scene.Model) manifest.Place {
	if d := latest.Run.Input().NewError(shown.Run.Input()); d != nil {
		return d.Place()
	}
	return manifest.Place{}
}
