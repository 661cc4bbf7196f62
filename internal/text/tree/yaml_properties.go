package tree

import (
	"strings"
	"unicode/utf8"
)

// properties are the anchor and the tag that may come before a value.
type properties struct {
	present bool
	at      int
	anchor  *anchor
	tag     string // YAML's built-in tags are in their short form, such as !!str.
}

const ownTags = "tag:yaml.org,2002:"

func (s *properties) custom() bool { return s.tag != "!" && !strings.HasPrefix(s.tag, "!!") }

// apply gives the properties to a finished node.
func (p *yamlParser) apply(s *properties, node *Node) *Node {
	if !s.present {
		return node
	}
	node.At = int32(s.at)
	if s.custom() {
		node.Tag = s.tag
	}
	if s.anchor != nil {
		s.anchor.node, s.anchor.to = node, p.expanded
	}
	return node
}

// properties reads any anchor and tag. Outside brackets it stops at the end of their line, and reports that it did.
func (p *yamlParser) properties(v *phrase) bool {
	for {
		switch c := p.peek(p.at); {
		case c == '&' && v.anchor == nil:
			v.anchor = p.define(p.anchorName())
		case c == '!' && v.tag == "":
			v.tag = p.tag()
		default:
			return false
		}
		v.present, v.at = true, v.from
		p.pass(0, false)
		if p.flows == 0 && p.line != v.line {
			return true
		}
	}
}

// combine merges next into v, which so far has at most an anchor and a tag from earlier lines.
func (p *yamlParser) combine(v, next *phrase) {
	earlier := v.properties
	*v = *next
	if !earlier.present {
		return
	}
	if earlier.anchor != nil && v.anchor != nil || earlier.tag != "" && v.tag != "" || v.node != nil && v.node.Style == Aliased {
		p.fail(v.from, noKey)
	}
	v.present, v.at, v.from = true, earlier.at, earlier.at
	v.tag += earlier.tag
	if v.anchor == nil {
		v.anchor = earlier.anchor
	}
}

// nameEnd returns the end of the letters, digits, hyphens and underscores at the offset.
func (p *yamlParser) nameEnd(at int) int {
	for c := p.peek(at); c|0x20-'a' < 26 || c-'0' < 10 || c == '-' || c == '_'; c = p.peek(at) {
		at++
	}
	return at
}

func (p *yamlParser) tag() string {
	var tag string
	if p.peek(p.at+1) == '<' {
		p.at += len("!<")
		tag = p.uri(true)
		if p.peek(p.at) != '>' {
			p.fail(p.at, "did not find the expected '>'")
		}
		p.at++
	} else {
		handle := p.handle()
		tag = p.uri(handle != "!")
		if tag == "" {
			tag = "!"
		} else {
			tag = p.prefix(handle) + tag
		}
	}
	if !p.blankAt(p.at) {
		p.fail(p.at, "did not find expected whitespace or line break")
	}
	if name, own := strings.CutPrefix(tag, ownTags); own {
		return "!!" + name
	}
	return tag
}

// handle reads the start of a tag: !, !! or !name!.
func (p *yamlParser) handle() string {
	from := p.at
	p.at++
	if end := p.nameEnd(p.at); p.peek(end) == '!' {
		p.at = end + 1
	}
	return p.text[from:p.at]
}

func (p *yamlParser) prefix(handle string) string {
	if prefix, declared := p.handles[handle]; declared {
		p.expand(p.at, len(prefix)/bytesPerValue)
		return prefix
	}
	if len(handle) > len("!!") {
		p.fail(p.at, "found undefined tag handle")
	}
	return handle
}

func (p *yamlParser) uri(required bool) string {
	out := p.scratch[:0]
	for {
		if c := p.peek(p.at); c == '%' {
			out = append(out, byte(p.hex(p.at+1, 2, "did not find URI escaped octet")))
		} else if end := p.nameEnd(p.at); end > p.at || strings.IndexByte(";/?:@&=+$,.!~*'()[]", c) >= 0 {
			end = max(end, p.at+1)
			out, p.at = append(out, p.text[p.at:end]...), end
		} else {
			break
		}
	}
	if required && len(out) == 0 || !utf8.Valid(out) {
		p.fail(p.at, "did not find expected tag URI")
	}
	return p.keep(out)
}

// directives reads the %YAML and %TAG lines before a document.
func (p *yamlParser) directives() {
	versioned := false
	for p.at == p.line && p.peek(p.at) == '%' {
		from := p.at
		end := p.run(from, blank)
		p.at = p.blanksEnd(end)
		switch name := p.text[from:end]; {
		case name == "%TAG" && p.peek(p.at) == '!':
			p.declareHandle()
		case name != "%YAML":
			p.fail(from, "found unknown directive name")
		case versioned || !strings.HasPrefix(p.text[p.at:], "1.1"):
			p.fail(from, "found incompatible YAML document")
		default:
			versioned = true
			p.at += len("1.1")
		}
		p.endLine()
		p.skip()
		if p.peek(p.at) != '%' && !p.atMarker("---") || p.at != p.line {
			p.fail(p.at, "did not find expected <document start>")
		}
	}
}

func (p *yamlParser) declareHandle() {
	handle := p.handle()
	if p.handles[handle] != "" || p.blanksEnd(p.at) == p.at {
		p.fail(p.at, "found a malformed or duplicate %TAG directive")
	}
	if p.handles == nil {
		p.handles = map[string]string{}
	}
	p.at = p.blanksEnd(p.at)
	p.handles[handle] = p.uri(true)
	if !p.blankAt(p.at) {
		p.fail(p.at, "did not find expected whitespace or line break")
	}
}
