package session

import (
	"errors"
	"unicode/utf8"

	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
)

// use is one use of a control, and the effect that is being made of it.
type use struct {
	*Session
	*Effect
	state           *nav.State
	argument, value string
}

func (s *Session) act(r Request, state *nav.State) *Effect {
	a, before := use{s, &Effect{Files: []string{}}, state, r.Argument, r.Value}, state.Values()
	does := action.Named(r.Action)
	if handle := looks[does]; handle != nil {
		handle(a)
	} else if handle := edits[does]; handle != nil {
		a.tryEdit(handle)
	} else {
		a.Message = "Unknown action " + r.Action + "."
	}
	// Only what has changed goes back, since playback may have moved the cursor meanwhile.
	a.View = state.Values()
	for key, was := range before {
		if is := a.View[key]; is == was {
			delete(a.View, key)
		} else {
			a.View[key] = is
		}
	}
	for _, file := range s.attached {
		a.Files = append(a.Files, file.Name)
	}
	return a.Effect
}

// replaceText also shows where the text has changed.
func (a use) replaceText(text string) {
	from, end := 0, 0
	for from < min(len(text), len(a.text)) && text[from] == a.text[from] {
		from++
	}
	for end < min(len(text), len(a.text))-from && text[len(text)-1-end] == a.text[len(a.text)-1-end] {
		end++
	}
	to := len(text) - end
	for from > 0 && from < len(text) && !utf8.RuneStart(text[from]) {
		from--
	}
	for to < len(text) && !utf8.RuneStart(text[to]) {
		to++
	}
	a.Text, a.Select = &text, span(text, from, to)
	a.Select.From = a.Select.To // a caret, so that typing does not overwrite the change
}

var errBehind = errors.New("the text has not been simulated yet. Type something to run it again")

// goTo selects a field. An object of an attached file is first copied into the editor.
func (a use) goTo(item *manifest.Item, path string) error {
	if item == nil {
		return errors.New("that is assumed, so it has no line in the text")
	}
	a.Select = a.mark(item.Locate(path))
	if a.Select == nil {
		alone := item.Standalone()
		text := manifest.AppendDocument(a.text, alone)
		var place manifest.Place
		if copies := load.NewLoader().Load(manifest.File{Text: alone}); len(copies.Items) == 1 {
			place = copies.Items[0].Locate(path)
		} else if len(copies.Diagnostics) > 0 {
			place = copies.Diagnostics[0].Place()
		}
		begin := len(text) - len(alone)
		a.Text, a.Select = &text, span(text, begin+place.From, begin+place.To)
		a.Message = item.ID + " is copied into the editor. Edits there override the attached file."
	}
	return nil
}
