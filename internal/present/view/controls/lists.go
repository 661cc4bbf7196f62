// Package controls draws the controls that several parts of the screen share, such as collapsible sections, pagers and search boxes.
package controls

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Lists draws collapsible sections and long lists in the state that the user left them in.
type Lists struct {
	State *nav.State
	// Ahead is set for a prerendered page, where sections must expand without the engine.
	Ahead bool
}

// Fold draws a collapsible section, whose title is prose. It draws the content only while the section is open, which saves time.
func (l Lists) Fold(id, title string, open bool, content func() ui.Node) ui.Node {
	var body ui.Node
	open = open != l.State.IsToggled(id)
	if open || l.Ahead {
		body = ui.El("div.folded", content())
	}
	return ui.El("details.fold", ui.Attrs("id", "fold-"+id), ui.Act(action.Toggle, id), ui.Flag("open", open), ui.El("summary", ui.Prose(title)), body)
}

// Page splits a list into pages. It returns the range to draw and the pager.
func (l Lists) Page(list string, total, size int) (from, to int, pager ui.Node) {
	return l.PageAround(list, 0, total, size)
}

// PageAround is like Page, but shows the page that contains an item until the user chooses another page.
func (l Lists) PageAround(list string, item, total, size int) (from, to int, pager ui.Node) {
	if turned, ok := l.State.Pages[list]; ok {
		item = turned
	}
	from = max(0, min(item, total-1)) / size * size
	to = min(total, from+size)
	if total <= size {
		return from, to, nil
	}
	return from, to, ui.El("div.pager",
		ui.El("span", words.Number(from+1)+"–"+words.Number(to)+" of "+words.Number(total)),
		ui.Button("tool", Set(nav.KeyPage.Of(list), strconv.Itoa(from-size)), ui.Named("Previous page"), ui.Flag("disabled", from == 0), ui.Icon(ui.IconLeft)),
		ui.Button("tool", Set(nav.KeyPage.Of(list), strconv.Itoa(to)), ui.Named("Next page"), ui.Flag("disabled", to == total), ui.Icon(ui.IconRight)))
}

// Search draws a list's search box.
func (l Lists) Search(list, label string) ui.Node {
	return ui.El("input.search", Bind(nav.KeyFind.Of(list)),
		ui.Attrs("type", "search", "id", "find-"+list, "value", l.State.Finds[list], "placeholder", label, "aria-label", label))
}

// Filter returns a function that reports whether some texts together contain every word that the user searched for.
func (l Lists) Filter(list string) func(texts ...string) bool {
	wanted := strings.Fields(strings.ToLower(l.State.Finds[list]))
	// A search for "zone a" finds that zone, and not every name that contains an a. See zoneWords in package scene.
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

// containsFold searches for a lowercase word, ignoring case. It doesn't copy the text, because a dump has thousands of texts to search.
func containsFold(text, word string) bool {
	const caseBit = 'a' - 'A'
	for at := 0; at+len(word) <= len(text); at++ {
		if (text[at]|caseBit == word[0]|caseBit || word[0] >= utf8.RuneSelf) && strings.EqualFold(text[at:at+len(word)], word) {
			return true
		}
	}
	return false
}

// Searching reports whether the user has typed into a list's search box.
func (l Lists) Searching(list string) bool { return l.State.Finds[list] != "" }
