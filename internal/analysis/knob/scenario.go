package knob

import (
	"slices"
	"strconv"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/edit"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Latency lists the knobs for the four settings of a latency profile. They override the profile in the Scenario.
func Latency(run *result.Run) []Knob {
	t := run.Phases().At(0).Timings
	setting := func(field, title string, value, least int64) Knob {
		return Knob{ID: field + " " + scenarioID, Field: field, Subject: title, Unit: Seconds, Value: value, Min: least, Step: 5, Path: "spec.latency." + field}
	}
	shortestGrace := int64((latency.Lease + latency.Monitor) / time.Second) // With less, healthy nodes would be marked unreachable.
	return []Knob{
		setting("nodeMonitorGracePeriod", "Grace period", int64(t.Grace/time.Second), shortestGrace).upTo(600).asText(),
		setting("defaultUnreachableTolerationSeconds", "Unreachable toleration", t.Unreachable, 0).upTo(600).asNumber(),
		setting("defaultNotReadyTolerationSeconds", "NotReady toleration", t.NotReady, 0).upTo(600).asNumber(),
		setting("nodeStatusUpdateFrequency", "Status update frequency", int64(t.StatusUpdate/time.Second), 5).upTo(120).asText(),
	}
}

const delayName = "delay"

// Delay returns the knob for how late a node's heartbeats arrive. It edits the Scenario's first delay event, or adds one for the node.
func Delay(run *result.Run, node string) Knob {
	events := run.Spec().Events
	at := slices.IndexFunc(events, func(e scenario.Event) bool { return e.Delay != nil })
	k := Knob{ID: delayName + " " + node, Field: "delay", Subject: "Network latency to " + node, Unit: Seconds, Step: 5, Path: "spec.events"}
	if at >= 0 {
		k.Subject = words.Join(" to ", "Network latency", words.Some(events[at].Delay.Names, 1))
		k.Value, k.Path = int64(events[at].By.Duration/time.Second), tree.Index(k.Path, at)+".by"
		return k.upTo(480).asText()
	}
	k.write = func(value int64) []edit.Change {
		event := tree.MapOf(tree.Str("1m").As("at"), tree.Str(node).As("delay"), tree.Str(Seconds.format(value)).As("by"))
		return []edit.Change{edit.Insert(k.Path, event.Inline(), false)}
	}
	return k.upTo(480)
}

// Events lists a knob for the time of each Scenario event that doesn't follow a window. Each can move over the whole simulation.
func Events(run *result.Run) (knobs []Knob) {
	item := run.Input().Scenario
	if item == nil {
		return nil
	}
	for i, step := range item.Object.(*manifest.Scenario).Steps {
		if step.Window != "" {
			continue
		}
		k := Knob{ID: "event" + strconv.Itoa(i) + " " + scenarioID, Field: "at", Subject: nameOf(step), Unit: Seconds,
			Value: int64(step.At.Since(run.Start()) / time.Second), Max: int64(run.End() / time.Second), Step: 1, Path: step.Path + ".at"}.asText()
		if step.At != nil && !step.At.Time.IsZero() {
			k.write = func(value int64) []edit.Change {
				return []edit.Change{edit.Set(k.Path, tree.Str(run.Clock(kube.Seconds(value)).Format(time.RFC3339)))}
			}
		}
		knobs = append(knobs, k)
	}
	return knobs
}

// nameOf names an event in a word or two.
func nameOf(step manifest.Step) string {
	switch target := step.Target(); {
	case target != nil && target.Zone != nil:
		return step.TargetField() + " zone " + *target.Zone
	case target != nil:
		return words.Join(" ", step.TargetField(), target.Pool, words.Some(target.Names, 1))
	case step.Outage != "":
		return step.Outage + " outage"
	case step.Load != "":
		return "load " + step.Load
	case step.Applied != nil:
		return "apply " + step.Applied.Name()
	case step.Script != nil:
		return words.Plain(step.Script[0].Title())
	}
	return "run"
}
