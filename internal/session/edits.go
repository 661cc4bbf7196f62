package session

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/problem"
	"github.com/kubewhen/kubewhen/internal/result"
	"github.com/kubewhen/kubewhen/internal/scenario"
	"github.com/kubewhen/kubewhen/internal/tree"
	"github.com/kubewhen/kubewhen/internal/words"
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
			return a.accept(d.Mend(a.editor()))
		}
		if a.Select = a.mark(d.Place()); a.Select == nil && d.Item != nil && d.Item.Object != nil {
			return a.goTo(d.Item, d.Path)
		} else if a.Select == nil {
			return errors.New("that line is in an attached file. Mend the file, and open it again")
		}
		return nil
	case "apply-fix":
		if search := a.work.Search; search != nil && a.shown == a.latest && index >= 0 && index < len(search.Fixes) {
			a.replaceText(search.Fixes[index].Text)
			a.state.Fix, a.state.Pod, a.Message = "", "", "Applied: "+search.Fixes[index].Title+"."
		}
		return nil
	case "profile":
		return a.change(manifest.NodeConfigKey, "apiVersion: config.openshift.io/v1\nkind: Node\nmetadata:\n  name: cluster\n",
			manifest.Set("spec.workerLatencyProfile", tree.Str(a.argument)))
	case "latency":
		return a.setLatency()
	case "duration", "start":
		return a.changeScenario(manifest.Set("spec."+name, tree.Str(a.argument)))
	case "fail", "recover":
		return a.addEvent(name, false)
	case "event":
		return a.addEvent(a.value, false)
	case "open-failure":
		return a.addEvent("fail", true)
	case "open-drain":
		return a.addEvent("drain", true)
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
func (a action) change(id, blank string, changes ...manifest.Change) error {
	editor, input := a.editor(), a.latest.Run.Input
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
	return a.accept(input.Find(id).Edit(editor, changes...))
}

func (a action) changeScenario(changes ...manifest.Change) error {
	return a.change("Scenario", "apiVersion: "+scenario.APIVersion+"\nkind: Scenario\n", changes...)
}

func (a action) setLatency() error {
	seconds, err := strconv.ParseInt(a.value, 10, 32)
	if err != nil || seconds < 0 {
		return errors.New("give a whole number of seconds")
	}
	value := tree.Int(seconds)
	if !strings.HasSuffix(a.argument, "Seconds") {
		value = tree.Str(words.Offset(kube.Seconds(seconds)))
	}
	return a.changeScenario(manifest.Set("spec.latency."+a.argument, value))
}

// addEvent writes an event for "node NAME" or "zone NAME" at the cursor; or, if it is to stand alone, at the start.
func (a action) addEvent(verb string, alone bool) error {
	if verb == "" {
		return nil
	}
	run := a.shown.Run
	at := a.state.Clock(run).Cursor.Truncate(time.Second)
	var changes []manifest.Change
	if alone {
		at, changes, a.Reveal = 0, setAside(run), "timeline"
	}
	event := tree.MapOf(tree.Str(words.Offset(at)).As("at"), describeEvent(verb, a.argument)).Inline()
	changes = append(changes, manifest.Insert("spec.events", event, false))
	story := run.Timings().Total()*3/2 + time.Minute
	if run.Spec.Duration != nil && run.End < at+story {
		changes = append(changes, manifest.Set("spec.duration", tree.Str(words.Offset((at+story).Truncate(time.Minute)+time.Minute))))
	}
	if err := a.changeScenario(changes...); err != nil {
		return err
	}
	a.state.Cursor = at
	if clock := a.state.Clock(run); clock.To-clock.From > 4*story && verb != "recover" && verb != "uncordon" {
		a.state.Show(at-story/20, story)
	}
	a.Message = "Added to the Scenario: " + strings.TrimSpace(event.YAML()) + ". Press play."
	return nil
}

func describeEvent(verb, target string) *tree.Node {
	kind, name, _ := strings.Cut(target, " ")
	node, named := tree.Str(name), shellWord(name)
	if kind == "zone" {
		node, named = tree.MapOf(tree.Str(name).As("zone")), "-l "+shellWord(kube.LabelZone+"="+name)
	}
	switch verb {
	case "drain":
		return tree.Str("kubectl drain " + named + " --ignore-daemonsets --delete-emptydir-data --force").As("run")
	case "uncordon":
		return tree.Str("kubectl uncordon " + named).As("run")
	case "taint":
		return tree.Str("kubectl taint nodes " + named + " maintenance=true:NoExecute --overwrite").As("run")
	}
	return node.As(verb)
}

func shellWord(text string) string {
	if strings.Trim(strings.ToLower(text), "abcdefghijklmnopqrstuvwxyz0123456789-_./=") == "" {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// setAside turns the Scenario's events into comments. One that an earlier click wrote is simply removed.
func setAside(run *result.Run) []manifest.Change {
	events := run.Spec.Events
	if len(events) == 0 {
		return nil
	}
	return []manifest.Change{func(d tree.Document, root func(string) string) (tree.Edit, error) {
		list := d.Root.Find(root("spec.events"))
		from, to := d.Span(list)
		start := d.LineStart(from)
		indent := d.Text[start:from]
		clicked := len(events) == 1 && list.Children[0].Value("at") == "0s"
		if clicked || d.JSON || strings.TrimSpace(indent) != "" || d.Root.Find(root("spec")).Style == tree.Flow {
			return d.Set(root("spec.events"), tree.ListOf())
		}
		return tree.Edit{From: from, To: to, Insert: "# " + strings.ReplaceAll(d.Text[from:to], "\n"+indent, "\n"+indent+"# ") + "\n" + indent + "events: []"}, nil
	}}
}
