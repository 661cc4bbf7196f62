// Package privacy decides whether a text is private: whether it may hold a secret, and so must not be stored or passed on whole.
//
// The definition is rules.json. The page's shell reads the same file, because it saves text without waiting for the engine.
// Both are tested on testdata/cases.json. The file has three parts:
//
//   - A rule applies to a document, which is the text between two "---" lines. It must have every sign under "has", and none under "lacks".
//     The last sign under "has" gives the line.
//   - A sign is a list of patterns, of which any may match. A pattern is one of its "words", or with no words the start of a line.
//     If it has "initials", the line must begin with one of those after its indent.
//     "before" must match on its line up to that place, "after" must match from there, and "except" must not.
//     These are regular expressions that mean the same in Go and in JavaScript.
//   - A part is a piece of a regular expression, which the others name as <part>.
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

// locate gives the first place at which the document shows a sign, or -1.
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

// matches tests what stands around a word. It looks only so far each way, since a whole dump may stand on one line.
func (p *pattern) matches(document string, from, to int) bool {
	const behind, ahead = 120, 1000
	rest := document[to:min(len(document), to+ahead)]
	if !p.after().MatchString(rest) || p.Except != "" && p.except().MatchString(rest) {
		return false
	}
	before := document[max(0, from-behind):from]
	return p.Before == "" || p.before().MatchString(before[strings.LastIndexByte(before, '\n')+1:])
}
