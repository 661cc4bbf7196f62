package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"
	"time"
	"unicode"

	"github.com/briandowns/spinner"
	"github.com/fatih/color"
	"golang.org/x/term"
)

// terminal is where a command's output goes. It uses color and shows progress only if a person is watching.
type terminal struct {
	streams
	spinner *spinner.Spinner // This is nil unless standard error is a terminal.
	// foundInFolder has the names of the files that the user didn't name. Their repeated errors are folded.
	foundInFolder map[string]bool
}

func newTerminal(std streams) *terminal {
	t := &terminal{streams: std, foundInFolder: map[string]bool{}}
	if file, isFile := std.err.(*os.File); isFile && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" {
		// The cursor stays visible, because nothing would show it again after Ctrl+C.
		t.spinner = spinner.New(spinner.CharSets[14], 100*time.Millisecond, spinner.WithWriterFile(file), spinner.WithHiddenCursor(false), spinner.WithColor("reset"))
	}
	return t
}

// progress says what is taking time, until something is printed.
func (t *terminal) progress(label string) {
	if t.spinner != nil {
		t.spinner.Lock()
		t.spinner.Suffix = " " + printable(label)
		t.spinner.Unlock()
		t.spinner.Start()
	}
}

func (t *terminal) endProgress() {
	if t.spinner != nil {
		t.spinner.Stop()
	}
}

// note tells the user something on standard error, so that it stays out of the results.
func (t *terminal) note(message string) {
	if message != "" {
		t.complain("note: " + message)
	}
}

// complain writes a line on standard error.
func (t *terminal) complain(line string) {
	t.endProgress()
	write(t.err, "%s\n", printable(line))
}

// print buffers the output, which can be large.
func (t *terminal) print(content func(io.Writer)) {
	t.endProgress()
	out := bufio.NewWriterSize(t.out, 1<<16)
	content(out)
	_ = out.Flush()
}

func (t *terminal) printJSON(value any) { t.print(func(out io.Writer) { encode(out, value, "") }) }

// colors has the color of each word that labels a line.
var colors = map[string]color.Attribute{
	"High": color.FgRed, "Medium": color.FgYellow, "Low": color.FgCyan, "[NEW]": color.FgMagenta, "Suggested fix:": color.FgGreen,
	"error:": color.FgRed, "warning:": color.FgYellow, "note:": color.FgCyan, "ok": color.FgGreen, "miss:": color.FgRed,
}

// label colors a word for standard output, if that is a terminal and NO_COLOR is not set.
func label(word string) string {
	if tint, hasTint := colors[word]; hasTint {
		return color.New(color.Bold, tint).Sprint(word)
	}
	return color.New(color.Bold).Sprint(word)
}

func plain(word string) string { return word }

// printable replaces control characters, so that text from the input can't send escape sequences to the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// printableLines is like printable, but keeps the line breaks.
func printableLines(text string) string {
	lines := strings.Split(text, "\n")
	for i := range lines {
		lines[i] = printable(lines[i])
	}
	return strings.Join(lines, "\n")
}

// advance runs a task to its end, and shows how far it has come.
func (t *terminal) advance(label string, task interface {
	Step() bool
	Progress() float64
}) {
	for shownAt := (time.Time{}); task.Step(); {
		if t.spinner != nil && time.Since(shownAt) > t.spinner.Delay {
			t.progress(fmt.Sprintf("%s (%.0f%%)", label, 100*task.Progress()))
			shownAt = time.Now()
		}
	}
}
