package controls

import (
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
)

// Set makes a control set a key of the view state to a value.
func Set(key nav.Key, value string) ui.Node { return ui.Act(action.Set, string(key)+"="+value) }

// Bind makes an input store its value under a key of the view state.
func Bind(key nav.Key) ui.Node { return ui.Act(action.Bind, string(key)) }

// Jump draws a time as a link that moves the playhead there.
func Jump(t result.Time) ui.Node {
	return ui.Button("link.time", Set(nav.KeyCursor, nav.Seconds(t)), ui.Offset(t))
}
