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
