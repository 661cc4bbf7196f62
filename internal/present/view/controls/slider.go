package controls

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/knob"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
)

// Sliders draws the controls that drag a number in the YAML.
type Sliders struct {
	Editing
	Held nav.Held
}

// Scaled returns the knob with the range that its slider shows.
func (s Sliders) Scaled(k knob.Knob) knob.Knob {
	if least, most := int64(s.Held.Min), int64(s.Held.Max); k.ID == s.Held.ID && least <= k.Value && k.Value <= most {
		k.Min, k.Max = least, most
	}
	return k
}

// Handle draws a knob as a bare range input, with the range that the knob has.
func (s Sliders) Handle(class string, k knob.Knob) ui.Node {
	return ui.El("input."+class, ui.Act(action.Adjust, k.ID), ui.Flag("disabled", !s.Editable || s.locks(k)),
		ui.Attrs("type", "range", "id", "knob-"+strings.ReplaceAll(k.ID, " ", "_"), "aria-label", k.Field+", "+k.Subject, "aria-valuetext", k.Text(),
			"min", ui.Number(k.Min), "max", ui.Number(k.Max), "step", ui.Number(k.Step), "value", ui.Number(k.Value)))
}

// Slider draws a knob with its field's name and its value.
func (s Sliders) Slider(k knob.Knob) ui.Node {
	const longName = 22
	return ui.El(ui.Choose(len(k.Field) > longName, "label.knob.long", "label.knob"), ui.El("code", k.Field), ui.El("output", ui.Attrs("aria-live", "off"), k.Text()), ui.El("span.muted", k.Subject), s.Handle("slider", s.Scaled(k)))
}

func (s Sliders) locks(k knob.Knob) bool {
	if k.Item == nil {
		return s.Locks(k.Path)
	}
	return s.InLesson() && s.Forbidden(k.Item.Kind, k.Item.Name(), k.Path)
}
