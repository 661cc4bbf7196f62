package tree

import (
	"errors"
	"slices"
	"strings"
)

// Edit replaces a range of bytes.
type Edit struct {
	From, To int
	Insert   string
}

// Apply returns the edited text.
func (e Edit) Apply(text string) string { return text[:e.From] + e.Insert + text[e.To:] }

// These errors report why an edit is not possible.
var (
	ErrAliased = errors.New("this value comes from a YAML alias, so it can't be changed here. Change it at its anchor")
	ErrShape   = errors.New("this field doesn't have the expected structure, so it can't be changed automatically. Edit the YAML manually")
)

// Set writes the value at the path, creating the maps that lead to it. It preserves comments and layout.
func (d Document) Set(path string, value *Node) (Edit, error) {
	steps := Steps(path)
	trail := d.Root.trail(steps)
	last, missing := trail[len(trail)-1], steps[len(trail)-1:]
	if last.Style == Aliased {
		return Edit{}, ErrAliased
	}
	if len(missing) == 0 {
		return d.replace(trail, value), nil
	}
	for i := len(missing) - 1; i > 0; i-- {
		value = MapOf(value.As(missing[i]))
	}
	switch {
	case last.Kind == Null, last.Kind == Map && len(last.Children) == 0:
		return d.replace(trail, MapOf(value.As(missing[0]))), nil
	case last.Kind != Map:
		return Edit{}, ErrShape
	}
	return d.add(last, value.As(missing[0])), nil
}

// Insert adds an item to the list at the path, first or last, creating the list if need be.
func (d Document) Insert(path string, item *Node, first bool) (Edit, error) {
	list := d.Root.Find(path)
	switch {
	case list == nil || list.Kind == Null || list.Kind == List && len(list.Children) == 0:
		return d.Set(path, ListOf(item))
	case list.Style == Aliased:
		return Edit{}, ErrAliased
	case list.Kind != List:
		return Edit{}, ErrShape
	case !first:
		return d.add(list, item), nil
	}
	at := d.start(list)
	if list.Style == Flow {
		return Edit{at + 1, at + 1, item.flow(d.JSON) + ", "}, nil
	}
	indent := d.indentAt(at)
	return Edit{at, at, ListOf(item).block(indent) + "\n" + indent}, nil
}

// Remove deletes the member or item at the path. It also deletes a collection that becomes empty.
func (d Document) Remove(path string) (Edit, error) {
	steps := Steps(path)
	trail := d.Root.trail(steps)
	if len(trail) <= len(steps) || len(trail) < 2 {
		return Edit{}, ErrShape
	}
	for len(trail) > 2 && len(trail[len(trail)-2].Children) == 1 {
		trail = trail[:len(trail)-1]
	}
	parent, node := trail[len(trail)-2], trail[len(trail)-1]
	if parent.Style == Aliased || node.Style == Aliased {
		return Edit{}, ErrAliased
	}
	from, to := d.Span(node)
	if parent.Style == Flow {
		if next := SkipSpace(d.Text, to); strings.HasPrefix(d.Text[next:], ",") {
			return Edit{From: from, To: SkipSpace(d.Text, next+1)}, nil
		}
		return Edit{From: len(strings.TrimRight(d.Text[:from], ", \t\r\n")), To: to}, nil
	}
	if parent.Kind == List {
		from = strings.LastIndexByte(d.Text[:from], '-')
	}
	to = d.LineEnd(to)
	if line := d.LineStart(from); line > 0 && strings.TrimSpace(d.Text[line:from]) == "" {
		return Edit{From: len(strings.TrimSuffix(d.Text[:line-1], "\r")), To: to}, nil
	}
	return Edit{From: from, To: SkipSpace(d.Text, to)}, nil
}

// add adds to a collection that is not empty.
func (d Document) add(parent, child *Node) Edit {
	if parent.Style == Flow {
		at := d.end(parent.Children[len(parent.Children)-1])
		return Edit{at, at, ", " + child.flowEntry(parent.Kind, d.JSON)}
	}
	at, indent := d.LineEnd(d.end(parent)), d.indentAt(d.start(parent))
	entry := &Node{Kind: parent.Kind, Children: []*Node{child}}
	for _, member := range parent.Children {
		if line := d.LineStart(int(member.KeyAt)); slices.Contains(d.Above, member.Key) && line > 0 && d.Text[line:member.KeyAt] == indent {
			for line > 0 && strings.HasPrefix(d.Text[d.LineStart(line-1):], indent+"#") { // A comment stays with the key below it.
				line = d.LineStart(line - 1)
			}
			return Edit{line, line, indent + entry.block(indent) + "\n"}
		}
	}
	return Edit{at, at, "\n" + indent + entry.block(indent)}
}

func (d Document) replace(trail []*Node, value *Node) Edit {
	old := trail[len(trail)-1]
	from, to := d.ValueSpan(old)
	inFlow := d.JSON || len(trail) > 1 && trail[len(trail)-2].Style == Flow
	if inFlow || old.Key == "" {
		return Edit{from, to, value.flow(d.JSON)}
	}
	if !value.isBlock() && !old.isBlock() && to > from {
		return Edit{from, to, value.flow(old.Style == Quoted)}
	}
	keyEnd := min(int(old.KeyAt)+len(old.Key), len(d.Text))
	from = keyEnd + strings.IndexByte(d.Text[keyEnd:], ':') + 1
	return Edit{from, max(from, to), value.afterColon(d.indentAt(int(old.KeyAt)))}
}
