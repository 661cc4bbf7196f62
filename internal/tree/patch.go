package tree

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Merge applies a JSON merge patch and returns a new tree.
// If strategic, lists of containers are merged by name, as kubectl's default patch type does.
func Merge(target, patch *Node, strategic bool) *Node {
	if strategic && target.Is(List) && patch.Is(List) && (patch.Key == "containers" || patch.Key == "initContainers") {
		return mergeByName(target, patch)
	}
	if !patch.Is(Map) {
		return patch
	}
	result := target.With("", nil)
	for _, member := range patch.Children {
		if member.Kind == Null {
			result = result.With(member.Key, nil)
		} else {
			result = result.With(member.Key, Merge(result.Get(member.Key), member, strategic))
		}
	}
	return result
}

func mergeByName(target, patch *Node) *Node {
	items := slices.Clone(target.Children)
	for _, item := range patch.Children {
		i := slices.IndexFunc(items, func(other *Node) bool { return other.Value("name") == item.Value("name") })
		switch deleted := item.Value("$patch") == "delete"; {
		case deleted && i >= 0:
			items = slices.Delete(items, i, i+1)
		case i >= 0:
			items[i] = Merge(items[i], item, true)
		case !deleted:
			items = append(items, item)
		}
	}
	return ListOf(items...)
}

// JSONPatch applies the add, replace and remove operations of RFC 6902 and returns a new tree.
func JSONPatch(target, operations *Node) (*Node, error) {
	if !operations.Is(List) {
		return nil, fmt.Errorf("a patch of type json is a list of operations")
	}
	for _, operation := range operations.Children {
		op, path, value := operation.Value("op"), operation.Value("path"), operation.Get("value")
		if op != "remove" && (op != "add" && op != "replace" || value == nil) || !strings.HasPrefix(path, "/") {
			return nil, fmt.Errorf("each operation needs a path, and op add or replace with a value, or op remove")
		}
		if op == "remove" {
			value = nil
		}
		if target = patchAt(target, strings.Split(path, "/")[1:], op, value); target == nil {
			return nil, fmt.Errorf("%s operation does not apply: doc is missing path: %s", op, path)
		}
	}
	return target, nil
}

func patchAt(n *Node, steps []string, op string, value *Node) *Node {
	step := strings.ReplaceAll(strings.ReplaceAll(steps[0], "~1", "/"), "~0", "~")
	child := n.step(step)
	if len(steps) > 1 {
		if child == nil {
			return nil
		}
		if op, value = "replace", patchAt(child, steps[1:], op, value); value == nil {
			return nil
		}
	}
	if n.Kind == Map && (child != nil || op != "remove") {
		return n.With(step, value)
	}
	i, err := strconv.Atoi(step)
	if step == "-" {
		i, err = len(n.Children), nil
	}
	if n.Kind != List || err != nil || child == nil && (op != "add" || i != len(n.Children)) {
		return nil
	}
	items := slices.Clone(n.Children)
	if op != "add" {
		items = slices.Delete(items, i, i+1)
	}
	if value != nil {
		items = slices.Insert(items, i, value)
	}
	return ListOf(items...)
}
