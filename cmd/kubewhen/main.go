// Command kubewhen runs the engine from a terminal, and serves the site.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kubewhen/kubewhen/internal/text/words"
)

// These are the exit codes.
const (
	exitOK = iota
	exitBadInput
	exitWrongCall
)

// exitCode is the error of a command that has already said what went wrong. Any other error means that the command was used incorrectly.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprint("exit code ", int(c)) }

// failIf makes a command exit with the code for bad input.
func failIf(hasFailed bool) error {
	if hasFailed {
		return exitCode(exitBadInput)
	}
	return nil
}

type streams struct {
	in       io.Reader
	out, err io.Writer
}

// kubectl runs a plugin by the first name, and asks the second for its completions.
const (
	pluginName    = "kubectl-when"
	completerName = "kubectl_complete-when"
)

func programName() string { return strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe") }

func isPlugin() bool { return programName() == pluginName || programName() == completerName }

func main() {
	if os.Getenv("GOGC") == "" {
		boundGarbage()
	}
	os.Exit(dispatch(os.Args[1:], streams{os.Stdin, os.Stdout, os.Stderr}))
}

func newRoot(std streams) *cobra.Command {
	root := &cobra.Command{
		Use: "kubewhen",
		Long: "kubewhen simulates a Kubernetes cluster to show when schedules run, where pods are scheduled and when they are evicted.\n\n" +
			"A FILE can also be a folder, a .gz file, or - for standard input. A folder can be a kustomization or a Helm chart.",
		Example: examples("review deploy/", "review --cluster", "review --diff deploy/ | git apply", "open overlays/production"),
		Version: version(), SilenceErrors: true, SilenceUsage: true,
	}
	if isPlugin() {
		root.Annotations = map[string]string{cobra.CommandDisplayNameAnnotation: invocation()}
	}
	root.SetVersionTemplate("kubewhen {{.Version}}\n")
	root.SetIn(std.in)
	root.SetOut(std.out)
	root.SetErr(std.err)
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return usageErrorf("%s Run `%s --help` to list the flags.", words.Sentence(words.Capital(err.Error())), command.CommandPath())
	})
	root.AddCommand(reviewCommand(std), runCommand(std), sweepCommand(std), schedulesCommand(std), checkCommand(std), openCommand(std),
		repairCommand(std), renderCommand(std), serveCommand(std), &cobra.Command{
			Use: "version", Short: "Print the version", Args: cobra.NoArgs,
			Run: func(*cobra.Command, []string) { write(std.out, "kubewhen %s\n", version()) },
		})
	return root
}

func init() { cobra.EnableCommandSorting = false }

// invocation is what the user types to run this program.
func invocation() string {
	if isPlugin() {
		return "kubectl when"
	}
	return "kubewhen"
}

// examples writes the examples of a command's help.
func examples(arguments ...string) string {
	return "  " + invocation() + " " + strings.Join(arguments, "\n  "+invocation()+" ")
}

func dispatch(args []string, std streams) int {
	root := newRoot(std)
	if programName() == completerName {
		args = append([]string{cobra.ShellCompRequestCmd}, args...)
	}
	if len(args) == 0 {
		root.SetOut(std.err)
	}
	root.SetArgs(withTwoDashes(root, args))
	command, err := root.ExecuteC()
	if code, isReported := errors.AsType[exitCode](err); isReported {
		return int(code)
	}
	if err != nil {
		write(std.err, "%s: %s\n", command.CommandPath(), printableLines(strings.TrimSpace(err.Error())))
	}
	if err != nil || len(args) == 0 {
		return exitWrongCall
	}
	return exitOK
}

// withTwoDashes lets a long flag be written with one dash, as in Go's own tools.
func withTwoDashes(root *cobra.Command, args []string) []string {
	command, _, _ := root.Find(args) // An unknown command is reported when it runs.
	args = append([]string{}, args...)
	for i, arg := range args {
		name, _, _ := strings.Cut(strings.TrimPrefix(arg, "-"), "=")
		isFlag := command.Flags().Lookup(name) != nil || name == "help" || name == "version"
		if isFlag && strings.HasPrefix(arg, "-") && !slices.Contains(args[:i], "--") {
			args[i] = "-" + arg
		}
	}
	return args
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
