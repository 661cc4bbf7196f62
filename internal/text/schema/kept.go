package schema

import (
	"reflect"

	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// Child gives the type into which a field, a map's entry or a list's item is decoded.
// It gives nil if decoding does not keep that value as it was written, and for any child of nil.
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

// Kept gives what is left of a value once it has been decoded, if its type is a plain one or decodes itself.
// It gives nil for other types, and for a value that the type refuses.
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
