package strip

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/patch"
	"github.com/kubewhen/kubewhen/internal/text/schema"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// placeholders numbers the values that are hidden in the input's patches. Equal values get the same number,
// so a stripped patch starts a rollout only if the original would.
type placeholders map[string]int

// patch copies a command's patch, with a placeholder for each value that the engine does not read.
func (p placeholders) patch(c *command.Kubectl) *tree.Node {
	if c.Patch == nil {
		return nil
	}
	target := reflect.TypeFor[kube.NodeConfig]()
	if kind := kube.FindResource(strings.ToLower(c.Targets[0].Kind)); kind != nil {
		target = reflect.TypeOf(kind.New())
	}
	if c.PatchType != "json" {
		return p.hide(c.Patch, target)
	}
	operations := tree.ListOf()
	for _, written := range c.Patch.Children {
		operation, at := tree.MapOf(), target
		for _, key := range []string{"op", "from", "path"} {
			operation = operation.With(key, written.Get(key))
		}
		for _, step := range patch.Steps(written.Value("path")) {
			at = schema.Child(at, step)
		}
		if value := written.Get("value"); value != nil {
			operation = operation.With("value", p.hide(value, at))
		}
		operations.Children = append(operations.Children, operation)
	}
	return operations
}

// hide copies a value that is decoded into that type. The type is nil if the value is not read.
func (p placeholders) hide(n *tree.Node, t reflect.Type) *tree.Node {
	if n.Kind == tree.Null || n.Kind == tree.Bool {
		return n
	}
	if kept := schema.Kept(n, t); kept != nil && !slices.ContainsFunc(kept.Children, func(word *tree.Node) bool { return word.Text == kube.Hidden }) {
		return kept
	}
	if n.Kind < tree.Map {
		if p[n.Text] == 0 {
			p[n.Text] = len(p) + 1
		}
		return tree.Str("hidden-" + strconv.Itoa(p[n.Text]))
	}
	copied := &tree.Node{Kind: n.Kind}
	for _, child := range n.Children {
		// A strategic merge patch has directives among its fields. Those with a slash are about the list that they name.
		field := child.Key
		if strings.HasPrefix(field, "$") {
			_, field, _ = strings.Cut(field, "/")
		}
		if child.Key != "$patch" && child.Key != "$retainKeys" {
			child = p.hide(child, schema.Child(t, field)).As(child.Key)
		}
		copied.Children = append(copied.Children, child)
	}
	return copied
}
