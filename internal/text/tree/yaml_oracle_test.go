package tree

import (
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	yaml "go.yaml.in/yaml/v3"
)

// parseWithLibrary is the reference for ParseYAML. It parses with the Go port of libyaml, and converts the nodes into ours.
func parseWithLibrary(text string) (*Node, *Error) {
	root, err := compose(text)
	if err != nil {
		return nil, &Error{Message: err.Error()}
	}
	if len(root.Content) == 0 {
		return nil, nil
	}
	c := converter{text: text, lineStarts: lineStarts(text)}
	node := c.convert(root.Content[0], 0, false)
	if c.err != nil || node.Kind == Null {
		return nil, c.err
	}
	return node, nil
}

var errLeftOver = errors.New("did not find expected key")

// compose also looks past the document, since the library stops quietly at a line that is indented less than the first.
func compose(text string) (*yaml.Node, error) {
	var root, rest yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	if err := decoder.Decode(&root); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if len(root.Content) > 0 && !errors.Is(decoder.Decode(&rest), io.EOF) {
		return nil, errLeftOver
	}
	return &root, nil
}

func lineStarts(text string) []int {
	starts := []int{len(text) - len(strings.TrimPrefix(text, "\ufeff"))}
	for i, r := range text {
		if strings.ContainsRune("\n\r\u0085\u2028\u2029", r) && !strings.HasPrefix(text[i:], "\r\n") {
			starts = append(starts, i+utf8.RuneLen(r))
		}
	}
	return starts
}

type converter struct {
	text       string
	lineStarts []int
	aliased    int
	err        *Error

	// These cache the last position, so that a very long line is scanned only once.
	line, column, at int
}

// aliasLimit is proportional to the document's size, so many small documents can't exhaust memory either.
func (c *converter) aliasLimit() int { return min(1_000+10*len(c.text), 1_000_000) }

// offset turns the library's line and column, which counts characters, into bytes.
func (c *converter) offset(n *yaml.Node) int32 {
	if n.Line != c.line || n.Column < c.column {
		c.line, c.column, c.at = n.Line, 1, c.lineStarts[max(0, min(n.Line, len(c.lineStarts))-1)]
	}
	for ; c.column < n.Column && c.at < len(c.text); c.column++ {
		_, size := utf8.DecodeRuneInString(c.text[c.at:])
		c.at += size
	}
	return int32(c.at)
}

func (c *converter) convert(n *yaml.Node, depth int, aliased bool) *Node {
	node := &Node{}
	if aliased {
		c.aliased += 1 + len(n.Value)/bytesPerValue
	} else {
		node.At = c.offset(n)
	}
	switch {
	case c.err != nil:
		return node
	case depth >= MaxDepth && n.Kind != yaml.ScalarNode:
		c.err = TooDeep(c.at)
		return node
	case c.aliased > c.aliasLimit():
		c.err = &Error{At: c.at, Kind: OverLimit, Message: "aliases expand to more than " + strconv.Itoa(c.aliasLimit()) + " values, which is the limit for a document of this size"}
		return node
	}
	if !strings.HasPrefix(n.Tag, "!!") {
		node.Tag = n.Tag
	}
	switch n.Kind {
	case yaml.AliasNode:
		return c.convert(n.Alias, depth, true)
	case yaml.SequenceNode:
		node.Kind = List
		for _, item := range n.Content {
			node.Children = append(node.Children, c.convert(item, depth+1, aliased))
		}
	case yaml.MappingNode:
		node.Kind = Map
		c.fill(node, n, depth, aliased)
	default:
		node.Kind, node.Text = String, n.Value
		if n.Style&^yaml.TaggedStyle == 0 && node.Tag == "" && (n.Style == 0 || n.Tag != "!!str") {
			node.Kind = plainKind(n.Value)
		}
	}
	node.Style = styleOf(n)
	if aliased {
		node.Style, node.At = Aliased, int32(c.at)
	}
	return node
}

func styleOf(n *yaml.Node) Style {
	switch {
	case n.Style&yaml.FlowStyle != 0:
		return Flow
	case n.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		return Quoted
	case n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		return Literal
	}
	return Plain
}

// fill reads a mapping's members. Those of a merge key count only where the mapping has none of its own.
func (c *converter) fill(node *Node, n *yaml.Node, depth int, aliased bool) {
	var merged []*Node
	for i := 0; i+1 < len(n.Content); i += 2 {
		key := n.Content[i]
		if !aliased {
			c.offset(key)
		}
		keyAt := c.at
		if key.Kind == yaml.AliasNode {
			key = key.Alias
		}
		if key.Kind != yaml.ScalarNode && c.err == nil {
			c.err = &Error{At: keyAt, Message: "a key must be plain text"}
		}
		if aliased || key != n.Content[i] {
			c.aliased += len(key.Value) / bytesPerValue
		}
		value := c.convert(n.Content[i+1], depth+1, aliased)
		value.Key, value.KeyAt = key.Value, int32(keyAt)
		switch {
		case key.Tag != "!!merge" || key.Value != "<<" || key != n.Content[i]:
			node.Children = append(node.Children, value)
			continue
		case value.Kind != List:
			value = ListOf(value)
		}
		merged = slices.Concat(value.Children, merged)
		node.Children = slices.DeleteFunc(node.Children, func(above *Node) bool {
			return slices.ContainsFunc(value.Children, func(source *Node) bool { return source.index(above.Key) >= 0 })
		})
	}
	if c.err == nil {
		c.err = duplicateKey(node)
	}
	if len(merged) == 0 {
		return
	}
	taken := map[string]bool{}
	for _, member := range node.Children {
		taken[member.Key] = true
	}
	for _, source := range merged {
		if source.Kind != Map && c.err == nil {
			c.err = &Error{At: int(source.At), Message: "a merge key (<<) needs a map, or a list of maps"}
		}
		for _, member := range source.Children {
			if !taken[member.Key] {
				taken[member.Key] = true
				node.Children = append(node.Children, member)
			}
		}
	}
}
