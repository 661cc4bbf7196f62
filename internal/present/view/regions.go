package view

// regions are the parts that the shell patches one by one, so that a part that has not changed costs it nothing.
type regions struct {
	inline bool // for a page that is drawn ahead of time, which is one piece
	parts  map[string]string
}

// hold gives a region its element, whose attributes must never change.
func (r *regions) hold(selector, name string, own node, content ...any) node {
	if r.inline {
		return el(selector, attrs("data-region", name), own, content)
	}
	r.parts[name] = render(content)
	return el(selector, attrs("data-region", name), own)
}

// keep marks an element that the shell owns once it is there, and does not patch.
func keep(id string) node { return group{attrs("id", id), flag("data-keep", true)} }
