package view

import (
	"github.com/kubewhen/kubewhen/internal/analysis/knob"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/present/view/controls"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
)

// knobsOnAPage is how many sliders are shown at a time.
const knobsOnAPage = 5

func (s *Screen) sliders() controls.Sliders {
	return controls.Sliders{Editing: s.editing(), Held: s.State.Held}
}

// knobs draws the sliders beside the details. Which ones it has never depends on a value, so that a slider stays in place while it is dragged.
func (s *Screen) knobs(r *regions, at *scene.Scene, tab string) ui.Node {
	if s.State.ReadOnly || s.Course.Open != nil && tab != nav.TabLatency {
		return nil
	}
	var knobs []knob.Knob
	first := 0
	if tab == nav.TabLatency {
		knobs = s.profiles(at).Knobs()
	} else {
		knobs, first = s.workloadKnobs()
	}
	if knobs == nil {
		return nil
	}
	from, to, pager := s.lists().PageAround(nav.Knobs, first, len(knobs), knobsOnAPage)
	var drawn []ui.Node
	for _, k := range knobs[from:to] {
		drawn = append(drawn, s.sliders().Slider(k))
	}
	return r.hold("section.knobs", "knobs", ui.Attrs("id", "knobs", "aria-label", "Sliders"),
		ui.El("header", ui.El("h2", "Drag a number"), pager), ui.El("div.scrolls", drawn))
}

// workloadKnobs lists the knobs of every workload, and returns the index of the first knob of the selected one. In a large input, only that one has any.
func (s *Screen) workloadKnobs() (knobs []knob.Knob, first int) {
	run := s.Shown.Run
	items := run.Input().Items
	if s.Shown.IsLarge() {
		items = nil
		if selected := run.Input().Find(s.State.Adjusting); selected != nil {
			items = []*manifest.Item{selected}
		}
	}
	for _, item := range items {
		if item.ID == s.State.Adjusting {
			first = len(knobs)
		}
		knobs = append(knobs, knob.Of(run, item)...)
	}
	return knobs, first
}
