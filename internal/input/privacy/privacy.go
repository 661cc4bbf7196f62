// Package privacy decides whether an input is private. Private input may contain a secret, so it must not be stored or shared in full.
//
// The rules are in rules.json. The page's TypeScript shell reads the same file, because it saves the input without waiting for the engine.
// Both implementations are tested with testdata/cases.json. The file has three sections:
//
//   - A rule applies to a document, which is the text between two "---" lines. It matches if the document has every sign
//     under "has" and no sign under "lacks". The last sign under "has" determines the reported line.
//   - A sign is a list of patterns, any of which may match. A pattern matches at one of its "words", or at the start of a line if it has no words.
//     If it has "initials", the first character after the line's indentation must be one of them.
//     "before" must match the line up to that position. "after" must match the text that follows, and "except" must not.
//     These are regular expressions that mean the same in Go and in JavaScript.
//   - A part is a piece of a regular expression, which other expressions include as <part>.
package privacy

import (
	_ "embed" // for rules.json
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Finding says what makes a text private.
type Finding struct {
	Holds string // such as "a Secret"
	Line  int
}

type rule struct {
	Holds      string
	Has, Lacks []string
}

type pattern struct {
	Words                 []string
	Initials              string
	Before, After, Except string

	before, after, except func() *regexp.Regexp
}

type definition struct {
	Rules []rule
	Signs map[string][]*pattern
	Parts map[string]string
}

//go:embed rules.json
var rulesJSON []byte

var loadDefinition = sync.OnceValue(func() (d definition) {
	if err := json.Unmarshal(rulesJSON, &d); err != nil {
		panic("rules.json is damaged: " + err.Error())
	}
	// Most texts have few of the words, so an expression is compiled only when it is needed.
	compile := func(source string) func() *regexp.Regexp {
		return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(d.expand(source)) })
	}
	for _, patterns := range d.Signs {
		for _, p := range patterns {
			p.before, p.after, p.except = compile("(?:"+p.Before+")$"), compile("^(?:"+p.After+")"), compile("^(?:"+p.Except+")")
		}
	}
	return d
})

var partName = regexp.MustCompile(`<\w+>`)

func (d *definition) expand(source string) string {
	return partName.ReplaceAllStringFunc(source, func(name string) string { return "(?:" + d.expand(d.Parts[name[1:len(name)-1]]) + ")" })
}

// Find returns nil for a text that is not private.
func Find(text string) *Finding {
	const separator = "\n---"
	d, offset := loadDefinition(), 0
	for document := range strings.SplitSeq(text, separator) {
		shows := func(sign string) bool { return d.locate(sign, document) >= 0 }
		lacks := func(sign string) bool { return !shows(sign) }
		for _, r := range d.Rules {
			if !slices.ContainsFunc(r.Has, lacks) && !slices.ContainsFunc(r.Lacks, shows) {
				at := offset + d.locate(r.Has[len(r.Has)-1], document)
				return &Finding{r.Holds, 1 + strings.Count(text[:at], "\n")}
			}
		}
		offset += len(document) + len(separator)
	}
	return nil
}

// locate returns the first offset at which a sign matches the document, or -1.
// It looks for the words first, since Go's regular expressions would take minutes to search a large file.
func (d *definition) locate(sign, document string) int {
	first := len(document)
	for _, p := range d.Signs[sign] {
		if p.Words == nil {
			first = p.firstLine(document, first)
		}
		for _, word := range p.Words {
			first = p.firstWord(document, word, first)
		}
	}
	if first == len(document) {
		return -1
	}
	return first
}

// firstLine gives the start of the first line that matches, or the limit if none before it does.
func (p *pattern) firstLine(document string, limit int) int {
	at := 0
	for line := range strings.Lines(document[:limit]) {
		content := strings.TrimLeft(line, " \t")
		if (p.Initials == "" || content != "" && strings.IndexByte(p.Initials, content[0]) >= 0) && p.matches(document, at, at) {
			return at
		}
		at += len(line)
	}
	return limit
}

// firstWord gives the first place at which the word matches, or the limit if none before it does.
func (p *pattern) firstWord(document, word string, limit int) int {
	searched := document[:min(len(document), limit+len(word)-1)]
	for at := 0; ; at++ {
		skipped := strings.Index(searched[at:], word)
		if skipped < 0 {
			return limit
		}
		at += skipped
		if p.matches(document, at, at+len(word)) {
			return at
		}
	}
}

// matches tests the text around a word. It looks only a limited distance each way, because a whole dump may be on one line.
func (p *pattern) matches(document string, from, to int) bool {
	const behind, ahead = 120, 1000
	rest := document[to:min(len(document), to+ahead)]
	if !p.after().MatchString(rest) || p.Except != "" && p.except().MatchString(rest) {
		return false
	}
	before := document[max(0, from-behind):from]
	return p.Before == "" || p.before().MatchString(before[strings.LastIndexByte(before, '\n')+1:])
}
