package review_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/engine"
	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
)

func TestWhatChangedListsADrainThatIsNewlyBlocked(t *testing.T) {
	text := nodes("abc") + workload("Deployment", "w", "replicas: 2,", apart)
	first := changes(text+budget("w", "minAvailable: 1"), text+budget("w", "minAvailable: 2"))[0]
	assert.Equal(t, whatif.Difference{Topic: "drain", Subject: "`w`", Before: "1 of 2 Ready for 20s", After: "blocks the drain (high)",
		Change: "`w` blocks a node drain.", Worse: true}, first)
}

func TestWhatChangedMeasuresTheScenariosOwnEvents(t *testing.T) {
	const near = "affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 9, preference: {matchFields: [{key: metadata.name, operator: In, values: [n1]}]}}]}},"
	one, three := workload("Deployment", "w", "", near), workload("Deployment", "w", "replicas: 3,", "")
	for _, c := range []struct {
		was, is, before, after string
		worse                  bool
	}{
		{workload("Deployment", "w", "", "nodeSelector: {a: b},"), workload("Deployment", "w", "", "nodeName: n2,"), "never starts", "running", false},
		{three, workload("Deployment", "w", "replicas: 3,", apart), "degraded for 6m10s", "2 of 3 Ready, never recovers", true},
		{one, three, "down for 6m10s", "degraded for 6m10s", false},
		{workload("Deployment", "w", "replicas: 3,", apart), one, "2 of 3 Ready, never recovers", "down for 6m10s", true},
		{workload("Deployment", "w", "replicas: 2,", "nodeName: n2,"), workload("Deployment", "w", "replicas: 0,", ""), "running", "scaled to zero", false},
		{workload("Deployment", "w", "", "nodeName: n2,"), workload("Deployment", "w", "replicas: 2,", apart+"nodeSelector: {"+host+": n2},"),
			"running", "1 of 2 Ready, never recovers", true},
	} {
		rest := nodes("abc") + withScenario("events: [{at: 1m, fail: n1}]")
		rows := slices.DeleteFunc(changes(c.was+rest, c.is+rest), func(d whatif.Difference) bool { return d.Topic != "availability" })
		require.Len(t, rows, 1)
		assert.Equal(t, []any{c.before, c.after, c.worse}, []any{rows[0].Before, rows[0].After, rows[0].Worse})
	}
}

func TestWhatChangedListsDrainsAndRecoveries(t *testing.T) {
	cluster := func(podSpec, events string) string {
		return nodes("ab") + workload("Deployment", "w", "", "nodeSelector: {"+host+": n1},"+podSpec) + withScenario("duration: 3h, events: ["+events+"]")
	}
	const drain, failure = "{at: 1m, run: kubectl drain n1}", "{at: 1m, fail: n2}"
	for want, texts := range map[string][2]string{
		"“blocked” to “takes 30s”":  {cluster("", drain) + budget("w", "minAvailable: 1"), cluster("", drain)},
		"“takes 30s” to “takes 1m”": {cluster("", drain), cluster("terminationGracePeriodSeconds: 60,", drain)},
		"and Ready at +20m”.":       {cluster("", failure), cluster("", failure+", {at: 20m, recover: n2}")},
		"The report field `end`":    {cluster("", ""), strings.Replace(cluster("", ""), "3h", "2h", 1)},
	} {
		assert.Contains(t, fmt.Sprint(changes(texts[0], texts[1])), want)
	}
}

func TestTheComparisonWithABaselineCountsSizeAsWellAsSeverity(t *testing.T) {
	compare := func(before, after string) *report.Comparison {
		r := reviewOf(nodes("abc") + after)
		return r.CompareWith(engine.Review(nodes("abc")+before, options), r.Report())
	}
	large := func(replicas int) string {
		return sized(workload("Deployment", "w", fmt.Sprintf("replicas: %d,", replicas), ""), "3")
	}
	assert.Contains(t, compare(large(4), large(24)).Worse, "pending:Deployment/default/w", "one Pending pod becomes 21")
	assert.NotContains(t, compare(large(24), large(4)).Worse, "pending:Deployment/default/w")
	scaled := func(replicas int) string {
		return workload("Deployment", "w", fmt.Sprintf("replicas: %d,", replicas), "")
	}
	assert.Empty(t, compare(scaled(2), scaled(3)).Worse, "another replica is no harm")
	assert.Len(t, compare(scaled(2), scaled(1)).Worse, 3, "what could happen now will")
	hpa := func(most int) string { return sized(scaled(3), "1") + autoscaler(3, most) }
	assert.Equal(t, []string{"hpa-max:Deployment/default/w"}, compare(hpa(20), hpa(40)).Worse)

	sound := workload("Deployment", "sound", "replicas: 2,", strings.ReplaceAll(spread("ScheduleAnyway", host, zone), "app: w", "app: sound"))
	c := compare(scaled(1)+sound, scaled(0))
	assert.Equal(t, &report.Comparison{Worse: []string{}, Resolved: []string{}, Uncompared: []string{},
		Removed: []string{"Deployment/default/sound"}, ScaledToZero: []string{"Deployment/default/w"}}, c)
}

func TestAWorkloadThatStartsRunningIsNotWorseForBeingTested(t *testing.T) {
	before, after := reviewOf(workload("Deployment", "w", "", "nodeSelector: {a: b},")+nodes("abc")), reviewOf(workload("Deployment", "w", "", "")+nodes("abc"))
	changes := assess.Compare(before.Entries(), after.Entries())
	assert.Equal(t, "1 Pending (high)", changes[0].Difference().Before)
	assert.Equal(t, "not running", changes[1].Difference().Before)
	for _, c := range changes {
		assert.False(t, c.Worse, c.After.Title)
	}
}

func TestASmallerLossPassesTheGateAndAGreaterOneResolvesNothing(t *testing.T) {
	loose, strict := reviewOf(workload("StatefulSet", "w", "replicas: 3,", "")+nodes("aabbcc")), reviewOf(workload("StatefulSet", "w", "replicas: 3,", apart)+nodes("aabbcc"))
	assert.Empty(t, strict.CompareWith(loose.Report(), strict.Report()).Worse)
	back := loose.CompareWith(strict.Report(), loose.Report())
	assert.Contains(t, back.Worse, "down-on-zone-loss:StatefulSet/default/w")
	assert.Empty(t, back.Resolved)
}

// The earlier release counted only the first of a StatefulSet's missing pods.
func TestAnOlderBaselineOfAPendingStatefulSetStillMatches(t *testing.T) {
	r := reviewOf(workload("StatefulSet", "w", "replicas: 3,", "nodeSelector: {a: b},") + nodes("abc"))
	stored := &report.Review{Findings: []report.Finding{{ID: "pending:StatefulSet/default/w", Code: "pending", Severity: "high", Message: "w has 1 Pending pod."}}}
	assert.Empty(t, r.CompareWith(stored, r.Report()).Worse)
}

func TestALossThatAnOlderBaselineHasUnderAnotherCodeIsNotNew(t *testing.T) {
	r := reviewOf(workload("StatefulSet", "w", "replicas: 3,", apart) + nodes("aab"))
	storedFor := func(name string) *report.Review {
		return &report.Review{Findings: []report.Finding{{ID: "degraded:StatefulSet/default/" + name, Code: "degraded", Severity: "low"}}}
	}
	c := r.CompareWith(storedFor("w"), r.Report())
	assert.Empty(t, c.Worse)
	assert.Equal(t, []string{"majority-lost:StatefulSet/default/w"}, c.Uncompared)
	assert.Contains(t, r.CompareWith(storedFor("other"), r.Report()).Worse, "majority-lost:StatefulSet/default/w")
}
