package schema

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// Encode converts the struct that source points to into a tree, and omits unset fields.
// The structs contain only the fields that the engine reads, so the tree has no others.
func Encode(source any) *tree.Node { return encode(reflect.ValueOf(source)) }

func encode(value reflect.Value) *tree.Node {
	value = reflect.Indirect(value)
	if custom, ok := value.Addr().Interface().(encoder); ok {
		return custom.Encode()
	}
	switch value.Kind() {
	case reflect.String:
		return tree.Str(value.String())
	case reflect.Bool:
		return tree.Boolean(value.Bool())
	case reflect.Int64:
		return tree.Int(value.Int())
	case reflect.Slice:
		list := tree.ListOf()
		for i := range value.Len() {
			list.Children = append(list.Children, encode(value.Index(i)))
		}
		return list
	case reflect.Map:
		return encodeMap(value)
	}
	object := tree.MapOf()
	for _, f := range Of(value.Type()).Fields {
		if member := value.FieldByIndex(f.index); !member.IsZero() {
			object.Children = append(object.Children, encode(member).As(f.Name))
		}
	}
	return object
}

func encodeMap(value reflect.Value) *tree.Node {
	var members []*tree.Node
	entry := reflect.New(value.Type().Elem()).Elem()
	for entries := value.MapRange(); entries.Next(); {
		entry.SetIterValue(entries)
		members = append(members, encode(entry).As(entries.Key().String()))
	}
	slices.SortFunc(members, func(a, b *tree.Node) int { return cmp.Compare(a.Key, b.Key) })
	return tree.MapOf(members...)
}
