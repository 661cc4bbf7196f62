package tests

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/engine"
	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/strip"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/schema"
)

// incident is a story that a real control plane played, with a dump that was taken in the middle of it.
type incident struct {
	played
	DumpBegan, Seconds float64
	DumpTime           time.Time

	story, dump string
}

func readIncident(t *testing.T, name string) (real incident) {
	path := "cases/incidents/" + name
	require.NoError(t, json.Unmarshal([]byte(playedFile(t, path+".json")), &real))
	real.story, real.dump = playedFile(t, path+".yaml"), playedFile(t, path+".dump.yaml")
	return real
}

func loadText(text string) *manifest.Input {
	return load.NewLoader().Load(manifest.File{Name: "input", Text: text})
}

// restOf returns a story's Scenario as it continues from some time into it.
func restOf(story string, start time.Time, from time.Duration) string {
	rest := loadText(story).Scenario.Object.(*manifest.Scenario).Scenario
	rest.Spec.Start.Time, rest.Spec.Duration = start, &kube.Duration{Duration: rest.Spec.Duration.Duration - from}
	events := rest.Spec.Events
	rest.Spec.Events = nil
	for _, event := range events {
		if at := event.At.Since(start); at > from {
			event.At.Offset.Duration = at - from
			rest.Spec.Events = append(rest.Spec.Events, event)
		}
	}
	return "\n---\n" + schema.Encode(&rest).YAML()
}

func (real incident) predict(t *testing.T, dump string) *report.Report {
	r := engine.Evaluate(dump+restOf(real.story, real.DumpTime, time.Duration(real.DumpBegan)*time.Second), engine.Options{})
	require.False(t, r.HasErrors(), "%v", r.Diagnostics)
	return r
}

// compare requires the rest of the story. It leaves out the first and last moments, because a dump's times are whole seconds.
func (real incident) compare(t *testing.T, r *report.Report) {
	const blur = 1.5
	theirs, ours := real.moments(r)
	keep := func(all map[string][]float64, shift float64) {
		for key, moments := range all {
			for i := range moments {
				moments[i] += shift
			}
			all[key] = slices.DeleteFunc(moments, func(at float64) bool { return at < real.DumpBegan+blur || at > real.Seconds-blur })
			if len(all[key]) == 0 {
				delete(all, key)
			}
		}
	}
	keep(theirs, 0)
	keep(ours, real.DumpBegan)
	require.NotEmpty(t, theirs)
	early, late := -3.0, 3.0 // A dump shows when each timer began, so the periodic checks of the controllers add little doubt.
	if strings.Contains(real.story, "out-of-service") {
		late = 25
	}
	compareWithin(t, theirs, ours, early, late)
}

// In these, the dump doesn't show when the timer began. Their own tests check the range that is given instead.
var undecided = []string{"manual-taint-counting", "hpa-stabilizing"}

func TestTheRestOfARecordedIncidentIsPredictedFromItsDump(t *testing.T) {
	records, err := filepath.Glob("cases/incidents/*.json")
	require.NoError(t, err)
	require.Len(t, records, 21)
	for _, record := range records {
		name := strings.TrimSuffix(filepath.Base(record), ".json")
		if slices.Contains(undecided, name) {
			continue
		}
		real := readIncident(t, name)
		t.Run(name, func(t *testing.T) { real.compare(t, real.predict(t, real.dump)) })
		t.Run(name+" stripped", func(t *testing.T) { real.compare(t, real.predict(t, strip.Text(loadText(real.dump)))) })
	}
}

func messagesOf(r *report.Report, code string) string {
	var all strings.Builder
	for _, d := range r.Diagnostics {
		if d.Code == code {
			fmt.Fprintln(&all, d.Message)
		}
	}
	return all.String()
}

func TestATaintWithoutTimeAddedGivesARangeFromNowToTheWholeToleration(t *testing.T) {
	real := readIncident(t, "manual-taint-counting")
	r := engine.Evaluate(real.dump, engine.Options{Now: real.DumpTime})
	require.NotEmpty(t, r.Evictions)
	assert.Equal(t, real.DumpTime, r.Evictions[0].Earliest)
	assert.Equal(t, real.DumpTime.Add(55*time.Second), r.Evictions[0].Latest)
	assert.Contains(t, messagesOf(r, "assumed"), "doesn't show when `n1` got the taint `repair=true:NoExecute`")
}

func TestAnHPAThatIsStabilizingScalesDownByTheEndOfItsWindow(t *testing.T) {
	real := readIncident(t, "hpa-stabilizing")
	r := real.predict(t, real.dump)
	theirs, ours := real.moments(r)
	require.Len(t, ours["default/web deleted"], len(theirs["default/web deleted"]))
	assert.InDelta(t, 120, ours["default/web deleted"][0], 15)
	assert.Less(t, theirs["default/web deleted"][0]-real.DumpBegan, ours["default/web deleted"][0])
	assert.Contains(t, messagesOf(r, "assumed"), "The real HPA may scale down at any time before that.")
}

func TestAProgressDeadlineCountsFromTheLastProgressInTheDump(t *testing.T) {
	real := readIncident(t, "daemonset-and-deadline")
	r := real.predict(t, real.dump)
	status := real.Commands[slices.IndexFunc(real.Commands, func(c playedCommand) bool { return strings.Contains(c.Run, "rollout status") })]
	missed := r.Events[slices.IndexFunc(r.Events, func(e report.Event) bool { return e.Reason == "ProgressDeadlineExceeded" })]
	assert.InDelta(t, *status.Ended-real.DumpBegan, missed.At.Sub(r.Start).Seconds(), 3)
}
