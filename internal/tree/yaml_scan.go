package tree

import (
	"strings"
	"unicode/utf8"
)

// The classes of byte, as bits.
const (
	unusual    = 1 << iota // a line break, a control character or part of a longer character
	blank                  // a space or a tab
	endsPlain              // may end a plain scalar
	endsInFlow             // ends a plain scalar between brackets
	endsQuoted             // a quote or a backslash
	indicator              // cannot simply begin a plain scalar
)

var classes = classify()

func classify() (table [256]uint8) {
	for c := range table {
		if c < ' ' && c != '\t' || c > '~' {
			table[c] = unusual
		}
	}
	for bit, members := range [...]string{"", " \t", " \t:", ",?[]{}", `"'\`, "-?:,[]{}#&*!|>'\"%@`"} {
		for i := range len(members) {
			table[members[i]] |= 1 << bit
		}
	}
	return table
}

// peek returns the byte at the offset, or zero past the end.
func (p *yamlParser) peek(at int) byte {
	if at < len(p.text) {
		return p.text[at]
	}
	return 0
}

// breakAt returns the length of the line break at the offset, or zero. YAML 1.1 has three beyond ASCII.
func (p *yamlParser) breakAt(at int) int {
	switch c := p.peek(at); {
	case c == '\n':
		return 1
	case classes[c]&unusual == 0:
		return 0
	case c == '\r' && p.peek(at+1) == '\n', c == 0xc2 && p.peek(at+1) == 0x85:
		return 2
	case c == '\r':
		return 1
	case c == 0xe2 && p.peek(at+1) == 0x80 && p.peek(at+2)|1 == 0xa9:
		return len("\u2028")
	}
	return 0
}

// appendBreak adds the line break at the offset. Only the line and paragraph separators stay as they are.
func (p *yamlParser) appendBreak(out []byte, at int) []byte {
	switch length := p.breakAt(at); length {
	case 0:
		return out
	case len("\u2028"):
		return append(out, p.text[at:at+length]...)
	}
	return append(out, '\n')
}

// passBreak moves to the next line if the parser is at the end of one.
func (p *yamlParser) passBreak() bool {
	length := p.breakAt(p.at)
	if length > 0 {
		p.at += length
		p.line = p.at
	}
	return length > 0
}

func (p *yamlParser) blankAt(at int) bool {
	return at >= len(p.text) || p.text[at] == ' ' || p.text[at] == '\n' || p.text[at] == '\t' || p.breakAt(at) > 0
}

func (p *yamlParser) atIndicator(c byte) bool { return p.peek(p.at) == c && p.blankAt(p.at+1) }

func (p *yamlParser) atMarker(marker string) bool {
	return p.at == p.line && strings.HasPrefix(p.text[p.at:], marker) && p.blankAt(p.at+len(marker))
}

func (p *yamlParser) atEitherMarker() bool { return p.atMarker("---") || p.atMarker("...") }

func (p *yamlParser) spacesEnd(at int) int {
	text := p.text
	for at < len(text) && text[at] == ' ' {
		at++
	}
	return at
}

func (p *yamlParser) blanksEnd(at int) int {
	text := p.text
	for at < len(text) && classes[text[at]]&blank != 0 {
		at++
	}
	return at
}

// run returns the offset of the next byte of those classes, or of the line's end.
// All free text passes through here, so this is where characters are checked.
func (p *yamlParser) run(at int, stops uint8) int {
	text := p.text
	for stops |= unusual; ; {
		for at < len(text) && classes[text[at]]&stops == 0 {
			at++
		}
		if at == len(text) || text[at] == '\n' || classes[text[at]]&unusual == 0 || p.breakAt(at) > 0 {
			return at
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		if r == utf8.RuneError && size == 1 {
			p.fail(at, "invalid UTF-8")
		}
		if r < 0xa0 || r == 0xfffe || r == 0xffff {
			p.fail(at, "control characters are not allowed")
		}
		at += size
	}
}

// pass moves over a token of that length, and on to the next.
func (p *yamlParser) pass(length int, keyAllowed bool) {
	p.at += length
	p.keyAllowed = keyAllowed
	p.skip()
}

// skip moves over white space and comments. A tab may stand anywhere but where it could be taken for indentation.
func (p *yamlParser) skip() {
	for {
		p.at = p.spacesEnd(p.at)
		c := p.peek(p.at)
		if c > '#' && c <= '~' {
			break
		}
		if c == '\n' {
			p.at++
			p.line, p.keyAllowed = p.at, true
			continue
		}
		if c == '\t' {
			if p.keyAllowed && p.flows == 0 {
				p.fail(p.at, noToken)
			}
			p.at = p.blanksEnd(p.at)
		}
		if p.peek(p.at) == '#' {
			p.at = p.run(p.at, 0)
		}
		if !p.passBreak() {
			break
		}
		p.keyAllowed = true
	}
	p.column = p.at - p.line
	if p.at == len(p.text) || p.column == 0 && (p.text[p.at] == '%' || p.atEitherMarker()) {
		p.column = endOfDocument
	}
}
