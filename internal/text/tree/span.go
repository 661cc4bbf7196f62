package tree

import "strings"

// Document is a text together with its parsed tree. It can locate values in the text and edit them.
type Document struct {
	Text string
	Root *Node
	JSON bool
	// Above lists the keys above which a new member of a block map is added. In a map that has none of them, it is added last.
	Above []string
}

// Span returns where a value is written, with its key if it has one.
func (d Document) Span(n *Node) (from, to int) {
	from = int(n.At)
	if n.Key != "" {
		from = int(n.KeyAt)
	}
	return from, max(from, d.end(n))
}

// ValueSpan returns where a value is written, without its key, anchor or tag.
func (d Document) ValueSpan(n *Node) (from, to int) {
	from = d.start(n)
	return from, max(from, d.end(n))
}

func (d Document) start(n *Node) int {
	at := min(int(n.At), len(d.Text))
	for n.Style != Aliased && at < len(d.Text) && (d.Text[at] == '&' || d.Text[at] == '!') {
		at = SkipSpace(d.Text, d.wordEnd(at))
	}
	return at
}

func (d Document) wordEnd(at int) int {
	if length := strings.IndexAny(d.Text[at:], " \t\r\n,]}"); length >= 0 {
		return at + length
	}
	return len(d.Text)
}

func (d Document) end(n *Node) int {
	at := d.start(n)
	switch {
	case n.Style == Aliased:
		return d.wordEnd(at)
	case n.Style == Quoted:
		return d.quoteEnd(at)
	case n.Style == Plain && n.Kind < Map && strings.HasPrefix(d.Text[at:], n.Text):
		return at + len(n.Text)
	case n.Kind < Map:
		return d.wordsEnd(n, at)
	}
	end := at
	for _, child := range n.Children {
		end = max(end, d.end(child))
	}
	if n.Style == Flow {
		return d.bracketEnd(end)
	}
	return end
}

// wordsEnd finds the end of a multiline scalar by searching for each of its words in turn.
func (d Document) wordsEnd(n *Node, at int) int {
	if n.Style == Literal {
		at = d.LineEnd(at)
	}
	for _, word := range strings.Fields(n.Text) {
		if skip := strings.Index(d.Text[at:], word); skip >= 0 {
			at += skip + len(word)
		}
	}
	return at
}

func (d Document) quoteEnd(at int) int {
	for i := at + 1; i < len(d.Text); i++ {
		switch quote := d.Text[at]; {
		case quote == '"' && d.Text[i] == '\\', quote == '\'' && strings.HasPrefix(d.Text[i:], "''"):
			i++
		case d.Text[i] == quote:
			return i + 1
		}
	}
	return len(d.Text)
}

func (d Document) bracketEnd(at int) int {
	for ; at < len(d.Text); at++ {
		switch d.Text[at] {
		case '#':
			at = d.LineEnd(at)
		case '}', ']':
			return at + 1
		}
	}
	return len(d.Text)
}

// LineStart returns the offset at which the offset's line begins.
func (d Document) LineStart(at int) int { return strings.LastIndexByte(d.Text[:at], '\n') + 1 }

// LineEnd returns the offset of the line break that ends the offset's line.
func (d Document) LineEnd(at int) int {
	if length := strings.IndexAny(d.Text[at:], "\r\n"); length >= 0 {
		return at + length
	}
	return len(d.Text)
}

func (d Document) indentAt(at int) string { return strings.Repeat(" ", at-d.LineStart(at)) }
