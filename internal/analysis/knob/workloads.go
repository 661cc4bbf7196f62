package knob

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/input/edit"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/text/schema"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// HasKnobs reports whether the item is a pod or a workload that the user manages. The objects that a controller has created follow their owners.
func HasKnobs(item *manifest.Item) bool {
	spec, _ := kube.SpecOf(item.Object)
	if spec == nil || len(spec.Containers) == 0 {
		return false
	}
	meta := &item.Object.Head().Metadata
	return meta.Controller() == nil && !meta.Partial() && (item.Kind != "Pod" || !meta.Live())
}

// Of lists the knobs of a pod or a workload.
func Of(run *result.Run, item *manifest.Item) (knobs []Knob) {
	if !HasKnobs(item) {
		return nil
	}
	w := workload{run: run, item: item}
	w.spec, w.path = kube.SpecOf(item.Object)
	knobs = slices.Concat(w.replicas(), w.runtime(), w.requests(), w.tolerations())
	for i := range knobs {
		knobs[i].ID += " " + item.ID
		knobs[i].Item, knobs[i].Subject = item, words.Join(" ", item.Name(), knobs[i].Subject)
	}
	return knobs
}

type workload struct {
	run  *result.Run
	item *manifest.Item
	spec *kube.PodSpec
	path string // This is the path of the pod's spec.
}

// replicas has no knob for a workload that an HPA or a pasted command scales, because that would undo the change.
func (w workload) replicas() []Knob {
	replicated := kube.ReplicatedOf(w.item.Object)
	input := w.run.Input()
	if replicated == nil || input.Mentions("HorizontalPodAutoscaler") && slices.ContainsFunc(input.Items, w.isScaledBy) || slices.ContainsFunc(input.Script, w.isScaledAt) {
		return nil
	}
	return []Knob{Knob{ID: "replicas", Field: "replicas", Value: kube.Or(replicated.Replicas, 1), Step: 1, Path: "spec.replicas"}.upTo(20).asNumber()}
}

func (w workload) isScaledBy(other *manifest.Item) bool {
	scaler, is := other.Object.(kube.Autoscaling)
	if !is {
		return false
	}
	target := scaler.V2().Spec.ScaleTargetRef
	return kube.ID(target.Kind, scaler.Head().Metadata.Namespace, target.Name) == w.item.ID
}

func (w workload) isScaledAt(line manifest.Line) bool {
	return line.Verb == command.Scale && slices.ContainsFunc(line.Targets, func(t command.Target) bool {
		return t.Kind == w.item.Kind && t.Namespace == w.item.Object.Head().Metadata.Namespace && slices.Contains(t.Names, w.item.Name())
	})
}

func (w workload) isJob() bool { return w.item.Kind == "Job" || w.item.Kind == "CronJob" }

// runtime changes the argument of the Job's sleep command if that is what sets its run time, and otherwise the annotation.
func (w workload) runtime() []Knob {
	if !w.isJob() {
		return nil
	}
	template, path := w.item.Object.(kube.Workload).Pods()
	length, _ := template.Runtime()
	if length == kube.Forever {
		return nil
	}
	k := Knob{ID: "runtime", Field: kube.AnnotationRuntime, Unit: Seconds, Value: int64(length / time.Second), Min: 10, Step: 10,
		Path: path + ".metadata.annotations[" + kube.AnnotationRuntime + "]"}.upTo(1200).asText()
	_, annotated := template.Metadata.Annotations[kube.AnnotationRuntime]
	container := &w.spec.Containers[0]
	field, list := ".args", container.Args
	if len(list) == 0 {
		field, list = ".command", container.Command
	}
	if _, sleeps := container.SleepTime(); sleeps && !annotated && len(w.spec.Containers) == 1 {
		last := strings.Fields(list[len(list)-1]) // This is the number alone, or a whole shell command.
		k.Field, k.Path = "sleep", tree.Index(w.path+".containers[0]"+field, len(list)-1)
		k.write = func(value int64) []edit.Change {
			return []edit.Change{edit.Set(k.Path, tree.Str(words.Join(" ", strings.Join(last[:max(0, len(last)-1)], " "), Count.format(value))))}
		}
	}
	k.Subject = "(run time)"
	return []Knob{k}
}

// tolerations has a knob for each tolerationSeconds. A pod that has none gets a knob that adds its own toleration for an unreachable node.
func (w workload) tolerations() (knobs []Knob) {
	unreachable := w.run.Matcher().First(w.spec.Tolerations, &kube.Taint{Key: taint.Unreachable, Effect: kube.NoExecute})
	seconds := Knob{ID: "unreachable", Field: "tolerationSeconds", Subject: "on an unreachable node", Unit: Seconds, Step: 5}
	for i, t := range w.spec.Tolerations {
		if t.TolerationSeconds == nil {
			continue
		}
		k := seconds
		if i != unreachable {
			k.ID, k.Subject = "toleration"+strconv.Itoa(i), "with "+kube.NameIn(cmp.Or(t.Key, "any taint"))
		}
		k.Value, k.Path = max(0, *t.TolerationSeconds), tree.Index(w.path+".tolerations", i)+".tolerationSeconds"
		knobs = append(knobs, k.upTo(600).asNumber())
	}
	events := w.run.Spec().Events
	irrelevant := events != nil && !slices.ContainsFunc(events, func(e scenario.Event) bool { return e.Fail != nil || e.Delay != nil }) // The Scenario is about something else.
	if unreachable >= 0 || knobs != nil || irrelevant || w.isJob() || w.item.Kind == "DaemonSet" {
		return knobs
	}
	seconds.Value, seconds.Path = w.run.Phases().At(0).Timings.Unreachable, w.path+".tolerations"
	seconds.write = func(value int64) []edit.Change {
		toleration := kube.Toleration{Key: taint.Unreachable, Operator: "Exists", Effect: kube.NoExecute, TolerationSeconds: &value}
		return []edit.Change{edit.Insert(seconds.Path, schema.Encode(&toleration), false)}
	}
	return []Knob{seconds.upTo(600)}
}

// requests has a knob for each request that is set. A workload with replicas always has one for the CPU of its first container.
// A knob stops at the limit, as the API server requires.
func (w workload) requests() (knobs []Knob) {
	for i, container := range w.spec.Containers {
		for _, resource := range []string{kube.CPU, kube.Memory} {
			request, stated := container.Resources.Request(resource)
			if !stated && (i > 0 || resource != kube.CPU || kube.ReplicatedOf(w.item.Object) == nil) {
				continue
			}
			k, scale, usual := Knob{Unit: Millicores, Step: 50}, int64(1), int64(5000)
			if resource == kube.Memory {
				k, scale, usual = Knob{Unit: Mebibytes, Step: 128}, 1<<20, 20<<10
			}
			k.ID, k.Field, k.Value = resource+strconv.Itoa(i), "requests."+resource, request.Amount(resource)/scale
			k.Path = tree.Index(w.path+".containers", i) + ".resources.requests." + resource
			if len(w.spec.Containers) > 1 {
				k.Subject = "in " + container.Name
			}
			k = k.upTo(usual)
			if limit, limited := container.Resources.Limit(resource); limited {
				k.Max = limit.Amount(resource) / scale
				k.Step = max(1, min(k.Step, k.Max/16))
				for k.Max%k.Step != 0 {
					k.Step--
				}
			}
			knobs = append(knobs, k.asText())
		}
	}
	return knobs
}

// Threshold returns the knob for the value of a Gt or Lt toleration. Its range is a round number that includes every node's value.
// It reports false for any other toleration, and for numbers too large for a browser's slider.
func Threshold(run *result.Run, item *manifest.Item, index int) (Knob, bool) {
	const largest, steps = 1e15, 200
	spec, path := kube.SpecOf(item.Object)
	toleration := spec.Tolerations[index]
	value, numeric := kube.ParseDecimal(toleration.Value)
	low, high := min(0, value), value
	for _, mark := range run.TaintValues(toleration) {
		low, high = min(low, mark.Value), max(high, mark.Value)
	}
	if !toleration.Compares() || !numeric || low < -largest || high > largest {
		return Knob{}, false
	}
	k := Knob{ID: "threshold" + strconv.Itoa(index) + " " + item.ID, Field: "value", Subject: item.Name() + " for " + toleration.Key,
		Value: value, Max: roundAbove(high), Item: item, Path: tree.Index(path+".tolerations", index) + ".value"}
	if low < 0 {
		k.Min = -roundAbove(-low)
	}
	k.Step = max(1, max(k.Max, -k.Min)/steps)
	return k.asText(), true
}

// roundAbove returns the first of 10, 20, 40, 100, 200, 400 and so on that is greater than the number.
func roundAbove(number int64) int64 {
	for power := int64(10); ; power *= 10 {
		for _, factor := range []int64{1, 2, 4} {
			if power*factor > number {
				return power * factor
			}
		}
	}
}
