package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/app/session"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/strip"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func renderCommand(std streams) *cobra.Command {
	c := newCall(std, &cobra.Command{
		Use: "render FILE", Short: "Print the HTML of a widget, with its results, to embed in a page",
		Example: examples("render --panels timeline,firings cronjob.yaml > widget.html"),
	})
	var ahead session.Ahead
	flags := c.Flags()
	flags.StringVar(&ahead.Styles, "styles", "/kubewhen/kubewhen.css", "the `URL` that the page loads the stylesheet from")
	panels := c.choice("panels", "", "a comma-separated `list` of panels to show, from "+words.And(nav.Panels)+" (default: one sentence and the main result)", nav.Panels...)
	theme := c.choice("theme", "", "the color `theme`, light or dark (default: the page's theme)", "light", "dark")
	flags.StringVar(&ahead.Fold, "fold", "", "the `lines` to collapse in the editor, such as 1-12,20")
	flags.BoolVar(&ahead.View.ReadOnly, "readonly", false, "make the editor read-only")
	flags.BoolVar(&ahead.View.App, "app", false, "render the whole playground instead of a widget")
	whole := flags.Bool("whole", false, "keep private data, such as a cluster dump or a Secret, instead of stripping it")
	c.acceptNow()
	return c.does(func() error {
		for _, panel := range strings.Fields(strings.ReplaceAll(*panels, ",", " ")) {
			if !slices.Contains(nav.Panels, panel) {
				return usageErrorf("%s is not a panel. `--panels` accepts %s.", words.Code(panel), words.And(words.Codes(nav.Panels)))
			}
		}
		if *theme != "" && *theme != "light" && *theme != "dark" {
			return usageErrorf("`--theme` must be `light` or `dark`.")
		}
		file, err := c.readOne("rendered")
		if err != nil {
			return err
		}
		file.Text, ahead.Start, ahead.View.Panels, ahead.View.Theme = lines.Unix(file.Text), c.from, *panels, *theme
		return failIf(c.reportAside(c.render(file, ahead, *whole), problem.Error))
	})
}

// render prints the widget, and returns the diagnostics of the file as it was given.
func (c *call) render(file manifest.File, ahead session.Ahead, isWhole bool) []manifest.Diagnostic {
	input := c.loader.Load(file)
	if input.OverLimit {
		return input.Diagnostics
	}
	if !isWhole && input.Private() != "" {
		file.Text, ahead.Fold = strip.Text(input), "" // The line numbers refer to the original text, not to the stripped one.
		c.note(input.SayStripped() + " To publish the file as it is, add `--whole`.")
	}
	html, _ := session.Element(file.Text, ahead)
	write(c.out, "%s\n", html)
	return say.Diagnostics(result.Finish(sim.New(input, c.from)))
}
