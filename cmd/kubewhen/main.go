// Command kubewhen runs the engine from a terminal, and serves the site.
package main

import (
	"fmt"
	"io"
	"os"
)

const usage = `kubewhen says when schedules fire, where pods land and when they are evicted.

  kubewhen run    [--json] [--now TIME] [--firings N] [--explain NAMESPACE/POD] FILE...
  kubewhen sweep  [--json] [--now TIME] [--drain] FILE...
  kubewhen check  [--now TIME] PATH...
  kubewhen render [--now TIME] [--styles URL] [--panels LIST] FILE
  kubewhen serve  [--addr HOST:PORT]

A FILE of - is standard input. Add --help to a command for its flags.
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

func main() { os.Exit(dispatch(os.Args[1:], streams{os.Stdin, os.Stdout, os.Stderr})) }

func dispatch(args []string, std streams) int {
	if len(args) == 0 {
		write(std.err, "%s", usage)
		return exitWrongCall
	}
	switch args[0] {
	case "run":
		return run(args[1:], std)
	case "sweep":
		return sweep(args[1:], std)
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
