package view

import (
	"html"
	"strings"
	"sync"
)

// node is a piece of HTML. A nil node is empty.
type node interface{ isNode() }

type (
	raw        string // is not escaped: only for constants, and for what el has made
	plain      string // is escaped
	attributes string // go to the element that they are a part of
	group      []node
)

func (raw) isNode()        {}
func (plain) isNode()      {}
func (attributes) isNode() {}
func (group) isNode()      {}

// el makes an element from "tag.class.class". Its parts are nodes, lists of nodes, nil, or strings, which are escaped.
// It writes them at once and keeps none, so they stay on the caller's stack, which makes the views much faster.
func el(selector string, parts ...any) node {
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
	return raw(m.finish())
}

// attrs takes names and values in turn. A last name on its own is written with no value.
func attrs(pairs ...string) node {
	m := newMarkup()
	for ; len(pairs) > 1; pairs = pairs[2:] {
		m.attribute(pairs[0], pairs[1])
	}
	if len(pairs) == 1 {
		*m = append(append(*m, ' '), pairs[0]...)
	}
	return attributes(m.finish())
}

// flag is an attribute with no value, present if on.
func flag(name string, on bool) node {
	if !on {
		return nil
	}
	return attrs(name)
}

func when(condition bool, n node) node {
	if !condition {
		return nil
	}
	return n
}

func render(parts ...any) string {
	m := newMarkup()
	m.content(parts)
	return m.finish()
}

// markup is HTML as it is written.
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
	case group:
		for _, n := range part {
			m.attributes(n)
		}
	case []node:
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
	case plain:
		m.text(string(part))
	case raw:
		*m = append(*m, part...)
	case group:
		for _, n := range part {
			m.content(n)
		}
	case []node:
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
