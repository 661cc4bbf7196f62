package taint

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/kubewhen/kubewhen/internal/kube"
)

func tolerate(key string, seconds ...int64) kube.Toleration {
	t := kube.Toleration{Key: key, Operator: "Exists"}
	if seconds != nil {
		t.TolerationSeconds = &seconds[0]
	}
	return t
}

func TestStay(t *testing.T) {
	taints := []kube.Taint{{Key: "a", Effect: kube.NoExecute}, {Key: "b", Effect: kube.NoExecute}, {Key: "c", Effect: kube.NoSchedule}}
	for name, c := range map[string]struct {
		tolerations []kube.Toleration
		want        time.Duration
	}{
		"an untolerated taint evicts immediately":   {[]kube.Toleration{tolerate("a")}, 0},
		"no tolerationSeconds means indefinitely":   {[]kube.Toleration{tolerate("")}, kube.Forever},
		"the shortest time among the taints counts": {[]kube.Toleration{tolerate("a", 60), tolerate("b", 30)}, 30 * time.Second},
		"only the first match for a taint counts":   {[]kube.Toleration{tolerate("", 60), tolerate("b", 30)}, time.Minute},
		"negative seconds count as zero":            {[]kube.Toleration{tolerate("", -5)}, 0},
	} {
		assert.Equal(t, c.want, Matcher{}.Stay(c.tolerations, taints).For, name)
	}
}

func TestAComparisonSaysWhyATaintIsToleratedOrNot(t *testing.T) {
	toleration := func(operator, value string) kube.Toleration {
		return kube.Toleration{Key: "sla", Operator: operator, Value: value}
	}
	for _, c := range []struct {
		toleration kube.Toleration
		value      string
		gateOff    bool
		tolerated  bool
		why        string
	}{
		{kube.Toleration{Key: "other", Operator: "Exists"}, "950", false, false, "The pod has no toleration for the key `sla`."},
		{kube.Toleration{Operator: "Exists"}, "950", false, true, "The toleration's operator is `Exists`, which matches any value."},
		{kube.Toleration{Key: "sla", Operator: "Exists", Effect: kube.NoExecute}, "950", false, false,
			"The toleration is for `NoExecute`, but the taint's effect is `NoSchedule`."},
		{toleration("", "950"), "950", false, true, "The taint's value `950` is equal to the toleration's value `950`."},
		{toleration("Equal", "900"), "950", false, false, "The taint's value `950` is not equal to the toleration's value `900`."},
		{toleration("Gt", "900"), "950", false, true, "The taint's value `950` is greater than the toleration's value `900`."},
		{toleration("Gt", "950"), "950", false, false, "The taint's value `950` is not greater than the toleration's value `950`."},
		{toleration("Lt", "999"), "950", false, true, "The taint's value `950` is less than the toleration's value `999`."},
		{toleration("Lt", "950"), "950", false, false, "The taint's value `950` is not less than the toleration's value `950`."},
		{toleration("Gt", "900"), "high", false, false, "The taint's value `high` is not a plain integer, so `Gt` can't compare it."},
		{toleration("Gt", "900"), "950", true, false, "`Gt` matches nothing while the `TaintTolerationComparisonOperators` feature gate is off."},
	} {
		got := Matcher{Comparisons: !c.gateOff}.Compare([]kube.Toleration{c.toleration}, kube.Taint{Key: "sla", Value: c.value, Effect: kube.NoSchedule})
		assert.Equal(t, c.why, got.Why)
		assert.Equal(t, c.tolerated, got.Tolerated, c.why)
	}
}
