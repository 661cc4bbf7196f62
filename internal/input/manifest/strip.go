package manifest

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/input/privacy"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/schema"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

const doesNothing = "kubectl version"

// Stripped writes the input again with only what the engine reads: no Secrets, env values, comments or other kinds.
func (in *Input) Stripped() string {
	documents, hidden := make([]string, 0, len(in.Items)), placeholders{}
	for _, item := range in.Items {
		switch object := item.Object.(type) {
		case *Command:
		case *Expression:
			documents = append(documents, object.stripped())
		case *Window:
			documents = append(documents, object.stripped())
		case *Scenario:
			documents = append(documents, object.stripped(hidden))
		default:
			if _, isWorkload := object.(kube.Workload); isWorkload && item.Replaces != nil { // the difference between the two is a rollout
				documents = append(documents, encode(item.Replaces.Object).YAML())
			}
			documents = append(documents, in.withApplied(item, encode(object)).YAML())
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
func (in *Input) withApplied(item *Item, stripped *tree.Node) *tree.Node {
	reapplies := func(step Step) bool { return step.Applied != nil && step.Applied.ID == item.ID }
	if in.Scenario == nil || !item.Object.Head().Metadata.Live() || !slices.ContainsFunc(in.Scenario.Object.(*Scenario).Steps, reapplies) {
		return stripped
	}
	if applied := item.Stored().Applied; applied != nil {
		if object := readObject(applied, "", context{}).Object; object != nil {
			return stripped.Put("metadata.annotations["+kube.AnnotationApplied+"]", tree.Str(encode(object).JSON()))
		}
	}
	return stripped
}

// encode keeps a template's fingerprint, though the fields that are left out had a part in it.
func encode(object kube.Object) *tree.Node {
	n := schema.Encode(object)
	workload, ok := object.(kube.Workload)
	if !ok {
		return n
	}
	template, path := workload.Pods()
	rest := template.Fingerprint - kube.TemplateFingerprint(n.Find(path))
	if rest == 0 {
		return n
	}
	return n.Put(path+".metadata.annotations["+kube.AnnotationUnread+"]", tree.Str(strconv.FormatUint(rest, 36)))
}

// stripped keeps the name of a crontab's program, and none of its path or arguments.
func (e *Expression) stripped() string {
	if e.Name == "" {
		return e.Text + "\n"
	}
	return e.Text + " ./" + e.Name + "\n"
}

func (w *Window) stripped() string {
	if w.Spec.Bare {
		return w.Spec.Schedule + "\n"
	}
	fields := tree.MapOf()
	for _, field := range schema.Encode(&w.Spec).Children {
		switch field.Key {
		case "live":
			fields = fields.With("WindowId", tree.Str("mw-0"))
		case "disabled":
			fields = fields.With("Enabled", tree.Boolean(false))
		default:
			fields = fields.With(strings.ToUpper(field.Key[:1])+field.Key[1:], field)
		}
	}
	return fields.YAML()
}

func (s *Scenario) stripped(hidden placeholders) string {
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
			event.Apply = &scenario.Manifest{Tree: encode(step.Applied.Object)}
		}
	}
	return schema.Encode(&copied).YAML()
}

func strippedScript(lines []Line, hidden placeholders) string {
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
