package tree

import "strings"

// scalar reads a value of the collection at that indent, and moves to the line after it.
func (p *blockParser) scalar(indent int) *Node {
	text, node := p.rest(), p.node(String, p.at)
	ok := false
	switch first := text[0]; {
	case text == "{}":
		node.Kind, node.Style, ok = Map, Flow, p.nextLine()
	case text == "[]":
		node.Kind, node.Style, ok = List, Flow, p.nextLine()
	case text == "|" || text == "|-":
		node.Style = Literal
		node.Text, ok = p.literal(indent, text == "|")
	case first == '"' || first == '\'':
		node.Style = Quoted
		node.Text, ok = p.quoted(indent)
	case startsPlain(first) || strings.IndexByte("-?:,[]{}#&*!|>%@`", first) < 0 || first == '-' && len(text) > 1 && text[1] != ' ':
		node.Text, ok = p.plain(indent)
		node.Kind = plainKind(node.Text)
	}
	if !ok || p.indent > indent {
		return nil
	}
	return node
}

// rest is what is unread of the line, without trailing spaces.
func (p *blockParser) rest() string {
	end := p.end
	for end > p.at && p.text[end-1] == ' ' {
		end--
	}
	return p.text[p.at:end]
}

// plain joins the lines over which kubectl folds a long string.
func (p *blockParser) plain(indent int) (string, bool) {
	var folded []byte
	for {
		text, next := p.rest(), p.next
		for i := range len(text) {
			if text[i] == ':' && (i+1 == len(text) || text[i+1] == ' ') || text[i] == '#' && text[i-1] == ' ' {
				return "", false
			}
		}
		switch {
		case !p.nextLine() || p.indent > indent && p.at-p.indent != next:
			return "", false
		case p.indent > indent:
			folded = append(append(folded, text...), ' ')
		case folded == nil:
			return text, true
		default:
			return string(folded) + text, true
		}
	}
}

// quoted reads a string in either kind of quotes, which may be folded too.
func (p *blockParser) quoted(indent int) (string, bool) {
	quote, text := p.text[p.at], p.rest()[1:]
	if end := strings.IndexByte(text, quote); end >= 0 && end == len(text)-1 && strings.IndexByte(text, '\\') < 0 {
		return text[:end], p.nextLine()
	}
	var out []byte
	for {
		joint := " "
		for i := 0; i < len(text); i++ {
			switch c := text[i]; {
			case c == '\'' && quote == c && strings.HasPrefix(text[i:], "''"):
				out = append(out, c)
				i++
			case c == quote:
				return string(out), i+1 == len(text) && p.nextLine()
			case c != '\\' || quote == '\'':
				out = append(out, c)
			case i+1 == len(text) && p.text[p.end-1] != ' ':
				joint = ""
			default:
				i++
				escape := strings.Index(`"\ nrt`, text[i:min(i+1, len(text))])
				if escape < 0 || i == len(text) {
					return "", false
				}
				out = append(out, "\"\\ \n\r\t"[escape])
			}
		}
		if !p.scanLine() || p.indent <= indent || p.at == p.end {
			return "", false
		}
		out, text = append(out, joint...), p.rest()
	}
}

// literal reads a block scalar, which is how scripts and last-applied-configuration are printed.
func (p *blockParser) literal(indent int, keepBreak bool) (string, bool) {
	var out strings.Builder
	margin, breaks := -1, 0
	for p.next < len(p.text) {
		start := p.next
		if !p.scanLine() {
			return "", false
		}
		blank := p.at == p.end
		if margin < 0 {
			if margin = p.indent; blank || margin <= indent {
				return "", false
			}
		}
		if !blank && p.indent < margin {
			p.next = start
			break
		}
		if p.end == len(p.text) {
			return "", false
		}
		if p.end > start+margin {
			out.WriteString(strings.Repeat("\n", breaks))
			out.WriteString(p.text[start+margin : p.end])
			breaks = 0
		}
		breaks++
	}
	if keepBreak {
		out.WriteByte('\n')
	}
	return out.String(), margin >= 0 && p.nextLine()
}
