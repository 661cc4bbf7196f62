// Package strip rewrites an input with only the fields that the engine reads, so that it can be shared.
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

// Text rewrites the input with only what the engine reads. It leaves out Secrets, env values, comments and kinds that are not modeled.
func Text(in *manifest.Input) string {
	documents, hidden := make([]string, 0, len(in.Items)), placeholders{}
	for _, item := range in.Items {
		if item.Sample {
			continue
		}
		switch object := item.Object.(type) {
		case *manifest.Command:
		case *manifest.Expression:
			documents = append(documents, strippedSchedule(object))
		case *manifest.Window:
			documents = append(documents, object.Text())
		case *manifest.Gates:
			documents = append(documents, object.Text())
		case *manifest.Scenario:
			documents = append(documents, strippedScenario(object, hidden))
		default:
			if _, isWorkload := object.(kube.Workload); isWorkload && item.Replaces != nil { // Both versions are needed to simulate the rollout.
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
			script = doesNothing + "\n" + script // A pasted sleep is recognized only after another command.
		}
		documents = append(documents, script)
	}
	return strings.Join(documents, "---\n")
}

// withApplied keeps a stripped copy of a live object's last applied manifest, if an event applies a new manifest to the object.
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
			event.Run = cmp.Or(strings.TrimSpace(strippedScript(step.Script, hidden)), doesNothing) // Even an empty event extends the simulation.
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

// Copy loads the stripped form as a separate input, with a note that explains what was stripped.
func Copy(in *manifest.Input) *manifest.Input {
	text := Text(in)
	loader := load.NewLoader()
	loader.Editor, loader.Options = "the stripped copy", in.Options
	copied := loader.Load(manifest.File{Name: loader.Editor, Text: text, Slim: len(text)})
	var notes problem.List
	notes.Add(problem.Note, problem.Stripped, "", "%s", in.SayStripped())
	if errors := slices.DeleteFunc(slices.Clone(in.Diagnostics), func(d manifest.Diagnostic) bool { return d.Severity != problem.Error }); len(errors) > 0 {
		notes.Add(problem.Error, problem.Stripped, "", "These results may be wrong, because the original input has %s.", words.Count(len(errors), "error"))
	}
	for _, note := range notes {
		copied.Diagnostics = append(copied.Diagnostics, manifest.Diagnostic{Problem: note})
	}
	return copied
}
