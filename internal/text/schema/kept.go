package schema

import (
	"reflect"

	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// Child returns the type into which a field, a map entry or a list item is decoded.
// It returns nil if t is nil, or if decoding doesn't keep that value as it was written.
func Child(t reflect.Type, key string) reflect.Type {
	if t == nil {
		return nil
	}
	t = behindPointer(t)
	if decodesItself(t) {
		return nil
	}
	switch t.Kind() {
	case reflect.Slice:
		return t.Elem()
	case reflect.Map:
		if only, sifts := reflect.Zero(t).Interface().(sieve); !sifts || only.Keeps(key) {
			return t.Elem()
		}
	case reflect.Struct:
		if field := Of(t).Field(key); field != nil {
			return field.Type
		}
	}
	return nil
}

// Kept returns the part of a value that decoding keeps, for a scalar type or a type with its own Decode method.
// It returns nil for other types, and for a value that the type rejects.
func Kept(n *tree.Node, t reflect.Type) *tree.Node {
	if t == nil {
		return nil
	}
	t = behindPointer(t)
	value := reflect.New(t)
	if custom, is := value.Interface().(decoder); is {
		if custom.Decode(n) != nil {
			return nil
		}
		return encode(value)
	}
	if kind := t.Kind(); n.Kind < tree.Map && kind != reflect.Struct && kind != reflect.Map && kind != reflect.Slice {
		return n
	}
	return nil
}

func behindPointer(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

func decodesItself(t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[decoder]())
}
