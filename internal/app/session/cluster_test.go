package session_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func deployment(namespace, name string, replicas int, container string) string {
	return fmt.Sprintf("{apiVersion: apps/v1, kind: Deployment, metadata: {name: %[2]s, namespace: %[1]s}, spec: {replicas: %[3]d, selector: {matchLabels: {app: %[2]s}}, "+
		"template: {metadata: {labels: {app: %[2]s}}, spec: {containers: [{name: c, image: i%[4]s}]}}}}\n---\n", namespace, name, replicas, container)
}

func TestManyHarmlessProblemsDoNotBuryTheOneThatMatters(t *testing.T) {
	var text string
	for i := range 71 {
		text += deployment("default", fmt.Sprint("app-", i), 1, ", resources: {limits: {memory: 0.1Mi}}")
	}
	r := open(t, text+"kubectl drain worker-1\n---\n"+pod+"  nodeName: worker-1\n")
	problems := r.page.Regions["problems"]
	assert.Equal(t, 1, strings.Count(problems, "fractional byte"))
	assert.Contains(t, problems, "70 more like this")
	first, _, _ := strings.Cut(problems, "</li>")
	assert.Contains(t, first, "Draining <code>worker-1</code> fails, and the node stays cordoned.")
	r.act("toggle", "like-warning-fractional-bytes", "")
	assert.Equal(t, 11, strings.Count(r.page.Regions["problems"], "fractional byte"))
}

func TestAFailureTestListsTheWorstImpactFirstWithFullNames(t *testing.T) {
	const long = "a-rather-long-name-that-differs-only-at-its-end-"
	text := deployment("shop", long+"spread", 3, "") + deployment("shop", long+"single", 1, "")
	r := open(t, text)
	r.act("tab", "whatif", "")
	r.act("set", "sweep=fail", "")
	assert.Regexp(t, "shop/"+long+"single▼ down for 5m50s.*shop/"+long+"spread◐ degraded", r.reads())
	assert.NotContains(t, r.reads(), "unaffected")
	r.act("bind", "find.sweep", "zone b spread")
	assert.Contains(t, r.reads(), "after losingworker-2,zone b")
	assert.NotContains(t, r.page.Regions["details"], "single")
}

func TestAZoneWithMixedLabelsIsDrainedByItsNodesNames(t *testing.T) {
	r := open(t, `{apiVersion: v1, kind: Node, metadata: {name: old, labels: {failure-domain.beta.kubernetes.io/zone: a}}}
---
{apiVersion: v1, kind: Node, metadata: {name: new, labels: {topology.kubernetes.io/zone: a}}}
`)
	r.act("event", "zone a", "drain")
	assert.Contains(t, r.text, "kubectl drain old new ")
	assert.Equal(t, 2, strings.Count(r.page.Regions["placement"], "Cordoned"))
}

func TestATimeInAnotherZoneOrPastMidnightHasItsOwnDay(t *testing.T) {
	r := open(t, `aws ssm create-maintenance-window --name night --schedule "cron(0 23 ? * SAT *)" --schedule-timezone America/New_York `+
		"--duration 3 --cutoff 1 --allow-unassociated-targets\n")
	assert.Contains(t, r.reads(), "In your time zone, the next run is on Sunday at 13:00.")
	r.act("toggle", "runs", "")
	assert.Contains(t, r.reads(), "Sat 13 Mar 23:00 ESTSun 13:00Sun 04:00Cutoff Sun 01:00, ends Sun 03:00")
}

func TestOnADumpTheProfileSaysThatPodsKeepTheirTolerationSeconds(t *testing.T) {
	r := withDump(t, oneNode+livePod("nodeName: metal", "{phase: Running}"))
	assert.Contains(t, r.page.Regions["evictions"], "OpenShift latency profile")
	assert.Contains(t, r.page.Regions["evictions"], "Existing pods keep their current <code>tolerationSeconds</code>.")
	assert.NotContains(t, open(t, pod).reads(), "Existing pods")
}
