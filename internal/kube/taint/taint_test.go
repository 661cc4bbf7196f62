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
		"a taint that is not tolerated evicts at once": {[]kube.Toleration{tolerate("a")}, 0},
		"no seconds means for ever":                    {[]kube.Toleration{tolerate("")}, kube.Forever},
		"the least time over the taints counts":        {[]kube.Toleration{tolerate("a", 60), tolerate("b", 30)}, 30 * time.Second},
		"only the first match for a taint counts":      {[]kube.Toleration{tolerate("", 60), tolerate("b", 30)}, time.Minute},
		"negative seconds are none":                    {[]kube.Toleration{tolerate("", -5)}, 0},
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
		{kube.Toleration{Key: "other", Operator: "Exists"}, "950", false, false, "no toleration has the key sla"},
		{kube.Toleration{Operator: "Exists"}, "950", false, true, "Exists accepts any value"},
		{kube.Toleration{Key: "sla", Operator: "Exists", Effect: kube.NoExecute}, "950", false, false, "the toleration is for NoExecute, the taint is NoSchedule"},
		{toleration("", "950"), "950", false, true, `the taint's "950" is equal to "950"`},
		{toleration("Equal", "900"), "950", false, false, `the taint's "950" is not equal to "900"`},
		{toleration("Gt", "900"), "950", false, true, "the taint's 950 is greater than 900"},
		{toleration("Gt", "950"), "950", false, false, "the taint's 950 is not greater than 950"},
		{toleration("Lt", "999"), "950", false, true, "the taint's 950 is less than 999"},
		{toleration("Lt", "950"), "950", false, false, "the taint's 950 is not less than 950"},
		{toleration("Gt", "900"), "high", false, false, `the taint's "high" is not a plain whole number`},
		{toleration("Gt", "900"), "950", true, false, "with the feature gate off, Gt matches nothing"},
	} {
		got := Matcher{Comparisons: !c.gateOff}.Compare([]kube.Toleration{c.toleration}, kube.Taint{Key: "sla", Value: c.value, Effect: kube.NoSchedule})
		assert.Equal(t, c.why, got.Why)
		assert.Equal(t, c.tolerated, got.Tolerated, c.why)
	}
}
