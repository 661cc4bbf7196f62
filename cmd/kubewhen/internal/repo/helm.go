package repo

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/folder"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Helm has what is passed on to helm template.
type Helm struct {
	Release     string
	Values, Set []string
	// HasRun is set once a chart has been rendered.
	HasRun bool
}

// IsSet reports whether the user gave any flag for Helm.
func (h *Helm) IsSet() bool { return h.Release != "" || len(h.Values)+len(h.Set) > 0 }

func (h *Helm) arguments(chart, namespace string) []string {
	args := []string{"template"}
	if h.Release != "" {
		args = append(args, h.Release)
	}
	if !filepath.IsAbs(chart) && !strings.HasPrefix(chart, ".") { // Otherwise Helm could take it for a flag.
		chart = "./" + chart
	}
	args = append(args, chart, "--skip-tests")
	if namespace != "" {
		args = append(args, "--namespace", namespace)
	}
	for _, file := range h.Values {
		args = append(args, "--values", file)
	}
	for _, setting := range h.Set {
		args = append(args, "--set", setting)
	}
	return args
}

var (
	separator  = regexp.MustCompile(`(?m)^---\s*$\n?`)
	sourceLine = regexp.MustCompile(`(?m)^# Source: [^/\n]*/(.*\S)`)
	kindLine   = regexp.MustCompile(`(?m)^kind: .*\S`)
	content    = regexp.MustCompile(`(?m)^\s*[^#\s]`)
	// errorPlace finds the template in one of Helm's errors.
	errorPlace = regexp.MustCompile(`[^\s/("]+/(templates/[^\s:)]+)(?::(\d+))?`)
)

// render runs the user's helm on a chart. It returns each object as a file that is named after its template.
func (r *Reader) render(chart string) (unit Unit, err error) {
	r.Progress("Rendering " + chart)
	r.Helm.HasRun = true
	command := exec.Command("helm", r.Helm.arguments(chart, r.Loader.Namespace)...)
	var complaints bytes.Buffer
	command.Stderr = &complaints
	output, err := command.Output()
	if _, hasFailed := errors.AsType[*exec.ExitError](err); hasFailed {
		return Unit{helmFailure(chart, complaints.String())}, nil
	}
	if err != nil {
		var quoted []string
		for _, word := range command.Args {
			quoted = append(quoted, words.Shell(word))
		}
		return nil, problem.Sentence(fmt.Sprintf("%s is a Helm chart, and `helm` is not installed or not on your PATH. Install it, or run this where you have it:\n\n  %s | %s -",
			words.Code(chart), strings.Join(quoted, " "), r.Command))
	}
	for _, document := range slices.DeleteFunc(separator.Split(string(output), -1), func(text string) bool { return !content.MatchString(text) }) {
		name := folder.ChartName
		if match := sourceLine.FindStringSubmatch(document); match != nil {
			name = match[1]
		}
		file := filepath.Join(chart, name)
		template, _ := os.ReadFile(file) // A template from a packed subchart has no file, and is reported at line 1.
		at := max(0, bytes.Index(template, []byte(kindLine.FindString(document))))
		if !r.excludes(file, name) {
			unit = append(unit, r.keep(generated(file, 1+bytes.Count(template[:at], []byte("\n")), document, nil)))
		}
	}
	if unit == nil {
		r.Note(fmt.Sprintf("The chart %s has no objects with these values. Pass others with `--values` or `--set`.", words.Code(chart)))
	}
	return unit, nil
}

// helmFailure reports Helm's error at the template that it names.
func helmFailure(chart, complaints string) manifest.File {
	_, cause, found := strings.Cut(complaints, "Error: ")
	if !found {
		cause = complaints
	}
	cause, _, _ = strings.Cut(cause, "\n\nUse --debug")
	file, line := filepath.Join(chart, folder.ChartName), 1
	if match := errorPlace.FindStringSubmatch(cause); match != nil && isFile(filepath.Join(chart, match[1])) {
		line, _ = strconv.Atoi(match[2])
		file = filepath.Join(chart, match[1])
	}
	advice := "Fix that, or pass other values with `--values` or `--set`."
	if strings.Contains(cause, "missing in charts/") {
		advice = "Run " + words.Code("helm dependency build "+words.Shell(chart)) + " first."
	}
	return unbuilt("Chart", file, max(1, line), errorf("Helm can't render this chart. It says: %s %s", words.Sentence(strings.Join(strings.Fields(cause), " ")), advice))
}
