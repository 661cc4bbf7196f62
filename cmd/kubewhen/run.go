package main

import (
	"cmp"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/answer"
	"github.com/kubewhen/kubewhen/internal/present/say"
)

func runCommand(std streams) *cobra.Command {
	c := newCall(std, &cobra.Command{
		Use: "run [FILE...]", Short: "Simulate the manifests and print the results",
		Example: examples("run cronjob.yaml", "run --explain shop/web-0 cluster.json", "run --cluster --json"),
	})
	asJSON := c.Flags().Bool("json", false, "print the report as JSON")
	firings := c.Flags().Int("firings", 10, "the `number` of upcoming runs to list for each schedule")
	explain := c.Flags().String("explain", "", "show each node's filter result and score for this `namespace/pod`")
	c.acceptNow()
	c.acceptNodes()
	c.acceptSources()
	return c.does(func() error { return c.simulate(*asJSON, *firings, *explain) })
}

func (c *call) simulate(asJSON bool, firings int, explain string) error {
	if firings < 0 || firings > answer.MaxFirings {
		return usageErrorf("`--firings` must be between 0 and %d.", answer.MaxFirings)
	}
	if firings == 0 {
		firings = -1 // The report treats zero as a request for the default.
	}
	simulation, err := c.start()
	if err != nil {
		return err
	}
	if explain != "" && !strings.Contains(explain, "/") {
		explain = cmp.Or(c.loader.Namespace, "default") + "/" + explain
	}
	c.advance("Simulating", simulation)
	finished := result.Finish(simulation)
	if asJSON {
		outcome := answer.Head(finished, firings, explain)
		c.print(func(out io.Writer) { streamReport(out, finished, *outcome, explain) })
		return failIf(outcome.HasErrors())
	}
	outcome := answer.Brief(finished, firings, explain)
	c.print(func(out io.Writer) {
		for _, line := range say.Summary(finished) {
			write(out, "%s\n", printable(line))
		}
		for _, d := range c.fold(outcome.Diagnostics) {
			printDiagnostic(out, d, label)
		}
		suggestRepair(out, finished.Input())
		write(out, "%s", answer.Text(outcome, explain))
	})
	return failIf(outcome.HasErrors())
}
