// Package hcl parses enough of Terraform's language to find plain values: blocks, attributes, literals and references.
// It skips every other expression. Tests compare it with hashicorp/hcl, which is too large for the browser.
package hcl

import (
	"fmt"
	"strings"

	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Item is an attribute, or a block.
type Item struct {
	Name   string
	At     int
	Value  *Value // This is nil for a block.
	Labels []string
	Body   []Item
}

// Attribute returns the block's attribute with that name, or nil.
func (it Item) Attribute(name string) *Item {
	for i, inner := range it.Body {
		if inner.Name == name && inner.Value != nil {
			return &it.Body[i]
		}
	}
	return nil
}

type parser struct {
	text      string
	at, depth int
}

// Parse reads the first item of the text, and returns the offset where it ends. An error's message is a whole sentence.
func Parse(text string) (item Item, end int, err *tree.Error) {
	p := &parser{text: text}
	defer func() {
		if cause := recover(); cause != nil {
			fault, ours := cause.(*tree.Error)
			if !ours {
				panic(cause)
			}
			end, err = fault.At, fault
		}
	}()
	p.skip(true)
	item = p.item()
	return item, p.at, nil
}

// Begins reports whether a line looks like the start of a Terraform item, and not like YAML, a command or prose.
func Begins(line string) bool {
	p := &parser{text: line}
	name := p.name()
	rest := strings.TrimLeft(line[p.at:], " \t")
	switch name {
	case "":
		return false
	case "resource", "data", "variable", "module", "output", "provider", "check", "ephemeral", "action":
		if before, _, opens := strings.Cut(rest, "{"); opens && before != "" && !strings.ContainsAny(before, ":,") && len(strings.Fields(before)) <= 2 {
			return true
		}
	case "locals", "terraform", "moved", "import", "removed":
		return strings.HasPrefix(rest, "{")
	}
	return strings.HasPrefix(rest, "= ") && p.at < len(line)-len(rest)
}

func (p *parser) fail(at int, message string) {
	panic(&tree.Error{At: min(at, len(p.text)), Message: message})
}

func (p *parser) has(prefix string) bool { return strings.HasPrefix(p.text[p.at:], prefix) }

func (p *parser) take(prefix string) bool {
	found := p.has(prefix)
	if found {
		p.at += len(prefix)
	}
	return found
}

// skip moves past spaces and comments. If lines is set, it also moves past line breaks.
func (p *parser) skip(lines bool) {
	for {
		switch from := p.at; {
		case p.take(" "), p.take("\t"), p.take("\r"), lines && p.take("\n"):
		case p.has("#"), p.has("//"):
			line, _, _ := strings.Cut(p.text[p.at:], "\n")
			p.at += len(line)
		case p.take("/*"):
			comment, _, closed := strings.Cut(p.text[p.at:], "*/")
			if !closed {
				p.fail(from, "This comment is never closed. Add `*/` at its end.")
			}
			p.at += len(comment) + len("*/")
		default:
			return
		}
	}
}

func (p *parser) name() string {
	from := p.at
	for ; p.at < len(p.text); p.at++ {
		c := p.text[p.at]
		if letter := c == '_' || c|' ' >= 'a' && c|' ' <= 'z' || c >= 0x80; !letter && (p.at == from || c != '-' && (c < '0' || c > '9')) {
			break
		}
	}
	return p.text[from:p.at]
}

// deeper enters one level of nesting, and returns a function that leaves it.
func (p *parser) deeper() func() {
	p.depth++
	if p.depth > tree.MaxDepth {
		panic(tree.TooDeep(p.at))
	}
	return func() { p.depth-- }
}

func (p *parser) item() Item {
	defer p.deeper()()
	item := Item{At: p.at}
	item.Name = p.name()
	if item.Name == "" {
		p.fail(p.at, "An argument or a block must start here. Write an argument as `name = \"value\"`.")
	}
	p.skip(false)
	if !p.has("==") && p.take("=") {
		item.Value = p.value()
		return item
	}
	for ; !p.take("{"); p.skip(false) {
		if p.has(`"`) {
			label, _ := p.quoted()
			item.Labels = append(item.Labels, join(label))
		} else if label := p.name(); label != "" {
			item.Labels = append(item.Labels, label)
		} else {
			p.fail(p.at, fmt.Sprintf("%s is incomplete. Follow it with `=` and a value, or with `{` on the same line.", words.Code(item.Name)))
		}
	}
	names := map[string]bool{}
	for p.skip(true); !p.take("}"); p.skip(true) {
		if p.at == len(p.text) || p.has("---") {
			p.fail(item.At, "This block is never closed. Add the missing `}`.")
		}
		inner := p.item()
		if inner.Value != nil && names[inner.Name] {
			p.fail(inner.At, words.Code(inner.Name)+" is set twice in this block. Remove one of the two.")
		}
		names[inner.Name] = names[inner.Name] || inner.Value != nil
		item.Body = append(item.Body, inner)
	}
	return item
}
