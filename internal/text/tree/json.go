package tree

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
)

// ParseJSON reads one JSON value. Unlike encoding/json, it keeps positions and rejects duplicate keys.
func ParseJSON(text string) (*Node, *Error) {
	p := jsonParser{text: text}
	node := p.value(0)
	p.skipSpace()
	if p.at < len(text) {
		p.fail("There is extra text after the value. Remove it.")
	}
	if p.err != nil {
		return nil, p.err
	}
	return node, nil
}

type jsonParser struct {
	builder
	text string
	at   int
	err  *Error
}

func (p *jsonParser) fail(message string) {
	if p.err != nil {
		return
	}
	if p.at >= len(p.text) {
		p.at, message = len(strings.TrimRight(p.text, " \t\r\n")), "It ends too early. Add the missing closing brackets, or paste it again in full."
	}
	p.err = &Error{At: p.at, Message: message}
}

// SkipSpace returns the offset of the first byte from at on that is not white space.
func SkipSpace(text string, at int) int {
	for at < len(text) && (text[at] == ' ' || text[at] == '\n' || text[at] == '\r' || text[at] == '\t') {
		at++
	}
	return at
}

func (p *jsonParser) skipSpace() { p.at = SkipSpace(p.text, p.at) }

func (p *jsonParser) accept(c byte) bool {
	p.skipSpace()
	if p.at < len(p.text) && p.text[p.at] == c {
		p.at++
		return true
	}
	return false
}

func (p *jsonParser) value(depth int) *Node {
	p.skipSpace()
	node := p.node(String, p.at)
	switch {
	case p.accept('{'):
		node.Kind = Map
		p.collection(node, '}', depth)
	case p.accept('['):
		node.Kind = List
		p.collection(node, ']', depth)
	case p.accept('"'):
		node.Style, node.Text = Quoted, p.quoted()
	default:
		end := JSONValueEnd(p.text, p.at)
		node.Text = p.text[p.at:end]
		node.Kind = plainKind(node.Text)
		if node.Kind != Number && node.Text != "true" && node.Text != "false" && node.Text != "null" {
			p.fail("A value is missing or misspelled here. Put double quotes around a string.")
		}
		p.at = end
	}
	return node
}

func (p *jsonParser) collection(node *Node, closer byte, depth int) {
	if depth >= MaxDepth && p.err == nil {
		p.err = TooDeep(p.at)
	}
	node.Style = Flow
	mark := len(p.pending)
	for p.err == nil && !p.accept(closer) {
		if len(p.pending) > mark && !p.accept(',') {
			p.fail(fmt.Sprintf("A comma or `%c` is missing here.", closer))
		}
		key, keyAt := "", SkipSpace(p.text, p.at)
		if node.Kind == Map {
			if !p.accept('"') {
				p.fail("A key must start here. Put double quotes around the key, or remove a trailing comma.")
			}
			key = p.quoted()
			if !p.accept(':') {
				p.fail("A colon is missing after the key.")
			}
		}
		child := p.value(depth + 1)
		child.Key, child.KeyAt = key, int32(keyAt)
		p.pending = append(p.pending, child)
	}
	p.close(node, mark)
	if p.err == nil && node.Kind == Map {
		p.err = duplicateKey(node)
	}
}

// quoted reads a string whose opening quote has been read.
func (p *jsonParser) quoted() string {
	text, start, escaped := p.text, p.at, false
	for i := start; i < len(text) && text[i] != '\n'; i++ {
		switch text[i] {
		case '\\':
			escaped = true
			i++
		case '"':
			p.at = i + 1
			if escaped {
				return p.unescape(text[start:i])
			}
			return text[start:i]
		}
	}
	p.fail("This string is never closed. Add the closing quote on the same line.")
	return ""
}

func (p *jsonParser) unescape(text string) string {
	out := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		if text[i] != '\\' {
			out = append(out, text[i])
		} else if simple := strings.IndexByte(`"\/bfnrt`, text[i+1]); simple >= 0 {
			out = append(out, "\"\\/\b\f\n\r\t"[simple])
			i++
		} else {
			var units []uint16
			for ; strings.HasPrefix(text[i:], `\u`) && i+6 <= len(text); i += 6 {
				unit, err := strconv.ParseUint(text[i+2:i+6], 16, 16)
				if err != nil {
					break
				}
				units = append(units, uint16(unit))
			}
			if units == nil {
				p.fail("This string has an unknown escape sequence. Write `\\\\` for a backslash.")
				return ""
			}
			out = append(out, string(utf16.Decode(units))...)
			i--
		}
	}
	return string(out)
}

// JSONValueEnd returns the offset just past the value that starts at the offset, without checking it.
func JSONValueEnd(text string, at int) int {
	depth := 0
	for i := at; i < len(text); i++ {
		switch text[i] {
		case '"':
			for i++; i < len(text) && text[i] != '"' && text[i] != '\n'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
			if depth == 0 {
				return min(i+1, len(text))
			}
		case '{', '[':
			depth++
		case '}', ']':
			if depth == 0 {
				return i
			}
			depth--
			if depth == 0 {
				return i + 1
			}
		case ',', ' ', '\n', '\r', '\t':
			if depth == 0 {
				return i
			}
		}
	}
	return len(text)
}

// BeginsJSON reports whether the text starts like a JSON object or a list of JSON objects.
func BeginsJSON(text string) bool {
	if strings.HasPrefix(text, "[") {
		text = text[SkipSpace(text, 1):]
	}
	return strings.HasPrefix(text, "{") && strings.HasPrefix(text[SkipSpace(text, 1):], `"`)
}
