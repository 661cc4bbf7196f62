package source

import (
	"fmt"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
)

// ErrorBanner says where the latest input has an error, while the page still shows the results of an earlier input.
// It is empty if the results are up to date.
func ErrorBanner(latest, shown *scene.Model) ui.Node {
	if latest == shown {
		return nil
	}
	pane, where := Pane{Model: latest}, "The input has an error."
	switch place := newError(latest, shown); {
	case place.File == nil || place.Line == 0:
	case place.File.Name == pane.editorName():
		where = fmt.Sprintf("Error on line %d.", place.Line)
	default:
		where = fmt.Sprintf("Error on line %d of %s.", place.Line, place.File.Name)
	}
	return ui.El("p.banner", where, " Showing the last valid results. ", ui.Button("link", ui.Act(action.Accept, ""), "Ignore errors and run"))
}

// newError locates the first error that the earlier input didn't have.
func newError(latest, shown *scene.Model) manifest.Place {
	if d := latest.Run.Input().NewError(shown.Run.Input()); d != nil {
		return d.Place()
	}
	return manifest.Place{}
}
