// Command kubewhen runs the engine from a terminal, and serves the site.
package main

import (
	"fmt"
	"io"
	"os"
	"runtime/debug"
)

const usage = `kubewhen says when schedules fire, where pods land and when they are evicted.

  kubewhen run    [--json] [--now TIME] [--firings N] [--explain NAMESPACE/POD] FILE...
  kubewhen review [--json | --markdown] [--now TIME] [--fail-on SEVERITY] [--baseline FILE] [--fixes N] FILE...
  kubewhen sweep  [--json] [--now TIME] [--drain] FILE...
  kubewhen schedules [--now TIME] [--over day|week|month] [--ics] FILE...
  kubewhen check  [--json] [--now TIME] [--strict] [--together] PATH...
  kubewhen render [--now TIME] [--styles URL] [--panels LIST] [--whole] FILE
  kubewhen serve  [--addr HOST:PORT]
  kubewhen --version

A FILE may be a folder, a .gz, or - for standard input. Add --help to a command for its flags.
`

// Exit codes.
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

// write has nowhere to report a closed terminal.
func write(w io.Writer, format string, args ...any) { _, _ = fmt.Fprintf(w, format, args...) }

// version is what Go has stamped on the build: a tag, or else the commit with its time.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
