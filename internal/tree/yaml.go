package tree

import (
	"errors"
	"io"
	"sort"
	"strconv"
	"strings"
	"unicode/utf8"

	yaml "go.yaml.in/yaml/v3"
)

// ParseYAML reads one document. It returns nil for one that is empty.
func ParseYAML(text string) (*Node, *Error) {
	if node := parseBlock(text); node != nil {
		return node, nil
	}
	return parseWithLibrary(text)
}

func parseWithLibrary(text string) (*Node, *Error) {
	root, err := compose(text)
	if err != nil {
		return nil, locate(text, err)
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

// locate finds the first line by which the text fails in this way.
// The library's own line is often that of the enclosing block, or off by one.
func locate(text string, err error) *Error {
	if strings.Contains(err.Error(), "exceeded max depth") {
		return tooDeep(0)
	}
	starts := lineStarts(text)
	message, line := strings.TrimPrefix(err.Error(), "yaml: "), 0
	if rest, found := strings.CutPrefix(message, "line "); found {
		rest, message, _ = strings.Cut(rest, ": ")
		line, _ = strconv.Atoi(rest)
		line = max(0, min(line, len(starts))-1)
	}
	const worthSearching = 512 << 10 // each step of the search parses the text again
	if len(text) < worthSearching {
		line = sort.Search(len(starts)-1, func(i int) bool {
			_, partial := compose(text[:starts[i+1]])
			return partial != nil && partial.Error() == err.Error()
		})
	}
	rest := text[starts[line]:]
	return &Error{At: len(text) - len(strings.TrimLeft(rest, " ")), Message: message}
}

func lineStarts(text string) []int {
	starts := []int{0}
	for i := range len(text) {
		if text[i] == '\n' {
			starts = append(starts, i+1)
		}
	}
	return starts
}

type converter struct {
	text       string
	lineStarts []int
	aliased    int
	err        *Error

	// The last position, so that a very long line is walked once.
	line, column, at int
}

// aliasedBytes is how much of a long string counts as one more value.
const aliasedBytes = 32

// aliasLimit grows with the text, so that many small documents cannot add up to a bomb either.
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
		c.aliased += 1 + len(n.Value)/aliasedBytes
	} else {
		node.At = c.offset(n)
	}
	switch {
	case c.err != nil:
		return node
	case depth >= MaxDepth && n.Kind != yaml.ScalarNode:
		c.err = tooDeep(c.at)
		return node
	case c.aliased > c.aliasLimit():
		c.err = &Error{At: c.at, Limit: true, Message: "aliases expand to more than " + strconv.Itoa(c.aliasLimit()) + " values, which is the limit for a document of this size"}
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
			c.aliased += len(key.Value) / aliasedBytes
		}
		value := c.convert(n.Content[i+1], depth+1, aliased)
		value.Key, value.KeyAt = key.Value, int32(keyAt)
		switch {
		case key.Tag != "!!merge":
			node.Children = append(node.Children, value)
		case value.Kind == List:
			merged = append(merged, value.Children...)
		default:
			merged = append(merged, value)
		}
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

// DuplicateKey begins the message of an Error about a key that stands twice in one map.
const DuplicateKey = "duplicate key "

func duplicateKey(node *Node) *Error {
	const worthAnIndex = 24
	var seen map[string]bool
	if len(node.Children) > worthAnIndex {
		seen = make(map[string]bool, len(node.Children))
	}
	for i, member := range node.Children {
		if seen[member.Key] || seen == nil && node.index(member.Key) < i {
			return &Error{At: int(member.KeyAt), Message: DuplicateKey + strconv.Quote(member.Key)}
		}
		if seen != nil {
			seen[member.Key] = true
		}
	}
	return nil
}
