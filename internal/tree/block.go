package tree

import (
	"strings"
	"unicode/utf8"
)

// parseBlock reads the plain block YAML that kubectl prints, about ten times as fast as the library.
// It returns nil at the first thing that it is not sure of, and the library then decides.
// FuzzBlockAgreesWithLibrary holds the two together.
func parseBlock(text string) *Node {
	p := blockParser{text: text}
	if !p.nextLine() || p.indent < 0 {
		return nil
	}
	node := p.collection(0)
	if p.indent >= 0 {
		return nil
	}
	return node
}

type blockParser struct {
	builder
	text    string
	at, end int // the unread part of the current line
	next    int // the start of the line after it
	indent  int // the column of at; negative at the end of the text
}

// nextLine moves to the next line with content, and reports whether its bytes are all ordinary.
func (p *blockParser) nextLine() bool {
	for p.next < len(p.text) {
		if !p.scanLine() {
			return false
		}
		if p.at < p.end && p.text[p.at] != '#' {
			return true
		}
	}
	p.indent = -1
	return true
}

// scanLine is nextLine for any line, even a blank one or a comment.
func (p *blockParser) scanLine() bool {
	text, i := p.text, p.next
	for i < len(text) && text[i] == ' ' {
		i++
	}
	p.at, p.indent = i, i-p.next
	for i < len(text) {
		if text[i]-' ' < 0x7f-' ' {
			i++
		} else if r, size := utf8.DecodeRuneInString(text[i:]); r >= 0xa0 && r != 0x2028 && r != 0x2029 && r != 0xfeff && (r < 0xfffd || r > 0xffff) {
			i += size
		} else {
			break
		}
	}
	p.end = i
	if strings.HasPrefix(text[i:], "\r\n") {
		i++
	}
	p.next = min(i+1, len(text))
	return i == len(text) || text[i] == '\n'
}

func (p *blockParser) skipSpaces() {
	for p.at < p.end && p.text[p.at] == ' ' {
		p.at++
	}
}

func (p *blockParser) atDash() bool {
	return p.indent >= 0 && p.at+1 < p.end && p.text[p.at] == '-' && p.text[p.at+1] == ' '
}

// keyEnd returns the offset of the colon that ends a plain key, or -1.
func (p *blockParser) keyEnd() int {
	const longestKey = 512
	if !startsPlain(p.text[p.at]) && !strings.HasPrefix(p.text[p.at:], ".:") {
		return -1
	}
	line := p.text[p.at:p.end]
	for i := 0; i < len(line) && i < longestKey && line[i] != ' '; i++ {
		if line[i] == ':' && (i+1 == len(line) || line[i+1] == ' ') {
			return p.at + i
		}
	}
	return -1
}

func startsPlain(c byte) bool {
	return c|0x20-'a' < 26 || c-'0' < 10 || c == '/' || c == '_' || c == '$'
}

func (p *blockParser) collection(depth int) *Node {
	if depth >= MaxDepth-1 {
		return nil
	}
	kind, indent, mark := Map, p.indent, len(p.pending)
	if p.atDash() {
		kind = List
	}
	node := p.node(kind, p.at)
	for p.indent == indent && (kind == Map || p.atDash()) {
		var child *Node
		if kind == List {
			child = p.item(depth)
		} else {
			child = p.member(depth)
		}
		if child == nil || p.indent > indent {
			return nil
		}
		p.pending = append(p.pending, child)
	}
	p.close(node, mark)
	if kind == Map && duplicateKey(node) != nil {
		return nil
	}
	return node
}

func (p *blockParser) item(depth int) *Node {
	dash, indent := p.at, p.indent
	p.at++
	p.skipSpaces()
	if p.at == p.end {
		return nil
	}
	if p.keyEnd() < 0 {
		return p.scalar(indent)
	}
	p.indent += p.at - dash
	return p.collection(depth + 1)
}

func (p *blockParser) member(depth int) *Node {
	keyAt, colon, indent := p.at, p.keyEnd(), p.indent
	if colon < 0 {
		return nil
	}
	p.at = colon + 1
	p.skipSpaces()
	var value *Node
	if p.at < p.end {
		value = p.scalar(indent)
	} else if p.nextLine() && (p.indent > indent || p.indent == indent && p.atDash()) {
		value = p.collection(depth + 1)
	}
	if value != nil {
		value.Key, value.KeyAt = p.text[keyAt:colon], int32(keyAt)
	}
	return value
}
