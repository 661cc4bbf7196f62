// Package printed converts kubectl's human-readable output into objects. That output is a description from kubectl describe,
// or a table from kubectl get. Each value keeps the offset of its line.
package printed

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// Reading is the result of reading a description or a table.
type Reading struct {
	Objects []*tree.Node
	Remark  string // This explains what could not be used. It may be "".
	Warns   bool
	Blocks  bool // The remark is about a PDB that allows no disruptions.
	Clock
}

// field is a line of a description, with the lines that are indented under it. A nil field is treated as absent.
type field struct {
	key, value string
	line       string // This has no indentation and no remark.
	raw        string // This is the line as it was printed, with any later lines of its value.
	at, indent int
	under      []*field
}

func outline(text string) *field {
	root := &field{indent: -1}
	open, margin := []*field{root}, lines.At(text, 0).Indent
	for at := 0; at < len(text); {
		l := lines.At(text, at)
		at = ValueEnd(text, l, margin)
		f := &field{line: withoutRemark(l.Content), raw: strings.TrimSpace(text[l.From:at]), at: l.From + l.Indent, indent: l.Indent}
		if f.line == "" || f.line == "..." {
			continue
		}
		f.key, f.value, _ = strings.Cut(f.line, ":")
		f.value = strings.TrimSpace(f.value)
		for open[len(open)-1].indent >= f.indent {
			open = open[:len(open)-1]
		}
		parent := open[len(open)-1]
		parent.under, open = append(parent.under, f), append(open, f)
	}
	return root
}

// withoutRemark removes what people add to point at a line.
func withoutRemark(line string) string {
	for _, mark := range []string{" <-", " <=", " #", " ←"} {
		line, _, _ = strings.Cut(line, mark)
	}
	return strings.TrimSpace(line)
}

// descendants lists all the lines under a field, in order.
func (f *field) descendants() []*field { return f.appendDescendants(nil) }

func (f *field) appendDescendants(all []*field) []*field {
	for _, inner := range f.lines() {
		all = inner.appendDescendants(append(all, inner))
	}
	return all
}

func (f *field) get(key string) *field {
	for _, inner := range f.lines() {
		if inner.key == key {
			return inner
		}
	}
	return nil
}

func (f *field) lines() []*field {
	if f == nil {
		return nil
	}
	return f.under
}

// text returns the field's value, or "" for a placeholder such as <none> or N/A.
func (f *field) text() string {
	if f == nil || strings.HasPrefix(f.value, "<") && strings.HasSuffix(f.value, ">") || f.value == "N/A" {
		return ""
	}
	return f.value
}

// values returns the values of a field that lists one value on each line.
func (f *field) values() (all []*field) {
	if f.text() != "" {
		all = append(all, &field{value: f.value, at: f.at, indent: f.indent + len(f.line) - len(f.value)})
	}
	for _, inner := range f.descendants() {
		all = append(all, &field{value: inner.line, at: inner.at, indent: inner.indent})
	}
	return all
}

// say returns a string node that is located at the field's line, or nil if the string is empty.
func (f *field) say(text string) *tree.Node {
	if text == "" {
		return nil
	}
	return f.place(tree.Str(text))
}

func (f *field) place(n *tree.Node) *tree.Node {
	if f != nil && n != nil {
		n.At, n.KeyAt = int32(f.at), int32(f.at)
	}
	return n
}

// object gathers values by their paths, and leaves out those that are nil.
type object struct{ *tree.Node }

func (o *object) put(path string, value *tree.Node) {
	if value != nil {
		o.Node = o.Put(path, value)
	}
}

func (o *object) add(path string, item *tree.Node) {
	if list := o.Find(path); list != nil {
		list.Children = append(list.Children, item)
	} else {
		o.put(path, tree.ListOf(item))
	}
}

// strs makes a map from alternating keys and values, and omits empty values.
func (f *field) strs(pairs ...string) *tree.Node {
	n := f.place(tree.MapOf())
	for i := 0; i+1 < len(pairs); i += 2 {
		if pairs[i+1] != "" {
			n.Children = append(n.Children, f.say(pairs[i+1]).As(pairs[i]))
		}
	}
	return n
}

func between(text, before, after string) string {
	_, text, _ = strings.Cut(text, before)
	text, _, _ = strings.Cut(text, after)
	return text
}

func wordBefore(text, sign string) string {
	text, _, found := strings.Cut(text, sign)
	if !found {
		return ""
	}
	return text[strings.LastIndexByte(text, ' ')+1:]
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
