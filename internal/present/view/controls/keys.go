package controls

import (
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
)

// Set is the action that gives a key of the view a value.
func Set(key nav.Key, value string) ui.Node { return ui.Act(action.Set, string(key)+"="+value) }

// Bind is the action that keeps an input's value under a key of the view.
func Bind(key nav.Key) ui.Node { return ui.Act(action.Bind, string(key)) }

// Jump moves the cursor.
func Jump(t result.Time) ui.Node {
	return ui.Button("link.time", Set(nav.KeyCursor, nav.Seconds(t)), ui.Offset(t))
}
