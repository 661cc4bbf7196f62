package paste

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/lines"
)

// splitYAMLList makes a piece of each item of a List in block style, so that the whole List never has to be parsed as one tree.
func (s *splitter) splitYAMLList(from, to, indent int) bool {
	text := s.text[:to]
	if !strings.Contains(text[from:], "items:") {
		return false
	}
	var starts []int
	var apiVersion, kind string
	inItems, dash, end := false, -1, to
	anchored := false
	for at := from; at < to; {
		l := lines.At(text, at)
		at = l.Next
		anchored = anchored || mayHold(l.Content, '&')
		switch {
		case l.Blank():
		case anchored && mayHold(l.Content, '*'):
			return false
		case inItems && (dash < 0 || l.Indent == dash) && lines.IsMarker(l.Content, "-"):
			dash = l.Indent
			if len(starts) <= MaxPieces {
				starts = append(starts, l.From)
			}
		case l.Indent <= indent:
			key, value, found := strings.Cut(l.Content, ":")
			if !found || inItems && dash < 0 || key == "items" && dash >= 0 {
				return false
			}
			if inItems {
				end = l.From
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
	inherited, isList := manifest.ListContext(apiVersion, kind, s.shell.namespace)
	if !isList || starts == nil {
		return false
	}
	starts = append(starts, end)
	s.use(from, to)
	for i, start := range starts[:len(starts)-1] {
		s.add(manifest.YAMLItem, start, starts[i+1], inherited)
	}
	return true
}

// mayHold reports whether a line may have an anchor (&) or an alias (*), which prevent parsing a List's items separately. It ignores && and 2>&1.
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
