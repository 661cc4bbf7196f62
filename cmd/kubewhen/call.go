package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/kubewhen/kubewhen/cmd/kubewhen/internal/live"
	"github.com/kubewhen/kubewhen/cmd/kubewhen/internal/repo"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// call is what the subcommands that read manifests have in common.
type call struct {
	*cobra.Command
	*terminal
	from   sim.Options // This has the start time.
	paths  []string
	loader *load.Loader
	reader *repo.Reader

	cluster     live.Cluster
	withCluster bool // This is the --cluster flag.
}

// newCall prepares a command. The caller adds its own flags, and then says what it does.
func newCall(std streams, command *cobra.Command) *call {
	c := &call{Command: command, terminal: newTerminal(std), from: sim.Options{Now: time.Now(), AtOldDump: true}, loader: load.NewLoader()}
	c.reader = &repo.Reader{Loader: c.loader, Stdin: std.in, Note: c.note, Progress: c.progress}
	c.Flags().SortFlags = false
	return c
}

// does sets what the command does, and returns the finished command.
func (c *call) does(run func() error) *cobra.Command {
	c.RunE = func(_ *cobra.Command, paths []string) error {
		defer c.endProgress()
		c.paths, c.reader.Command = paths, c.CommandPath()
		return run()
	}
	return c.Command
}

// choice adds a flag that takes one of a few values, which the shell then completes.
func (c *call) choice(name, initial, help string, values ...string) *string {
	value := c.Flags().String(name, initial, help)
	c.completes(name, values...)
	return value
}

// completes makes the shell offer these values for a flag instead of file names.
func (c *call) completes(name string, values ...string) {
	_ = c.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)) // The flag exists.
}

// acceptNow adds the --now flag. In the help text of a flag, backticks mark the name of the flag's value.
func (c *call) acceptNow() {
	const help = "start the simulation at this RFC 3339 `time`, unless the Scenario sets a start time (default: the current time, or when an old dump was taken)"
	c.Flags().Func("now", help, func(text string) error {
		now, err := time.Parse(time.RFC3339, strings.Replace(text, " ", "T", 1))
		c.from = sim.Options{Now: now}
		if err != nil || !scenario.ValidStart(now) {
			return errors.New("expected a time from 1970 to 2199, such as 2027-03-13T00:00:00Z")
		}
		return nil
	})
	c.completes("now")
}

// acceptNodes adds the --nodes flag.
func (c *call) acceptNodes() {
	const help = "add a node `pool` in three zones, given as a count and a type such as 6xm6i.xlarge; repeat it for more pools"
	c.Flags().Func("nodes", help, func(text string) error {
		name := "main"
		if earlier := len(c.loader.Pools); earlier > 0 {
			name = "pool" + strconv.Itoa(earlier+1)
		}
		pool, err := scenario.ParsePool(name, text)
		c.loader.Pools = append(c.loader.Pools, pool)
		return err
	})
	c.completes("nodes")
}

// fail says why a command that was used correctly exits with 1.
func (c *call) fail(reason string) error {
	c.complain(c.CommandPath() + ": " + reason)
	return exitCode(exitBadInput)
}

// usageErrorf makes an error that is shown to the user as it is, so it must consist of whole sentences.
func usageErrorf(format string, args ...any) error {
	return problem.Sentence(fmt.Sprintf(format, args...))
}
