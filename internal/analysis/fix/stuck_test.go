package fix_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/kubewhen/kubewhen/tests/simtest"
)

func TestAPodIsStuckOnceItHasBeenPendingForAMinute(t *testing.T) {
	const cordoned = "{apiVersion: v1, kind: Node, metadata: {name: n1}, spec: {unschedulable: true}}\n---\n" +
		"{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: c, image: i}]}}\n"
	for uncordonAt, stuck := range map[string]bool{"59s": false, "60s": true, "2h": true} {
		run := simtest.Simulate(simtest.WithEvents(cordoned, "{at: "+uncordonAt+", run: kubectl uncordon n1}"))
		assert.Equal(t, stuck, run.IsStuck(run.Pod(0)), uncordonAt)
	}
}
