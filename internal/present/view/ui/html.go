package ui

import (
	"strconv"

	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Choose returns yes if the condition is true, and no otherwise.
func Choose[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

// Act makes an element perform an action when it is used.
func Act(does action.Action, argument string) Node {
	return Attrs("data-act", does.String(), "data-arg", argument)
}

// Button is a button that submits no form.
func Button(class string, parts ...any) Node {
	return El("button."+class, parts, Attrs("type", "button"))
}

// Pressed marks a toggle button as on or off.
func Pressed(on bool) Node { return Attrs("aria-pressed", strconv.FormatBool(on)) }

// Named labels a control that has no text. It removes the backticks from the name.
func Named(name string) Node {
	name = words.Plain(name)
	return Attrs("aria-label", name, "title", name)
}

// Badge draws a short status. The tone is good, warn, bad or quiet.
func Badge(tone, text string) Node { return El("span.badge."+tone, text) }

// Cell is a cell of a table.
func Cell(parts ...any) Node { return El("td", parts...) }

// Table draws a table, whose headers are prose. It scrolls sideways on a phone, so it must be able to take keyboard focus.
func Table(label string, header []string, rows []Node) Node {
	heads := make([]Node, len(header))
	for i, text := range header {
		heads[i] = El("th", Attrs("scope", "col"), Prose(text))
	}
	return El("div.table", Attrs("tabindex", "0", "role", "group", "aria-label", label),
		El("table", El("thead", El("tr", heads)), El("tbody", rows)))
}

// Panel wraps a tab's content, or a named part of it.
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

// Description is the explanation that follows the main result. Its strings are prose.
func Description(parts ...any) Node { return El("p.description", Prose(parts...)) }

// Callout is a highlighted paragraph. The tone is note, warning or good, and the label may be "". Its strings are prose.
func Callout(tone, label string, parts ...any) Node {
	return El("p.callout."+tone, When(label != "", El("strong", label+": ")), Prose(parts...))
}

// Prose shows text between backticks as code. Parts that aren't strings must be nodes, and don't change.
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

// Ditto keeps a column of explanations short. It remembers the explanation in the previous row.
type Ditto struct{ previous string }

// Prose shows an explanation, or refers to the previous row if a long one would be repeated.
func (d *Ditto) Prose(text string) Node {
	const short = 60
	if text == d.previous && len(text) > short {
		return Plain("Same as above.")
	}
	d.previous = text
	return Prose(text)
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

// SourceLink links a result to the lines of YAML that caused it. Model.Resolve lists the kinds.
func SourceLink(kind string, index int, path string) Node {
	return Button("source", Act(action.GoTo, kind+" "+strconv.Itoa(index)+" "+path), Named("Show in the YAML"), Icon(IconSource))
}

// Progress is a progress bar with its label.
func Progress(label string, fraction float64) Node {
	return El("p.working", El("progress", Attrs("value", strconv.FormatFloat(fraction, 'f', 2, 64), "aria-label", label)), label)
}

// Number writes an integer with no separators.
func Number(n int64) string { return strconv.FormatInt(n, 10) }

// Keep marks an element that the shell takes over after it is first drawn, and never patches.
func Keep(id string) Node { return Group{Attrs("id", id), Flag("data-keep", true)} }
