package view

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/present/view/ui"
)

// Element renders a <kube-when> with its results in a declarative shadow root, which needs no script.
// Fold lists the lines to hide, such as 3-12,20.
func (s *Screen) Element(text, styles, fold string) string {
	theme, frame := s.State.Theme, s.frame(&regions{inline: true}, listing(text, fold))
	var options []ui.Node
	for _, option := range [][2]string{{"panels", s.State.Panels}, {"theme", theme}, {"fold", fold}} {
		options = append(options, ui.When(option[1] != "", ui.Attrs(option[0], option[1])))
	}
	html := ui.Render(ui.El("kube-when", ui.Attrs("start", s.Shown.Run.Start().Format(time.RFC3339)), ui.Flag("app", s.State.App),
		ui.Flag("readonly", s.State.ReadOnly), options,
		ui.El("template", ui.Attrs("shadowrootmode", "open"), ui.El("link", ui.Attrs("rel", "stylesheet", "href", styles)), frame),
		ui.El("pre", ui.Flag("hidden", true), ui.Choose(strings.HasPrefix(text, "\n"), "\n", "")+text))) // HTML drops one line break after <pre>.
	// A single line stays one block of raw HTML inside Markdown. Escaping the braces keeps site generators from reading it as a template.
	return strings.NewReplacer("\n", "&#10;", "\r", "", "{", "&#123;").Replace(html)
}

// listing is a static copy of the editor, with the same lines and colors.
func listing(text, fold string) ui.Node {
	var lines []ui.Node
	for i, line := range strings.Split(text, "\n") {
		number := ui.Attrs("data-line", strconv.Itoa(i+1))
		switch {
		case !isFolded(fold, i+1):
			lines = append(lines, ui.El("span.line.wraps", number, highlight(line)))
		case !isFolded(fold, i):
			lines = append(lines, ui.El("span.line", number, ui.El("span.comment", "…")))
		}
	}
	return ui.El("pre.listing", ui.Attrs("tabindex", "0", "role", "group", "aria-label", "Manifests"), lines)
}

func isFolded(fold string, line int) bool {
	return slices.ContainsFunc(strings.Split(fold, ","), func(part string) bool {
		first, last, isRange := strings.Cut(strings.TrimSpace(part), "-")
		from, err := strconv.Atoi(first)
		to, _ := strconv.Atoi(ui.Choose(isRange, last, first))
		return err == nil && from <= line && line <= to
	})
}

// highlight colors a line. The indentation gets its own element, so that a long line wraps with a hanging indent.
func highlight(line string) ui.Node {
	content := strings.TrimLeft(line, " -")
	var words ui.Node = ui.Plain(content)
	if key, value, isMember := strings.Cut(content, ":"); strings.HasPrefix(content, "#") {
		words = ui.El("span.comment", content)
	} else if isMember && !strings.ContainsAny(key, " {\"'") {
		words = ui.Group{ui.El("span.member", key), ui.Plain(":" + value)}
	}
	return ui.Group{ui.El("span.indent", line[:len(line)-len(content)]), ui.El("span.words", words)}
}
