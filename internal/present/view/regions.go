package view

import "github.com/kubewhen/kubewhen/internal/present/view/ui"

// regions are the parts of the page that the shell patches separately, so that it can skip those that haven't changed.
type regions struct {
	inline bool // This is set for a prerendered page, which is written in one piece.
	parts  map[string]string
}

// hold wraps a region's content in its element. The element's attributes must never change.
func (r *regions) hold(selector, name string, own ui.Node, content ...any) ui.Node {
	if r.inline {
		return ui.El(selector, ui.Attrs("data-region", name), own, content)
	}
	r.parts[name] = ui.Render(content)
	return ui.El(selector, ui.Attrs("data-region", name), own)
}
