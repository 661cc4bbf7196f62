package manifest

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/scenario"
	"github.com/kubewhen/kubewhen/internal/schema"
	"github.com/kubewhen/kubewhen/internal/tree"
)

// Stripped writes the input again with only what the engine reads: no Secrets, env values, comments or other kinds.
func (in *Input) Stripped() string {
	documents := make([]string, len(in.Items))
	for i, item := range in.Items {
		switch object := item.Object.(type) {
		case *Command, *Expression:
			documents[i] = item.Source.text + "\n"
		case *Window:
			documents[i] = object.stripped()
		case *Scenario:
			documents[i] = object.stripped()
		default:
			documents[i] = schema.Encode(object).YAML()
		}
	}
	return strings.Join(documents, "---\n")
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

func (s *Scenario) stripped() string {
	copied := s.Scenario
	copied.Spec.Events = slices.Clone(copied.Spec.Events)
	for i, step := range slices.Backward(s.Steps) {
		switch {
		case step.Applied == nil:
		case step.Applied.Object == nil:
			copied.Spec.Events = slices.Delete(copied.Spec.Events, i, i+1)
		default:
			copied.Spec.Events[i].Apply = &scenario.Manifest{Tree: schema.Encode(step.Applied.Object)}
		}
	}
	return schema.Encode(&copied).YAML()
}
