package schema

import (
	"reflect"
	"slices"

	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// Prune removes the fields that decoding into the type would ignore. It keeps unknown fields, so that they can still be reported.
func Prune(n *tree.Node, t reflect.Type) *tree.Node {
	if len(n.Children) == 0 {
		return n
	}
	if n.Kind == tree.List {
		for _, item := range n.Children {
			Prune(item, t)
		}
		return n
	}
	if t.Kind() == reflect.Map {
		if only, sifts := reflect.Zero(t).Interface().(sieve); sifts {
			n.Children = slices.DeleteFunc(n.Children, func(child *tree.Node) bool { return !only.Keeps(child.Key) })
		}
	} else if s := Of(t); s != nil {
		n.Children = slices.DeleteFunc(n.Children, func(child *tree.Node) bool {
			field := s.Field(child.Key)
			if field != nil {
				Prune(child, field.Type)
			}
			return field == nil && s.Knows(child.Key)
		})
	}
	return n
}
