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

// yamlScanner is a position in a text.
type yamlScanner struct {
	text     string
	at, line int // the next byte, and the start of its line
}

// peek returns the byte at the offset, or zero past the end.
func (s *yamlScanner) peek(at int) byte {
	if at < len(s.text) {
		return s.text[at]
	}
	return 0
}

// breakAt returns the length of the line break at the offset, or zero. YAML 1.1 also has three non-ASCII line breaks.
func (s *yamlScanner) breakAt(at int) int {
	switch c := s.peek(at); {
	case c == '\n':
		return 1
	case classes[c]&unusual == 0:
		return 0
	case c == '\r' && s.peek(at+1) == '\n', c == 0xc2 && s.peek(at+1) == 0x85:
		return 2
	case c == '\r':
		return 1
	case c == 0xe2 && s.peek(at+1) == 0x80 && s.peek(at+2)|1 == 0xa9:
		return len("\u2028")
	}
	return 0
}

// appendBreak adds the line break at the offset. Only the line and paragraph separators stay as they are.
func (s *yamlScanner) appendBreak(out []byte, at int) []byte {
	switch length := s.breakAt(at); length {
	case 0:
		return out
	case len("\u2028"):
		return append(out, s.text[at:at+length]...)
	}
	return append(out, '\n')
}

// passBreak moves to the next line if the parser is at the end of one.
func (s *yamlScanner) passBreak() bool {
	length := s.breakAt(s.at)
	if length > 0 {
		s.at += length
		s.line = s.at
	}
	return length > 0
}

func (s *yamlScanner) blankAt(at int) bool {
	return at >= len(s.text) || s.text[at] == ' ' || s.text[at] == '\n' || s.text[at] == '\t' || s.breakAt(at) > 0
}

func (s *yamlScanner) atIndicator(c byte) bool { return s.peek(s.at) == c && s.blankAt(s.at+1) }

func (s *yamlScanner) atMarker(marker string) bool {
	return s.at == s.line && strings.HasPrefix(s.text[s.at:], marker) && s.blankAt(s.at+len(marker))
}

func (s *yamlScanner) atEitherMarker() bool { return s.atMarker("---") || s.atMarker("...") }

func (s *yamlScanner) spacesEnd(at int) int {
	text := s.text
	for at < len(text) && text[at] == ' ' {
		at++
	}
	return at
}

func (s *yamlScanner) blanksEnd(at int) int {
	text := s.text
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
			p.failAs(ControlCharacter, at, "control characters are not allowed")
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

// skip moves over white space and comments. A tab is allowed anywhere except where it could be indentation.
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
				p.failAs(ReservedCharacter, p.at, noToken)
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
