package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/answer"
	"github.com/kubewhen/kubewhen/internal/present/say"
)

func run(args []string, std streams) int {
	c := newCall("run", std)
	asJSON := c.Bool("json", false, "print the report as JSON")
	firings := c.Int("firings", 10, "how many firings to list for each schedule")
	explain := c.String("explain", "", "give every node's verdict on this `namespace/pod`")
	if code, ok := c.parse(args); !ok {
		return code
	}
	if *firings < 0 || *firings > answer.MaxFirings {
		return c.wrong(fmt.Errorf("--firings must be from 0 to %d", answer.MaxFirings))
	}
	if *firings == 0 {
		*firings = -1 // to the report, zero means the default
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
			write(out, "%s", answer.Text(outcome, *explain))
		})
	}
	if outcome.HasErrors() {
		return exitBadInput
	}
	return exitOK
}
