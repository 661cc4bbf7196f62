package tree

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/text/words"
)

// anchor is the value that an alias refers to. Its node is nil while that value is still being read.
type anchor struct {
	node     *Node
	from, to int // These count the expanded values before and after the anchor's value.
}

func (p *yamlParser) define(name string) *anchor {
	if p.anchors == nil {
		p.anchors = map[string]*anchor{}
	}
	p.anchors[name] = &anchor{from: p.expanded}
	return p.anchors[name]
}

// anchorName reads the name that follows an ampersand or an asterisk.
func (p *yamlParser) anchorName() string {
	from := p.at + 1
	p.at = p.nameEnd(from)
	if p.at == from || !p.blankAt(p.at) && strings.IndexByte("?:,]}%@`", p.text[p.at]) < 0 {
		p.fail(from-1, "did not find expected alphabetic or numeric character")
	}
	return p.text[from:p.at]
}

func (p *yamlParser) alias(depth int) *Node {
	at := p.at
	name := p.anchorName()
	target := p.anchors[name]
	if target == nil {
		p.failAs(UnknownAnchor, at, "unknown anchor '"+name+"' referenced")
	} else if target.node == nil {
		panic(&Error{At: at, Kind: OverLimit, Message: fmt.Sprintf("The anchor %s contains itself, so it would expand indefinitely. Remove this alias.", words.Code(name))})
	}
	p.pass(0, false)
	before := p.expanded
	node := p.copyOf(target.node, at, depth)
	// Values that merge keys have dropped count too, because kubectl expands them every time.
	p.expand(at, max(0, target.to-target.from-(p.expanded-before)))
	node.Key, node.KeyAt = "", 0
	return node
}

// copyOf copies a value, with every position at the alias.
func (p *yamlParser) copyOf(source *Node, at, depth int) *Node {
	p.expand(at, 1+(len(source.Text)+len(source.Key))/bytesPerValue)
	if source.Kind >= Map && depth >= MaxDepth {
		panic(TooDeep(at))
	}
	node, mark := p.node(source.Kind, at), len(p.pending)
	node.Style, node.Key, node.Text, node.Tag = Aliased, source.Key, source.Text, source.Tag
	for _, child := range source.Children {
		child = p.copyOf(child, at, depth+1)
		if source.Kind == Map {
			child.KeyAt = int32(at)
		}
		p.pending = append(p.pending, child)
	}
	p.close(node, mark)
	return node
}

// bytesPerValue is how much of a long string counts as one more value.
const bytesPerValue = 32

// expand counts the values that aliases add. The limit is proportional to the document's size, so many small documents can't exhaust memory either.
func (p *yamlParser) expand(at, values int) {
	limit := min(1_000+10*len(p.text), 1_000_000)
	p.expanded += values
	if p.expanded > limit {
		panic(&Error{At: at, Kind: OverLimit, Message: fmt.Sprintf(
			"The aliases expand to more than %s values, which is the limit for a document of this size. Use fewer aliases.", words.Number(limit))})
	}
}

const (
	mergeKey = "<<"
	merging  = -1 // This is the KeyAt of a merge key's value until its map is closed.
)

// takeMergeSources removes a map's merge keys, and returns what they name.
// Unlike the YAML specification, kubectl lets a merge key override the keys above it, so those keys are removed too.
func takeMergeSources(node *Node) (sources []*Node) {
	var own []*Node
	overridden := map[string]bool{}
	for _, member := range slices.Backward(node.Children) {
		if member.KeyAt != merging {
			if !overridden[member.Key] {
				own = append(own, member)
			}
			continue
		}
		named := []*Node{member}
		if member.Kind == List {
			named = member.Children
		}
		for _, source := range named {
			for _, inherited := range source.Children {
				overridden[inherited.Key] = true
			}
		}
		sources = append(sources, named...)
	}
	slices.Reverse(own)
	node.Children = own
	return sources
}

// inherit adds the members of the sources, where the map has none of that name yet.
func inherit(node *Node, sources []*Node) {
	taken := map[string]bool{}
	for _, member := range node.Children {
		taken[member.Key] = true
	}
	for _, source := range sources {
		if source.Kind != Map {
			panic(&Error{At: int(source.At), Message: "a merge key (<<) needs a map, or a list of maps"})
		}
		for _, member := range source.Children {
			if !taken[member.Key] {
				taken[member.Key] = true
				node.Children = append(node.Children, member)
			}
		}
	}
}
