package result_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/sim"
)

func TestAPodHasTheStatusThatKubectlWouldShow(t *testing.T) {
	job := func(annotations, spec string) string {
		return `{apiVersion: batch/v1, kind: Job, metadata: {name: j}, spec: {template: {metadata: {annotations: {` + annotations + `}},
  spec: {` + spec + `, containers: [{name: c, image: i}]}}}}`
	}
	const once, forAnHour, failing = "restartPolicy: Never", "kubewhen/runtime: 1h", "kubewhen/runtime: 1m, kubewhen/outcome: Failed"
	const slowPod = "{apiVersion: v1, kind: Pod, metadata: {name: p, annotations: {kubewhen/startup: 45s}}, spec: {containers: [{name: c, image: i}]}}"
	for name, c := range map[string]struct {
		text, event string
		want        []string
	}{
		"it succeeds":      {job("kubewhen/runtime: 1m", once), "", []string{"0s Running", "1m0s Completed"}},
		"it fails":         {job(failing, once), "", []string{"0s Running", "1m0s Failed"}},
		"it is restarted":  {job(failing, "restartPolicy: OnFailure"), "", []string{"0s Running", "1m0s CrashLoopBackOff"}},
		"it has a gate":    {job("", once+", schedulingGates: [{name: g}]"), "", []string{"0s SchedulingGated"}},
		"no node fits":     {job("", once+", nodeSelector: {a: b}"), "", []string{"0s Pending"}},
		"it starts slowly": {"", "{at: 1m, apply: " + slowPod + "}", []string{"1m0s Starting", "1m45s Running"}},
		"it is deleted":    {job(forAnHour, once), "{at: 1m, run: kubectl delete job j}", []string{"0s Running", "1m0s Terminating", "1m30s "}},
		"its node fails":   {job(forAnHour, once), "{at: 1m, fail: only}", []string{"0s Running", "1m50s NotReady"}},
		"memory pressure":  {job(forAnHour, once), "{at: 1m, pressure: only, short: 1Gi}", []string{"0s Running", "1m0s Evicted"}},
	} {
		text := c.text + "\n---\n{apiVersion: v1, kind: Node, metadata: {name: only}}\n---\n" +
			"{apiVersion: kubewhen/v1, kind: Scenario, spec: {duration: 3m, events: [" + c.event + "]}}"
		run := result.Finish(sim.New(load.NewLoader().Load(manifest.File{Text: text}), sim.Options{Now: time.Unix(0, 0)}))
		var changes []string
		last := result.PodAbsent
		for at := time.Duration(0); at <= run.End(); at += time.Second {
			if status := run.Status(run.Pod(0), at); status != last {
				changes, last = append(changes, fmt.Sprintf("%v %s", at, status)), status
			}
		}
		assert.Equal(t, c.want, changes, name)
	}
}
