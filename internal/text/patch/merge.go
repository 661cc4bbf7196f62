// Package patch changes objects as the API server and kubectl apply do. It never modifies a tree, and always returns a new one.
package patch

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// Apply applies a patch of one of kubectl's types: strategic, merge or json.
func Apply(target, patch *tree.Node, patchType string) (*tree.Node, error) {
	if patchType == "json" {
		return applyOperations(target, patch)
	}
	m := merger{strategic: patchType == "strategic"}
	merged := m.merge(nil, target, patch)
	return merged, m.err
}

// ThreeWay merges as kubectl apply does. It removes the fields that are in the last applied manifest but not in the new one.
// Fields that are in neither manifest keep their live values.
func ThreeWay(lastApplied, live, manifest *tree.Node) (*tree.Node, error) {
	m := merger{strategic: true, applying: true}
	merged := m.merge(lastApplied, live, manifest)
	return merged, m.err
}

// mergeKeys maps the name of a list to the field that identifies its elements. Any other list is replaced as a whole.
var mergeKeys = map[string]string{
	"containers": "name", "initContainers": "name", "ephemeralContainers": "name", "env": "name", "volumes": "name", "imagePullSecrets": "name",
	"schedulingGates": "name", "resourceClaims": "name", "ports": "containerPort", "volumeMounts": "mountPath", "volumeDevices": "devicePath",
	"hostAliases": "ip", "topologySpreadConstraints": "topologyKey", "conditions": "type", "ownerReferences": "uid",
	"finalizers": "", // Each finalizer is its own key.
}

type merger struct {
	strategic, applying bool
	inContainer         bool
	err                 error
}

// merge applies the patch to a live value. The value of last is nil if the last applied manifest didn't have this value.
func (m *merger) merge(last, live, patch *tree.Node) *tree.Node {
	if _, keyed := mergeKeys[patch.Key]; keyed && m.strategic && patch.Kind == tree.List {
		return m.mergeList(last, live, patch)
	}
	if patch.Kind != tree.Map {
		return patch
	}
	if m.strategic && patch.Value("$patch") != "" {
		live = nil
	}
	merged := live.With("", nil)
	for _, member := range last.Items() {
		if patch.Get(member.Key) == nil {
			merged = merged.With(member.Key, nil)
		}
	}
	for _, member := range patch.Children {
		directive, field, _ := strings.Cut(member.Key, "/")
		switch {
		case m.strategic && directive == "$deleteFromPrimitiveList":
			merged = merged.With(field, filter(merged.Get(field), func(n *tree.Node) bool { return find(member.Children, "", n) == nil }))
		case m.strategic && strings.HasPrefix(directive, "$"):
		case member.Kind == tree.Null:
			merged = merged.With(member.Key, nil)
		default:
			merged = merged.With(member.Key, m.merge(last.Get(member.Key), merged.Get(member.Key), member))
		}
	}
	if retained := patch.Get("$retainKeys"); retained != nil && m.strategic {
		return filter(merged, func(n *tree.Node) bool { return find(retained.Children, "", tree.Str(n.Key)) != nil })
	}
	if m.applying && patch.Key == "strategy" {
		return retain(merged, patch)
	}
	return merged
}

// retain keeps only the members that the manifest has. kubectl does this for maps whose members are mutually exclusive.
func retain(merged, manifest *tree.Node) *tree.Node {
	if len(manifest.Children) == 0 {
		return merged
	}
	return filter(merged, func(n *tree.Node) bool { return manifest.Get(n.Key) != nil })
}

func filter(n *tree.Node, keep func(*tree.Node) bool) *tree.Node {
	if n == nil {
		return nil
	}
	return &tree.Node{Kind: n.Kind, Children: slices.DeleteFunc(slices.Clone(n.Children), func(child *tree.Node) bool { return !keep(child) })}
}

func identity(n *tree.Node, key string) string {
	if key == "" {
		return n.Text
	}
	return n.Value(key)
}

func position(list []*tree.Node, key string, n *tree.Node) int {
	return slices.IndexFunc(list, func(other *tree.Node) bool { return identity(other, key) == identity(n, key) })
}

func find(list []*tree.Node, key string, n *tree.Node) *tree.Node {
	if at := position(list, key, n); at >= 0 {
		return list[at]
	}
	return nil
}

func (m *merger) mergeList(last, live, patch *tree.Node) *tree.Node {
	key, stored := mergeKeys[patch.Key], live.Items()
	if patch.Key == "ports" && !m.inContainer {
		key = "port"
	}
	defer func(was bool) { m.inContainer = was }(m.inContainer)
	m.inContainer = strings.HasSuffix(patch.Key, "ontainers")
	isReplace := func(n *tree.Node) bool { return n.Value("$patch") == "replace" }
	// Two elements with the same key, such as two spread constraints on the zone label, can't be merged, so the list is replaced.
	repeats := slices.ContainsFunc(patch.Children, func(n *tree.Node) bool { return find(patch.Children, key, n) != n && n.Get("$patch") == nil })
	if slices.ContainsFunc(patch.Children, isReplace) || repeats {
		return filter(patch, func(n *tree.Node) bool { return !isReplace(n) })
	}
	var named []*tree.Node
	for _, item := range patch.Children {
		switch {
		case key != "" && item.Get(key) == nil && patch.Key != "ownerReferences":
			m.err = fmt.Errorf("an element of %s does not contain declared merge key: %s", patch.Key, key)
		case item.Value("$patch") == "delete":
		case m.applying && patch.Key == "volumes":
			named = append(named, retain(m.merge(find(last.Items(), key, item), find(stored, key, item), item), item))
		default:
			named = append(named, m.merge(find(last.Items(), key, item), find(stored, key, item), item))
		}
	}
	others := filter(live, func(n *tree.Node) bool {
		return find(patch.Children, key, n) == nil && find(last.Items(), key, n) == nil
	}).Items()
	// The patch's elements come first, except that an element that the patch doesn't name stays ahead of the ones that it preceded.
	merged := tree.ListOf()
	for _, item := range named {
		for len(others) > 0 && position(stored, key, others[0]) < position(stored, key, item) {
			merged.Children, others = append(merged.Children, others[0]), others[1:]
		}
		merged.Children = append(merged.Children, item)
	}
	merged.Children = append(merged.Children, others...)
	return merged
}
