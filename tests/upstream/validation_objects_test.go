package upstream

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	v1 "k8s.io/api/core/v1"
	"k8s.io/kubernetes/pkg/api/legacyscheme"
	"k8s.io/kubernetes/pkg/apis/core"
	corevalidation "k8s.io/kubernetes/pkg/apis/core/validation"
	podregistry "k8s.io/kubernetes/pkg/registry/core/pod"

	"github.com/kubewhen/kubewhen/internal/input/load"
	input "github.com/kubewhen/kubewhen/internal/input/manifest"
)

func fromJSON[T any](t *testing.T, o any) *T {
	result := new(T)
	require.NoError(t, json.Unmarshal(toJSON(o), result))
	return result
}

// spoil changes or removes one value, or repeats one list entry, somewhere in plain JSON data.
func (d *dice) spoil(value any) any {
	switch v := value.(type) {
	case object:
		keys := slices.Sorted(maps.Keys(v))
		if len(keys) == 0 {
			return v
		}
		switch key := pick(d, keys...); {
		case d.chance(8):
			delete(v, key)
		case d.chance(3):
			v[pick(d, "a b", "x.io/gpu", "memory", "gpu", "hugepages-1Gi")] = v[key]
		default:
			v[key] = d.spoil(v[key])
		}
	case []any:
		if len(v) == 0 || d.chance(4) {
			return []any{}
		}
		at := d.IntN(len(v))
		if d.chance(12) {
			return append(v, v[at])
		}
		v[at] = d.spoil(v[at])
	case float64:
		return pick[any](d, -1, 0, 1, 101, 70000, 1<<32, 1.5, "1")
	case string:
		return pick[any](d, "", "a", "A", "a b", " a", "a.b", "a/b", "a/b/c", "-1", "0", "007", "1500m", "3Mi", "64Gi", "rev", "app", "Exists", "Gt", "In", "NoExecute", "Always", "Never", "ScheduleAnyway", strings.Repeat("a", 64), 1, true)
	}
	return value
}

// refusalOf decodes strictly, as kubectl apply asks the API server to, and then validates.
func refusalOf(text []byte, kind string) error {
	decoder := json.NewDecoder(strings.NewReader(string(text)))
	decoder.DisallowUnknownFields()
	if kind == "Node" {
		var written v1.Node
		var node core.Node
		if err := decoder.Decode(&written); err != nil {
			return err
		}
		legacyscheme.Scheme.Default(&written)
		if err := legacyscheme.Scheme.Convert(&written, &node, nil); err != nil {
			return err
		}
		return corevalidation.ValidateNode(&node).ToAggregate()
	}
	var written v1.Pod
	var pod core.Pod
	if err := decoder.Decode(&written); err != nil {
		return err
	}
	legacyscheme.Scheme.Default(&written)
	if err := legacyscheme.Scheme.Convert(&written, &pod, nil); err != nil {
		return err
	}
	podregistry.Strategy.PrepareForCreate(context.Background(), &pod)
	return podregistry.Strategy.Validate(context.Background(), &pod).ToAggregate()
}

const spoiltObjects = 8000

// passedOver matches the errors that the engine is known not to report. The engine treats an empty policy as a missing one.
var passedOver = regexp.MustCompile(`^spec\S*Policy: (Required value$|Unsupported value: "":)`)

// TestSpoiltObjectsGetTheAPIServersVerdict corrupts the fields that the engine reads in random Pods and Nodes.
// The engine must reject the same objects as the API server.
func TestSpoiltObjectsGetTheAPIServersVerdict(t *testing.T) {
	quietScheduler(t)
	seen, differences := verdicts{}, map[string]string{}
	particulars := regexp.MustCompile(`\d+|"[^"]*"`)
	for seed := range spoiltObjects {
		d := newDice(seed)
		written, part := d.node(0), pick(d, "spec", "spec", "status")
		if d.chance(85) {
			d.nodeRules, d.podRules, d.oddities = 35, 45, 30
			spec := d.podSpec(true)
			delete(spec, "volumes") // The engine does not validate volumes in full.
			d.maybe(10, spec, "nodeName", "n0")
			d.maybe(10, spec, "activeDeadlineSeconds", 60)
			d.maybe(10, spec, "schedulingGates", []object{{"name": "wait"}})
			written, part = manifest("v1", "Pod", "default", "subject", object{"spec": spec}), "spec"
			written["metadata"].(object)["labels"] = d.podLabels()
		}
		written = *fromJSON[object](t, written)
		if d.chance(80) {
			written[part] = d.spoil(written[part])
		}
		text := toJSON(written)
		refusal := refusalOf(text, written["kind"].(string))
		loaded := load.NewLoader().Load(input.File{Text: string(text)})
		seen[refusal == nil]++
		if refusal == nil && len(loaded.Items) == 0 {
			message := loaded.Diagnostics[0].Message
			differences["wrongly refused: "+particulars.ReplaceAllString(message, "_")] = fmt.Sprint(seed, " ", message)
		} else if refusal != nil && len(loaded.Items) > 0 && !passedOver.MatchString(refusal.Error()) {
			first, _, _ := strings.Cut(strings.TrimPrefix(refusal.Error(), "["), ", spec")
			differences["wrongly accepted: "+particulars.ReplaceAllString(first, "_")] = fmt.Sprint(seed, " ", refusal)
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(differences)) {
		assert.Fail(t, kind[:16], "seed %.300s", differences[kind])
	}
	seen.requireBoth(t)
}
