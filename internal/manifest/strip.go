package manifest

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/command"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/scenario"
	"github.com/kubewhen/kubewhen/internal/schema"
	"github.com/kubewhen/kubewhen/internal/tree"
)

// Stripped writes the input again with only what the engine reads: no Secrets, env values, comments or other kinds.
func (in *Input) Stripped() string {
	documents := make([]string, len(in.Items))
	for i, item := range in.Items {
		switch object := item.Object.(type) {
		case *Command:
			documents[i] = object.stripped() + "\n"
		case *Expression:
			documents[i] = object.Text + "\n"
		case *Window:
			documents[i] = object.stripped()
		case *Scenario:
			documents[i] = object.stripped()
		default:
			documents[i] = encode(object).YAML()
			if item.Replaces != nil && item.Kind == "Deployment" { // the difference between the two is a rollout
				documents[i] = encode(item.Replaces.Object).YAML() + "---\n" + documents[i]
			}
		}
	}
	return strings.Join(documents, "---\n")
}

// encode keeps a template's fingerprint, though the fields that are left out had a part in it.
func encode(object kube.Object) *tree.Node {
	n := schema.Encode(object)
	workload, ok := object.(kube.Workload)
	if !ok {
		return n
	}
	template, path := workload.Pods()
	rest := template.Fingerprint - n.Find(path).Fingerprint(kube.LabelTemplateHash)
	if rest == 0 {
		return n
	}
	note := tree.MapOf(tree.MapOf(tree.Str(strconv.FormatUint(rest, 36)).As(kube.AnnotationUnread)).As("annotations")).As("metadata")
	for _, step := range slices.Backward(tree.Steps(path)) {
		note = tree.MapOf(note).As(step)
	}
	return tree.Merge(n, tree.MapOf(note), false)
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

// stripped drops a comment, and hides the env values that a patch sets.
func (c *Command) stripped() string {
	list, _, _ := command.Split(c.Text)
	text := c.Text[:list[len(list)-1].To]
	if word := c.PatchWord; strings.Contains(word.Text, "env") {
		quoted := "'" + strings.ReplaceAll(withoutEnv(c.Patch, false).JSON(), "'", `'\''`) + "'"
		if text[word.From] == '-' {
			quoted = "--patch=" + quoted
		}
		text = text[:word.From] + quoted + text[word.To:]
	}
	return text
}

func withoutEnv(n *tree.Node, inEnv bool) *tree.Node {
	copied := &tree.Node{Kind: n.Kind, Key: n.Key, Text: n.Text}
	if inEnv && n.Key == "value" && n.Kind == tree.String {
		copied.Text = "..."
	}
	for _, child := range n.Children {
		copied.Children = append(copied.Children, withoutEnv(child, inEnv || n.Key == "env" || strings.Contains(n.Value("path"), "/env")))
	}
	return copied
}

func (s *Scenario) stripped() string {
	copied := s.Scenario
	copied.Spec.Events = slices.Clone(copied.Spec.Events)
	for i, step := range s.Steps {
		event := &copied.Spec.Events[i]
		switch {
		case step.Run != "":
			lines := make([]string, len(step.Commands))
			for j, c := range step.Commands {
				lines[j] = c.stripped()
			}
			event.Run = cmp.Or(strings.Join(lines, "\n"), "kubectl version") // an event that does nothing still lengthens the run
		case step.Applied == nil:
		case step.Applied.Object == nil:
			event.Apply = &scenario.Manifest{Tree: tree.MapOf(tree.Str(step.Apply.Tree.Value("apiVersion")).As("apiVersion"), tree.Str(step.Applied.Kind).As("kind"))}
		default:
			event.Apply = &scenario.Manifest{Tree: encode(step.Applied.Object)}
		}
	}
	return schema.Encode(&copied).YAML()
}
