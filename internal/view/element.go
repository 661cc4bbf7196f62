package view

import (
	"io"
	"strings"
	"sync"

	g "maragu.dev/gomponents"
)

// element and attributes are the two kinds of node that a drawing has by the thousand. The library's own are closures
// that write through interfaces, which in WebAssembly took a third of the engine's time for a keystroke.
type element struct {
	selector string
	parts    []any
}

type attributes []string

// el makes an element from "tag.class.class". Its parts are nodes, lists of nodes, nil, or strings, which are escaped.
func el(selector string, parts ...any) g.Node { return &element{selector, parts} }

// attrs takes names and values in turn. A last name on its own is written with no value.
func attrs(pairs ...string) g.Node { return attributes(pairs) }

// flag is an attribute with no value, present if on.
func flag(name string, on bool) g.Node {
	if !on {
		return nil
	}
	return attrs(name)
}

// Render writes a node out. A nil node is empty.
func Render(node g.Node) string {
	out := spareMarkup.Get().(*markup)
	defer spareMarkup.Put(out)
	*out = (*out)[:0]
	out.content(node)
	return string(*out)
}

func (e *element) Render(w io.Writer) error {
	_, err := io.WriteString(w, Render(e))
	return err
}

// Render writes nothing: attributes are written by their element.
func (attributes) Render(io.Writer) error { return nil }

// markup is HTML as it is written.
type markup []byte

var spareMarkup = sync.Pool{New: func() any { return new(markup) }}

func (m *markup) Write(text []byte) (int, error) {
	*m = append(*m, text...)
	return len(text), nil
}

func (m *markup) element(e *element) {
	tag, classes, _ := strings.Cut(e.selector, ".")
	*m = append(append(*m, '<'), tag...)
	if classes != "" {
		m.attribute("class", strings.ReplaceAll(classes, ".", " "))
	}
	for _, part := range e.parts {
		m.attributes(part)
	}
	if *m = append(*m, '>'); tag == "input" || tag == "link" {
		return
	}
	for _, part := range e.parts {
		m.content(part)
	}
	*m = append(append(append(*m, "</"...), tag...), '>')
}

func (m *markup) attributes(part any) {
	switch part := part.(type) {
	case attributes:
		for ; len(part) > 1; part = part[2:] {
			m.attribute(part[0], part[1])
		}
		if len(part) == 1 {
			*m = append(append(*m, ' '), part[0]...)
		}
	case g.Group:
		for _, node := range part {
			m.attributes(node)
		}
	case []g.Node:
		for _, node := range part {
			m.attributes(node)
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
	case *element:
		m.element(part)
	case g.Group:
		for _, node := range part {
			m.content(node)
		}
	case []g.Node:
		for _, node := range part {
			m.content(node)
		}
	case g.Node:
		_ = part.Render(m) // Write never fails
	}
}

var special = [256]bool{0: true, '"': true, '&': true, '\'': true, '<': true, '>': true}

// text leaves the escaping to the library.
func (m *markup) text(text string) {
	for i := range len(text) {
		if special[text[i]] {
			m.content(g.Text(text))
			return
		}
	}
	*m = append(*m, text...)
}
