// Package view draws a run as HTML and SVG: the same code in the browser and in kubewhen render.
//
// Nothing here writes a style attribute or a script, so the page works under a strict CSP.
// Controls carry data-act and data-arg, which the session package acts on.
package view

import (
	"strconv"
)

func choose(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

func act(action, argument string) node { return attrs("data-act", action, "data-arg", argument) }

// set is the action that gives a key of the view a value.
func set(key Key, value string) node { return act("set", string(key)+"="+value) }

// bind is the action that keeps an input's value under a key of the view.
func bind(key Key) node { return act("bind", string(key)) }

func button(class string, parts ...any) node {
	return el("button."+class, parts, attrs("type", "button"))
}

func pressed(on bool) node { return attrs("aria-pressed", strconv.FormatBool(on)) }

func named(name string) node { return attrs("aria-label", name, "title", name) }

func icon(path string) node {
	return el("svg.icon", attrs("viewBox", "0 0 16 16", "aria-hidden", "true"), el("path", attrs("d", path)))
}

const (
	iconPlay     = "M4.5 2.5v11l9-5.5z"
	iconPause    = "M5 3v10M11 3v10"
	iconPrevious = "M4 3v10M12 3.5 6.5 8 12 12.5z"
	iconNext     = "M12 3v10M4 3.5 9.5 8 4 12.5z"
	iconPlus     = "M8 3v10M3 8h10"
	iconMinus    = "M3 8h10"
	iconFit      = "M2 3v10M14 3v10M5 8h6"
	iconLeft     = "M10 3 5 8l5 5"
	iconRight    = "M6 3l5 5-5 5"
	iconUp       = "M3 10.5l5-5 5 5"
	iconDown     = "M3 5.5l5 5 5-5"
	iconPower    = "M8 2v6M4.7 4.3a5 5 0 1 0 6.6 0"
	iconClose    = "M4 4l8 8M12 4l-8 8"
	iconTheme    = "M13.5 9.5A6 6 0 0 1 6.5 2.5a6 6 0 1 0 7 7z"
	iconUndo     = "M5.5 3 2.5 6l3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7"
	iconRedo     = "M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h3"
	iconSource   = "M5.5 4.5 2 8l3.5 3.5M10.5 4.5 14 8l-3.5 3.5"
	iconLogo     = "M8 1l6 3.5v7L8 15l-6-3.5v-7zM8 4.5V8l2.5 1.5"
)

func badge(tone, text string) node { return el("span.badge."+tone, text) }

func cell(parts ...any) node { return el("td", parts...) }

// table scrolls sideways on a phone, so it must take the keyboard's focus.
func table(label string, header []string, rows []node) node {
	heads := make([]node, len(header))
	for i, text := range header {
		heads[i] = el("th", attrs("scope", "col"), text)
	}
	return el("div.table", attrs("tabindex", "0", "role", "group", "aria-label", label),
		el("table", el("thead", el("tr", heads)), el("tbody", rows)))
}

// picture is a chart whose facts stand in text or in a table beside it.
func picture(class string, parts ...any) node {
	return el("svg."+class, parts, attrs("aria-hidden", "true"))
}

func percent(fraction float64) string {
	return strconv.FormatFloat(100*max(0, min(1, fraction)), 'f', 2, 64) + "%"
}

// bar spans part of a picture's width.
func bar(class string, from, to float64, top, height int, parts ...any) node {
	from, to = max(0, from), min(1, to)
	return el("rect."+class, parts, attrs("x", percent(from), "width", percent(to-from), "y", strconv.Itoa(top), "height", strconv.Itoa(height), "rx", "2"))
}

func rule(class string, at float64) node {
	return el("line."+class, attrs("x1", percent(at), "x2", percent(at), "y1", "0", "y2", "100%"))
}

func tip(text string) node { return el("title", text) }

func key(class, text string) node {
	return el("span.key", picture("swatch", bar(class, 0, 1, 0, 10)), text)
}

// panel is a tab's content, or a part of it that has a name.
func panel(id, title string, parts ...any) node {
	return el("section.panel", parts, attrs("id", id, "aria-label", title))
}

func option(value, label string, selected bool) node {
	return el("option", attrs("value", value), flag("selected", selected), label)
}

func sentence(parts ...any) node { return el("p.answer", parts...) }

func aside(parts ...any) node { return el("p.aside", parts...) }

// source links to the lines behind an answer. See Model.Resolve for the kinds.
func source(kind string, index int, path string) node {
	return button("source", act("goto", kind+" "+strconv.Itoa(index)+" "+path), named("Show in the text"), icon(iconSource))
}

func progress(label string, fraction float64) node {
	return el("p.working", el("progress", attrs("value", strconv.FormatFloat(fraction, 'f', 2, 64), "aria-label", label)), label)
}
