// Package stage draws the overview. Its three panels follow the playhead, and show the next runs, the cluster map and the countdowns.
package stage

import "github.com/kubewhen/kubewhen/internal/present/view/ui"

// headline draws a panel's title and its key figure.
func headline(title, tone, figure string, tools ...any) ui.Node {
	return ui.El("header", ui.El("div.grow", ui.El("h2", title), ui.El("p.figure."+tone, figure)), tools)
}

// row draws one row of a panel. Clicking it opens an explanation in the details pane.
func row(onClick ui.Node, selected bool, parts ...any) ui.Node {
	return ui.El("li", ui.Button("row", parts, onClick, ui.Pressed(selected)))
}

func rows(label string, list []ui.Node) ui.Node {
	return ui.El("div.scrolls", ui.Attrs("tabindex", "0", "role", "group", "aria-label", label), ui.El("ul.rows", list))
}
