package session

import (
	"cmp"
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
func (a action) tryEdit(name string) {
	before := *a.state
	err := a.edit(name)
	if a.Text != nil {
		if locked := a.library.find(a.state.Lesson).Refuses(a.text, *a.Text); locked != "" {
			*a.state, *a.Effect, err = before, Effect{Files: a.Files}, errors.New("this lesson locks "+locked+", so the text is as it was")
		}
	}
	if err != nil {
		a.Message = words.Capital(err.Error()) + "."
	}
}

// edit handles the actions that read or change the text. The text is the only state, so every control ends here.
func (a action) edit(name string) error {
	if !a.current() {
		return errBehind
	}
	index, _ := strconv.Atoi(a.argument)
	switch name {
	case "goto":
		return a.goTo(a.latest.Resolve(a.argument))
	case "diagnostic", "mend":
		if index < 0 || index >= len(a.latest.Diagnostics) {
			return nil
		}
		d := a.latest.Diagnostics[index]
		if name == "mend" {
			return a.accept(edit.Mend(d, a.editor()))
		}
		a.Select = a.mark(d.Place())
		if a.Select == nil && d.Item != nil && d.Item.Object != nil {
			return a.goTo(d.Item, d.Path)
		} else if a.Select == nil {
			return errors.New("that line is in an attached file. Mend the file, and open it again")
		}
		return nil
	case "apply-fix":
		if search := a.work.Search; search != nil && a.shown == a.latest && index >= 0 && index < len(search.Fixes) {
			fix := search.Fixes[index]
			a.replaceText(fix.Text)
			a.work.applied, a.Reveal = &fix, "applied"
			a.state.Fix, a.state.Pod, a.Message = "", "", "Applied: "+fix.Title+"."
		}
		return nil
	case "profile":
		return a.setProfile(cmp.Or(a.argument, a.value))
	case "latency":
		return a.setLatency()
	case "duration":
		return a.setDuration(cmp.Or(a.argument, a.value))
	case "start":
		return a.changeScenario(edit.Set("spec.start", tree.Str(a.argument)))
	case "taint":
		return a.taint()
	case "shortage":
		return a.shortage()
	case "fail", "recover":
		return a.addEvent(name)
	case "event":
		if a.value == "grow" || a.value == "repair" {
			return a.changePool()
		}
		return a.addEvent(a.value)
	case "upgrade-like", "upgrade-rule", "upgrade-force":
		return a.changeUpgrade(name)
	case "open-failure", "open-drain":
		a.openCell()
		return nil
	case "open-finding":
		return a.openFinding()
	case "close-what-if":
		a.closeTrial()
		return nil
	}
	return errors.New("unknown action " + name)
}

func (a action) accept(text string, err error) error {
	if err == nil {
		a.replaceText(text)
	}
	return err
}

// change edits an object of which there is at most one, adding it to the text if need be.
func (a action) change(id, blank string, changes ...edit.Change) error {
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

func (a action) changeScenario(changes ...edit.Change) error {
	return a.change("Scenario", "apiVersion: "+scenario.APIVersion+"\nkind: Scenario\n", changes...)
}

func (a action) setProfile(profile string) error {
	err := a.change(manifest.NodeConfigKey, "apiVersion: config.openshift.io/v1\nkind: Node\nmetadata:\n  name: cluster\n",
		edit.Set("spec.workerLatencyProfile", tree.Str(profile)))
	if err == nil && a.latest.Run.Input().HasDump {
		a.Message = "The profile sets how soon a node is unreachable. Existing pods keep the tolerationSeconds that they were given; only new pods get the profile’s."
	}
	return err
}

func (a action) setDuration(length string) error {
	a.state.Show(0, 0)
	if length == "" {
		return a.unset("spec.duration")
	}
	return a.changeScenario(edit.Set("spec.duration", tree.Str(length)))
}

// setLatency takes a length, or a number of seconds.
func (a action) setLatency() error {
	text := strings.TrimSpace(a.value)
	if _, err := strconv.Atoi(text); err == nil {
		text += "s"
	}
	length, err := kube.ParseDuration(text)
	if err != nil || length < 0 || length%time.Second != 0 {
		return errors.New("give whole seconds, such as 40s or 5m")
	}
	value := tree.Str(words.Offset(length))
	if strings.HasSuffix(a.argument, "Seconds") {
		value = tree.Int(int64(length / time.Second))
	}
	return a.changeScenario(edit.Set("spec.latency."+a.argument, value))
}
