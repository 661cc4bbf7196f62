package session

import (
	"errors"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/present/view"
)

// action is one use of a control, and the effect that is being made of it.
type action struct {
	*Session
	*Effect
	state           *view.State
	argument, value string
}

func (s *Session) act(r Request, state *view.State) *Effect {
	a, before := action{s, &Effect{Files: []string{}}, state, r.Argument, r.Value}, state.Values()
	if !a.look(r.Action) && !a.discard(r.Action) {
		a.tryEdit(r.Action)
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

// look handles the actions that change only the view.
func (a action) look(name string) bool {
	state, clock := a.state, a.state.Clock(a.shown.Run)
	switch name {
	case "set":
		key, value, _ := strings.Cut(a.argument, "=")
		state.Set(view.Key(key), value)
	case "bind":
		state.Set(view.Key(a.argument), a.value)
	case "toggle":
		state.Toggle(a.argument)
	case "next", "previous":
		state.Playing, state.Cursor = false, a.shown.Neighbour(clock.Cursor, name == "next")
	case "zoom":
		span := max(10*time.Second, (clock.To-clock.From)/2)
		if a.argument == "out" {
			span = min(clock.End, 2*(clock.To-clock.From))
		}
		state.Show(clock.Cursor-span/3, span)
	case "pod", "explain", "eviction":
		a.explain(view.Selection{Pod: a.argument, Eviction: name == "eviction"})
	case "schedule":
		a.explain(view.Selection{Schedule: a.argument})
	case "target":
		a.explain(view.Selection{Target: a.argument})
	case "tab":
		state.Open(a.argument)
		a.Reveal = "details"
	case "object":
		a.showObject()
	case "reveal":
		a.Reveal = a.argument
	case "line":
		a.showAnswer()
	case "accept":
		a.show()
	case "solution":
		state.Dialog = "solution"
	case "hint":
		state.Hints, _ = strconv.Atoi(a.argument)
		a.Reveal = "hint-" + a.argument
	case "pin":
		a.work.compared = false
		if a.work.pinned != nil {
			a.work.pinned = nil
		} else {
			a.work.pinned, a.Reveal = a.shown.Run, "changes"
		}
	case "find-fix":
		state.Fix = a.argument
		if a.argument != "" && whatif.ParseTrouble(a.argument).Kind != whatif.Finding { // that one opens where it was asked for
			a.Reveal = "fixes"
		}
	case "review":
		state.Review = a.argument
		if a.work.Review != nil && !a.work.Review.Done() {
			a.work.drop(a.work.Review)
			a.work.Review = nil
		}
	case "stop-sweep":
		a.work.drop(a.work.Sweep)
	case "export":
		a.export()
	default:
		return false
	}
	return true
}

// discard handles the actions that take text away, and so work whether or not it has been simulated.
func (a action) discard(name string) bool {
	switch name {
	case "restart":
		if open := a.library.find(a.state.Lesson); open != nil {
			a.Text, a.state.Hints, a.state.Cursor = &open.Start, 0, 0
			a.Message = "The lesson’s text is back at its start."
		}
	case "detach":
		a.detach(a.argument)
		a.Message = "Removed " + a.argument + "."
	default:
		return false
	}
	return true
}

// replaceText also shows where the text has changed.
func (a action) replaceText(text string) {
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
func (a action) goTo(item *manifest.Item, path string) error {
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
