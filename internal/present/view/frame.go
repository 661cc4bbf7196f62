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
	theme, frame := s.State.Theme, s.frame(&regions{inline: true}, listing(text, fold))
	var options []node
	for _, option := range [][2]string{{"panels", s.State.Panels}, {"theme", theme}, {"fold", fold}} {
		options = append(options, when(option[1] != "", attrs(option[0], option[1])))
	}
	html := render(el("kube-when", attrs("start", s.Shown.Run.Start().Format(time.RFC3339)), flag("app", s.State.App),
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
			lines = append(lines, el("span.line.wraps", number, highlight(line)))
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

// highlight keeps the indentation apart, so that a long line wraps under its own beginning.
func highlight(line string) node {
	content := strings.TrimLeft(line, " -")
	var words node = plain(content)
	if key, value, isMember := strings.Cut(content, ":"); strings.HasPrefix(content, "#") {
		words = el("span.comment", content)
	} else if isMember && !strings.ContainsAny(key, " {\"'") {
		words = group{el("span.member", key), plain(":" + value)}
	}
	return group{el("span.indent", line[:len(line)-len(content)]), el("span.words", words)}
}
