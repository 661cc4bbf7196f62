package session

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/edit"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// tryEdit runs a handler, and rejects its edit if that isn't allowed. Set mayReveal if the edit can bring to light an error that was already there.
func (a use) tryEdit(handle func(use) error, mayReveal bool) {
	before, err := *a.state, errBehind
	if a.current() {
		err = handle(a)
	}
	if err == nil && a.Text != nil {
		err = a.checkEdit(mayReveal)
	}
	if err != nil {
		before.Dialog = a.state.Dialog
		*a.state, *a.Effect = before, Effect{Files: a.Files, Message: prose(words.Sentence(words.Capital(err.Error())))}
	}
}

// checkEdit rejects an edit that changes something the lesson locks, or that adds an error. An object with an error is left out of the results,
// along with the control that could undo the error.
func (a use) checkEdit(mayReveal bool) error {
	if locked := a.library.find(a.state.Lesson).Refuses(a.text, *a.Text); locked != "" {
		return fmt.Errorf("your YAML wasn't changed, because this lesson locks %s", words.Code(locked))
	}
	if mayReveal {
		return nil
	}
	if d := a.edited().NewError(a.latest.Run.Input()); d != nil {
		return fmt.Errorf("your YAML wasn't changed, because it would have this error: %s", d.Message)
	}
	return nil
}

// editedFile is the editor's contents with the changes that the action has made so far.
func (a use) editedFile() manifest.File {
	return manifest.File{Name: editorName, Text: kube.Or(a.Text, a.text)}
}

// edited reads the input with the changes that the action has made so far. The loader keeps what it parses, so the next load doesn't repeat the work.
func (a use) edited() *manifest.Input {
	if a.Text == nil {
		return a.latest.Run.Input()
	}
	return a.loader.Load(append(slices.Clip(a.attached), a.editedFile())...)
}

// chosen returns the item whose index is the action's argument.
func chosen[T any](a use, items []T) (item T, found bool) {
	index, _ := strconv.Atoi(a.argument)
	if index < 0 || index >= len(items) {
		return item, false
	}
	return items[index], true
}

func (a use) showDiagnostic() error {
	d, found := chosen(a, a.latest.Diagnostics)
	if !found {
		return nil
	}
	a.Select = a.mark(d.Place())
	switch {
	case a.Select != nil:
		return nil
	case d.Item != nil && d.Item.Object != nil:
		return a.goTo(d.Item, d.Path)
	}
	return errors.New("that line is in an attached file. Fix the file, then open it again")
}

func (a use) correct() error {
	d, found := chosen(a, a.latest.Diagnostics)
	if !found {
		return nil
	}
	if d.Fault != nil && d.Fault.Repairs {
		a.tell("Repaired the YAML.")
	}
	return a.accept(edit.Correct(d, a.editor()))
}

func (a use) applyFix() error {
	if a.work.Search == nil || a.shown != a.latest || len(a.latest.Run.Input().Files) != len(a.attached)+1 {
		return nil
	}
	applied, found := chosen(a, a.work.Search.Fixes)
	if !found {
		return nil
	}
	if applied.Text() != a.text {
		a.replaceText(applied.Text())
	}
	var names []string
	for i, file := range a.attached {
		if edited := applied.After.Files[i]; edited.Text != file.Text {
			a.Changed, names = append(a.Changed, FileBytes{Name: file.Name, Data: []byte(edited.Bytes())}), append(names, file.Name)
		}
	}
	shows := applied.Shows
	a.state.Select(nav.Selection{Pod: shows.Pod, Schedule: shows.Schedule, Eviction: shows.IsEvicted})
	a.state.Cursor, a.state.Playing, a.state.Adjusting = shows.At, false, applied.Object
	a.state.Show(0, 0)
	a.work.applied, a.Reveal = &applied, "applied"
	if names == nil {
		a.tell("Applied the fix: %s", words.Sentence(applied.Title))
	} else {
		a.tell("Applied the fix to %s: %s", words.SomeNames(names, 3), words.Sentence(applied.Title))
	}
	return nil
}

func (a use) accept(text string, err error) error {
	if err == nil {
		a.replaceText(text)
	}
	return err
}

var errBroken = errors.New("your YAML has an error. Fix it, then try again")

// change edits a singleton object, such as the Scenario. If the input doesn't have the object, the blank manifest is added first.
func (a use) change(id, blank string, changes ...edit.Change) error {
	editor, input := a.editedFile(), a.edited()
	if input.Find(id) == nil {
		// The object may exist but have an error. A second copy would override it once the error is fixed.
		for _, d := range input.Diagnostics {
			if d.Severity == problem.Error && strings.Contains(a.text, strings.Fields(blank)[1]) {
				return errBroken
			}
		}
		editor.Text = manifest.AppendDocument(editor.Text, blank)
		input = a.loader.Load(append(a.attached[:len(a.attached):len(a.attached)], editor)...)
	}
	if input.Find(id) == nil {
		return errBroken
	}
	return a.accept(edit.Object(input.Find(id), editor, changes...))
}

func (a use) changeScenario(changes ...edit.Change) error {
	return a.change("Scenario", "apiVersion: "+scenario.APIVersion+"\nkind: Scenario\n", changes...)
}

func (a use) setProfile(profile string) error {
	err := a.change(manifest.NodeConfigKey, "apiVersion: config.openshift.io/v1\nkind: Node\nmetadata:\n  name: cluster\n",
		edit.Set("spec.workerLatencyProfile", tree.Str(profile)))
	if err == nil && a.latest.Run.Input().HasDump {
		a.tell("The profile changes how soon a node is marked unreachable. " +
			"Existing pods keep their current `tolerationSeconds`. Only new pods get the profile's value.")
	}
	return err
}

func (a use) setDuration(length string) error {
	a.state.Show(0, 0)
	if length == "" {
		return a.unset("spec.duration")
	}
	return a.changeScenario(edit.Set("spec.duration", tree.Str(length)))
}

// setPureProfile sets a profile, and removes the Scenario's timings that would override it.
func (a use) setPureProfile() error {
	if err := a.setProfile(a.argument); err != nil || a.latest.Run.Spec().Latency == (latency.Overrides{}) {
		return err
	}
	return a.unset("spec.latency")
}
