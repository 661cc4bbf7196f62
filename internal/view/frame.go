package view

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// Element is a <kube-when> with its answers already drawn, in a declarative shadow root that needs no script.
// Fold lists lines to hide, as 3-12,20.
func (s *Screen) Element(text, styles, fold string) string {
	regions := s.regions()
	region := func(selector, name string) node { return el(selector, attrs("data-region", name), regions[name]) }
	theme := s.State.Theme
	frame := el("div.frame", flag("data-app", s.State.App), when(theme != "", attrs("data-theme", theme)),
		region("header.bar", "bar"),
		el("div.work",
			el("div.source", region("div", "lesson"), when(s.State.App, el("div.document")), region("div", "files"),
				el("div.editor", listing(text, fold)), region("div", "problems")),
			region("div.answers", "answers")),
		region("div", "dialog"), el("div.status", attrs("role", "status")))
	var options []node
	for _, option := range [][2]string{{"panels", s.State.Panels}, {"theme", theme}, {"fold", fold}} {
		options = append(options, when(option[1] != "", attrs(option[0], option[1])))
	}
	html := render(el("kube-when", attrs("start", s.Shown.Run.Start.Format(time.RFC3339)), flag("app", s.State.App),
		flag("readonly", s.State.ReadOnly), options,
		el("template", attrs("shadowrootmode", "open"), el("link", attrs("rel", "stylesheet", "href", styles)), frame),
		el("pre", flag("hidden", true), choose(strings.HasPrefix(text, "\n"), "\n", "")+text))) // HTML drops one line break after <pre>
	// On one line, it stays one block of raw HTML inside Markdown; and no site generator sees a template in it.
	return strings.NewReplacer("\n", "&#10;", "\r", "", "{", "&#123;").Replace(html)
}

// listing stands in for the editor, line for line and in its colours.
func listing(text, fold string) node {
	var lines []node
	for i, line := range strings.Split(text, "\n") {
		number := attrs("data-line", strconv.Itoa(i+1))
		switch {
		case !isFolded(fold, i+1):
			lines = append(lines, el("span.line", number, highlight(line)))
		case !isFolded(fold, i):
			lines = append(lines, el("span.line", number, el("span.comment", "…")))
		}
	}
	return el("pre.listing", attrs("tabindex", "0", "role", "group", "aria-label", "Manifests"), lines)
}

func isFolded(fold string, line int) bool {
	return slices.ContainsFunc(strings.Split(fold, ","), func(part string) bool {
		first, last, isRange := strings.Cut(strings.TrimSpace(part), "-")
		from, err := strconv.Atoi(first)
		to, _ := strconv.Atoi(choose(isRange, last, first))
		return err == nil && from <= line && line <= to
	})
}

func highlight(line string) node {
	content := strings.TrimLeft(line, " -")
	key, value, isMember := strings.Cut(content, ":")
	switch {
	case strings.HasPrefix(content, "#"):
		return el("span.comment", line)
	case isMember && !strings.ContainsAny(key, " {\"'"):
		return group{plain(line[:len(line)-len(content)]), el("span.member", key), plain(":" + value)}
	}
	return plain(line)
}
