// Command kubewhen runs the engine from a terminal, and serves the site.
package main

import (
	"fmt"
	"io"
	"os"
	"runtime/debug"
)

const usage = `kubewhen simulates a Kubernetes cluster to show when schedules run, where pods are scheduled and when they are evicted.

Commands:
  run        Simulate the manifests and print the results.
  review     Test failures, drains, upgrades and restarts, and list the problems found.
  sweep      Fail or drain each node in turn, and show the impact on each workload.
  schedules  Chart when the schedules run, or export them as a calendar.
  check      Verify that a Scenario's expectations are met, or that a lesson can be solved.
  repair     Print a file with the damage from copying and pasting undone.
  render     Print the HTML of a widget, with its results, to embed in a page.
  serve      Serve the playground over HTTP.

Usage:
  kubewhen run    [--json] [--now TIME] [--nodes POOL] [--firings N] [--explain NAMESPACE/POD] FILE...
  kubewhen review [--json | --markdown] [--now TIME] [--nodes POOL] [--fail-on SEVERITY] [--baseline FILE] [--fixes N] FILE...
  kubewhen sweep  [--json] [--now TIME] [--nodes POOL] [--drain] FILE...
  kubewhen schedules [--now TIME] [--over day|week|month] [--ics] FILE...
  kubewhen check  [--json] [--now TIME] [--nodes POOL] [--strict] [--together] PATH...
  kubewhen repair [--yaml] FILE
  kubewhen render [--now TIME] [--styles URL] [--panels LIST] [--whole] FILE
  kubewhen serve  [--addr HOST:PORT]
  kubewhen --version

A FILE can also be a directory, a .gz file, or - for standard input. A POOL describes nodes, such as 6xm6i.xlarge.
Add --help to a command to list its flags.
`

// These are the exit codes.
const (
	exitOK = iota
	exitBadInput
	exitWrongCall
)

type streams struct {
	in       io.Reader
	out, err io.Writer
}

func main() {
	if os.Getenv("GOGC") == "" {
		boundGarbage()
	}
	os.Exit(dispatch(os.Args[1:], streams{os.Stdin, os.Stdout, os.Stderr}))
}

func dispatch(args []string, std streams) int {
	if len(args) == 0 {
		write(std.err, "%s", usage)
		return exitWrongCall
	}
	switch args[0] {
	case "run":
		return run(args[1:], std)
	case "review":
		return reviewCluster(args[1:], std)
	case "--version", "-version", "version":
		write(std.out, "kubewhen %s\n", version())
		return exitOK
	case "sweep":
		return sweep(args[1:], std)
	case "schedules":
		return schedules(args[1:], std)
	case "check":
		return check(args[1:], std)
	case "repair":
		return repairPaste(args[1:], std)
	case "render":
		return render(args[1:], std)
	case "serve":
		return serve(args[1:], std)
	case "help", "-h", "--help":
		write(std.out, "%s", usage)
		return exitOK
	}
	write(std.err, "kubewhen: unknown command %q\n\n%s", args[0], usage)
	return exitWrongCall
}

// write ignores errors, because there is nowhere to report that the terminal is closed.
func write(w io.Writer, format string, args ...any) { _, _ = fmt.Fprintf(w, format, args...) }

// version is the version that Go recorded in the build. It is a tag, or else the commit and its time.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
