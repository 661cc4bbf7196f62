package main

import (
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// repairCommand reports the errors that remain after the repair, with their new line numbers.
func repairCommand(std streams) *cobra.Command {
	c := newCall(std, &cobra.Command{
		Use: "repair FILE", Short: "Print a file with the damage from copying and pasting undone",
		Example: examples("repair pasted.yaml > fixed.yaml", "repair --yaml described.txt"),
	})
	toYAML := c.Flags().Bool("yaml", false, "also convert the output of kubectl describe and kubectl get to YAML")
	return c.does(func() error {
		file, err := c.readOne("repaired")
		if err != nil {
			return err
		}
		if file.OverLimit != "" || file.Slim > 0 {
			return usageErrorf("The file is too large to repair.")
		}
		file.Name, file.Text = "the repaired text", load.Repair(lines.Unix(file.Text))
		if *toYAML {
			file.Text = load.InYAML(file)
		}
		write(std.out, "%s", file.Text)
		return failIf(c.reportAside(c.loader.Load(file).Diagnostics, problem.Error))
	})
}

// suggestRepair points to the repair command if it would fix an error.
func suggestRepair(out io.Writer, input *manifest.Input) {
	if slices.ContainsFunc(input.Diagnostics, func(d manifest.Diagnostic) bool { return d.Fault != nil && d.Fault.Repairs }) {
		write(out, "To fix errors that come from copying and pasting, run `kubewhen repair FILE`. It prints the repaired text.\n")
	}
}
