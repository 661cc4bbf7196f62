// Package assist completes and explains the word at the caret, in YAML that is still being typed.
// Field descriptions come from the struct tags that the schema package reads.
package assist

import (
	"reflect"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/schema"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Option is one completion.
type Option struct{ Label, Insert, Help string }

// Complete lists the completions that contain the text between the returned offset and the caret. Each one replaces that text. Offsets count bytes.
// Object names come from the input, which may be nil.
func Complete(text string, at int, input *manifest.Input) (from int, options []Option) {
	w := wordAt(text, at)
	if w == nil {
		return at, nil
	}
	field := fieldOf(w.owner)
	from = w.from
	var offered []Option
	switch keys := keysOf(field, input); {
	case w.leading && keys != nil:
		offered = w.keyOptions(keys)
		for i := 0; i < len(offered) && field.Type.Kind() == reflect.Slice; i++ {
			offered[i].Insert = "- " + offered[i].Insert
		}
	case field.From == "command":
		from, offered = commandOptions(text, from, at, input)
	case w.key == nil && field.Type.Kind() != reflect.Map:
		offered = w.valueOptions(field, input)
	}
	if w.owner.parent == nil && w.owner.children == nil {
		offered = append(snippets(), offered...)
	}
	typed := strings.ToLower(text[from:at])
	for _, option := range offered {
		if strings.Contains(strings.ToLower(option.Label), typed) {
			options = append(options, option)
		}
	}
	return from, options
}

// Hover explains the field whose key or value is at the offset. The help is empty if there is none.
func Hover(text string, at int) (from, to int, help string) {
	w := wordAt(text, at)
	if w == nil || w.text == "" || w.key == nil && w.leading && !w.owner.item {
		return at, at, ""
	}
	if w.key != nil {
		w.owner = w.key
	}
	field := fieldOf(w.owner)
	help = field.Help
	if len(field.Enum) > 1 {
		help = words.Sentences(help, "Valid values are "+words.And(words.Codes(field.Enum))+".")
	}
	if w.key != nil && field.Name == "" {
		if s := schema.Of(fieldOf(w.key.parent).Type); s != nil && s.Knows(w.text) {
			help = "kubewhen ignores this field, so it doesn't affect the results."
		}
	}
	return w.from, w.to, help
}

// nodeTarget describes the map form of a scenario.Target, so that its keys can be completed.
type nodeTarget struct {
	Zone     string `help:"Selects every node in this zone." from:"zone"`
	Selector string "help:\"Selects every node that matches this label selector, as `kubectl -l` does.\" from:\"selector\""
}

// fieldOf finds the schema of the node's value. The field has no name if the schema is unknown.
func fieldOf(n *node) schema.Field {
	field := schema.Field{Type: reflect.TypeFor[any]()}
	if n.parent == nil || n.item && n.parent.key == "items" && n.parent.parent.parent == nil {
		field.Type = objectType(n)
		return field
	}
	outer := fieldOf(n.parent)
	switch s := schema.Of(outer.Type); {
	case n.item:
		field = outer
		if outer.Type.Kind() == reflect.Slice {
			field.Type = outer.Type.Elem()
		} else {
			field.Type = reflect.TypeFor[string]()
		}
	case outer.Type.Kind() == reflect.Map:
		field = outer
		field.Type, field.From = outer.Type.Elem(), outer.From+"Value"
	case s != nil && s.Field(n.key) != nil:
		field = *s.Field(n.key)
	}
	switch field.Type {
	case reflect.TypeFor[*scenario.Manifest]():
		field.Type = objectType(n)
	case reflect.TypeFor[*scenario.Target]():
		field.Type = reflect.TypeFor[nodeTarget]()
	}
	return field
}

func objectType(n *node) reflect.Type {
	if kind := manifest.FindKind(n.valueOf("apiVersion"), n.valueOf("kind")); kind != nil {
		return reflect.TypeOf(kind.New())
	}
	return reflect.TypeFor[kube.Header]()
}

func keysOf(field schema.Field, input *manifest.Input) (keys []schema.Field) {
	if s := schema.Of(field.Type); s != nil {
		return s.Fields
	}
	if field.Type.Kind() == reflect.Map {
		for _, name := range names(field.From, "", input) {
			keys = append(keys, schema.Field{Name: name})
		}
	}
	return keys
}

// keyOptions leaves out the keys that the map already has.
func (w *word) keyOptions(keys []schema.Field) (options []Option) {
	for _, key := range keys {
		if w.key != nil {
			options = append(options, Option{key.Name, key.Name, key.Help})
		} else if w.owner.get(key.Name) == nil {
			options = append(options, Option{key.Name, key.Name + ": ", key.Help})
		}
	}
	return options
}

func (w *word) valueOptions(field schema.Field, input *manifest.Input) (options []Option) {
	if field.Type.Kind() == reflect.Bool {
		return []Option{{Label: "true", Insert: "true"}, {Label: "false", Insert: "false"}}
	}
	values := field.Enum
	if len(values) == 0 {
		values = names(field.From, subjectOf(w.owner), input)
	}
	for _, value := range values {
		option := Option{Label: value, Insert: value}
		if !w.quoted {
			option.Insert = strings.TrimSpace(tree.Str(value).YAML())
		}
		if field.Type.Kind() == reflect.Slice && !w.quoted {
			option.Insert = "[" + option.Insert + "]"
		}
		options = append(options, option)
	}
	return options
}

// subjectOf returns what the completions for a value depend on. That is the sibling key or kind field, or otherwise the value's own key.
func subjectOf(n *node) string {
	if n.item {
		n = n.parent
	}
	switch n.key {
	case "value", "values":
		return n.parent.valueOf("key")
	case "apiVersion":
		return n.parent.valueOf("kind")
	}
	return n.key
}

// commandOptions completes the verb at the start of a kubectl command, and after that the names of nodes or workloads.
func commandOptions(text string, from, at int, input *manifest.Input) (start int, options []Option) {
	var values []string
	typed := text[from:at]
	for _, verb := range command.Verbs() {
		beginning := "kubectl " + verb + " "
		if verb == string(command.Taint) || verb == string(command.Label) {
			beginning += "nodes "
		}
		values = append(values, beginning)
	}
	values = append(values, "kubectl create deployment ", "kubectl create cronjob ", "kubectl create job ", "kubectl create pdb ", "kubectl run ")
	if strings.Count(typed, " ") > 1 && !slices.ContainsFunc(values, func(value string) bool { return len(value) > len(typed) && strings.HasPrefix(value, typed) }) {
		source := "workload"
		if slices.ContainsFunc([]string{"node", "drain ", "cordon "}, func(word string) bool { return strings.Contains(typed, word) }) {
			source = "node"
		}
		from, values = strings.LastIndexByte(text[:at], ' ')+1, names(source, "", input)
	}
	for _, value := range values {
		options = append(options, Option{Label: strings.TrimSpace(value), Insert: value})
	}
	return from, options
}
