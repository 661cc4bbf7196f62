package upstream

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apiserver/pkg/registry/rest"
	"k8s.io/kubernetes/pkg/api/legacyscheme"
	_ "k8s.io/kubernetes/pkg/apis/policy/install"
	_ "k8s.io/kubernetes/pkg/apis/scheduling/install"
	"k8s.io/kubernetes/pkg/registry/apps/daemonset"
	"k8s.io/kubernetes/pkg/registry/apps/deployment"
	"k8s.io/kubernetes/pkg/registry/apps/replicaset"
	"k8s.io/kubernetes/pkg/registry/apps/statefulset"
	"k8s.io/kubernetes/pkg/registry/batch/cronjob"
	"k8s.io/kubernetes/pkg/registry/batch/job"
	"k8s.io/kubernetes/pkg/registry/core/pod"
	"k8s.io/kubernetes/pkg/registry/policy/poddisruptionbudget"
	"k8s.io/kubernetes/pkg/registry/scheduling/priorityclass"

	"github.com/kubewhen/kubewhen/internal/input/load"
	input "github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

var strategies = map[string]rest.RESTCreateUpdateStrategy{
	"Deployment": deployment.Strategy, "ReplicaSet": replicaset.Strategy, "StatefulSet": statefulset.Strategy, "DaemonSet": daemonset.Strategy,
	"Job": job.Strategy, "CronJob": cronjob.Strategy, "PodDisruptionBudget": poddisruptionbudget.Strategy, "PriorityClass": priorityclass.Strategy,
	"Pod": pod.Strategy,
}

// stored decodes strictly, with the defaults, as the API server does.
func stored(o object) (runtime.Object, error) {
	decoded, _, err := serializer.NewCodecFactory(legacyscheme.Scheme, serializer.EnableStrict).UniversalDecoder().Decode(toJSON(o), nil, nil)
	if err == nil {
		decoded.(metav1.Object).SetUID("u")
		decoded.(metav1.Object).SetResourceVersion("1")
		decoded.(metav1.Object).SetGeneration(1)
	}
	return decoded, err
}

func posted(o object) (decoded runtime.Object, err error) {
	defer refuseOnPanic(&err)
	decoded, err = stored(o)
	if err != nil {
		return nil, err
	}
	strategy := strategies[o["kind"].(string)]
	strategy.PrepareForCreate(context.Background(), decoded)
	return decoded, strategy.Validate(context.Background(), decoded).ToAggregate()
}

// refuseOnPanic turns a panic into an error. Upstream's validation panics on a successPolicy without completions.
func refuseOnPanic(err *error) {
	if fault := recover(); fault != nil {
		*err = fmt.Errorf("%v", fault)
	}
}

func put(kind string, updated, old runtime.Object) (err error) {
	defer refuseOnPanic(&err)
	if kind == "Job" { // A client sends back the fields that the server generated.
		job.Strategy.PrepareForCreate(context.Background(), updated)
	}
	strategies[kind].PrepareForUpdate(context.Background(), updated, old)
	return strategies[kind].ValidateUpdate(context.Background(), updated, old).ToAggregate()
}

// workload returns a valid object of any kind except Node. Its pod spec has little more than the fields that affect timing.
func (d *dice) workload(kind string) object {
	container := object{"name": "c", "image": pick(d, "i:1", "i:2")}
	d.maybe(30, container, "readinessProbe", object{"initialDelaySeconds": 5, "periodSeconds": 3, "successThreshold": 2, "tcpSocket": object{"port": 80}})
	d.maybe(20, container, "startupProbe", object{"successThreshold": 1, "tcpSocket": object{"port": 80}})
	d.maybe(20, container, "lifecycle", object{"preStop": object{"sleep": object{"seconds": 10}}})
	d.maybe(30, container, "resources", object{"requests": object{"cpu": pick(d, "1", "1000m", "2")}})
	podSpec := object{"containers": []object{container}}
	d.maybe(20, podSpec, "terminationGracePeriodSeconds", pick(d, 30, 60))
	d.maybe(20, podSpec, "nodeSelector", object{pick(d, "a", "b"): "x"})
	d.maybe(10, podSpec, "readinessGates", []object{{"conditionType": "a.io/b"}})
	app := pick(d, "web", "web", "web", "db")
	template := object{"metadata": object{"labels": object{"app": app}}, "spec": podSpec}
	spec, apiVersion := object{"selector": object{"matchLabels": object{"app": app}}, "template": template}, "apps/v1"
	portion := func() any { return pick[any](d, 1, 2, "10%", "100%") }
	d.maybe(40, spec, "minReadySeconds", 10)
	switch kind {
	case "Deployment":
		d.maybe(40, spec, "progressDeadlineSeconds", 60)
		d.maybe(30, spec, "revisionHistoryLimit", 2)
		spec["strategy"] = pick(d, object{"type": "Recreate"}, object{"rollingUpdate": object{"maxSurge": portion(), "maxUnavailable": pick(d, 0, portion())}})
	case "StatefulSet":
		d.maybe(40, spec, "podManagementPolicy", pick(d, "Parallel", "OrderedReady"))
		d.maybe(20, spec, "ordinals", object{"start": 1})
		spec["updateStrategy"] = pick(d, object{"type": "OnDelete"}, object{"type": "RollingUpdate", "rollingUpdate": object{"partition": 1, "maxUnavailable": portion()}})
	case "DaemonSet":
		spec["updateStrategy"] = pick(d, object{"type": "OnDelete"}, object{"rollingUpdate": object{"maxUnavailable": portion()}},
			object{"type": "RollingUpdate", "rollingUpdate": object{"maxUnavailable": 0, "maxSurge": portion()}})
	case "Job", "CronJob":
		spec, apiVersion, podSpec["restartPolicy"] = plot{dice: d}.jobSpec(), "batch/v1", "Never"
		spec["template"], spec["suspend"] = template, d.chance(40)
		d.maybe(10, spec, "managedBy", "a.io/b")
		if kind == "CronJob" {
			spec = object{"schedule": "@daily", "concurrencyPolicy": "Forbid", "startingDeadlineSeconds": 5, "jobTemplate": object{"spec": spec}}
		}
	case "PodDisruptionBudget":
		spec, apiVersion = object{"selector": spec["selector"], pick(d, "minAvailable", "maxUnavailable"): portion()}, "policy/v1"
	case "PriorityClass":
		return manifest("scheduling.k8s.io/v1", kind, "", "web", object{"value": pick(d, 1, 2), "preemptionPolicy": pick(d, "Never", "PreemptLowerPriority")})
	case "Pod":
		spec, apiVersion = podSpec, "v1"
		d.maybe(30, spec, "schedulingGates", []object{{"name": "g"}})
		d.maybe(20, spec, "activeDeadlineSeconds", pick(d, 10, 20))
	}
	return manifest(apiVersion, kind, "default", "web", object{"spec": spec})
}

// differences keeps one seed for each kind of difference.
type differences map[string]string

var particulars = regexp.MustCompile(`\d+|"[^"]*"|\{.*`)

func (found differences) compare(seed int, theirs, ours error) {
	if theirs == nil && ours != nil {
		found["wrongly refused: "+particulars.ReplaceAllString(ours.Error(), "_")] = fmt.Sprint(seed, " ", ours)
	} else if theirs != nil && ours == nil && !unchecked.MatchString(theirs.Error()) {
		found["wrongly accepted: "+particulars.ReplaceAllString(theirs.Error(), "_")] = fmt.Sprint(seed, " ", theirs)
	}
}

// unchecked matches the errors that the engine is known not to report.
// The engine does not read the handler of a probe or a hook, and it treats an empty string as unset.
var unchecked = regexp.MustCompile(`tcpSocket|TCPSocket|preStop: Required|(Policy|Mode|managedBy): (Required value$|Unsupported value: "":)`)

func (found differences) requireNone(t *testing.T) {
	for _, kind := range slices.Sorted(maps.Keys(found)) {
		assert.Fail(t, kind[:16], "seed %.300s", found[kind])
	}
}

func loadOne(o object) (*input.Item, error) {
	loaded := load.NewLoader().Load(input.File{Text: string(toJSON(o))})
	if len(loaded.Items) == 0 {
		return nil, fmt.Errorf("%s", loaded.Diagnostics[0].Message)
	}
	return loaded.Items[0], nil
}

func TestSpoiltWorkloadsGetTheAPIServersVerdict(t *testing.T) {
	seen, found := verdicts{}, differences{}
	for seed := range spoiltObjects {
		d := newDice(seed)
		written := *fromJSON[object](t, d.workload(pick(d, slices.Sorted(maps.Keys(strategies))...)))
		if written["spec"] != nil && d.chance(90) {
			written["spec"] = d.spoil(written["spec"])
		}
		if d.chance(5) {
			written["metadata"].(object)["name"] = pick(d, "a.b", strings.Repeat("a", 53), strings.Repeat("a", 63), strings.Repeat("a", 64))
		}
		_, theirs := posted(written)
		_, ours := loadOne(written)
		seen[theirs == nil]++
		found.compare(seed, theirs, ours)
	}
	t.Log(seen)
	found.requireNone(t)
	seen.requireBoth(t)
}

func TestUpdatesGetTheAPIServersVerdict(t *testing.T) {
	seen, found := verdicts{}, differences{}
	for seed := range spoiltObjects {
		d := newDice(seed)
		kind := pick(d, slices.Sorted(maps.Keys(strategies))...)
		before, other := *fromJSON[object](t, d.workload(kind)), *fromJSON[object](t, d.workload(kind))
		old, err := posted(before)
		if err != nil {
			continue
		}
		item, err := loadOne(before)
		require.NoError(t, err)
		after := d.crossed(*fromJSON[object](t, before), other).(object)
		updated, theirs := stored(after)
		require.NoError(t, theirs)
		theirs = put(kind, updated, old)
		sent, _ := tree.ParseJSON(string(toJSON(after)))
		_, ours := item.Stored().Replaced(sent)
		seen[theirs == nil]++
		found.compare(seed, theirs, ours)
	}
	t.Log(seen)
	found.requireNone(t)
	seen.requireBoth(t)
}

// crossed replaces some of the fields of own with those of other.
func (d *dice) crossed(own, other any) any {
	mine, isMap := own.(object)
	theirs, bothAre := other.(object)
	if list, isList := own.([]any); isList && other != nil && len(list) == 1 {
		return []any{d.crossed(list[0], other.([]any)[0])}
	}
	if !isMap || !bothAre {
		return pick(d, own, own, own, other)
	}
	keys := slices.Concat(slices.Collect(maps.Keys(mine)), slices.Collect(maps.Keys(theirs)))
	for _, key := range slices.Compact(slices.Sorted(slices.Values(keys))) {
		mine[key] = d.crossed(mine[key], theirs[key])
	}
	maps.DeleteFunc(mine, func(_ string, value any) bool { return value == nil })
	return mine
}
