// Package strip writes an input again with only the fields that the engine reads, so that it can be given to other people.
package strip

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/privacy"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/schema"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

const doesNothing = "kubectl version"

// Text writes the input again with only what the engine reads: no Secrets, env values, comments or other kinds.
func Text(in *manifest.Input) string {
	documents, hidden := make([]string, 0, len(in.Items)), placeholders{}
	for _, item := range in.Items {
		switch object := item.Object.(type) {
		case *manifest.Command:
		case *manifest.Expression:
			documents = append(documents, strippedSchedule(object))
		case *manifest.Window:
			documents = append(documents, object.Text())
		case *manifest.Scenario:
			documents = append(documents, strippedScenario(object, hidden))
		default:
			if _, isWorkload := object.(kube.Workload); isWorkload && item.Replaces != nil { // the difference between the two is a rollout
				documents = append(documents, manifest.Encode(item.Replaces.Object).YAML())
			}
			documents = append(documents, withApplied(in, item, manifest.Encode(object)).YAML())
		}
	}
	for _, m := range in.Messages {
		if privacy.Find(m.Text) == nil {
			documents = append(documents, m.Text+"\n")
		}
	}
	if in.Script != nil {
		script := strippedScript(in.Script, hidden)
		if first := in.Script[0]; first.Targets == nil && first.Verb != command.ErrExit {
			script = doesNothing + "\n" + script // A paste's sleep counts only once a command has begun a script.
		}
		documents = append(documents, script)
	}
	return strings.Join(documents, "---\n")
}

// withApplied keeps a stripped copy of a live object's last manifest, if an event applies another.
func withApplied(in *manifest.Input, item *manifest.Item, stripped *tree.Node) *tree.Node {
	reapplies := func(step manifest.Step) bool { return step.Applied != nil && step.Applied.ID == item.ID }
	if in.Scenario == nil || !item.Object.Head().Metadata.Live() || !slices.ContainsFunc(in.Scenario.Object.(*manifest.Scenario).Steps, reapplies) {
		return stripped
	}
	if applied := item.Stored().Applied; applied != nil {
		if object := manifest.ReadObject(applied, "", manifest.Inherited{}).Object; object != nil {
			return stripped.Put("metadata.annotations["+kube.AnnotationApplied+"]", tree.Str(manifest.Encode(object).JSON()))
		}
	}
	return stripped
}

// strippedSchedule keeps the name of a crontab's program, and none of its path or arguments.
func strippedSchedule(e *manifest.Expression) string {
	if e.Name == "" {
		return e.Text + "\n"
	}
	return e.Text + " ./" + e.Name + "\n"
}

func strippedScenario(s *manifest.Scenario, hidden placeholders) string {
	copied := s.Scenario
	copied.Spec.Events = slices.Clone(copied.Spec.Events)
	for i, step := range s.Steps {
		event := &copied.Spec.Events[i]
		switch {
		case step.Run != "":
			event.Run = cmp.Or(strings.TrimSpace(strippedScript(step.Script, hidden)), doesNothing) // an event that does nothing still lengthens the run
		case step.Applied == nil:
		case step.Applied.Object == nil:
			event.Apply = &scenario.Manifest{Tree: tree.MapOf(tree.Str(step.Apply.Tree.Value("apiVersion")).As("apiVersion"), tree.Str(step.Applied.Kind).As("kind"))}
		default:
			event.Apply = &scenario.Manifest{Tree: manifest.Encode(step.Applied.Object)}
		}
	}
	return schema.Encode(&copied).YAML()
}

func strippedScript(lines []manifest.Line, hidden placeholders) string {
	var script strings.Builder
	for i, line := range lines {
		script.WriteString(line.Stripped(line.Text, hidden.patch(line.Kubectl)))
		switch {
		case line.Background:
			script.WriteString(" &")
		case i+1 < len(lines) && lines[i+1].Joint != command.Always:
			script.WriteString(" " + string(lines[i+1].Joint))
		}
		script.WriteString("\n")
	}
	return script.String()
}

// Copy reads the stripped form as an input of its own, with a diagnostic that says what it is.
func Copy(in *manifest.Input) *manifest.Input {
	text := Text(in)
	loader := load.NewLoader()
	loader.Editor = "the stripped copy"
	copied := loader.Load(manifest.File{Name: loader.Editor, Text: text, Slim: len(text)})
	var notes problem.List
	notes.Add(problem.Note, problem.Stripped, "", "%s", in.SayStripped())
	if errors := slices.DeleteFunc(slices.Clone(in.Diagnostics), func(d manifest.Diagnostic) bool { return d.Severity != problem.Error }); len(errors) > 0 {
		notes.Add(problem.Error, problem.Stripped, "", "The input has %s, which may change these results.", words.Count(len(errors), "error"))
	}
	for _, note := range notes {
		copied.Diagnostics = append(copied.Diagnostics, manifest.Diagnostic{Problem: note})
	}
	return copied
}
