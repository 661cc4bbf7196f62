package view

// stage is the three answers, which move with the cursor. One that the text does not have gives up its room.
func (s *Screen) stage(r *regions, at *scene) node {
	var answers []node
	add := func(id, title string, draw func() node) {
		if s.answers(id) {
			answers = append(answers, r.hold("section.live-answer", id, attrs("id", id, "aria-label", title), draw()))
		}
	}
	add("firings", "Firing times", (&nextRuns{at}).draw)
	add("placement", "Placement", func() node {
		return (&clusterMap{at, s.lists(), s.editing(), s.openTab(at, s.tabs(at)).name == TabWhy}).draw()
	})
	add("evictions", "Evictions", (&countdowns{at, s.profiles(at)}).draw)
	return when(answers != nil, el("div.stage."+[...]string{"", "one", "two", "three"}[len(answers)], attrs("id", "stage"), answers))
}

// answers reports whether the text has that answer, and the page wants it.
func (s *Screen) answers(panel string) bool {
	switch run := s.Shown.Run; {
	case panel == "firings":
		return run.Schedules().Len() > 0 && s.State.shows("firing")
	case run.Nodes().Len() == 0:
		return false
	case panel == "evictions":
		return s.State.shows("eviction")
	}
	return s.State.shows(panel)
}

// headline heads an answer with its one figure.
func headline(title, tone, figure string, controls ...any) node {
	return el("header", el("div.grow", el("h2", title), el("p.figure."+tone, figure)), controls)
}

// row is a line of an answer, which the pane below explains when it is clicked.
func row(action node, selected bool, parts ...any) node {
	return el("li", button("row", parts, action, pressed(selected)))
}

func rows(label string, list []node) node {
	return el("div.scrolls", attrs("tabindex", "0", "role", "group", "aria-label", label), el("ul.rows", list))
}
