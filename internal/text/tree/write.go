package tree

import (
	"fmt"
	"strings"
)

// YAML writes the node as a document, in block style except where a collection is marked Inline.
func (n *Node) YAML() string { return n.block("") + "\n" }

// JSON writes the node on one line.
func (n *Node) JSON() string { return n.flow(true) }

func (n *Node) isBlock() bool { return len(n.Children) > 0 && n.Style != Flow }

// block writes the node in block style. The first line continues the current one, and later lines start with the indent.
func (n *Node) block(indent string) string {
	if !n.isBlock() {
		return n.flow(false)
	}
	lines := make([]string, len(n.Children))
	for i, child := range n.Children {
		if n.Kind == List {
			lines[i] = "- " + child.block(indent+"  ")
		} else {
			lines[i] = scalarText(child.Key, false) + ":" + child.afterColon(indent)
		}
	}
	return strings.Join(lines, "\n"+indent)
}

// afterColon writes the value of a member whose key is at the indent.
func (n *Node) afterColon(indent string) string {
	if !n.isBlock() {
		return " " + n.flow(false)
	}
	if n.Kind == Map {
		indent += "  "
	}
	return "\n" + indent + n.block(indent)
}

// flow writes the node on one line. If quoteAll is set, the result is also valid JSON.
func (n *Node) flow(quoteAll bool) string {
	switch n.Kind {
	case Null:
		return "null"
	case String:
		return scalarText(n.Text, quoteAll)
	case Bool, Number:
		return n.Text
	}
	parts := make([]string, len(n.Children))
	for i, child := range n.Children {
		parts[i] = child.flowEntry(n.Kind, quoteAll)
	}
	if n.Kind == List {
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

func (n *Node) flowEntry(parent Kind, quoteAll bool) string {
	if parent == List {
		return n.flow(quoteAll)
	}
	return scalarText(n.Key, quoteAll) + ": " + n.flow(quoteAll)
}

func scalarText(text string, alwaysQuote bool) string {
	const safe = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./=+:"
	if !alwaysQuote && plainKind(text) == String && startsPlain(text[0]) &&
		strings.Trim(text, safe) == "" && !strings.HasSuffix(text, ":") {
		return text
	}
	return Quote(text)
}

// Quote writes a string that reads the same in YAML and in JSON.
func Quote(text string) string {
	var out strings.Builder
	out.WriteByte('"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out.WriteByte('\\')
			out.WriteRune(r)
		case r < ' ' || r >= 0x7f && r <= 0xa0 || r == 0x2028 || r == 0x2029 || r == 0xfeff || r == 0xfffe || r == 0xffff:
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	out.WriteByte('"')
	return out.String()
}

func startsPlain(c byte) bool {
	return c|0x20-'a' < 26 || c-'0' < 10 || c == '/' || c == '_' || c == '$'
}
