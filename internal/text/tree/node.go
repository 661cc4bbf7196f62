// Package tree parses YAML and JSON into the same kind of tree, which records where each value was written.
package tree

import (
	"hash/fnv"
	"slices"
	"strconv"
	"strings"
)

// MaxDepth is the deepest nesting that is read.
const MaxDepth = 200

// Kind is a value's JSON type.
type Kind uint8

// The kinds of value.
const (
	Null Kind = iota
	Bool
	Number
	String
	Map
	List
)

// String returns the name that Go's JSON decoder, and therefore the API server, uses for the kind.
func (k Kind) String() string {
	return [...]string{"null", "bool", "number", "string", "object", "array"}[k]
}

// Style is how a value was written.
type Style uint8

// The styles. Aliased values were written somewhere else, so they cannot be edited in place.
const (
	Plain Style = iota
	Quoted
	Literal
	Flow
	Aliased
)

// Node is one value. The members of a map carry their own keys.
// A nil Node is treated as an absent value, so lookups can be chained.
type Node struct {
	Kind      Kind
	Style     Style
	At, KeyAt int32 // These are byte offsets in the parsed text.
	Key, Text string
	Tag       string // This is a custom tag, such as CloudFormation's !Ref.
	Children  []*Node
}

// Get follows map keys.
func (n *Node) Get(keys ...string) *Node {
	for _, key := range keys {
		if !n.Is(Map) {
			return nil
		}
		i := n.index(key)
		if i < 0 {
			return nil
		}
		n = n.Children[i]
	}
	return n
}

func (n *Node) index(key string) int {
	for i, child := range n.Children {
		if child.Key == key {
			return i
		}
	}
	return -1
}

// Is reports whether the node is present and of that kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// Value is the text of the scalar under the keys, or "".
func (n *Node) Value(keys ...string) string {
	n = n.Get(keys...)
	if n == nil || n.Kind == Null {
		return ""
	}
	return n.Text
}

// Items returns the elements of a list or the members of a map.
func (n *Node) Items() []*Node {
	if n == nil {
		return nil
	}
	return n.Children
}

// True reads a Bool, in any of YAML 1.1's spellings.
func (n *Node) True() bool {
	return n.Is(Bool) && slices.Contains([]string{"true", "yes", "on", "y"}, strings.ToLower(n.Text))
}

// Fingerprint hashes the content, whatever the order of keys. Empty values and ignored keys do not count.
func (n *Node) Fingerprint(ignored ...string) uint64 {
	var sum uint64
	for _, child := range n.Items() {
		inner := child.Fingerprint(ignored...)
		switch {
		case n.Kind == List:
			sum = sum*1099511628211 + inner + 1
		case inner != 0 && !slices.Contains(ignored, child.Key):
			sum += (hash(child.Key) | 1) * (inner ^ inner>>29)
		}
	}
	if text := n.Value(); text != "" {
		return hash(text)
	}
	return sum
}

func hash(text string) uint64 {
	h := fnv.New64a()
	_, _ = h.Write([]byte(text))
	return h.Sum64()
}

// Str makes a string.
func Str(text string) *Node { return &Node{Kind: String, Text: text} }

// Int makes a number.
func Int(value int64) *Node { return &Node{Kind: Number, Text: strconv.FormatInt(value, 10)} }

// Boolean makes true or false.
func Boolean(value bool) *Node { return &Node{Kind: Bool, Text: strconv.FormatBool(value)} }

// ListOf makes a list.
func ListOf(items ...*Node) *Node { return &Node{Kind: List, Children: items} }

// MapOf makes a map from members that were given keys with As.
func MapOf(members ...*Node) *Node { return &Node{Kind: Map, Children: members} }

// As returns a copy of the node with the given key.
func (n *Node) As(key string) *Node {
	member := *n
	member.Key = key
	return &member
}

// Inline marks a collection to be written on one line.
func (n *Node) Inline() *Node {
	n.Style = Flow
	return n
}

// With returns a copy of the map with the key set, or removed if the value is nil.
func (n *Node) With(key string, value *Node) *Node {
	result := MapOf()
	if n.Is(Map) {
		*result = *n
		result.Children = slices.Clone(n.Children)
	}
	switch i := result.index(key); {
	case value == nil && i >= 0:
		result.Children = slices.Delete(result.Children, i, i+1)
	case value != nil && i >= 0:
		result.Children[i] = value.As(key)
	case value != nil:
		result.Children = append(result.Children, value.As(key))
	}
	return result
}
