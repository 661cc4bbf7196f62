package tests

import (
	"encoding/json"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/engine"
	"github.com/kubewhen/kubewhen/engine/report"
)

// placementsOfSubject simulates a case, and returns the scheduling attempts of the pod named subject.
func placementsOfSubject(t *testing.T, text string) []report.Placement {
	result := engine.Evaluate(text, engine.Options{Now: time.Date(2026, 2, 1, 0, 0, 0, 0, time.UTC)})
	require.False(t, result.HasErrors(), "%v", result.Diagnostics)
	var attempts []report.Placement
	for _, p := range result.Placements {
		if p.Pod == "default/subject" {
			attempts = append(attempts, p)
		}
	}
	require.NotEmpty(t, attempts)
	return attempts
}

// placementVictims leaves out the namespaces, as the cases do.
func placementVictims(p report.Placement) []string {
	names := []string{}
	for _, victim := range p.Victims {
		names = append(names, path.Base(victim))
	}
	return names
}

type placementRejection struct{ Plugin, Reason string }

type placementAnswer struct {
	Best, Victims      []string
	Totals             map[string]int64
	Scores             map[string]map[string]int64
	Rejected           map[string]placementRejection
	Message, Nominated string
}

func placementAnswerOf(p report.Placement) placementAnswer {
	answer := placementAnswer{
		append([]string{}, p.Best...), placementVictims(p),
		map[string]int64{}, map[string]map[string]int64{}, map[string]placementRejection{}, p.Message, p.Nominated,
	}
	for _, v := range p.Nodes {
		if v.Rejected != nil {
			answer.Rejected[v.Name] = placementRejection{v.Rejected.Plugin, v.Rejected.Reason}
		} else {
			answer.Scores[v.Name], answer.Totals[v.Name] = v.Scores, *v.Total
		}
	}
	return answer
}

// The expected results come from kube-scheduler 1.37.3.
func TestPlacementMatchesTheRealSchedulersResults(t *testing.T) {
	text, err := os.ReadFile("cases/scheduler.jsonl")
	require.NoError(t, err)
	lines := strings.Split(strings.TrimSpace(string(text)), "\n")
	require.Len(t, lines, 80)
	for i, line := range lines {
		t.Run("line "+strconv.Itoa(i+1), func(t *testing.T) {
			var c struct {
				Input    json.RawMessage
				Expected placementAnswer
			}
			require.NoError(t, json.Unmarshal([]byte(line), &c))
			actual := placementAnswerOf(placementsOfSubject(t, string(c.Input))[0])
			assert.ElementsMatch(t, c.Expected.Victims, actual.Victims)
			actual.Victims = c.Expected.Victims
			assert.Equal(t, c.Expected, actual)
		})
	}
}

// placementRecord is what a real 1.34.3 control plane did.
type placementRecord struct {
	Node, NominatedNode  string
	PodScheduledMessages []string
	Victims              map[string]any
	FeasibleNodes        int
	WeightedScores       map[string]map[string]int64
}

func TestPlacementMatchesARecordedCluster(t *testing.T) {
	files, err := filepath.Glob("cases/placement/*.yaml")
	require.NoError(t, err)
	require.Len(t, files, 24)
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			text, err := os.ReadFile(file)
			require.NoError(t, err)
			observed, err := os.ReadFile(strings.TrimSuffix(file, ".yaml") + ".json")
			require.NoError(t, err)
			var record placementRecord
			require.NoError(t, json.Unmarshal(observed, &record))
			record.check(t, placementsOfSubject(t, string(text)))
		})
	}
}

func (r placementRecord) check(t *testing.T, attempts []report.Placement) {
	first, last := attempts[0], attempts[len(attempts)-1]
	assert.Equal(t, r.Node, last.Node)
	assert.Equal(t, r.NominatedNode, first.Nominated)
	assert.Len(t, first.Victims, len(r.Victims))
	for _, victim := range placementVictims(first) {
		assert.Contains(t, r.Victims, victim)
	}

	// Since 1.34, the message no longer mentions resource claims, and it now reports a successful preemption.
	expected := ""
	if len(r.PodScheduledMessages) > 0 {
		expected = strings.Replace(r.PodScheduledMessages[0], "no new claims to deallocate, ", "", 1)
	}
	message, _, _ := strings.Cut(first.Message, " preemption: found a potential placement")
	assert.Equal(t, expected, message)

	scores := placementAnswerOf(last).Scores
	if r.NominatedNode == "" {
		assert.Len(t, scores, r.FeasibleNodes)
	}
	for node, byPlugin := range r.WeightedScores {
		delete(byPlugin, "NodeResourcesBalancedAllocation") // This plugin's formula has also changed since 1.34.
		assert.Subset(t, scores[node], byPlugin, node)
	}
}
