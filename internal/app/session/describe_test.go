package session_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func describe(r *reader, platform, instanceType, count, zones string) string {
	fields := fmt.Sprintf(`{"platform": %q, "instanceType": %q, "count": %q, "zones": %q}`, platform, instanceType, count, zones)
	return marked(r.act("describe", "", fields).Message)
}

func TestTheFormDescribesTheNodes(t *testing.T) {
	r := open(t, web+scenarioWith("{events: [{at: 1m, fail: worker-1}]}"))
	r.act("tab", "nodes", "")
	describe(r, "", " m6i.xlarge ", "4", "x, y")
	assert.Contains(t, r.text, "{name: worker, instanceType: m6i.xlarge, count: 4, zones: [x, \"y\"]}")
	assert.Contains(t, r.reads(), "Detect (EKS)")
	assert.Contains(t, r.reads(), "Pool worker4 nodes")
	assert.NotContains(t, r.html(), "problembox errors", "the event still finds worker-1")

	describe(r, "gke", "n2-standard-4", "2", "")
	assert.Contains(t, r.text, "nodePools: [{name: worker, instanceType: n2-standard-4, count: 2}]")
	assert.Contains(t, r.text, "platform: gke")
	describe(r, "", "n2-standard-4", "2", "")
	assert.NotContains(t, r.text, "platform")
}

func TestTheFormReplacesASizeWithAType(t *testing.T) {
	r := open(t, web+scenarioWith("{nodePools: [{name: main, cpu: 2, memory: 4Gi, count: 1}]}"))
	describe(r, "", "", "3", "")
	assert.Contains(t, r.text, "{name: main, cpu: 2, memory: 4Gi, count: 3}")
	describe(r, "", "m5.large", "3", "")
	assert.Contains(t, r.text, "{name: main, count: 3, instanceType: m5.large}")
}

func TestTheFormRejectsWhatItCannotUse(t *testing.T) {
	for want, fields := range map[string][3]string{
		"or choose a platform":    {"", "", ""},
		"Enter an instance type,": {"", "3", ""},
		"cpu: 8, memory: 32Gi":    {"p5.48xlarge", "3", ""},
		"Enter a number of nodes": {"m5.large", "5001", ""},
		"isn't a valid zone":      {"m5.large", "3", "a, <b>"},
	} {
		r := open(t, web)
		assert.Contains(t, describe(r, "", fields[0], fields[1], fields[2]), want)
		assert.Equal(t, web, r.text)
	}
}

func TestALessonKeepsTheThreeSampleNodes(t *testing.T) {
	r := open(t, pod+"  nodeSelector: {disk: ssd}\n")
	assert.NotContains(t, r.reads(), "1 Pending")
	r.view["lesson"] = "any"
	r.write(r.text)
	assert.Contains(t, r.reads(), "1 Pending")
}

func TestTheFormKeepsAutoscalingAndCanReturnToSampleNodes(t *testing.T) {
	r := open(t, web)
	r.act("event", "all", "grow")
	describe(r, "", "m5.large", "12", "")
	assert.Contains(t, r.text, "{name: workers, max: 12, instanceType: m5.large, count: 12}")
	describe(r, "", "", "", "")
	assert.NotContains(t, r.text, "m5.large")
	assert.Contains(t, r.reads(), "on 3 nodes")
}

func TestANoteAboutAPoolFollowsTheScenarioWhenItMoves(t *testing.T) {
	text := pod + scenarioWith("{nodePools: [{name: main, instanceType: m5.large, count: 1}, {name: more, instanceType: e2-medium, count: 1}], platform: eks}")
	r := open(t, text)
	line := strings.Count(text, "\n")
	require.Contains(t, r.reads(), fmt.Sprint("Change one of them. line ", line))
	r.write(strings.Replace(text, "kind: Scenario\n", "kind: Scenario\n\n\n", 1))
	assert.Contains(t, r.reads(), fmt.Sprint("Change one of them. line ", line+2))
}
