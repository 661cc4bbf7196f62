package tests

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/engine"
	"github.com/kubewhen/kubewhen/internal/input/strip"
)

func controllerCases(t *testing.T) (files []string) {
	for _, folder := range []string{"controllers", "platforms"} {
		found, err := filepath.Glob("cases/" + folder + "/*.txtar")
		require.NoError(t, err)
		require.NotEmpty(t, found)
		files = append(files, found...)
	}
	return files
}

// Each archive has an input, and facts that follow from the source or the documentation of Kubernetes or of a platform.
// A fact is a count and a pattern, and exactly that many lines of the account must match the pattern. Facts are never regenerated.
func TestControllersGiveTheFactsOfEachCase(t *testing.T) {
	for _, file := range controllerCases(t) {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".txtar"), func(t *testing.T) {
			archive, err := txtar.ParseFile(file)
			require.NoError(t, err)
			assertFacts(t, string(archive.Files[0].Data), slices.Collect(strings.Lines(string(archive.Files[1].Data)))...)
		})
	}
}

// assertFacts also checks that a stripped copy gives the same results.
func assertFacts(t *testing.T, text string, facts ...string) {
	t.Helper()
	told := account(text)
	for _, fact := range facts {
		count, pattern, _ := strings.Cut(strings.TrimSpace(fact), " ")
		found := regexp.MustCompile("(?m)^"+pattern+".*").FindAllString(told, -1)
		assert.Equal(t, count, strconv.Itoa(len(found)), "%s\n%s", pattern, told)
	}
	if !strings.Contains(strings.Join(facts, ""), " error") {
		assert.NotContains(t, told, "\nerror")
	}
	stripped := account(strip.Text(inputLoad(text)))
	if strings.Contains(stripped, "is a stripped copy") { // The effect of a patch on a stripped copy is unknown.
		assert.NotContains(t, stripped, "\nerror")
	} else if !strings.Contains(told, "\nerror") {
		withoutNotes := regexp.MustCompile(`(?m)^(note|warning) .*\n`)
		assert.Equal(t, withoutNotes.ReplaceAllString(told, ""), withoutNotes.ReplaceAllString(stripped, ""), "a stripped copy")
	}
}

// account describes a simulation, with a line for each pod, drain, upgrade, eviction, event and diagnostic.
// It also has lines for what follows each eviction, for each schedule's first run, and for each skipped run.
func account(text string) string {
	r := engine.Evaluate(text, engine.Options{Now: time.Date(2027, 1, 4, 0, 0, 0, 0, time.UTC)})
	var b strings.Builder
	moment := func(label string, at time.Time) string {
		if at.IsZero() {
			return ""
		}
		return " " + label + strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace(at.Sub(r.Start).String())
	}
	for _, p := range r.Pods {
		fmt.Fprint(&b, "\npod ", p.Pod, " on ", cmp.Or(p.Node, "none"), moment("created ", p.CreatedAt), moment("ready ", p.ReadyAt),
			moment("finished ", p.FinishedAt), moment("deleted ", p.DeletedAt), moment("gone ", p.GoneAt), ";", p.Waiting)
	}
	for _, d := range r.Drains {
		fmt.Fprint(&b, "\ndrain ", d.Node, moment("at ", d.At), " ", d.Outcome, moment("", d.EndedAt), ";", d.Reason)
	}
	for _, u := range r.Upgrades {
		fmt.Fprint(&b, "\nupgrade", moment("at ", u.At), " ", u.Outcome, moment("", u.EndedAt), ";", u.Reason)
		for _, w := range u.Workloads {
			fmt.Fprint(&b, "\ncost ", w.Object, " ", w.Reason)
		}
	}
	for _, e := range r.Evictions {
		fmt.Fprint(&b, "\neviction ", e.Cause, moment("", e.At), " ", e.Pod, " ", e.Reason)
		fmt.Fprint(&b, "\naftermath ", e.Pod, " ", e.Aftermath)
	}
	for _, e := range r.Events {
		fmt.Fprint(&b, "\nevent ", e.Reason, moment("", e.At), " ", e.Object, " ", e.Message)
	}
	for _, s := range r.Schedules {
		fmt.Fprint(&b, "\nslot ", s.Firings[0].Fate, " ", s.Firings[0].Reason)
		for _, f := range s.Firings[1:] {
			if f.Fate == "skipped" {
				fmt.Fprint(&b, "\nskipped", moment("", f.At), " ", f.Reason)
			}
		}
	}
	for _, d := range r.Diagnostics {
		fmt.Fprint(&b, "\n", d.Severity, " ", d.Code, " ", d.Message)
	}
	return strings.ReplaceAll(b.String(), "default/", "") + "\n"
}
