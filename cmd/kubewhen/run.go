package main

import (
	"io"
	"strings"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/answer"
	"github.com/kubewhen/kubewhen/internal/present/say"
)

func run(args []string, std streams) int {
	c := newCall("run", std)
	c.acceptNodes()
	asJSON := c.Bool("json", false, "print the report as JSON")
	firings := c.Int("firings", 10, "the `number` of upcoming runs to list for each schedule")
	explain := c.String("explain", "", "show each node's filter result and score for this `namespace/pod`")
	if code, ok := c.parse(args); !ok {
		return code
	}
	if *firings < 0 || *firings > answer.MaxFirings {
		return c.wrong(usageErrorf("`--firings` must be between 0 and %d.", answer.MaxFirings))
	}
	if *firings == 0 {
		*firings = -1 // The report treats zero as a request for the default.
	}
	if *explain != "" && !strings.Contains(*explain, "/") {
		*explain = "default/" + *explain
	}
	simulation, err := c.start()
	if err != nil {
		return c.wrong(err)
	}
	finished := result.Finish(simulation)
	var outcome *report.Report
	if *asJSON {
		outcome = answer.Head(finished, *firings, *explain)
		c.print(func(out io.Writer) { streamReport(out, finished, *outcome, *explain) })
	} else {
		outcome = answer.Brief(finished, *firings, *explain)
		c.print(func(out io.Writer) {
			for _, line := range say.Summary(finished) {
				write(out, "%s\n", printable(line))
			}
			for _, d := range outcome.Diagnostics {
				printDiagnostic(out, d)
			}
			suggestRepair(out, finished.Input())
			write(out, "%s", answer.Text(outcome, *explain))
		})
	}
	if outcome.HasErrors() {
		return exitBadInput
	}
	return exitOK
}
