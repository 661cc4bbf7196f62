package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/answer"
	"github.com/kubewhen/kubewhen/internal/problem"
	"github.com/kubewhen/kubewhen/internal/session"
	"github.com/kubewhen/kubewhen/internal/view"
)

func render(args []string, std streams) int {
	c := newCall("render", std)
	styles := c.String("styles", "/kubewhen/kubewhen.css", "the `URL` of the stylesheet, as the page will reach it")
	panels := c.String("panels", "", "a `list` of "+strings.Join(view.Panels, ", ")+" (default: all that have answers)")
	theme := c.String("theme", "", "light or dark (default: the page's)")
	fold := c.String("fold", "", "`lines` to fold away, such as 1-12,20")
	readonly := c.Bool("readonly", false, "do not let the reader edit")
	app := c.Bool("app", false, "draw the whole playground, not a widget")
	if code, ok := c.parse(args); !ok {
		return code
	}
	for _, panel := range strings.Fields(strings.ReplaceAll(*panels, ",", " ")) {
		if !slices.Contains(view.Panels, panel) {
			return c.wrong(errors.New("--panels takes " + strings.Join(view.Panels, ", ") + ", not " + panel))
		}
	}
	if *theme != "" && *theme != "light" && *theme != "dark" {
		return c.wrong(errors.New("--theme takes light or dark"))
	}
	if len(c.paths) > 1 {
		return c.wrong(errors.New("name one file"))
	}
	file, err := c.read(c.paths[0])
	if err != nil {
		return c.wrong(err)
	}
	state := view.State{Panels: *panels, Theme: *theme, ReadOnly: *readonly, App: *app}
	html, model := session.Element(strings.ReplaceAll(file.Text, "\r\n", "\n"), session.Ahead{Now: c.now, View: state, Styles: *styles, Fold: *fold})
	write(std.out, "%s\n", html)
	code := exitOK
	for _, d := range model.Diagnostics {
		if described := answer.Describe(d); d.Severity == problem.Error {
			described.File, code = file.Name, exitBadInput
			printDiagnostic(std.err, described)
		}
	}
	return code
}
