package main

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/sim"
)

// call is what the subcommands that read manifests have in common.
type call struct {
	*flag.FlagSet
	std    streams
	from   sim.Options // This has the start time.
	paths  []string
	size   int // This counts the bytes read so far toward the size limit.
	loader *load.Loader
}

// In the help text of a flag, backticks mark the name of the flag's value.
const nowHelp = "start the simulation at this RFC 3339 `time`, unless the Scenario sets a start time (default: the current time, or when an old dump was taken)"

func newCall(name string, std streams) *call {
	c := &call{FlagSet: flag.NewFlagSet("kubewhen "+name, flag.ContinueOnError), std: std, from: sim.Options{Now: time.Now(), AtOldDump: true}, loader: load.NewLoader()}
	c.SetOutput(std.err)
	c.Func("now", nowHelp, func(text string) error {
		now, err := time.Parse(time.RFC3339, strings.Replace(text, " ", "T", 1))
		c.from = sim.Options{Now: now}
		if err != nil || !scenario.ValidStart(now) {
			return errors.New("expected a time from 1970 to 2199, such as 2027-03-13T00:00:00Z")
		}
		return nil
	})
	return c
}

// acceptNodes adds the --nodes flag.
func (c *call) acceptNodes() {
	const help = "add a node pool in three zones, given as a `count and type` such as 6xm6i.xlarge; repeat it for more pools"
	c.Func("nodes", help, func(text string) error {
		name := "main"
		if earlier := len(c.loader.Pools); earlier > 0 {
			name = "pool" + strconv.Itoa(earlier+1)
		}
		pool, err := scenario.ParsePool(name, text)
		c.loader.Pools = append(c.loader.Pools, pool)
		return err
	})
}

// parse accepts flags before and after the paths. If ok is false, the command should exit with the code.
func (c *call) parse(args []string) (code int, ok bool) {
	for {
		if err := c.Parse(args); errors.Is(err, flag.ErrHelp) {
			return exitOK, false
		} else if err != nil {
			return exitWrongCall, false
		}
		if c.NArg() == 0 {
			break
		}
		c.paths, args = append(c.paths, c.Arg(0)), c.Args()[1:]
	}
	if c.paths == nil {
		return c.wrong(usageErrorf("No input was given. Specify at least one file, or `-` for standard input.")), false
	}
	return exitOK, true
}

// usageError is an error that is shown to the user as it is, so it consists of whole sentences.
type usageError string

func (e usageError) Error() string { return string(e) }

func usageErrorf(format string, args ...any) error { return usageError(fmt.Sprintf(format, args...)) }

// wrong reports a usage error or an unreadable file, and returns the exit code.
func (c *call) wrong(err error) int {
	write(c.std.err, "%s: %v\n", c.Name(), err)
	return exitWrongCall
}

// start reads all the paths as one cluster.
func (c *call) start() (*sim.Simulation, error) {
	files, err := c.readAll()
	if err != nil {
		return nil, err
	}
	return sim.New(c.loader.Load(files...), c.from), nil
}

// print buffers the output, which can be large.
func (c *call) print(content func(io.Writer)) {
	out := bufio.NewWriterSize(c.std.out, 1<<16)
	content(out)
	_ = out.Flush()
}

func (c *call) printJSON(value any) { encode(c.std.out, value, "") }

func printDiagnostic(out io.Writer, d report.Diagnostic) {
	if d.Line > 0 {
		write(out, "%s:%d:%d: ", d.File, d.Line, d.Column)
	}
	write(out, "%s: %s\n", d.Severity, printable(d.Message))
}

// printable replaces control characters, so that text from the input can't send escape sequences to the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
