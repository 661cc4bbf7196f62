package main

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/app/session"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/strip"
	"github.com/kubewhen/kubewhen/internal/present/answer"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

func render(args []string, std streams) int {
	c := newCall("render", std)
	styles := c.String("styles", "/kubewhen/kubewhen.css", "the `URL` of the stylesheet, as the page will reach it")
	panels := c.String("panels", "", "a `list` of "+strings.Join(nav.Panels, ", ")+" (default: all that have answers)")
	theme := c.String("theme", "", "light or dark (default: the page's)")
	fold := c.String("fold", "", "`lines` to fold away, such as 1-12,20")
	readonly := c.Bool("readonly", false, "do not let the reader edit")
	app := c.Bool("app", false, "draw the whole playground, not a widget")
	whole := c.Bool("whole", false, "do not strip private input, such as a dump or a Secret")
	if code, ok := c.parse(args); !ok {
		return code
	}
	for _, panel := range strings.Fields(strings.ReplaceAll(*panels, ",", " ")) {
		if !slices.Contains(nav.Panels, panel) {
			return c.wrong(errors.New("--panels takes " + strings.Join(nav.Panels, ", ") + ", not " + panel))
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
	file.Text = strings.ReplaceAll(file.Text, "\r\n", "\n")
	ahead := session.Ahead{Now: c.now, View: nav.State{Panels: *panels, Theme: *theme, ReadOnly: *readonly, App: *app}, Styles: *styles, Fold: *fold}
	input := c.loader.Load(file)
	if input.OverLimit {
		return printErrors(std.err, file.Name, input.Diagnostics)
	}
	if *whole || input.Private() == "" {
		html, model := session.Element(file.Text, ahead)
		write(std.out, "%s\n", html)
		return printErrors(std.err, file.Name, model.Diagnostics)
	}
	ahead.Fold = "" // It names lines of the whole text.
	html, _ := session.Element(strip.Text(input), ahead)
	write(std.out, "%s\n", html)
	write(std.err, "note: %s To publish the file as it is, add --whole.\n", printable(input.SayStripped()))
	return printErrors(std.err, file.Name, say.Diagnostics(result.Finish(sim.New(input, sim.Options{Now: c.now}))))
}

// printErrors gives the exit code.
func printErrors(out io.Writer, fileName string, diagnostics []manifest.Diagnostic) int {
	code := exitOK
	for _, d := range diagnostics {
		if d.Severity == problem.Error {
			described := answer.Describe(d)
			described.File, code = fileName, exitBadInput
			printDiagnostic(out, described)
		}
	}
	return code
}
