package tests

import (
	"fmt"
	"maps"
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

// evictionSuffix is the random part of a generated name.
var evictionSuffix = regexp.MustCompile(`(-[b-df-hj-np-tv-z2-9]{9,10})?-[b-df-hj-np-tv-z2-9]{5}$`)

func evictionName(pod string) string {
	return evictionSuffix.ReplaceAllString(strings.TrimPrefix(pod, "default/"), "")
}

func TestRecordedEvictions(t *testing.T) {
	eachRecording(t, "eviction", 16, func(t *testing.T, name string, r *report.Report, observed [][]string) {
		latest, racing := 8.0, ""
		if name == "phase-sweep" || name == "workloads" {
			latest = 16
		}
		if strings.HasPrefix(name, "three-of-five") {
			racing = name + "-3"
			assert.Contains(t, fmt.Sprint(r.Diagnostics), "partial-disruption")
		}
		if name == "three-of-five" {
			// The real controller tainted node 1 before it noticed the partial disruption. Of the two nodes that stay down,
			// the simulation taints node 2 last, so the two names are swapped.
			racing = name + "-2"
			for i, line := range observed[0] {
				observed[0][i] = strings.NewReplacer("-1", "-2", "-2", "-1").Replace(line)
			}
		}
		// Nodes that fail together are tainted in no fixed order, so times are compared in order, without matching them to nodes.
		real, nominal := map[string][]float64{}, map[string][]float64{}
		var realPods, nominalPods []string
		for _, line := range observed[0] {
			if f := strings.Fields(line); f[2] != racing && recordedSeconds(t, f[0]) > 0 {
				real[f[1]], realPods = append(real[f[1]], recordedSeconds(t, f[0])), append(realPods, f[1]+" "+evictionName(f[3]))
			}
		}
		note := func(event, pod, node string, at time.Time) {
			if node != racing {
				nominal[event], nominalPods = append(nominal[event], at.Sub(r.Start).Seconds()), append(nominalPods, event+" "+evictionName(pod))
			}
		}
		for _, e := range r.Evictions {
			note("deletionRequested", e.Pod, e.Node, e.At)
		}
		for _, p := range r.Placements {
			if p.Node != "" && p.At.After(r.Start) {
				note("podBound", p.Pod, p.Node, p.At)
			}
		}
		require.ElementsMatch(t, realPods, nominalPods)
		for event, moments := range real {
			for i, seconds := range moments {
				lag := seconds - nominal[event][i]
				assert.True(t, -1 <= lag && lag <= latest, "%s: real %g s, nominal %g s", event, seconds, nominal[event][i])
			}
		}
		for _, line := range observed[1] {
			if f := strings.Fields(line); f[0] != racing {
				assert.ElementsMatch(t, f[1:], evictionTaints(r, f[0]), f[0])
			}
		}
	})
}

// evictionTaints replays the log to find a node's taints at the end.
func evictionTaints(r *report.Report, node string) []string {
	taints := map[string]bool{}
	for _, e := range r.Events {
		if added, ok := strings.CutPrefix(e.Message, "Added taint "); ok && e.Object == "Node/"+node {
			taints[added] = true
		} else if e.Object == "Node/"+node {
			delete(taints, strings.TrimPrefix(e.Message, "Removed taint "))
		}
	}
	return slices.Collect(maps.Keys(taints))
}

const evictionStart = "2027-01-01T00:00:00Z"

func evictionNode(name, taint string) string {
	return fmt.Sprintf("---\n{apiVersion: v1, kind: Node, metadata: {name: %s}, spec: {taints: [%s]}}\n", name, taint)
}

func evictionPod(name, tolerations, limits string) string {
	return fmt.Sprintf("---\n{apiVersion: v1, kind: Pod, metadata: {name: %s}, spec: {tolerations: [%s], containers: [{name: c, image: i, resources: {limits: {%s}}}]}}\n", name, tolerations, limits)
}

func evictionEvents(events string) string {
	return "---\n{apiVersion: kubewhen/v1, kind: Scenario, spec: {events: [" + events + "]}}\n"
}

func evictionSummary(r *report.Report) (lines []string) {
	for _, e := range r.Evictions {
		lines = append(lines, fmt.Sprint(evictionName(e.Pod), " from ", e.Node, " at ", e.At.Sub(r.Start).Seconds()))
	}
	return lines
}

func evictionFits(p report.Placement) (nodes []string) {
	for _, node := range p.Nodes {
		if node.Rejected == nil {
			nodes = append(nodes, node.Name)
		}
	}
	return nodes
}

func TestWorkedComparisonEvictions(t *testing.T) {
	cluster := evictionNode("spot", `{key: failure-probability, value: "15", effect: NoExecute}`) + evictionNode("ondemand", `{key: failure-probability, value: "2", effect: NoExecute}`)
	pods := func(payments, batch string) string {
		return evictionPod("payments", `{key: failure-probability, operator: Lt, value: "5", effect: NoExecute`+payments+"}", "") +
			evictionPod("batch", `{key: failure-probability, operator: Gt, value: "10", effect: NoExecute`+batch+"}", "")
	}
	timed := simulateAt(t, evictionStart, cluster+pods(", tolerationSeconds: 30", ", tolerationSeconds: 60"))
	assert.Equal(t, []string{"payments from ondemand at 30", "batch from spot at 60"}, evictionSummary(timed))

	crossed := simulateAt(t, evictionStart, cluster+pods("", "")+evictionEvents(`{at: 10m, run: "kubectl taint nodes ondemand failure-probability=9:NoExecute --overwrite"}`))
	assert.Equal(t, []string{"payments from ondemand at 600"}, evictionSummary(crossed))
}

func TestWorkedComparisonPlacements(t *testing.T) {
	noSchedule := func(key, value string) string {
		return fmt.Sprintf("{key: %s, value: %q, effect: NoSchedule}", key, value)
	}
	compare := func(key, operator, value string) string {
		return fmt.Sprintf("{key: %s, operator: %s, value: %q, effect: NoSchedule}", key, operator, value)
	}
	const score, gpu = "gpu-compute-score", "nvidia.com/gpu: 1"
	r := simulateAt(t, evictionStart, evictionNode("fast", noSchedule(score, "1000"))+evictionNode("slow", noSchedule(score, "500"))+
		evictionPod("training", compare(score, "Gt", "800"), gpu)+evictionPod("inference", compare(score, "Gt", "400"), gpu))
	assert.Equal(t, []string{"fast"}, evictionFits(r.Placements[0]))
	assert.ElementsMatch(t, []string{"fast", "slow"}, evictionFits(r.Placements[1]))

	for _, c := range [][4]string{{"cost-per-hour", "50", "Lt", "100"}, {"disk-iops", "5000", "Gt", "3000"}, {"disk-iops", "1", "Gt", "0"}} {
		r := simulateAt(t, evictionStart, evictionNode("tainted", noSchedule(c[0], c[1]))+evictionNode("plain", "")+evictionPod("app", compare(c[0], c[2], c[3]), ""))
		assert.ElementsMatch(t, []string{"tainted", "plain"}, r.Placements[0].Best, "%v", c)
	}

	refused := engine.Evaluate(evictionPod("app", compare("disk-iops", "Gt", "0100"), ""), engine.Options{Now: r.Start})
	require.True(t, refused.HasErrors())
	assert.Contains(t, refused.Diagnostics[0].Message, `"0100"`)
	assert.Empty(t, refused.Placements)
}

func evictionProfile(name string) string {
	return fmt.Sprintf("{apiVersion: config.openshift.io/v1, kind: Node, metadata: {name: cluster}, spec: {workerLatencyProfile: %q}}", name)
}

func TestWorkedLatencyProfiles(t *testing.T) {
	const seconds = "{key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: %d}"
	pods := evictionPod("new", "", "") + evictionPod("old", fmt.Sprintf(seconds, 300), "") + evictionPod("own", fmt.Sprintf(seconds, 20), "")
	cluster := evictionNode("a", "") + evictionNode("b", "{key: reserved, effect: NoSchedule}")
	for profile, expected := range map[string]map[string]float64{
		"":                            {"new": 350, "old": 350, "own": 70},
		"Default":                     {"new": 340, "old": 340, "own": 60},
		"MediumUpdateAverageReaction": {"new": 180, "old": 420, "own": 140},
		"LowUpdateSlowReaction":       {"new": 360, "old": 600, "own": 320},
	} {
		r := simulateAt(t, evictionStart, evictionProfile(profile)+"\n"+cluster+pods+evictionEvents("{at: 1m, fail: a}"))
		foreseen, evicted := map[string]float64{}, map[string]float64{}
		for _, c := range r.IfNodeFails {
			foreseen[evictionName(c.Pod)] = *c.Seconds
		}
		for _, e := range r.Evictions {
			evicted[evictionName(e.Pod)] = (e.At.Sub(r.Start) - time.Minute).Seconds()
			assert.Equal(t, []time.Duration{-10 * time.Second, 5 * time.Second}, []time.Duration{e.Earliest.Sub(e.At), e.Latest.Sub(e.At)}, profile)
		}
		assert.Equal(t, expected, foreseen, profile)
		assert.Equal(t, expected, evicted, profile)
	}
}

func TestWorkedProfileJumpIsRejected(t *testing.T) {
	for _, c := range [][2]string{{"Default", "LowUpdateSlowReaction"}, {"LowUpdateSlowReaction", "Default"}} {
		r := engine.Evaluate(evictionProfile(c[0])+"\n"+evictionEvents("{at: 1m, apply: "+evictionProfile(c[1])+"}"), engine.Options{Now: time.Unix(0, 0)})
		require.True(t, r.HasErrors())
		assert.Contains(t, r.Diagnostics[0].Message, fmt.Sprintf("cannot update worker latency profile from %q to %q as extreme profile transition is unsupported", c[0], c[1]))
	}
}
