package paste

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

func takeJSON(s *splitter, l lines.Line) (int, bool) {
	if s.open.exists() || !tree.BeginsJSON(s.text[l.From+l.Indent:]) {
		return 0, false
	}
	return s.cutJSON(l.From + l.Indent), true
}

// cutJSON consumes one document, or the items of one list, and returns where it ends.
func (s *splitter) cutJSON(from int) int {
	if s.jsonEnd <= from {
		s.jsonEnd = from
		for rest := s.text[from:]; rest != "" && !strings.HasPrefix(rest, "\n---") && !strings.HasPrefix(rest, "\n```"); rest = s.text[s.jsonEnd:] {
			if length := strings.IndexByte(rest[1:], '\n'); length >= 0 {
				s.jsonEnd += 1 + length
			} else {
				s.jsonEnd = len(s.text)
			}
		}
	}
	to := s.splitJSONList(from, s.jsonEnd)
	if to < 0 {
		to = tree.JSONValueEnd(s.text[:s.jsonEnd], from)
		s.add(manifest.JSON, from, to, manifest.Inherited{Namespace: s.shell.namespace})
	}
	return to
}

// splitJSONList makes a piece of each item of a List, and returns where the List ends.
// It returns -1 if the JSON is not a List or is malformed, so that the parser can report the error.
func (s *splitter) splitJSONList(from, to int) int {
	text := s.text[:to]
	var items [][2]int
	var apiVersion, kind string
	readItems := func(at int) int {
		return eachJSONEntry(text, at, func(start int) int {
			end := tree.JSONValueEnd(text, start)
			if len(items) <= MaxPieces {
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
	inherited, isList := manifest.ListContext(apiVersion, kind, s.shell.namespace)
	if end < 0 || !isList || items == nil {
		return -1
	}
	s.use(from, end)
	for _, item := range items {
		s.add(manifest.JSON, item[0], item[1], inherited)
	}
	return end
}

// eachJSONEntry calls read for each entry of the collection that opens at the offset. The read function returns where its entry ends.
// The result is where the collection ends, or -1 if it is malformed.
func eachJSONEntry(text string, open int, read func(at int) int) int {
	closer := text[open] + 2 // In ASCII, ] and } come two places after [ and {.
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
