package tree

import (
	"strconv"
	"strings"
)

// Steps splits a field path as the API server prints it: spec.containers[0].resources.limits[nvidia.com/gpu].
func Steps(path string) []string {
	var steps []string
	for path != "" {
		var step string
		if path[0] == '[' {
			step, path, _ = strings.Cut(path[1:], "]")
		} else if end := strings.IndexAny(path, ".["); end >= 0 {
			step, path = path[:end], path[end:]
		} else {
			step, path = path, ""
		}
		steps = append(steps, step)
		path = strings.TrimPrefix(path, ".")
	}
	return steps
}

// Index appends a list index to a path.
func Index(path string, i int) string { return path + "[" + strconv.Itoa(i) + "]" }

// Join appends a field name to a path.
func Join(path, name string) string {
	if path == "" || name == "" {
		return path + name
	}
	return path + "." + name
}

// Step follows a map's key or a list's index.
func (n *Node) Step(step string) *Node {
	if !n.Is(List) {
		return n.Get(step)
	}
	if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(n.Children) {
		return n.Children[i]
	}
	return nil
}

// trail follows the steps as far as they exist. It starts with n itself.
func (n *Node) trail(steps []string) []*Node {
	trail := []*Node{n}
	for _, step := range steps {
		n = n.Step(step)
		if n == nil {
			break
		}
		trail = append(trail, n)
	}
	return trail
}

// Nearest returns the node at the path, or its deepest ancestor that exists.
func (n *Node) Nearest(path string) (node *Node, exact bool) {
	steps := Steps(path)
	trail := n.trail(steps)
	return trail[len(trail)-1], len(trail) > len(steps)
}

// Find returns the node at the path, or nil.
func (n *Node) Find(path string) *Node {
	if node, exact := n.Nearest(path); exact {
		return node
	}
	return nil
}

// Put returns a copy with the value at a path of map keys, making the maps on the way.
func (n *Node) Put(path string, value *Node) *Node { return n.put(Steps(path), value) }

func (n *Node) put(steps []string, value *Node) *Node {
	if len(steps) == 0 {
		return value
	}
	return n.With(steps[0], n.Get(steps[0]).put(steps[1:], value))
}

// Without returns a copy with the field at the path removed. The index * matches every element of a list.
func (n *Node) Without(path string) *Node { return n.without(Steps(path)) }

func (n *Node) without(steps []string) *Node {
	switch {
	case len(steps) == 0:
		return nil
	case steps[0] == "*" && n.Is(List):
		list := ListOf()
		for _, item := range n.Children {
			list.Children = append(list.Children, item.without(steps[1:]))
		}
		return list
	case n.Get(steps[0]) == nil:
		return n
	}
	return n.With(steps[0], n.Get(steps[0]).without(steps[1:]))
}
