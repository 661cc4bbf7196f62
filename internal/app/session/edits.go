package session

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/input/edit"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// tryEdit holds every control to a lesson's locks, as the editor holds the keyboard.
func (a use) tryEdit(handle func(use) error) {
	before, err := *a.state, errBehind
	if a.current() {
		err = handle(a)
	}
	if a.Text != nil {
		if locked := a.library.find(a.state.Lesson).Refuses(a.text, *a.Text); locked != "" {
			*a.state, *a.Effect, err = before, Effect{Files: a.Files}, errors.New("this lesson locks "+locked+", so the text is as it was")
		}
	}
	if err != nil {
		a.Message = words.Capital(err.Error()) + "."
	}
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
	return errors.New("that line is in an attached file. Mend the file, and open it again")
}

func (a use) mend() error {
	if d, found := chosen(a, a.latest.Diagnostics); found {
		return a.accept(edit.Mend(d, a.editor()))
	}
	return nil
}

func (a use) applyFix() error {
	if a.work.Search == nil || a.shown != a.latest {
		return nil
	}
	if fix, found := chosen(a, a.work.Search.Fixes); found {
		a.replaceText(fix.Text)
		a.work.applied, a.Reveal = &fix, "applied"
		a.state.Fix, a.state.Pod, a.Message = "", "", "Applied: "+fix.Title+"."
	}
	return nil
}

func (a use) accept(text string, err error) error {
	if err == nil {
		a.replaceText(text)
	}
	return err
}

// change edits an object of which there is at most one, adding it to the text if need be.
func (a use) change(id, blank string, changes ...edit.Change) error {
	editor, input := a.editor(), a.latest.Run.Input()
	if input.Find(id) == nil {
		// It may be there but unreadable, and a second one would override it once it is mended.
		for _, d := range input.Diagnostics {
			if d.Severity == problem.Error && strings.Contains(a.text, strings.Fields(blank)[1]) {
				return errors.New("mend the error in the text first")
			}
		}
		editor.Text = manifest.AppendDocument(editor.Text, blank)
		input = a.loader.Load(append(a.attached[:len(a.attached):len(a.attached)], editor)...)
	}
	if input.Find(id) == nil {
		return errors.New("mend the error in the text first")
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
		a.Message = "The profile sets how soon a node is unreachable. Existing pods keep the tolerationSeconds that they were given; only new pods get the profile’s."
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

// setLatency takes a length, or a number of seconds.
func (a use) setLatency() error {
	text := strings.TrimSpace(a.value)
	if _, err := strconv.Atoi(text); err == nil {
		text += "s"
	}
	length, err := kube.ParseDuration(text)
	if err != nil || length < 0 || length%time.Second != 0 {
		return errors.New("give whole seconds, such as 40s or 5m")
	}
	value := tree.Str(words.Duration(length))
	if strings.HasSuffix(a.argument, "Seconds") {
		value = tree.Int(int64(length / time.Second))
	}
	return a.changeScenario(edit.Set("spec.latency."+a.argument, value))
}
