package tree

// flowCollection reads from an opening bracket to its closing one.
func (p *yamlParser) flowCollection(depth int) *Node {
	kind, closer := List, byte(']')
	if p.text[p.at] == '{' {
		kind, closer = Map, '}'
	}
	node, mark, merges := p.open(kind, p.at, depth), len(p.pending), false
	node.Style = Flow
	p.flows++
	for p.pass(1, false); p.peek(p.at) != closer; p.pass(1, false) {
		entryAt := p.at
		if c := p.peek(p.at); p.column == endOfDocument || c == ']' || c == '}' || p.atIndicator('-') {
			p.failAs(MissingValue, p.flowCulprit(node, p.at), noContent)
		}
		merges = p.flowEntry(node, closer, depth+1) || merges
		if p.peek(p.at) == closer {
			break
		}
		if p.peek(p.at) != ',' {
			p.failAs(MissingComma, p.flowCulprit(node, entryAt), "did not find expected ',' or '"+string(closer)+"'")
		}
	}
	p.flows--
	p.pass(1, false)
	if kind == Map {
		return p.closeMap(node, mark, merges)
	}
	p.close(node, mark)
	return node
}

// flowCulprit returns the offset to report an error at. That is the opening bracket if it seems never to be closed, and otherwise the entry.
func (p *yamlParser) flowCulprit(node *Node, entryAt int) int {
	if c := p.peek(p.at); p.column == endOfDocument || c == ']' || c == '}' || p.spacesEnd(p.line)-p.line <= p.indent {
		return int(node.At)
	}
	return entryAt
}

// flowEntry reads an item or a member, and reports whether it has a merge key. In a list, a pair is a map of its own.
func (p *yamlParser) flowEntry(parent *Node, closer byte, depth int) bool {
	var key phrase
	entryAt, explicit := p.at, p.peek(p.at) == '?'
	if explicit {
		p.pass(1, false)
	}
	p.begin(&key)
	if c := p.peek(p.at); !explicit || parent.Kind == List || c != ':' && c != ',' && c != closer {
		p.flowPhrase(&key, depth)
	}
	colon := p.endsKey(&key) || explicit && p.peek(p.at) == ':'
	if parent.Kind == Map {
		return p.flowMember(&key, colon, closer, depth)
	}
	var item *Node
	if colon || explicit {
		item = p.open(Map, entryAt, depth)
		item.Style = Flow
		mark := len(p.pending)
		p.closeMap(item, mark, p.flowMember(&key, colon, closer, depth+1))
	} else {
		item = p.value(&key)
	}
	p.pending = append(p.pending, item)
	return false
}

func (p *yamlParser) flowMember(key *phrase, colon bool, closer byte, depth int) bool {
	p.settleKey(key)
	if colon {
		p.pass(1, false)
	}
	var v phrase
	p.begin(&v)
	if c := p.peek(p.at); colon && c != ',' && c != closer && p.column != endOfDocument {
		p.flowPhrase(&v, depth)
	}
	return p.member(key, p.value(&v))
}

func (p *yamlParser) flowPhrase(v *phrase, depth int) {
	p.properties(v)
	p.content(v, depth)
}
