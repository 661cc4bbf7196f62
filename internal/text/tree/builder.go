package tree

import "strconv"

// builder allocates nodes and child lists in batches, because allocation is most of a parser's cost in WebAssembly.
type builder struct {
	nodes    []Node
	children []*Node
	pending  []*Node // These are the children of the collections that are still open.
}

const slabSize = 48

func (b *builder) node(kind Kind, at int) *Node {
	if len(b.nodes) == 0 {
		b.nodes = make([]Node, slabSize)
	}
	node := &b.nodes[0]
	b.nodes = b.nodes[1:]
	node.Kind, node.At = kind, int32(at)
	return node
}

// close gives the node the children that were added since the mark.
func (b *builder) close(node *Node, mark int) {
	count := len(b.pending) - mark
	if count == 0 {
		return
	}
	if count > len(b.children) {
		b.children = make([]*Node, max(count, slabSize))
	}
	node.Children, b.children = b.children[:count:count], b.children[count:]
	copy(node.Children, b.pending[mark:])
	b.pending = b.pending[:mark]
}

func duplicateKey(node *Node) *Error {
	const worthAnIndex = 24
	var seen map[string]bool
	if len(node.Children) > worthAnIndex {
		seen = make(map[string]bool, len(node.Children))
	}
	for i, member := range node.Children {
		if seen[member.Key] || seen == nil && node.index(member.Key) < i {
			return &Error{At: int(member.KeyAt), Kind: DuplicateKey, Key: member.Key, Message: "duplicate key " + strconv.Quote(member.Key)}
		}
		if seen != nil {
			seen[member.Key] = true
		}
	}
	return nil
}
