package tests

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/engine"
	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// These are the phrases from the glossary in CONTRIBUTING.md that have no proper use.
var avoidedPhrases = regexp.MustCompile(
	`(?i)\b(for ever|proven|taken to be|rests on|say otherwise|silent node|(goes|went) silent|the seed picks|a pod of it|injected toleration|mends?)\b`)

func TestNothingUsesAPhraseThatTheGlossaryReplaces(t *testing.T) {
	checked := 0
	for _, root := range []string{"../README.md", "../cmd", "../docs", "../engine", "../internal", "../static", "../web"} {
		require.NoError(t, filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
			isStoredSample := filepath.Base(path) == "baseline.txtar" // An earlier release wrote it.
			if err != nil || isStoredSample || !slices.Contains([]string{".go", ".ts", ".css", ".md", ".yaml", ".txtar"}, filepath.Ext(path)) {
				return err
			}
			text, err := os.ReadFile(path)
			assert.Empty(t, avoidedPhrases.FindAllString(string(text), -1), path)
			checked++
			return err
		}))
	}
	require.NotZero(t, checked)
}

// explanations lists the texts of a report that kubewhen writes itself.
func explanations(r *report.Report) (all []string) {
	for _, p := range r.Placements {
		all = append(all, p.Reason)
		for _, node := range p.Nodes {
			if node.Rejected != nil {
				all = append(all, node.Rejected.Details...)
			}
		}
	}
	for _, e := range r.Evictions {
		all = append(all, e.Reason, e.Aftermath)
	}
	for _, c := range r.IfNodeFails {
		all = append(all, c.Reason)
	}
	for _, p := range r.Pods {
		all = append(all, p.Waiting)
	}
	for _, d := range r.Drains {
		all = append(all, d.Reason)
	}
	for _, u := range r.Upgrades {
		all = append(all, u.Reason)
		for _, w := range u.Workloads {
			all = append(all, w.Reason)
		}
	}
	for _, s := range r.Schedules {
		for _, f := range s.Firings {
			all = append(all, f.Reason)
		}
	}
	for _, d := range r.Diagnostics {
		if d.Severity == "note" {
			all = append(all, d.Message)
		}
	}
	return slices.DeleteFunc(all, func(text string) bool { return text == "" })
}

func TestExplanationsAreWholeSentencesWithoutPodHashes(t *testing.T) {
	whole := regexp.MustCompile("^[A-Z0-9`k].*\\.$") // A sentence may begin with the name of kubectl or kubewhen.
	faults := regexp.MustCompile(`;|\.\.|  | \.|\d (s|min|h)\b|%!|-[b-z2-9]{10}-[b-z2-9]{5}\b`)
	quotation := regexp.MustCompile(`(reports|error|rejects [^:]*): .*`) // Kubernetes' own messages follow other rules.
	seen := map[string]bool{}
	for _, file := range controllerCases(t) {
		archive, err := txtar.ParseFile(file)
		require.NoError(t, err)
		r := engine.Evaluate(string(archive.Files[0].Data), engine.Options{Now: time.Date(2027, 1, 4, 0, 0, 0, 0, time.UTC)})
		for _, text := range explanations(r) {
			if seen[text] {
				continue
			}
			seen[text] = true
			assert.Regexp(t, whole, text, file)
			assert.NotRegexp(t, faults, quotation.ReplaceAllString(text, "$1"), file)
			assert.False(t, strings.Contains(words.Plain(text), "`"), "%s has an unmatched backtick: %s", file, text)
		}
	}
	require.NotEmpty(t, seen)
}
