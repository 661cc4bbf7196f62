package view

import "github.com/kubewhen/kubewhen/internal/present/view/ui"

// regions are the parts that the shell patches one by one, so that a part that has not changed costs it nothing.
type regions struct {
	inline bool // for a page that is drawn ahead of time, which is one piece
	parts  map[string]string
}

// hold gives a region its element, whose attributes must never change.
func (r *regions) hold(selector, name string, own ui.Node, content ...any) ui.Node {
	if r.inline {
		return ui.El(selector, ui.Attrs("data-region", name), own, content)
	}
	r.parts[name] = ui.Render(content)
	return ui.El(selector, ui.Attrs("data-region", name), own)
}
