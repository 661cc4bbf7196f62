package view

import (
	"fmt"
	"strings"
	"sync"
)

// node is a piece of HTML. A nil node is empty.
type node interface{ write(*markup) }

type (
	element struct {
		selector string
		parts    []any
	}
	// attributes go to the element that they are a part of.
	attributes []string
	group      []node
	plain      string // is escaped
	raw        string // is not: only for constants
)

// el makes an element from "tag.class.class". Its parts are nodes, lists of nodes, nil, or strings, which are escaped.
func el(selector string, parts ...any) node { return &element{selector, parts} }

// attrs takes names and values in turn. A last name on its own is written with no value.
func attrs(pairs ...string) node { return attributes(pairs) }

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

func render(n node) string {
	out := spareMarkup.Get().(*markup)
	defer spareMarkup.Put(out)
	*out = (*out)[:0]
	out.content(n)
	return string(*out)
}

// markup is HTML as it is written.
type markup []byte

var spareMarkup = sync.Pool{New: func() any { return new(markup) }}

func (attributes) write(*markup) {}
func (t plain) write(m *markup)  { m.text(string(t)) }
func (r raw) write(m *markup)    { *m = append(*m, r...) }

func (g group) write(m *markup) {
	for _, n := range g {
		if n != nil {
			n.write(m)
		}
	}
}

func (e *element) write(m *markup) {
	tag, classes, _ := strings.Cut(e.selector, ".")
	*m = append(append(*m, '<'), tag...)
	if classes != "" {
		m.attribute("class", strings.ReplaceAll(classes, ".", " "))
	}
	for _, part := range e.parts {
		m.attributes(part)
	}
	*m = append(*m, '>')
	length := len(*m)
	for _, part := range e.parts {
		m.content(part)
	}
	switch {
	case tag != "input" && tag != "link":
		*m = append(append(append(*m, "</"...), tag...), '>')
	case len(*m) > length:
		panic("<" + tag + "> can have no content")
	}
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
	case group:
		for _, n := range part {
			m.attributes(n)
		}
	case []node:
		for _, n := range part {
			m.attributes(n)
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
		part.write(m)
	case []node:
		group(part).write(m)
	case node:
		part.write(m)
	default:
		panic(fmt.Sprintf("a %T cannot be part of an element", part))
	}
}

var special = [256]bool{0: true, '"': true, '&': true, '\'': true, '<': true, '>': true}

func (m *markup) text(text string) {
	for i := range len(text) {
		if special[text[i]] {
			text = escaper.Replace(text)
			break
		}
	}
	*m = append(*m, text...)
}

// escaper stands in for html.EscapeString and its twin in text/template, whose packages would each add to the download.
var escaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&#34;", "'", "&#39;", "\x00", "\uFFFD")
