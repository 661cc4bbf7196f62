package main

import (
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
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func render(args []string, std streams) int {
	c := newCall("render", std)
	styles := c.String("styles", "/kubewhen/kubewhen.css", "the `URL` that the page loads the stylesheet from")
	panels := c.String("panels", "", "a comma-separated `list` of panels to show, from "+words.And(nav.Panels)+" (default: one sentence and the main result)")
	theme := c.String("theme", "", "the color `theme`, light or dark (default: the page's theme)")
	fold := c.String("fold", "", "the `lines` to collapse in the editor, such as 1-12,20")
	readonly := c.Bool("readonly", false, "make the editor read-only")
	app := c.Bool("app", false, "render the whole playground instead of a widget")
	whole := c.Bool("whole", false, "keep private data, such as a cluster dump or a Secret, instead of stripping it")
	if code, ok := c.parse(args); !ok {
		return code
	}
	for _, panel := range strings.Fields(strings.ReplaceAll(*panels, ",", " ")) {
		if !slices.Contains(nav.Panels, panel) {
			return c.wrong(usageErrorf("%s is not a panel. `--panels` accepts %s.", words.Code(panel), words.And(words.Codes(nav.Panels))))
		}
	}
	if *theme != "" && *theme != "light" && *theme != "dark" {
		return c.wrong(usageErrorf("`--theme` must be `light` or `dark`."))
	}
	if len(c.paths) > 1 {
		return c.wrong(usageErrorf("Only one file can be rendered at a time."))
	}
	file, err := c.read(c.paths[0])
	if err != nil {
		return c.wrong(err)
	}
	file.Text = strings.ReplaceAll(file.Text, "\r\n", "\n")
	ahead := session.Ahead{Start: c.from, View: nav.State{Panels: *panels, Theme: *theme, ReadOnly: *readonly, App: *app}, Styles: *styles, Fold: *fold}
	input := c.loader.Load(file)
	if input.OverLimit {
		return printErrors(std.err, file.Name, input.Diagnostics)
	}
	if *whole || input.Private() == "" {
		html, model := session.Element(file.Text, ahead)
		write(std.out, "%s\n", html)
		return printErrors(std.err, file.Name, model.Diagnostics)
	}
	ahead.Fold = "" // The line numbers refer to the original text, not to the stripped one.
	html, _ := session.Element(strip.Text(input), ahead)
	write(std.out, "%s\n", html)
	write(std.err, "note: %s To publish the file as it is, add `--whole`.\n", printable(input.SayStripped()))
	return printErrors(std.err, file.Name, say.Diagnostics(result.Finish(sim.New(input, c.from))))
}

// printErrors prints the diagnostics that are errors, and returns the exit code.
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
