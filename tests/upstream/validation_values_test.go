package upstream

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-logr/logr"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/kubernetes/pkg/util/taints"

	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
)

const valueDraws = 50_000

// verdicts counts both outcomes of a comparison, so that a test can check that each occurred often.
type verdicts map[bool]int

func (v verdicts) requireBoth(t *testing.T) {
	t.Helper()
	t.Logf("%d yes, %d no", v[true], v[false])
	require.Greater(t, 50*min(v[true], v[false]), v[true]+v[false])
}

func TestQuantitiesAgreeWithApimachinery(t *testing.T) {
	d, seen := newDice(1), verdicts{}
	largest := resource.MustParse("9e15") // The value in thousandths overflows above this.
	for range valueDraws {
		text := pick(d, "", "", "", "+", "-", " ") + pick(d, "", "0", "007", "1", fmt.Sprint(d.IntN(5000)), fmt.Sprint(d.Int64N(1e13))) +
			pick(d, "", "", ".", ".5", ".0001", fmt.Sprint(".", d.IntN(1e6)), ".1.2", ",5") +
			pick(d, "", "n", "u", "m", "k", "M", "G", "T", "P", "E", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei", "K", "ki", "mi", "GB", "i", "e", "e3", "E-2", "e+2", "e-12", "e1.5", "Mi1", " M", "g", "m3", "-1")
		want, refusal := resource.ParseQuantity(text)
		got, err := kube.ParseQuantity(text)
		seen[refusal == nil]++
		if refusal != nil {
			require.Error(t, err, text)
			continue
		}
		require.NoError(t, err, text)
		if want.Sign() < 0 { // The engine rejects a negative quantity wherever it reads one.
			require.Negative(t, got.Milli, text)
		} else if want.Cmp(largest) < 0 {
			require.Equal(t, [2]int64{want.Value(), want.MilliValue()}, [2]int64{got.Value, got.Milli}, text)
		}
	}
	seen.requireBoth(t)
}

func (d *dice) smallLabels() map[string]string {
	set := map[string]string{}
	for range d.IntN(4) {
		set[pick(d, "a", "b", "x.io/c")] = pick(d, "", "1", "2", "10", "web")
	}
	return set
}

func TestSelectorTextAgreesWithApimachinery(t *testing.T) {
	d, parsed, matched := newDice(2), verdicts{}, verdicts{}
	space := func() string { return pick(d, "", "", " ") }
	value := func() string { return space() + pick(d, "1", "2", "10", "web", "web", "", "-1", "a b", "_") + space() }
	for range valueDraws {
		text := strings.Join(some(d, 2, func() string {
			key := space() + pick(d, "a", "a", "b", "b", "x.io/c", "X.io/c", "") + space()
			return pick(d, key, "!"+key, key+pick(d, "=", "==", "!=", ">", "<", "=>")+value(),
				key+pick(d, " in", " notin", " In")+space()+"("+strings.Join(some(d, 2, value), ",")+pick(d, ")", ")", ")", ""))
		}), ",")
		want, refusal := labels.Parse(text)
		got, err := kube.ParseSelector(text)
		require.Equal(t, refusal == nil, err == nil, "%q: %v", text, refusal)
		parsed[err == nil]++
		if err == nil {
			set := d.smallLabels()
			matched[got.Matches(set)]++
			require.Equal(t, want.Matches(labels.Set(set)), got.Matches(set), "%q on %v", text, set)
		}
	}
	parsed.requireBoth(t)
	matched.requireBoth(t)
}

func TestLabelSelectorsAgreeWithApimachinery(t *testing.T) {
	d, matched := newDice(3), verdicts{}
	for range valueDraws / 5 {
		written := object{}
		d.maybe(40, written, "matchLabels", d.smallLabels())
		d.maybe(70, written, "matchExpressions", some(d, 2, func() object {
			key := pick(d, "a", "b")
			return pick(d, object{"key": key, "operator": pick(d, "Exists", "DoesNotExist")},
				object{"key": key, "operator": pick(d, "In", "NotIn"), "values": some(d, 3, func() string { return pick(d, "", "1", "web") })})
		}))
		want, err := metav1.LabelSelectorAsSelector(fromJSON[metav1.LabelSelector](t, written))
		require.NoError(t, err)
		set := d.smallLabels()
		got := decoded[kube.Selector](t, written).Matches(set)
		matched[got]++
		require.Equal(t, want.Matches(labels.Set(set)), got, "%v on %v", written, set)
	}
	matched.requireBoth(t)
}

func TestTolerationsAgreeWithTheAPITypes(t *testing.T) {
	values := []string{"", "a", "0", "-0", "5", "05", "+5", "-5", "10", "1.5", "9223372036854775807", "9223372036854775808"}
	seen := verdicts{}
	for _, gate := range []bool{false, true} {
		for _, operator := range []string{"", "Equal", "Exists", "Gt", "Lt", "In"} {
			for _, key := range []string{"", "a", "b"} {
				for _, effect := range []string{"", kube.NoSchedule, kube.NoExecute} {
					for i := range len(values) * len(values) {
						own, other := values[i/len(values)], values[i%len(values)]
						real := v1.Toleration{Key: key, Operator: v1.TolerationOperator(operator), Value: own, Effect: v1.TaintEffect(effect)}
						want := real.ToleratesTaint(logr.Discard(), &v1.Taint{Key: "a", Value: other, Effect: v1.TaintEffectNoExecute}, gate)
						got := taint.Matcher{Comparisons: gate}.Tolerates(&kube.Toleration{Key: key, Operator: operator, Value: own, Effect: effect}, &kube.Taint{Key: "a", Value: other, Effect: kube.NoExecute})
						seen[want]++
						require.Equal(t, want, got, "%v against %q, gate %v", real, other, gate)
					}
				}
			}
		}
	}
	seen.requireBoth(t)
}

func TestTaintArgumentsAgreeWithKubernetes(t *testing.T) {
	d, seen := newDice(4), verdicts{}
	for range valueDraws / 5 {
		specs := some(d, 2, func() string {
			return pick(d, "a", "a", "x.io/b", "", "a b", "_") + pick(d, "", "", "=", "=1", "=1", "=1=2", "=-") +
				pick(d, ":NoSchedule", ":NoExecute", ":PreferNoSchedule", "", ":", ":noexecute", ":NoExecute:") + pick(d, "", "", "-")
		})
		list := []command.Word{{Text: "kubectl"}, {Text: "taint"}, {Text: "node/n"}}
		for _, spec := range specs {
			list = append(list, command.Word{Text: spec})
		}
		if first := specs[0]; strings.HasPrefix(first, "-") || strings.HasPrefix(specs[len(specs)-1], "-") || !strings.ContainsAny(first, "=:-") {
			continue // kubectl would read this as a flag or as another node's name.
		}
		add, remove, refusal := taints.ParseTaints(specs)
		got, err := command.ParseKubectl(list)
		require.Equal(t, refusal == nil, err == nil, "%q: %v", specs, refusal)
		seen[err == nil]++
		if err == nil {
			require.Len(t, got.RemoveTaints, len(remove))
			require.Len(t, got.AddTaints, len(add))
			for i := range add {
				assert.Equal(t, add[i].ToString(), got.AddTaints[i].String())
			}
		}
	}
	seen.requireBoth(t)
}
