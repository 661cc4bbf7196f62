// Package ui builds HTML and SVG, and has the small pieces that every part of the screen uses. It escapes all text.
package ui

import (
	"html"
	"strings"
	"sync"
)

// Node is a piece of HTML. A nil node is empty.
type Node interface{ isNode() }

// These are the kinds of Node.
type (
	Raw        string // Raw is not escaped. Use it only for constants and for the output of El.
	Plain      string // Plain is escaped.
	attributes string // These are added to the enclosing element.
	Group      []Node
)

func (Raw) isNode()        {}
func (Plain) isNode()      {}
func (attributes) isNode() {}
func (Group) isNode()      {}

// El makes an element from "tag.class.class". Its parts are nodes, lists of nodes, nil, or strings, which are escaped.
// It writes them immediately and keeps no reference, so they stay on the caller's stack, which makes the views much faster.
func El(selector string, parts ...any) Node {
	tag, classes, _ := strings.Cut(selector, ".")
	m := newMarkup()
	*m = append(append(*m, '<'), tag...)
	if classes != "" {
		m.attribute("class", strings.ReplaceAll(classes, ".", " "))
	}
	for _, part := range parts {
		m.attributes(part)
	}
	*m = append(*m, '>')
	length := len(*m)
	m.content(parts)
	switch {
	case tag != "input" && tag != "link":
		*m = append(append(append(*m, "</"...), tag...), '>')
	case len(*m) > length:
		panic("<" + tag + "> can have no content")
	}
	return Raw(m.finish())
}

// Attrs takes alternating names and values. A final name without a value is written as a boolean attribute.
func Attrs(pairs ...string) Node {
	m := newMarkup()
	for ; len(pairs) > 1; pairs = pairs[2:] {
		m.attribute(pairs[0], pairs[1])
	}
	if len(pairs) == 1 {
		*m = append(append(*m, ' '), pairs[0]...)
	}
	return attributes(m.finish())
}

// Flag is a boolean attribute, which is written only if on is true.
func Flag(name string, on bool) Node {
	if !on {
		return nil
	}
	return Attrs(name)
}

// When returns the node if the condition is true, and nil otherwise.
func When(condition bool, n Node) Node {
	if !condition {
		return nil
	}
	return n
}

// First returns the first node of a group, however deeply it is nested.
func First(n Node) Node {
	if group, is := n.(Group); is && len(group) > 0 {
		return First(group[0])
	}
	return n
}

// Render writes the parts out as HTML.
func Render(parts ...any) string {
	m := newMarkup()
	m.content(parts)
	return m.finish()
}

// markup is a buffer of HTML.
type markup []byte

var spareMarkup = sync.Pool{New: func() any { return new(markup) }}

func newMarkup() *markup { return spareMarkup.Get().(*markup) }

func (m *markup) finish() string {
	html := string(*m)
	*m = (*m)[:0]
	spareMarkup.Put(m)
	return html
}

func (m *markup) attributes(part any) {
	switch part := part.(type) {
	case attributes:
		*m = append(*m, part...)
	case Group:
		for _, n := range part {
			m.attributes(n)
		}
	case []Node:
		for _, n := range part {
			m.attributes(n)
		}
	case []any:
		for _, inner := range part {
			m.attributes(inner)
		}
	}
}

func (m *markup) attribute(name, value string) {
	*m = append(append(append(*m, ' '), name...), '=', '"')
	m.text(value)
	*m = append(*m, '"')
}

func (m *markup) content(part any) {
	switch part := part.(type) {
	case nil, attributes:
	case string:
		m.text(part)
	case Plain:
		m.text(string(part))
	case Raw:
		*m = append(*m, part...)
	case Group:
		for _, n := range part {
			m.content(n)
		}
	case []Node:
		for _, n := range part {
			m.content(n)
		}
	case []any:
		for _, inner := range part {
			m.content(inner)
		}
	default:
		panic("a part of an element must be a node, a list or a string")
	}
}

func (m *markup) text(text string) { *m = append(*m, html.EscapeString(text)...) }
