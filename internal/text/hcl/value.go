package hcl

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Value is an attribute's expression.
type Value struct {
	From, To int
	// Plain is true for a literal, a reference, or a string that is made only of those.
	Plain bool
	Kind  tree.Kind // A reference has the kind String.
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

// value reads an expression up to the end of the line, or up to the closing brace of a one-line block.
func (p *parser) value() *Value {
	p.skip(false)
	v := &Value{From: p.at}
	v.Kind, v.Parts, v.Plain = p.term()
	v.To = p.at
	if v.To == v.From {
		p.fail(p.at, "The value is missing. Add one after `=`.")
	}
	for p.skip(false); p.at < len(p.text) && !p.has("\n") && !p.has("}"); p.skip(false) {
		if p.has(",") || p.has(")") || p.has("]") || p.has("=") && !p.has("==") {
			p.fail(p.at, words.Code(p.text[p.at:p.at+1])+" isn't allowed here. Put each argument on its own line, without a comma.")
		}
		p.term()
		v.To, v.Plain = p.at, false
	}
	return v
}

// term reads a literal, a reference, a bracketed expression or one operator.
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

// bracket reads up to the closing bracket. The result is plain if the brackets contain exactly one plain term.
func (p *parser) bracket(opened int, closing string) (kind tree.Kind, parts []Part, plain bool) {
	terms := 0
	for p.skip(true); !p.take(closing); p.skip(true) {
		if p.at == len(p.text) || p.has(")") || p.has("]") || p.has("}") {
			p.fail(opened, fmt.Sprintf("This bracket is never closed. Add the missing %s.", words.Code(closing)))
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
			p.fail(opened, "This string is never closed. Add the closing quote on the same line.")
		case p.take("$${"), p.take("%%{"):
			text.WriteString(p.text[from+1 : p.at])
		case p.take("${"), p.take("%{"):
			kind, inner, innerPlain := p.bracket(from, "}")
			parts, plain = append(append(parts, Part{Text: text.String()}), inner...), plain && innerPlain && p.text[from] == '$' && kind != tree.Null
			text.Reset()
		case p.has(`\`):
			char, _, rest, err := strconv.UnquoteChar(p.text[p.at:], '"')
			if err != nil || !strings.ContainsAny(p.text[p.at+1:p.at+2], `nrt"\uU`) {
				p.fail(p.at, "This escape sequence is unknown. Write `\\\\` for a backslash.")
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
	p.fail(opened, fmt.Sprintf("This heredoc is never closed. End it with a line that contains only %s.", words.Code(marker)))
}
