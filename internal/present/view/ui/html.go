package ui

import (
	"strconv"

	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Choose is yes if the condition holds, and else no.
func Choose[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

// Act makes an element a control.
func Act(does action.Action, argument string) Node {
	return Attrs("data-act", does.String(), "data-arg", argument)
}

// Button is a button that submits no form.
func Button(class string, parts ...any) Node {
	return El("button."+class, parts, Attrs("type", "button"))
}

// Pressed says whether a button is on.
func Pressed(on bool) Node { return Attrs("aria-pressed", strconv.FormatBool(on)) }

// Named gives a name to a control that has no text. The name is prose.
func Named(name string) Node {
	name = words.Plain(name)
	return Attrs("aria-label", name, "title", name)
}

// Badge is a short status in a tone: good, warn, bad or quiet.
func Badge(tone, text string) Node { return El("span.badge."+tone, text) }

// Cell is a cell of a table.
func Cell(parts ...any) Node { return El("td", parts...) }

// Table scrolls sideways on a phone, so it must take the keyboard's focus.
func Table(label string, header []string, rows []Node) Node {
	heads := make([]Node, len(header))
	for i, text := range header {
		heads[i] = El("th", Attrs("scope", "col"), text)
	}
	return El("div.table", Attrs("tabindex", "0", "role", "group", "aria-label", label),
		El("table", El("thead", El("tr", heads)), El("tbody", rows)))
}

// Panel is a tab's content, or a part of it that has a name.
func Panel(id, title string, parts ...any) Node {
	return El("section.panel", parts, Attrs("id", id, "aria-label", title))
}

// Option is an entry of a menu.
func Option(value, label string, selected bool) Node {
	return El("option", Attrs("value", value), Flag("selected", selected), label)
}

// Sentence is the main result of a pane. Its strings are prose.
func Sentence(parts ...any) Node { return El("p.answer", Prose(parts...)) }

// Aside is a remark in smaller type. Its strings are prose.
func Aside(parts ...any) Node { return El("p.aside", Prose(parts...)) }

// Prose shows what stands between backticks in its strings as code. Its other parts must be nodes, and do not change.
// Use it for our own sentences, and never for text that the user wrote.
func Prose(parts ...any) Node {
	var prose Group
	for _, part := range parts {
		text, isText := part.(string)
		if !isText {
			prose = append(prose, nodeOf(part))
			continue
		}
		for span, isCode := range words.Spans(text) {
			if isCode {
				prose = append(prose, El("code", span))
			} else {
				prose = append(prose, Plain(span))
			}
		}
	}
	return prose
}

func nodeOf(part any) Node {
	switch part := part.(type) {
	case nil:
		return nil
	case []Node:
		return Group(part)
	case []any:
		return Prose(part...)
	}
	return part.(Node)
}

// SourceLink links to the lines behind an answer. See Model.Resolve for the kinds.
func SourceLink(kind string, index int, path string) Node {
	return Button("source", Act(action.GoTo, kind+" "+strconv.Itoa(index)+" "+path), Named("Show in the text"), Icon(IconSource))
}

// Progress is a progress bar with its label.
func Progress(label string, fraction float64) Node {
	return El("p.working", El("progress", Attrs("value", strconv.FormatFloat(fraction, 'f', 2, 64), "aria-label", label)), label)
}

// Number writes an integer with no separators.
func Number(n int64) string { return strconv.FormatInt(n, 10) }

// Keep marks an element that the shell owns once it is there, and does not patch.
func Keep(id string) Node { return Group{Attrs("id", id), Flag("data-keep", true)} }
