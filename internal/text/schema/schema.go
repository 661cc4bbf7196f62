// Package schema reads trees into structs and back, and describes the structs to the editor.
//
// A field's name is its Go name in lower camel case. These struct tags are supported:
//
//	name:"x"      overrides the name; "-" keeps the field out of the document
//	help:"..."    is the help shown on hover
//	enum:"A B"    lists the values that the editor suggests
//	from:"node"   names what the editor suggests from the input, as values or as map keys
//	unread:"a b"  on a blank field, lists valid fields that the engine ignores; "*" allows any field
package schema

import (
	"reflect"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// Field is one field of a document.
type Field struct {
	Name, Help, From string
	Enum             []string
	Type             reflect.Type
	index            []int
}

// Struct lists the fields of a struct type.
type Struct struct {
	Fields []Field
	Unread []string
}

// Field returns the field of that name, or nil.
func (s *Struct) Field(name string) *Field {
	for i := range s.Fields {
		if s.Fields[i].Name == name {
			return &s.Fields[i]
		}
	}
	return nil
}

// Knows reports whether the field is valid in a real object, even if the engine ignores it.
func (s *Struct) Knows(name string) bool {
	return s.Field(name) != nil || slices.Contains(s.Unread, name) || slices.Contains(s.Unread, "*")
}

func (s *Struct) names() []string {
	names := slices.Clone(s.Unread)
	for _, field := range s.Fields {
		names = append(names, field.Name)
	}
	return names
}

// A type can implement these interfaces to customize how it is decoded and encoded.
type (
	decoder   interface{ Decode(*tree.Node) error }
	encoder   interface{ Encode() *tree.Node }
	suggester interface{ Suggest(*tree.Node) string }
	observer  interface{ Decoded(*tree.Node) }
	sieve     interface{ Keeps(key string) bool }
)

var structs = struct {
	sync.Mutex
	byType map[reflect.Type]*Struct
}{byType: map[reflect.Type]*Struct{}}

// Of describes a struct type, looking through pointers and slices. It returns nil for other types, and for types with their own Decode method.
func Of(t reflect.Type) *Struct {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	structs.Lock()
	defer structs.Unlock()
	s, known := structs.byType[t]
	if !known {
		if t.Kind() == reflect.Struct && !decodesItself(t) {
			s = &Struct{}
			s.collect(t, nil)
		}
		structs.byType[t] = s
	}
	return s
}

func (s *Struct) collect(t reflect.Type, outer []int) {
	for i := range t.NumField() {
		f, index := t.Field(i), append(slices.Clip(outer), i)
		name := f.Tag.Get("name")
		switch {
		case f.Anonymous:
			s.collect(f.Type, index)
		case !f.IsExported():
			s.Unread = append(s.Unread, strings.Fields(f.Tag.Get("unread"))...)
		case name != "-":
			if name == "" {
				name = lowerCamel(f.Name)
			}
			s.Fields = append(s.Fields, Field{name, helpAsMessage.Replace(f.Tag.Get("help")), f.Tag.Get("from"), strings.Fields(f.Tag.Get("enum")), f.Type, index})
		}
	}
}

// lowerCamel turns APIVersion into apiVersion, and UID into uid.
func lowerCamel(name string) string {
	capitals := strings.IndexFunc(name, unicode.IsLower)
	if capitals < 0 {
		return strings.ToLower(name)
	}
	capitals = max(1, capitals-1)
	return strings.ToLower(name[:capitals]) + name[capitals:]
}

// Home returns the shortest path under the type at which a field of that name belongs, or "".
func Home(root reflect.Type, name string) string {
	type place struct {
		path string
		in   *Struct
	}
	for queue := []place{{"", Of(root)}}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if at.in.Field(name) != nil || slices.Contains(at.in.Unread, name) {
			return tree.Join(at.path, name)
		}
		for _, field := range at.in.Fields {
			if inner := Of(field.Type); inner != nil && field.Name != "status" {
				path := tree.Join(at.path, field.Name)
				if field.Type.Kind() == reflect.Slice {
					path += "[]"
				}
				queue = append(queue, place{path, inner})
			}
		}
	}
	return ""
}

// A struct tag can't contain a backtick, so a help tag puts code in angle brackets.
var helpAsMessage = strings.NewReplacer("<", "`", ">", "`")
