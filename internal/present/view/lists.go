package view

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/kubewhen/kubewhen/internal/text/words"
)

// lists draws folds and long lists as the reader has left them.
type lists struct {
	state *State
	// ahead is set for a page that is drawn ahead of time, where folds must open without the engine.
	ahead bool
}

// fold draws its content only while it is open, so that depth costs nothing until it is wanted.
func (l lists) fold(id, title string, open bool, content func() node) node {
	var body node
	open = open != l.state.IsToggled(id)
	if open || l.ahead {
		body = el("div.folded", content())
	}
	return el("details.fold", attrs("id", "fold-"+id), act("toggle", id), flag("open", open), el("summary", title), body)
}

// page windows a list: it returns the range to draw, and the control that moves it.
func (l lists) page(list string, total, size int) (from, to int, pager node) {
	return l.pageAround(list, 0, total, size)
}

// pageAround is page for a list that begins at some item until the reader turns its pages.
func (l lists) pageAround(list string, item, total, size int) (from, to int, pager node) {
	if turned, ok := l.state.Pages[list]; ok {
		item = turned
	}
	from = max(0, min(item, total-1)) / size * size
	to = min(total, from+size)
	if total <= size {
		return from, to, nil
	}
	return from, to, el("div.pager",
		el("span", words.Number(from+1)+"–"+words.Number(to)+" of "+words.Number(total)),
		button("tool", set(keyPage.of(list), strconv.Itoa(from-size)), named("Previous "+list), flag("disabled", from == 0), icon(iconLeft)),
		button("tool", set(keyPage.of(list), strconv.Itoa(to)), named("More "+list), flag("disabled", to == total), icon(iconRight)))
}

func (l lists) search(list, label string) node {
	return el("input.search", bind(keyFind.of(list)),
		attrs("type", "search", "id", "find-"+list, "value", l.state.Finds[list], "placeholder", label, "aria-label", label))
}

// filter returns a test of whether the texts together hold every word that the reader searched for.
func (l lists) filter(list string) func(texts ...string) bool {
	wanted := strings.Fields(strings.ToLower(l.state.Finds[list]))
	// "zone a" is that zone, and not every name with an a in it. See zoneWords.
	if i := slices.Index(wanted, "zone"); i >= 0 && i+1 < len(wanted) {
		wanted[i] += ":" + wanted[i+1]
		wanted = slices.Delete(wanted, i+1, i+2)
	}
	return func(texts ...string) bool {
		for _, word := range wanted {
			if !slices.ContainsFunc(texts, func(text string) bool { return containsFold(text, word) }) {
				return false
			}
		}
		return true
	}
}

// containsFold looks for a lower-case word. It makes no copy of the text, since a dump has thousands to search.
func containsFold(text, word string) bool {
	const caseBit = 'a' - 'A'
	for at := 0; at+len(word) <= len(text); at++ {
		if (text[at]|caseBit == word[0]|caseBit || word[0] >= utf8.RuneSelf) && strings.EqualFold(text[at:at+len(word)], word) {
			return true
		}
	}
	return false
}

func (l lists) searching(list string) bool { return l.state.Finds[list] != "" }
