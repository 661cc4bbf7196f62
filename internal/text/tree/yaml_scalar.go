package tree

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// plain reads a scalar without quotes.
func (p *yamlParser) plain() string {
	from := p.at
	end := p.plainLine()
	text, out := p.text[from:end], p.scratch[:0]
	if p.passToOuterLine() {
		return text
	}
	for p.keyAllowed = false; p.breakAt(p.at) > 0; p.keyAllowed = false {
		gap := p.at
		p.passGap(p.indent)
		p.keyAllowed, from = true, p.at
		if p.flows == 0 && p.at-p.line <= p.indent || p.peek(p.at) == '#' || p.atEitherMarker() {
			break
		}
		end = p.plainLine()
		if end == from {
			break
		}
		if len(out) == 0 {
			out = append(out, text...)
		}
		out = append(p.fold(out, gap, from), p.text[from:end]...)
	}
	p.skip()
	if len(out) > 0 {
		return p.keep(out)
	}
	return text
}

// passToOuterLine is a fast path for the usual end of a plain scalar, where the next line is not indented enough to continue it.
func (p *yamlParser) passToOuterLine() bool {
	if p.flows > 0 || p.peek(p.at) != '\n' {
		return false
	}
	line := p.at + 1
	at := p.spacesEnd(line)
	if c := p.peek(at); at == line || at-line > p.indent || c <= '#' || c > '~' {
		return false
	}
	p.at, p.line, p.column, p.keyAllowed = at, line, at-line, true
	return true
}

// keep returns a scalar that was put together in the scratch space.
func (p *yamlParser) keep(out []byte) string {
	p.scratch = out
	return string(out)
}

// plainLine moves past the part of a plain scalar that is on the current line, and returns where its last word ends.
func (p *yamlParser) plainLine() int {
	stops := uint8(endsPlain)
	if p.flows > 0 {
		stops |= endsInFlow
	}
	for end := p.at; ; {
		at := p.run(p.at, stops)
		for p.peek(at) == ':' && !p.blankAt(at+1) {
			at = p.run(at+1, stops)
		}
		if at > p.at {
			end = at
		}
		p.at = p.blanksEnd(at)
		if p.at == at || p.peek(p.at) == '#' {
			return end
		}
	}
}

// passGap moves over line breaks and the blanks after them. A tab at or before the indent column is an error.
func (p *yamlParser) passGap(indent int) {
	for p.passBreak() {
		p.at = p.spacesEnd(p.at)
		if p.peek(p.at) == '\t' {
			if p.at-p.line <= indent {
				p.fail(p.at, "found a tab character that violates indentation")
			}
			p.at = p.blanksEnd(p.at)
		}
	}
}

// fold appends the folded form of a gap that starts with a line break. That is a space, or a line break for each empty line.
func (p *yamlParser) fold(out []byte, from, to int) []byte {
	length := p.breakAt(from)
	if length == len("\u2028") {
		return p.appendBreaks(out, from, to)
	}
	if longer := p.appendBreaks(out, from+length, to); len(longer) > len(out) {
		return longer
	}
	return append(out, ' ')
}

// appendBreaks adds the line breaks in a range of white space.
func (p *yamlParser) appendBreaks(out []byte, from, to int) []byte {
	for from = p.blanksEnd(from); from < to; from = p.blanksEnd(from + p.breakAt(from)) {
		out = p.appendBreak(out, from)
	}
	return out
}

// quoted reads a scalar in single or double quotes.
func (p *yamlParser) quoted(quote byte) string {
	opening, line, out := p.at, p.line, p.scratch[:0]
	p.at++
	from := p.at // This is the start of the text that hasn't been copied yet.
	for {
		p.at = p.run(p.at, endsQuoted)
		switch c := p.peek(p.at); {
		case p.at == len(p.text):
			p.failAs(UnclosedQuote, opening, "found unexpected end of stream")
		case c == '\'' && quote == c && p.peek(p.at+1) == c:
			out = append(out, p.text[from:p.at+1]...)
			p.at += 2
		case c == quote:
			text := p.text[from:p.at]
			if from > opening+1 {
				text = p.keep(append(out, text...))
			}
			if p.line != line {
				p.quoteAt, p.quoteLine = opening, p.line
			}
			p.pass(1, false)
			return text
		case c == '\\' && quote == '"':
			out = p.escape(append(out, p.text[from:p.at]...))
		case classes[c]&endsQuoted != 0:
			p.at++
			continue
		default:
			gap := p.at
			p.passGap(-1)
			out = p.fold(append(out, strings.TrimRight(p.text[from:gap], " \t")...), gap, p.at)
		}
		from = p.at
		if p.atEitherMarker() {
			p.fail(opening, "found unexpected document indicator")
		}
	}
}

// escape reads an escape sequence, and appends the character that it represents.
func (p *yamlParser) escape(out []byte) []byte {
	const letters, meanings = "0abt\tnvfre \"'\\N_", "\x00\a\b\t\t\n\v\f\r\x1b \"'\\\x85\xa0"
	p.at++
	if length := p.breakAt(p.at); length > 0 {
		from := p.at + length
		p.passGap(-1)
		return p.appendBreaks(out, from, p.at)
	}
	letter := p.peek(p.at)
	if i := strings.IndexByte(letters, letter); i >= 0 {
		p.at++
		return utf8.AppendRune(out, rune(meanings[i]))
	}
	if i := strings.IndexByte("LP", letter); i >= 0 {
		p.at++
		return utf8.AppendRune(out, '\u2028'+rune(i))
	}
	i := strings.IndexByte("xuU", letter)
	if i < 0 {
		p.fail(p.at, "found unknown escape character")
	}
	code := p.hex(p.at+1, 2<<i, "did not find expected hexadecimal number")
	if !utf8.ValidRune(code) {
		p.fail(p.at, "found invalid Unicode character escape code")
	}
	return utf8.AppendRune(out, code)
}

// hex reads a number of exactly the given number of digits.
func (p *yamlParser) hex(from, digits int, complaint string) rune {
	code, err := strconv.ParseUint(p.text[from:min(from+digits, len(p.text))], 16, 32)
	if err != nil || from+digits > len(p.text) {
		p.fail(from, complaint)
	}
	p.at = from + digits
	return rune(code)
}

// blockScalar reads a literal (|) or folded (>) scalar.
func (p *yamlParser) blockScalar(folded bool) string {
	chomping, indent := p.blockHeader()
	gap, out := p.at, p.scratch[:0] // The gap runs from the end of one line of content to the start of the next.
	if deepest := p.passEmptyLines(indent); indent == 0 {
		indent = max(deepest, p.indent+1, 1)
	}
	started, foldable := false, false
	for p.at-p.line == indent && p.at < len(p.text) {
		from, flush := p.at, classes[p.text[p.at]]&blank == 0
		if foldable && flush {
			out = p.fold(out, gap, p.line)
		} else {
			out = p.appendBreaks(out, gap, p.line)
		}
		started, foldable = true, folded && flush
		gap = p.run(from, 0)
		out = append(out, p.text[from:gap]...)
		p.at = gap
		if p.passBreak() {
			p.passEmptyLines(indent)
		}
	}
	if chomping == '+' {
		out = p.appendBreaks(out, gap, p.line)
	} else if chomping == 0 && started {
		out = p.appendBreak(out, gap)
	}
	p.pass(0, true)
	return p.keep(out)
}

// blockHeader reads a block scalar's first line. Either result is zero if it is not given.
func (p *yamlParser) blockHeader() (chomping byte, indent int) {
	for p.at++; ; p.at++ {
		if c := p.peek(p.at); chomping == 0 && (c == '+' || c == '-') {
			chomping = c
		} else if indent == 0 && c >= '1' && c <= '9' {
			indent = max(p.indent, 0) + int(c-'0')
		} else {
			break
		}
	}
	p.endLine()
	return chomping, indent
}

// endLine moves to the next line, over nothing but blanks and a comment.
func (p *yamlParser) endLine() {
	p.at = p.blanksEnd(p.at)
	if p.peek(p.at) == '#' {
		p.at = p.run(p.at, 0)
	}
	if !p.passBreak() && p.at < len(p.text) {
		p.fail(p.at, noLineEnd)
	}
}

// passEmptyLines moves over a block scalar's empty lines and the indentation after them, all of it if indent is zero.
// It returns the deepest indentation that it found.
func (p *yamlParser) passEmptyLines(indent int) (deepest int) {
	for p.at < len(p.text) {
		p.at = p.spacesEnd(p.at)
		if indent > 0 && p.at-p.line >= indent {
			p.at = p.line + indent
		} else if p.peek(p.at) == '\t' {
			p.fail(p.at, "found a tab character where an indentation space is expected")
		}
		deepest = max(deepest, p.at-p.line)
		if !p.passBreak() {
			break
		}
	}
	return deepest
}
