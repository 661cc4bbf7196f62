package result

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/kubewhen/kubewhen/internal/kube"
)

func TestTolerationsAreTheSameOnlyIfEveryFieldIs(t *testing.T) {
	all := []kube.Toleration{
		{Key: "a"}, {Key: "b"}, {Key: "a", Operator: "Exists"}, {Key: "a", Value: "1"}, {Key: "a", Effect: kube.NoExecute},
		{Key: "a", Effect: kube.NoExecute, TolerationSeconds: new(int64(0))},
	}
	for i := range all {
		assert.Equal(t, i, IndexOfToleration(all, &all[i]))
	}
	assert.Equal(t, 0, IndexOfToleration(all, &kube.Toleration{Key: "a", Operator: "Equal"}))
	assert.Equal(t, None, IndexOfToleration(all, &kube.Toleration{Key: "c"}))
}
