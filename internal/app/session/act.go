package session

import (
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// use is one use of a control. Its handler fills in the Effect.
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
	} else if handle := edits[does]; handle == nil {
		a.tell("The action %s doesn't exist.", words.Code(r.Action))
	} else if !r.Repeat { // The second click may land on whatever control the first one put there, such as Recover after Fail.
		a.tryEdit(handle, does == action.Correct || does == action.GoTo || does == action.Diagnostic || does == action.CloseWhatIf)
	}
	// Only the changed keys are sent back, because playback may have moved the playhead in the meantime.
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

// tell sets the message that the user sees after the action.
func (a use) tell(format string, values ...any) { a.Message = prose(fmt.Sprintf(format, values...)) }

// replaceText replaces the editor's text and moves the caret to the end of the change.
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
	a.Select.From = a.Select.To // The selection is empty, so that typing doesn't overwrite the change.
}

var errBehind = errors.New("your latest changes haven't been simulated yet. Edit the YAML to restart the simulation")

// goTo selects a field in the editor. If the object is in an attached file, it is copied into the editor first.
func (a use) goTo(item *manifest.Item, path string) error {
	if item == nil {
		return errors.New("this is an assumed default, so it isn't in your YAML")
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
		a.tell("Copied %s into the editor. Your edits to the copy override the attached file.", words.Code(item.ID))
	}
	return nil
}
