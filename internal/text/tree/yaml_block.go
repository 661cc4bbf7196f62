package tree

// blockValue reads what follows a dash, a colon or the start of the document. If nothing follows, it returns a null at emptyAt.
// A list under a key may have the same indentation as that key.
func (p *yamlParser) blockValue(emptyAt, depth int, underKey bool) *Node {
	if !p.keyAllowed && p.column > p.indent && classes[p.text[p.at]]&indicator == 0 {
		// Most values are plain, and on their key's line.
		node := p.node(String, p.at)
		node.Text = p.plain()
		node.Kind = plainKind(node.Text)
		return node
	}
	v := phrase{from: emptyAt}
	if node := p.blockPhrase(&v, depth, underKey); node != nil {
		return p.apply(&v.properties, node)
	}
	return p.value(&v)
}

// blockPhrase reads a value into the phrase. If the value is a block collection, it returns that, and the phrase gets only its properties.
func (p *yamlParser) blockPhrase(v *phrase, depth int, underKey bool) *Node {
	for {
		switch c := p.peek(p.at); {
		case p.column < p.indent:
			return nil
		case !p.keyAllowed && !v.present && c != '&' && c != '!':
			p.begin(v)
			p.content(v, depth)
			return nil
		case c == '-' && p.keyAllowed && (underKey || p.column > p.indent) && p.blankAt(p.at+1):
			return p.blockList(depth)
		case p.column == p.indent && c != '|' && c != '>':
			return nil
		case c == '?' && p.keyAllowed && p.blankAt(p.at+1):
			return p.blockMap(nil, depth)
		}
		// Properties belong to a key on their own line, and otherwise to the value that follows.
		var next phrase
		keyAllowed := p.keyAllowed
		p.begin(&next)
		if p.properties(&next) {
			p.combine(v, &next)
			continue
		}
		p.content(&next, depth)
		if keyAllowed && p.endsKey(&next) {
			return p.blockMap(&next, depth)
		}
		p.combine(v, &next)
		return nil
	}
}

func (p *yamlParser) blockList(depth int) *Node {
	node, mark, outer := p.open(List, p.at, depth), len(p.pending), p.indent
	for p.indent = p.column; p.column == p.indent && p.keyAllowed && p.atIndicator('-'); {
		emptyAt := p.at + 1
		p.pass(1, true)
		item := p.blockValue(emptyAt, depth+1, false)
		p.pending = append(p.pending, item)
	}
	if p.column > p.indent || p.column == p.indent && p.indent > outer {
		p.unexpected(Malformed, "did not find expected '-' indicator")
	}
	p.indent = outer
	p.close(node, mark)
	return node
}

// blockMap reads a map, whose first key may have been read already.
func (p *yamlParser) blockMap(first *phrase, depth int) *Node {
	var key phrase
	if first == nil {
		p.begin(&key)
	} else {
		key = *first
	}
	node, mark, outer, merges := p.open(Map, key.from, depth), len(p.pending), p.indent, false
	for p.indent = key.from - key.line; ; key, first = (phrase{}), nil {
		explicit := first == nil && p.blockKey(&key, depth+1)
		p.settleKey(&key)
		var value *Node
		if explicit && (p.column != p.indent || !p.keyAllowed || !p.atIndicator(':')) {
			value = p.node(Null, key.from)
		} else {
			emptyAt := p.at + 1
			p.pass(1, explicit)
			value = p.blockValue(emptyAt, depth+1, true)
		}
		merges = p.member(&key, value) || merges
		if p.column < p.indent {
			break
		}
		if p.column > p.indent || !p.keyAllowed {
			p.unexpected(Malformed, noKey)
		}
	}
	p.indent = outer
	return p.closeMap(node, mark, merges)
}

// blockKey reads a key, and reports whether a question mark introduced it. Otherwise its colon is next.
func (p *yamlParser) blockKey(key *phrase, depth int) bool {
	p.begin(key)
	if c := p.text[p.at]; classes[c]&indicator == 0 {
		// Nearly every key is one word.
		if end := p.run(p.at, endsPlain); p.peek(end) == ':' && p.blankAt(end+1) && end-p.at <= longestKey {
			key.text, p.at = p.text[p.at:end], end
			return false
		}
	} else if p.blankAt(p.at + 1) {
		switch c {
		case '?':
			key.from++
			p.pass(1, true)
			if collection := p.blockPhrase(key, depth, true); collection != nil {
				key.node = collection
			}
			return true
		case '-', ':':
			p.fail(p.at, noKey)
		}
	}
	if !p.properties(key) {
		p.content(key, depth)
	}
	if !p.endsKey(key) {
		p.failAs(MissingColon, key.from, "could not find expected ':'")
	}
	return false
}
