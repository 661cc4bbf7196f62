package patch

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// applyOperations applies a JSON patch (RFC 6902).
func applyOperations(target, operations *tree.Node) (*tree.Node, error) {
	const mostCopies = 8 // Each copy can double the size of the object.
	copies := 0
	for _, operation := range operations.Children {
		op, path, value := operation.Value("op"), operation.Value("path"), operation.Get("value")
		if from := operation.Value("from"); op == "move" || op == "copy" {
			value = at(target, from)
			if value == nil {
				return nil, missing(op, from)
			}
			if op == "move" {
				target = edit(target, Steps(from), "remove", nil)
			} else {
				copies++
			}
			op = "add"
		}
		switch {
		case copies > mostCopies:
			return nil, problem.Sentence(fmt.Sprintf("The patch is over the limit of %d `copy` operations. Split it into several patches.", mostCopies))
		case !strings.HasPrefix(path, "/") || op != "remove" && (value == nil || op != "add" && op != "replace" && op != "test"):
			return nil, problem.Sentence("The patch has an invalid operation. Each operation needs a `path` and an `op`. " +
				"The `op` must be `add`, `replace` or `test` with a `value`, `move` or `copy` with `from`, or `remove`.")
		case op == "test" && !equal(at(target, path), value):
			return nil, fmt.Errorf("testing value %s failed: test failed", path)
		case op == "test":
			continue
		case op == "remove":
			value = nil
		}
		target = edit(target, Steps(path), op, value)
		if target == nil {
			return nil, missing(op, path)
		}
	}
	return target, nil
}

// ErrMissingPath is the error for an operation on a field that doesn't exist.
var ErrMissingPath = errors.New("doc is missing path")

func missing(op, path string) error {
	return fmt.Errorf("%s operation does not apply: %w: %s", op, ErrMissingPath, path)
}

func equal(a, b *tree.Node) bool {
	return cmp.Or(a, &tree.Node{}).Kind == b.Kind && a.Fingerprint() == b.Fingerprint()
}

var unescape = strings.NewReplacer("~1", "/", "~0", "~")

// Steps splits the path of a JSON patch operation into its keys and indexes.
func Steps(pointer string) []string {
	parts := strings.Split(pointer, "/")[1:]
	for i, part := range parts {
		parts[i] = unescape.Replace(part)
	}
	return parts
}

// at returns the value at a JSON pointer. It returns nil if there is no such value, or if the pointer refers to the whole document.
func at(n *tree.Node, pointer string) *tree.Node {
	if !strings.HasPrefix(pointer, "/") {
		return nil
	}
	for _, step := range Steps(pointer) {
		n = n.Step(step)
	}
	return n
}

// edit returns a copy with one operation applied, or nil if the path doesn't exist.
func edit(n *tree.Node, path []string, op string, value *tree.Node) *tree.Node {
	step := path[0]
	child := n.Step(step)
	if len(path) > 1 {
		if child == nil {
			return nil
		}
		op, value = "replace", edit(child, path[1:], op, value)
		if value == nil {
			return nil
		}
	}
	if n.Kind == tree.Map && (child != nil || op != "remove") {
		return n.With(step, value)
	}
	i, err := strconv.Atoi(step)
	if step == "-" {
		i, err = len(n.Children), nil
	}
	if n.Kind != tree.List || err != nil || child == nil && (op != "add" || i != len(n.Children)) {
		return nil
	}
	items := slices.Clone(n.Children)
	if op != "add" {
		items = slices.Delete(items, i, i+1)
	}
	if value != nil {
		items = slices.Insert(items, i, value.As(""))
	}
	return tree.ListOf(items...)
}
