// Package incidents draws what a dump shows to be wrong, and what happens next.
package incidents

import (
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/controls"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// described caches the incidents, because finding them visits every pod.
type described struct {
	known  bool
	all    []say.Incident
	others int
}

// Draw lists the worst incidents, and folds away the others. It is nil if there are none.
func Draw(m *scene.Model, lists controls.Lists) ui.Node {
	const shown, most = 2, 30
	d := scene.Cache[described](m)
	if !d.known {
		d.all, d.others = say.Incidents(m.Run, most)
		d.known = true
	}
	if d.all == nil {
		return nil
	}
	first, rest := d.all, []say.Incident(nil)
	if len(first) > shown+1 {
		first, rest = d.all[:shown], d.all[shown:]
	}
	return ui.El("section.incidents", ui.Attrs("id", "incidents", "aria-label", "What is wrong now"), list(first),
		ui.When(rest != nil, lists.Fold("incidents", words.Count(len(rest)+d.others, "more problem"), false, func() ui.Node {
			return ui.Group{list(rest), ui.When(d.others > 0, ui.El("p.muted", "Only the worst "+words.Number(most)+" are listed."))}
		})))
}

func list(incidents []say.Incident) ui.Node {
	items := make([]ui.Node, len(incidents))
	for at, i := range incidents {
		items[at] = ui.El("li", ui.El("strong", ui.Prose(i.Now)), " ", ui.Prose(i.Next), " ", link(&i.Incident))
	}
	return ui.El("ul", items)
}

// link opens the node or the pod that explains the incident.
func link(i *result.Incident) ui.Node {
	switch {
	case i.Nodes != nil:
		return ui.Button("link", ui.Act(action.Target, "node "+i.Nodes[0].Name()), "Show the node")
	case i.Pods != nil:
		return ui.Button("link", ui.Act(action.Pod, i.Pods[0].Name()), "Show the pod")
	}
	return nil
}
