package main

import (
	"io"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
)

// repairPaste prints a file with the damage from copying and pasting undone. It reports the errors that remain, with their new line numbers.
func repairPaste(args []string, std streams) int {
	c := newCall("repair", std)
	toYAML := c.Bool("yaml", false, "also convert the output of kubectl describe and kubectl get to YAML")
	if code, ok := c.parse(args); !ok {
		return code
	}
	if len(c.paths) > 1 {
		return c.wrong(usageErrorf("Only one file can be repaired at a time."))
	}
	file, err := c.read(c.paths[0])
	if err != nil {
		return c.wrong(err)
	}
	if file.OverLimit != "" || file.Slim > 0 {
		return c.wrong(usageErrorf("The file is too large to repair."))
	}
	file.Text = load.Repair(strings.ReplaceAll(file.Text, "\r\n", "\n"))
	if *toYAML {
		file.Text = load.InYAML(file)
	}
	write(std.out, "%s", file.Text)
	return printErrors(std.err, "the repaired text", c.loader.Load(file).Diagnostics)
}

// suggestRepair points to the repair command if it would fix an error.
func suggestRepair(out io.Writer, input *manifest.Input) {
	if slices.ContainsFunc(input.Diagnostics, func(d manifest.Diagnostic) bool { return d.Fault != nil && d.Fault.Repairs }) {
		write(out, "To fix errors that come from copying and pasting, run `kubewhen repair FILE`. It prints the repaired text.\n")
	}
}
