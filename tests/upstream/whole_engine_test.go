package upstream

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"github.com/kubewhen/kubewhen/engine"
	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
)

// This test passes the same random clusters as manifests through the loader, the controllers, admission and the report.
func TestTheWholeEngineAgreesWithTheRealScheduler(t *testing.T) {
	quietScheduler(t)
	seen, differing := coverage{}, 0
	for seed := *firstSeed; seed < *firstSeed+*clusters && differing < 5; seed++ {
		if !compareText(t, seed, seen) {
			differing++
		}
	}
	t.Log(seen)
	for _, key := range []string{"placed", "refused", "preempts", "from a template"} {
		assert.True(t, *clusters < 100 || differing > 0 || seen[key] > 0, "never exercised: %s", key)
	}
}

// reported is the part of an answer that appears in a report.
type reported struct {
	Rejected           map[string]rejection
	Scores             map[string]map[string]int64
	Totals             map[string]int64
	Best, Victims      []string
	Message, Nominated string
}

func compareText(t *testing.T, seed int, seen coverage) bool {
	s := newStory(t, seed, seen, false) // Storage is off, because the volume controller would act first.
	defer s.real.close()
	for _, p := range s.pods {
		if p.bound() && s.chance(5) {
			s.terminate(p, placement.Terminate)
		}
	}
	subject := s.newPod(true)
	text := s.text(subject, seed%4 == 0)
	result := engine.Evaluate(text, engine.Options{Now: epoch.Add(24 * time.Hour)})
	for _, d := range result.Diagnostics {
		require.NotEqual(s.t, "error", d.Severity, d.Message)
	}
	require.NotEmpty(s.t, result.Placements)
	first := result.Placements[0]

	real := s.real.attempt(s.t, subject.real, first.Nominated)
	expected := reported{real.Rejected, map[string]map[string]int64{}, real.Totals, real.Best, real.Victims, real.Message, real.Nominated}
	for node, scores := range real.Scores {
		expected.Scores[node] = map[string]int64{}
		for _, score := range scores {
			expected.Scores[node][score.Plugin] = score.Weighted
		}
	}
	seen.when(real.Best != nil, "placed")
	seen.when(real.Best == nil, "refused")
	seen.when(real.Victims != nil, "preempts")
	seen.when(subject.owner != nil, "from a template")
	return assert.Equal(s.t, expected, fromReport(first))
}

func fromReport(p report.Placement) reported {
	r := reported{
		map[string]rejection{}, map[string]map[string]int64{}, map[string]int64{},
		append([]string(nil), p.Best...), append([]string(nil), p.Victims...), p.Message, p.Nominated,
	}
	for _, v := range p.Nodes {
		if v.Rejected != nil {
			r.Rejected[v.Name] = rejection{v.Rejected.Plugin, sortedReasons(v.Rejected.Reason)}
			continue
		}
		r.Totals[v.Name] = *v.Total
		if len(v.Scores) > 0 {
			r.Scores[v.Name] = v.Scores
		}
	}
	return r
}

// with returns a copy of an object that has more fields in one of its parts.
func with(o object, part string, fields object) object {
	result, inner := maps.Clone(o), maps.Clone(o[part].(object))
	maps.Copy(inner, fields)
	result[part] = inner
	return result
}

// text writes the cluster as a dump, and the pod under test as a person would write it.
func (s story) text(subject *twinPod, asYAML bool) string {
	items := slices.Clone(s.manifests)
	for _, value := range priorities {
		items = append(items,
			manifest("scheduling.k8s.io/v1", "PriorityClass", "", fmt.Sprint("p", value), object{"value": value}),
			manifest("scheduling.k8s.io/v1", "PriorityClass", "", fmt.Sprint("patient", value), object{"value": value, "preemptionPolicy": "Never"}))
	}
	for _, node := range s.nodes {
		// The engine adds no default labels or resources to a node that has a UID.
		items = append(items, with(with(node, "metadata", object{"uid": "node"}), "status", object{"conditions": []object{{"type": "Ready", "status": "True"}}}))
	}
	for _, p := range s.pods {
		if p.bound() {
			// An owner reference keeps the controller of the pod under test from adopting this pod.
			metadata := object{"ownerReferences": []object{{"apiVersion": "example.com/v1", "kind": "Keeper", "name": p.real.Name}}}
			if p.real.DeletionTimestamp != nil {
				metadata["deletionTimestamp"] = epoch.Add(25 * time.Hour)
			}
			running := with(p.written, "status", object{"phase": "Running", "startTime": p.real.Status.StartTime})
			items = append(items, with(with(running, "spec", object{"nodeName": p.real.Spec.NodeName}), "metadata", metadata))
		}
	}
	items = append(items, asWritten(subject))
	if !asYAML {
		return string(toJSON(object{"apiVersion": "v1", "kind": "List", "items": items}))
	}
	var documents []string
	for _, item := range items {
		document, err := yaml.Marshal(item)
		require.NoError(s.t, err)
		documents = append(documents, string(document))
	}
	return strings.Join(documents, "---\n")
}

// asWritten returns the pod as a user would write it. Admission sets its priority, and a pod with an owner is created by that controller.
func asWritten(subject *twinPod) object {
	pod := with(subject.written, "spec", object{"priority": nil, "preemptionPolicy": nil})
	switch {
	case subject.own.OnlyNode != "":
		affinity, _ := pod["spec"].(object)["affinity"].(object)
		pinned := object{}
		maps.Copy(pinned, affinity)
		pinned["nodeAffinity"] = subject.real.Spec.Affinity.NodeAffinity
		return with(pod, "spec", object{"affinity": pinned})
	case subject.owner != nil:
		return with(subject.owner, "spec", object{"template": object{"metadata": object{"labels": subject.real.Labels}, "spec": pod["spec"]}})
	}
	return pod
}
