// Package stage draws the three answers that move with the cursor: the next runs, the map of the cluster and the countdowns.
package stage

import "github.com/kubewhen/kubewhen/internal/present/view/ui"

// headline heads an answer with its one figure.
func headline(title, tone, figure string, tools ...any) ui.Node {
	return ui.El("header", ui.El("div.grow", ui.El("h2", title), ui.El("p.figure."+tone, figure)), tools)
}

// row is a line of an answer, which the pane below explains when it is clicked.
func row(onClick ui.Node, selected bool, parts ...any) ui.Node {
	return ui.El("li", ui.Button("row", parts, onClick, ui.Pressed(selected)))
}

func rows(label string, list []ui.Node) ui.Node {
	return ui.El("div.scrolls", ui.Attrs("tabindex", "0", "role", "group", "aria-label", label), ui.El("ul.rows", list))
}
