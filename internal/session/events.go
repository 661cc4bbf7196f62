package session

import (
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/result"
	"github.com/kubewhen/kubewhen/internal/tree"
	"github.com/kubewhen/kubewhen/internal/words"
)

// addEvent writes an event for "node NAME", "zone NAME", "pool NAME" or "all" at the cursor; or, if it is to stand alone, at the start.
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
	event := tree.MapOf(append([]*tree.Node{tree.Str(words.Offset(at)).As("at")}, describeEvent(run, verb, a.argument)...)...).Inline()
	changes = append(changes, manifest.Insert("spec.events", event, false))
	story := run.Timings().Total()*3/2 + time.Minute
	if verb == "upgrade" && run.Spec.Duration != nil {
		changes = append(changes, manifest.Remove("spec.duration"))
	} else if run.Spec.Duration != nil && run.End < at+story {
		changes = append(changes, manifest.Set("spec.duration", tree.Str(words.Offset((at+story).Truncate(time.Minute)+time.Minute))))
	}
	if err := a.changeScenario(changes...); err != nil {
		return err
	}
	a.state.Cursor = at
	a.Message = "Added to the Scenario: " + strings.TrimSpace(event.YAML()) + ". Press play."
	if verb == "upgrade" {
		a.state.Show(0, 0)
		a.Reveal = "upgrade"
		if run.Spec.Duration != nil {
			a.Message += " Its duration is taken out, so that the run lasts as long as the upgrade."
		}
	} else if clock := a.state.Clock(run); clock.To-clock.From > 4*story && verb != "recover" && verb != "uncordon" {
		a.state.Show(at-story/20, story)
	}
	return nil
}

// describeEvent gives an event's fields.
func describeEvent(run *result.Run, verb, target string) []*tree.Node {
	kind, name, _ := strings.Cut(target, " ")
	nodes, named := tree.Str(name), shellWord(name)
	switch kind {
	case "zone":
		nodes, named = tree.MapOf(tree.Str(name).As("zone")), "-l "+shellWord(kube.LabelZone+"="+name)
	case "pool":
		nodes = tree.MapOf(tree.Str(name).As("pool"))
	case "all":
		nodes = tree.MapOf()
	}
	command := func(text string) []*tree.Node { return []*tree.Node{tree.Str("kubectl " + text).As("run")} }
	switch verb {
	case "drain":
		return command("drain " + named + " --ignore-daemonsets --delete-emptydir-data --force")
	case "uncordon":
		return command("uncordon " + named)
	case "taint":
		return command("taint nodes " + named + " maintenance=true:NoExecute --overwrite")
	case "memory", "disk":
		return []*tree.Node{nodes.As("pressure"), tree.Str(verb).As("resource"), tree.Str("1Gi").As("short")}
	case "upgrade":
		if provider := run.Provider(); provider != "" {
			return []*tree.Node{nodes.As(verb), tree.Str(provider).As("like")}
		}
	}
	return []*tree.Node{nodes.As(verb)}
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
