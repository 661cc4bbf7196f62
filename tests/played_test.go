package tests

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/engine"
	"github.com/kubewhen/kubewhen/engine/report"
)

// played is a recording of what a real control plane did with an input. Times are in seconds after the cluster settled.
type played struct {
	Pods []struct {
		Pod, Node, Message                             string
		Created, Bound, Ready, Finished, Deleted, Gone *float64
	}
	Events   []struct{ Reason, Message string }
	Commands []playedCommand
}

type playedCommand struct {
	Run   string
	T     float64
	Ended *float64
	Exit  int
}

// playedRange returns the allowed range, in seconds, of the recorded time minus the simulated time.
func playedRange(text string) (early, late float64) {
	switch {
	case strings.Contains(text, " fail: "): // The node monitor and the pod garbage collector run periodically.
		return -3, 25
	case strings.Contains(text, " load: "): // An autoscaler also runs periodically.
		return -15, 15
	}
	return -3, 6
}

func TestSimulationsMatchRecordedScenarios(t *testing.T) {
	records, err := filepath.Glob("cases/played/*.json")
	require.NoError(t, err)
	require.NotEmpty(t, records)
	for _, record := range records {
		name := strings.TrimSuffix(record, ".json")
		var real played
		require.NoError(t, json.Unmarshal([]byte(playedFile(t, record)), &real))
		text := playedFile(t, name+".yaml")
		t.Run(filepath.Base(name), func(t *testing.T) { real.compare(t, text) })
		if dump, err := os.ReadFile(name + ".dump.yaml"); err == nil {
			t.Run(filepath.Base(name)+" from its dump", func(t *testing.T) {
				real.compare(t, string(dump)+text[strings.LastIndex(text, "\n---\napiVersion: kubewhen/v1"):])
			})
		}
	}
}

func playedFile(t *testing.T, name string) string {
	data, err := os.ReadFile(name)
	require.NoError(t, err)
	return string(data)
}

func (real played) compare(t *testing.T, text string) {
	r := engine.Evaluate(text, engine.Options{Now: time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)})
	require.False(t, r.HasErrors(), "%v", r.Diagnostics)
	real.compareWords(t, r)
	theirs, ours := real.moments(r)
	early, late := playedRange(text)
	compareWithin(t, theirs, ours, early, late)
}

// moments lists when pods reach each state and when drains end, in the recording and in the report.
func (real played) moments(r *report.Report) (theirs, ours map[string][]float64) {
	theirs, ours = map[string][]float64{}, map[string][]float64{}
	workload := func(pod string) string { return strings.Split(pod, "-")[0] }
	states := []string{"created", "bound", "ready", "finished", "deleted", "gone"}
	for _, p := range real.Pods {
		for i, at := range []*float64{p.Created, p.Bound, p.Ready, p.Finished, p.Deleted, p.Gone} {
			if key := workload(p.Pod) + " " + states[i]; at != nil {
				theirs[key] = append(theirs[key], *at)
			}
		}
	}
	for _, p := range r.Pods {
		for i, at := range []time.Time{p.CreatedAt, p.BoundAt, p.ReadyAt, p.FinishedAt, p.DeletedAt, p.GoneAt} {
			if key := workload(p.Pod) + " " + states[i]; !at.IsZero() {
				ours[key] = append(ours[key], at.Sub(r.Start).Seconds())
			}
		}
	}
	for _, c := range real.Commands {
		if key := fmt.Sprint("drain ends with ", c.Exit); strings.Contains(c.Run, " drain ") && c.Ended != nil {
			theirs[key] = append(theirs[key], *c.Ended)
		} else if strings.Contains(c.Run, " drain ") {
			theirs["drain waits"] = append(theirs["drain waits"], c.T)
		}
	}
	for _, d := range r.Drains {
		key := map[string]string{"drained": "drain ends with 0", "failed": "drain ends with 1", "waiting": "drain waits"}[d.Outcome]
		ours[key] = append(ours[key], cmp.Or(d.EndedAt, d.At).Sub(r.Start).Seconds())
	}
	return theirs, ours
}

// compareWithin requires the same moments, with each recorded time minus its simulated time in the given range.
func compareWithin(t *testing.T, theirs, ours map[string][]float64, early, late float64) {
	require.ElementsMatch(t, slices.Collect(maps.Keys(theirs)), slices.Collect(maps.Keys(ours)), "really %v, here %v", theirs, ours)
	for key, moments := range theirs {
		require.Len(t, ours[key], len(moments), key)
		slices.Sort(ours[key])
		for i, at := range slices.Sorted(slices.Values(moments)) {
			assert.InDelta(t, (early+late)/2, at-ours[key][i], (late-early)/2, "%s: really %v, here %v", key, moments, ours[key])
		}
	}
}

// compareWords compares messages. It ignores generated names, and the end of a scheduler message, which has changed since 1.34.
func (real played) compareWords(t *testing.T, r *report.Report) {
	quoted, tail := regexp.MustCompile(`pods "[^"]*"`), regexp.MustCompile(`(\. (no new claims|not found|preemption)|; ).*`)
	// kubewhen puts its own sentences around the scheduler's message.
	framed := regexp.MustCompile(`^The pod is Pending\. The scheduler reports: (.*?)\.( (The volume of PVC|PVC|LimitRange|RuntimeClass|The topology) .*)?$`)
	theirs, ours := map[string]bool{}, map[string]bool{}
	for _, e := range real.Events {
		if e.Reason == "FailedCreate" || e.Reason == "SuccessfulRescale" {
			theirs[quoted.ReplaceAllString(e.Message, "")] = true
		}
	}
	for _, e := range r.Events {
		if e.Reason == "FailedCreate" || e.Reason == "SuccessfulRescale" {
			ours[quoted.ReplaceAllString(e.Message, "")] = true
		}
	}
	for _, p := range real.Pods {
		if p.Message != "" && p.Bound == nil {
			theirs["Pending: "+tail.ReplaceAllString(p.Message, "")] = true
		}
	}
	for _, p := range r.Pods {
		if p.Node == "" && p.Waiting != "" {
			ours[framed.ReplaceAllString(p.Waiting, "Pending: $1")] = true
		}
	}
	assert.Equal(t, theirs, ours)
}
