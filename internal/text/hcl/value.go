package hcl

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// Value is an attribute's expression.
type Value struct {
	From, To int
	// Plain is false for anything but a literal, a reference, or a string made of those.
	Plain bool
	Kind  tree.Kind // String for a reference too
	Parts []Part
}

// Part is text, or a reference such as var.hour.
type Part struct{ Text, Reference string }

func join(parts []Part) (text string) {
	for _, part := range parts {
		text += part.Text
	}
	return text
}

// value reads to the end of the line, or of a block that is all on one.
func (p *parser) value() *Value {
	p.skip(false)
	v := &Value{From: p.at}
	v.Kind, v.Parts, v.Plain = p.term()
	v.To = p.at
	if v.To == v.From {
		p.fail(p.at, "expected a value after =")
	}
	for p.skip(false); p.at < len(p.text) && !p.has("\n") && !p.has("}"); p.skip(false) {
		if p.has(",") || p.has(")") || p.has("]") || p.has("=") && !p.has("==") {
			p.fail(p.at, "unexpected "+p.text[p.at:p.at+1]+": each argument stands on a line of its own, with no comma")
		}
		p.term()
		v.To, v.Plain = p.at, false
	}
	return v
}

// term reads a literal, a reference, a whole bracket or one sign.
func (p *parser) term() (kind tree.Kind, parts []Part, plain bool) {
	defer p.deeper()()
	from := p.at
	switch {
	case p.at == len(p.text) || p.has("\n") || p.has("}"):
	case p.has(`"`):
		parts, plain = p.quoted()
		return tree.String, parts, plain
	case p.has("<<"):
		p.heredoc()
	case p.take("("):
		return p.bracket(from, ")")
	case p.take("["):
		p.bracket(from, "]")
	case p.take("{"):
		p.bracket(from, "}")
	case p.number():
		return tree.Number, []Part{{Text: p.text[from:p.at]}}, true
	case p.name() != "":
		for p.take(".") && p.name() != "" {
		}
		return wordValue(p.text[from:p.at])
	case p.take("=="), p.take("!="), p.take("<="), p.take(">="):
	default:
		p.at++
	}
	return tree.Null, nil, false
}

func wordValue(word string) (kind tree.Kind, parts []Part, plain bool) {
	switch root, name, _ := strings.Cut(word, "."); {
	case word == "null":
		return tree.Null, nil, true
	case word == "true", word == "false":
		return tree.Bool, []Part{{Text: word}}, true
	case (root == "var" || root == "local") && name != "" && !strings.Contains(name, "."):
		return tree.String, []Part{{Reference: word}}, true
	}
	return tree.Null, nil, false
}

func (p *parser) number() bool {
	digits := func(after string) bool {
		rest, found := strings.CutPrefix(p.text[p.at:], after)
		count := len(rest) - len(strings.TrimLeft(rest, "0123456789"))
		if found && count > 0 {
			p.at += len(after) + count
		}
		return found && count > 0
	}
	found := digits("") || digits("-")
	if found {
		digits(".")
	}
	return found
}

// bracket reads to its closing sign. It is plain if it holds one term that is.
func (p *parser) bracket(opened int, closing string) (kind tree.Kind, parts []Part, plain bool) {
	terms := 0
	for p.skip(true); !p.take(closing); p.skip(true) {
		if p.at == len(p.text) || p.has(")") || p.has("]") || p.has("}") {
			p.fail(opened, "this bracket is not closed with "+closing)
		}
		kind, parts, plain = p.term()
		terms++
	}
	return kind, parts, plain && terms == 1
}

func (p *parser) quoted() (parts []Part, plain bool) {
	opened, plain := p.at, true
	var text strings.Builder
	for p.at++; !p.take(`"`); {
		switch from := p.at; {
		case p.at == len(p.text) || p.has("\n"):
			p.fail(opened, "this string is not closed with a quote on its line")
		case p.take("$${"), p.take("%%{"):
			text.WriteString(p.text[from+1 : p.at])
		case p.take("${"), p.take("%{"):
			kind, inner, innerPlain := p.bracket(from, "}")
			parts, plain = append(append(parts, Part{Text: text.String()}), inner...), plain && innerPlain && p.text[from] == '$' && kind != tree.Null
			text.Reset()
		case p.has(`\`):
			char, _, rest, err := strconv.UnquoteChar(p.text[p.at:], '"')
			if err != nil || !strings.ContainsAny(p.text[p.at+1:p.at+2], `nrt"\uU`) {
				p.fail(p.at, `this is no escape: write \\ for a backslash`)
			}
			text.Write(utf8.AppendRune(nil, char))
			p.at = len(p.text) - len(rest)
		default:
			text.WriteByte(p.text[p.at])
			p.at++
		}
	}
	return append(parts, Part{Text: text.String()}), plain
}

func (p *parser) heredoc() {
	opened := p.at
	p.at += len("<<")
	p.take("-")
	marker := p.name()
	for first := true; p.at < len(p.text); first = false {
		line, _, _ := strings.Cut(p.text[p.at:], "\n")
		p.at += len(line)
		if !first && strings.TrimSpace(line) == marker {
			return
		}
		p.take("\n")
	}
	p.fail(opened, "this text is not closed with a line that says "+marker)
}
