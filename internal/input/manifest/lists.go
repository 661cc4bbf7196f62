package manifest

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// listContext says what the items of a list inherit, and whether the kind is a list at all.
// A dump that was cut short has no kind, since kubectl prints it last.
func listContext(apiVersion, kind, namespace string) (context, bool) {
	itemKind, isList := strings.CutSuffix(kind, "List")
	if itemKind == "" {
		apiVersion = ""
	}
	return context{apiVersion: apiVersion, kind: itemKind, namespace: namespace}, isList || kind == ""
}

// splitYAMLList makes a piece of each item of a List in block style, so that none needs the tree of the whole.
func (s *splitter) splitYAMLList(from, to int) bool {
	text := s.text[:to]
	if !strings.Contains(text[from:], "items:") {
		return false
	}
	var starts []int
	var apiVersion, kind string
	inItems, dash, end := false, -1, to
	anchored := false
	for at := from; at < to; {
		l := lineAt(text, at)
		at = l.next
		anchored = anchored || mayHold(l.content, '&')
		switch {
		case l.blank():
		case anchored && mayHold(l.content, '*'):
			return false
		case inItems && (dash < 0 || l.indent == dash) && isMarker(l.content, "-"):
			dash = l.indent
			if len(starts) <= maxPieces {
				starts = append(starts, l.from)
			}
		case l.indent <= s.indent:
			key, value, found := strings.Cut(l.content, ":")
			if !found || inItems && dash < 0 || key == "items" && dash >= 0 {
				return false
			}
			if inItems {
				end = l.from
			}
			value, _, _ = strings.Cut(value, "#")
			value = strings.Trim(value, ` "'`)
			inItems = key == "items" && value == ""
			switch key {
			case "apiVersion":
				apiVersion = value
			case "kind":
				kind = value
			}
		case inItems && dash < 0:
			return false
		}
	}
	inherited, isList := listContext(apiVersion, kind, s.namespace)
	if !isList || starts == nil {
		return false
	}
	starts = append(starts, end)
	s.use(from, to)
	for i, start := range starts[:len(starts)-1] {
		s.add(yamlItem, start, starts[i+1], inherited)
	}
	return true
}

// mayHold spots anchors (&) and aliases (*), which tie a list's items together. A shell's && and 2>&1 are neither.
func mayHold(content string, sign byte) bool {
	for {
		at := strings.IndexByte(content, sign)
		if at < 0 || at+1 == len(content) {
			return false
		}
		before := strings.TrimRight(content[:at], " ")
		if (before == "" || strings.IndexByte(":-[{,", before[len(before)-1]) >= 0) && strings.IndexByte("&*/ {.", content[at+1]) < 0 {
			return true
		}
		content = content[at+1:]
		content = content[len(content)-len(strings.TrimLeft(content, "&*")):]
	}
}

// splitJSONList does the same for JSON, and returns where the list ends, or -1. If it is malformed, the parser is left to say where.
func (s *splitter) splitJSONList(from, to int) int {
	text := s.text[:to]
	var items [][2]int
	var apiVersion, kind string
	readItems := func(at int) int {
		return eachJSONEntry(text, at, func(start int) int {
			end := tree.JSONValueEnd(text, start)
			if len(items) <= maxPieces {
				items = append(items, [2]int{start, end})
			}
			return end
		})
	}
	readMember := func(at int) int {
		keyEnd := tree.JSONValueEnd(text, at)
		colon := tree.SkipSpace(text, keyEnd)
		if !strings.HasPrefix(text[colon:], ":") {
			return -1
		}
		start := tree.SkipSpace(text, colon+1)
		if text[at:keyEnd] == `"items"` && strings.HasPrefix(text[start:], "[") {
			return readItems(start)
		}
		end := tree.JSONValueEnd(text, start)
		switch text[at:keyEnd] {
		case `"apiVersion"`:
			apiVersion = strings.Trim(text[start:end], `"`)
		case `"kind"`:
			kind = strings.Trim(text[start:end], `"`)
		}
		return end
	}
	var end int
	if text[from] == '[' {
		end = readItems(from)
	} else {
		end = eachJSONEntry(text, from, readMember)
	}
	inherited, isList := listContext(apiVersion, kind, s.namespace)
	if end < 0 || !isList || items == nil {
		return -1
	}
	s.use(from, end)
	for _, item := range items {
		s.add(jsonText, item[0], item[1], inherited)
	}
	return end
}

// eachJSONEntry walks the collection that opens at the offset. Read returns where each entry ends; so does this, or -1.
func eachJSONEntry(text string, open int, read func(at int) int) int {
	closer := text[open] + 2 // ] and } are two after their openers
	for at := tree.SkipSpace(text, open+1); at < len(text); at = tree.SkipSpace(text, at+1) {
		if text[at] != closer {
			end := read(at)
			if end <= at {
				return -1
			}
			at = tree.SkipSpace(text, end)
		}
		if at < len(text) && text[at] == closer {
			return at + 1
		}
		if at == len(text) || text[at] != ',' {
			break
		}
	}
	return -1
}
