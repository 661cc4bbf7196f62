package change

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Object is an object that an edit changed or added.
type Object struct {
	*manifest.Item                // This is the object after the edit.
	Before         *manifest.Item // This is nil if the object is new.
	Operations     []Operation
	// Origin is the file that the object is in, as it was before the edit.
	Origin manifest.File
	// A Kustomize patch selects the object by these. The namespace may be "".
	TargetName, TargetNamespace string
}

// Operation is one step of a JSON patch.
type Operation struct {
	Op    string // This is add, replace or remove.
	Path  []string
	Value *tree.Node
}

// Objects lists the objects that differ between two inputs. It compares the manifests as they are written.
func Objects(before, after *manifest.Input) (changed []Object) {
	for _, item := range after.Items {
		was := before.Find(item.Key())
		if item.ID == "" || item.Sample || was != nil && was.Source.Text == item.Source.Text {
			continue
		}
		object := Object{Item: item, Before: was, TargetName: item.Name(), TargetNamespace: item.Tree().Value("metadata", "namespace")}
		if at := slices.Index(after.Files, item.Source.File); at >= 0 && at < len(before.Files) {
			object.Origin = *before.Files[at]
		}
		if was != nil {
			object.Operations = Compare(was, item)
		}
		if was == nil || object.Operations != nil {
			changed = append(changed, object)
		}
	}
	return changed
}

// Compare returns the operations that turn one version of an object into another.
func Compare(before, after *manifest.Item) []Operation {
	return compare(nil, contentOf(before), contentOf(after))
}

// contentOf leaves out the fields that a copy of an object may gain or lose. No fix changes them.
func contentOf(item *manifest.Item) *tree.Node {
	return item.Tree().With("apiVersion", nil).With("kind", nil).With("metadata", nil)
}

func compare(path []string, before, after *tree.Node) (operations []Operation) {
	at := func(step string) []string { return append(slices.Clip(path), step) }
	switch {
	case before == nil:
		return []Operation{{"add", path, after}}
	case after == nil:
		return []Operation{{"remove", path, nil}}
	case isSame(before, after):
	case before.Is(tree.Map) && after.Is(tree.Map):
		for _, member := range before.Children {
			operations = append(operations, compare(at(member.Key), member, after.Get(member.Key))...)
		}
		for _, member := range after.Children {
			if before.Get(member.Key) == nil {
				operations = append(operations, compare(at(member.Key), nil, member)...)
			}
		}
	case before.Is(tree.List) && after.Is(tree.List):
		old, updated := before.Children, after.Children
		for len(old) > 0 && len(updated) > 0 && isSame(old[len(old)-1], updated[len(updated)-1]) {
			old, updated = old[:len(old)-1], updated[:len(updated)-1]
		}
		for i, item := range updated {
			if i < len(old) {
				operations = append(operations, compare(at(strconv.Itoa(i)), old[i], item)...)
			} else {
				operations = append(operations, compare(at(strconv.Itoa(i)), nil, item)...)
			}
		}
		for i := len(old) - 1; i >= len(updated); i-- {
			operations = append(operations, compare(at(strconv.Itoa(i)), old[i], nil)...)
		}
	default:
		return []Operation{{"replace", path, after}}
	}
	return operations
}

func isSame(a, b *tree.Node) bool { return a.JSON() == b.JSON() }

// Fields lists the paths of the fields that changed, such as spec.replicas.
func (o Object) Fields() []string {
	fields := []string{}
	for _, operation := range o.Operations {
		path := ""
		for _, step := range operation.Path {
			if i, err := strconv.Atoi(step); err == nil {
				path = tree.Index(path, i)
			} else {
				path = tree.Join(path, step)
			}
		}
		fields = append(fields, path)
	}
	return fields
}

// String says in one sentence what happens to the object.
func (o Object) String() string {
	if o.Before == nil {
		return "Adds " + words.Code(o.ID) + "."
	}
	return "Changes " + words.And(words.Codes(o.Fields())) + " in " + words.Code(o.ID) + "."
}

// Target is the field with which a Kustomize patch selects the object.
func (o Object) Target() *tree.Node {
	target := tree.MapOf(tree.Str(o.Object.Head().Kind).As("kind"), tree.Str(o.TargetName).As("name"))
	if o.TargetNamespace != "" {
		target = target.With("namespace", tree.Str(o.TargetNamespace))
	}
	return target.Inline().As("target")
}

// Patch writes the operations as a JSON patch in YAML.
func (o Object) Patch() string {
	operations, escape := tree.ListOf(), strings.NewReplacer("~", "~0", "/", "~1")
	for _, operation := range o.Operations {
		pointer := ""
		for _, step := range operation.Path {
			pointer += "/" + escape.Replace(step)
		}
		operations.Children = append(operations.Children, tree.MapOf(tree.Str(operation.Op).As("op"), tree.Str(pointer).As("path")).With("value", operation.Value))
	}
	return operations.YAML()
}
