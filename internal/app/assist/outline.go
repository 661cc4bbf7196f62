package assist

import "strings"

// caret is inserted at the user's position, so that the parser finds a word there even if nothing is typed yet.
const caret = "\x00"

// node is a key or a list item in a document that may not be valid YAML yet.
type node struct {
	parent     *node
	children   []*node
	key, value string
	item       bool
	indent     int
	bracket    byte // This is the bracket that is open in the node's value, or 0.
}

func (n *node) add(child *node) *node {
	child.parent, n.children = n, append(n.children, child)
	return child
}

func (n *node) get(key string) *node {
	for _, child := range n.children {
		if child.key == key {
			return child
		}
	}
	return nil
}

func (n *node) valueOf(key string) string {
	if child := n.get(key); child != nil {
		return child.value
	}
	return ""
}

// word is the key or the value at the caret. Its range leaves out quotes.
type word struct {
	owner    *node // This is the map that contains the key, or the key or item that contains the value.
	key      *node // This is set if a colon follows the word.
	from, to int
	text     string
	leading  bool // A key is allowed at this position.
	quoted   bool
}

type outliner struct {
	text    string
	current *node
	depth   int // This counts the open brackets.
	leading bool
	found   *word
}

// wordAt parses the document around the offset and returns the word there. It returns nil in a comment or a block scalar.
func wordAt(text string, at int) *word {
	if at < 0 || at > len(text) {
		return nil
	}
	from := strings.LastIndex("\n"+text[:at], "\n---")
	rest, _, _ := strings.Cut(text[at:], "\n---")
	from = max(from, 0)
	o := outliner{text: strings.ReplaceAll(text[from:at], caret, " ") + caret + strings.ReplaceAll(rest, caret, " "), current: &node{indent: -1}}
	start := 0
	for line := range strings.Lines(o.text) {
		o.line(start, start+len(strings.TrimRight(line, "\r\n")))
		start += len(line)
	}
	if w := o.found; w != nil {
		w.from, w.to = from+w.from, from+w.to-len(caret)
	}
	return o.found
}

func (o *outliner) line(start, end int) {
	content := strings.TrimLeft(o.text[start:end], " \t")
	indent := end - start - len(content)
	if content == "" || content[0] == '#' || strings.HasPrefix(content, "---") {
		return
	}
	if value := o.current.value; indent > o.current.indent && value != "" && (value[0] == '|' || value[0] == '>') {
		return
	}
	// If a bracket is still open when the indentation decreases, the user never closed it.
	for n := o.current; n != nil && o.depth > 0; n = n.parent {
		if n.bracket != 0 && n.indent >= indent && content[0] != '}' && content[0] != ']' {
			n.bracket, o.current = 0, n
			o.depth--
		}
	}
	o.leading = o.leading || o.depth == 0
	for at := start + indent; at < end; {
		at = o.token(at, end, at-start)
	}
}

// token reads what begins at the offset, and returns where it ends.
func (o *outliner) token(at, end, column int) int {
	const deepest = 50
	c, block := o.text[at], o.depth == 0
	if c == ' ' || c == '\t' {
		return at + 1
	}
	dash := c == '-' && block && o.leading && (at+1 == end || o.text[at+1] == ' ')
	for n := o.current; block && o.leading && (n.indent > column || n.indent == column && (n.item || !dash)); n = n.parent {
		o.current = n.parent
	}
	switch {
	case c == '#' || column > 1<<16 || o.depth > deepest:
		return end
	case dash:
		o.current = o.current.add(&node{item: true, indent: column})
	case c == '{' || c == '[':
		o.current.bracket = c
		o.depth++
		o.nextEntry()
	case !block && (c == ',' || c == '}' || c == ']'):
		for o.current.bracket == 0 && o.current.parent != nil {
			o.current = o.current.parent
		}
		if c == ',' {
			o.nextEntry()
		} else {
			o.current.bracket, o.leading = 0, false
			o.depth--
		}
	default:
		return o.scalar(at, end, column)
	}
	return at + 1
}

func (o *outliner) nextEntry() {
	o.leading = o.current.bracket == '{'
	if !o.leading {
		o.current = o.current.add(&node{item: true, indent: o.current.indent})
	}
}

func (o *outliner) scalar(at, end, column int) int {
	w := word{owner: o.current, from: at, to: at, leading: o.leading}
	quote := o.text[at]
	w.quoted = quote == '"' || quote == '\''
	if w.quoted {
		w.from++
		w.to = w.from + strings.IndexByte(o.text[w.from:end]+string(rune(quote)), quote)
		at = min(w.to+1, end)
	}
	for at < end && !o.endsScalar(at, end) {
		at++
		if !w.quoted && o.text[at-1] != ' ' {
			w.to = at
		}
	}
	w.text = strings.ReplaceAll(o.text[w.from:w.to], caret, "")
	o.leading = false
	if at < end && o.text[at] == ':' {
		if o.depth > 0 {
			column = o.current.indent
		}
		w.key = o.current.add(&node{key: w.text, indent: column})
		o.current = w.key
		at++
	} else {
		o.current.value = w.text
	}
	if len(w.text) < w.to-w.from {
		o.found = &w
	}
	return at
}

func (o *outliner) endsScalar(at, end int) bool {
	switch o.text[at] {
	case ':':
		return at+1 == end || o.text[at+1] == ' ' || at > 0 && o.text[at-1] == '"'
	case '#':
		return at > 0 && o.text[at-1] == ' '
	case ',', '}', ']':
		return o.depth > 0
	}
	return false
}
