package tree

import (
	"strings"
	"unicode/utf8"
)

// ParseYAML reads one document as libyaml does, which is also how kubectl reads it. It returns nil for an empty document.
// Syntax errors have libyaml's wording, and point at the line to fix.
func ParseYAML(text string) (root *Node, err *Error) {
	defer func() {
		if cause := recover(); cause != nil {
			var ours bool
			err, ours = cause.(*Error)
			if !ours {
				panic(cause)
			}
		}
	}()
	p := yamlParser{yamlScanner: yamlScanner{text: text}, indent: -1, keyAllowed: true}
	if node := p.document(); node.Kind != Null {
		return node, nil
	}
	return nil, nil
}

// yamlParser is a recursive descent parser. Each method that reads a value leaves the parser at the next token.
// Errors are raised as a panic with an *Error, which ParseYAML recovers.
type yamlParser struct {
	builder
	yamlScanner
	column     int    // the column of the next token, or endOfDocument
	indent     int    // the column of the innermost block collection
	flows      int    // how many brackets are open
	keyAllowed bool   // whether a block collection, or an entry of one, may begin here
	scratch    []byte // a buffer for scalars that are not a slice of the text

	// These record where the last multiline quoted scalar opens, and the start of the line on which it closes.
	quoteAt, quoteLine int

	anchors  map[string]*anchor
	handles  map[string]string // the tag handles that %TAG directives declare
	expanded int               // the number of values that aliases have added
}

// endOfDocument is a column to the left of every collection.
const endOfDocument = -2

func (p *yamlParser) document() *Node {
	p.at = len(p.text) - len(strings.TrimPrefix(p.text, "\ufeff"))
	p.line = p.at
	p.skip()
	p.directives()
	if p.atMarker("---") {
		p.pass(len("---"), false)
	} else if p.atMarker("...") {
		p.failAs(MissingValue, p.at, noContent)
	}
	root := p.blockValue(p.at, 0, false)
	for p.atMarker("...") {
		p.pass(len("..."), false)
	}
	if p.at < len(p.text) {
		p.unexpected(Malformed, noKey)
	}
	return root
}

// These messages from libyaml are used in several places.
const (
	noContent = "did not find expected node content"
	noKey     = "did not find expected key"
	noToken   = "found character that cannot start any token"
	noLineEnd = "did not find expected comment or line break"
)

// fail stops parsing with an error that points at the first word of the offset's line.
func (p *yamlParser) fail(at int, message string) { p.failAs(Malformed, at, message) }

// failAs is fail for an error of a particular kind.
func (p *yamlParser) failAs(kind ErrorKind, at int, message string) {
	if at == len(p.text) {
		at = len(strings.TrimRight(p.text, " \t\r\n"))
	}
	line := strings.LastIndexByte(p.text[:at], '\n') + 1
	if p.quoteLine > 0 && line == p.quoteLine {
		// The likely cause is an unclosed quote that ran on to the next quote, so point at the line where it opened.
		line = strings.LastIndexByte(p.text[:p.quoteAt], '\n') + 1
	}
	panic(&Error{At: p.spacesEnd(line), Kind: kind, Message: message})
}

// unexpected fails at a token that is not allowed in a block collection.
func (p *yamlParser) unexpected(kind ErrorKind, message string) {
	switch c := p.peek(p.at); {
	case c == '@' || c == '`' || c == '%':
		kind, message = ReservedCharacter, noToken
	case p.keyAllowed:
	case p.atIndicator(':'):
		kind, message = MisplacedColon, "mapping values are not allowed in this context"
	case p.atIndicator('-'):
		kind, message = Malformed, "block sequence entries are not allowed in this context"
	case p.atIndicator('?'):
		kind, message = Malformed, "mapping keys are not allowed in this context"
	}
	p.run(p.at, 0) // If the line has a control character, report that instead.
	p.failAs(kind, p.at, message)
}

// phrase is a value that may turn out to be a key. Keys need no Node, which halves the allocations.
type phrase struct {
	properties
	from, line int
	text       string
	style      Style
	node       *Node // This is set for an alias or a flow collection.
}

// begin starts a phrase at the next token.
func (p *yamlParser) begin(v *phrase) { v.from, v.line = p.at, p.line }

// content reads an alias, a flow collection or a scalar. After an anchor or a tag there may be none.
func (p *yamlParser) content(v *phrase, depth int) {
	switch c := p.peek(p.at); {
	case p.column == endOfDocument:
	case classes[c]&indicator == 0, c == '-' && !p.blankAt(p.at+1), (c == '?' || c == ':') && p.flows == 0 && !p.blankAt(p.at+1):
		v.text = p.plain()
		return
	case c == '"' || c == '\'':
		v.text, v.style = p.quoted(c), Quoted
		return
	case c == '[' || c == '{':
		v.node = p.flowCollection(depth)
		return
	case c == '*' && !v.present:
		v.node = p.alias(depth)
		return
	case (c == '|' || c == '>') && p.flows == 0:
		v.text, v.style = p.blockScalar(c == '>'), Literal
		return
	}
	if !v.present {
		p.unexpected(MissingValue, noContent)
	}
}

// longestKey is in characters, and applies to keys without a question mark.
const longestKey = 1024

// endsKey reports whether the next token is a colon that makes a key of the phrase.
func (p *yamlParser) endsKey(v *phrase) bool {
	return p.peek(p.at) == ':' && p.line == v.line && (p.flows > 0 || p.blankAt(p.at+1)) &&
		(p.at-v.from <= longestKey || utf8.RuneCountInString(p.text[v.from:p.at]) <= longestKey)
}

// value makes a Node of the phrase.
func (p *yamlParser) value(v *phrase) *Node {
	node := v.node
	if node == nil {
		node = p.node(String, v.from)
		node.Text, node.Style = v.text, v.style
		if v.style == Plain && (v.tag == "" || v.tag != "!!str" && !v.custom()) {
			node.Kind = plainKind(v.text)
		}
	}
	return p.apply(&v.properties, node)
}

// member puts a value under a key, and reports whether that is a merge key.
func (p *yamlParser) member(key *phrase, value *Node) bool {
	value.Key, value.KeyAt = key.text, int32(key.from)
	p.pending = append(p.pending, value)
	if key.text != mergeKey || key.node != nil || key.tag != "!!merge" && (key.style != Plain || key.tag != "" && key.tag != "!") {
		return false
	}
	value.KeyAt = merging
	return true
}

// settleKey checks a key, and defines its anchor, before its value is read.
func (p *yamlParser) settleKey(key *phrase) {
	if key.node != nil {
		if key.node.Kind >= Map {
			panic(&Error{At: key.from, Message: "a key must be plain text"})
		}
		key.text = key.node.Text
	}
	if key.anchor != nil {
		p.value(key)
	}
}

// open begins a collection at the offset.
func (p *yamlParser) open(kind Kind, at, depth int) *Node {
	if depth >= MaxDepth {
		panic(TooDeep(at))
	}
	return p.node(kind, at)
}

// closeMap ends a map whose members were added since the mark.
func (p *yamlParser) closeMap(node *Node, mark int, merges bool) *Node {
	p.close(node, mark)
	var sources []*Node
	if merges {
		sources = takeMergeSources(node)
	}
	if err := duplicateKey(node); err != nil {
		panic(err)
	}
	if merges {
		inherit(node, sources)
	}
	return node
}
