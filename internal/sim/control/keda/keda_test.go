package keda_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/engine"
)

func cron(start, end string, replicas int) string {
	return fmt.Sprintf(`{type: cron, metadata: {start: %q, end: %q, timezone: UTC, desiredReplicas: "%d"}}`, start, end, replicas)
}

// The expected sizes follow KEDA's manual: the cron scaler, the ScaledObject's specification, and pausing.
// The Deployment begins with two replicas at midnight, and the usual trigger asks for five from 01:00 to 02:00.
func TestRules(t *testing.T) {
	usual := cron("0 1 * * *", "0 2 * * *", 5)
	const quickScaleDown = "advanced: {horizontalPodAutoscalerConfig: {behavior: {scaleDown: {stabilizationWindowSeconds: 60}}}},"
	for name, c := range map[string]struct{ annotations, fields, triggers, sizes string }{
		"it scales to zero after the cooldown":          {"", "", usual, "00:00=0 01:00=5 02:05=0"},
		"minReplicaCount is the floor":                  {"", "minReplicaCount: 3,", usual, "00:00=3 01:00=5 02:05=3"},
		"maxReplicaCount is the ceiling":                {"", "maxReplicaCount: 4,", usual, "00:00=0 01:00=4 02:05=0"},
		"the default ceiling is 100":                    {"", "", cron("0 1 * * *", "0 2 * * *", 101), "00:00=0 01:00=100 02:05=0"},
		"minReplicaCount overrides a smaller trigger":   {"", "minReplicaCount: 6,", usual, "00:00=6"},
		"idleReplicaCount goes below the floor":         {"", "minReplicaCount: 3, idleReplicaCount: 0,", usual, "00:00=0 01:00=5 02:05=0"},
		"one replica waits out a long cooldown":         {"", "cooldownPeriod: 1200,", usual, "00:00=0 01:00=5 02:05=1 02:20=0"},
		"a short cooldown does not wait for the HPA":    {"", "cooldownPeriod: 60,", usual, "00:00=0 01:00=5 02:01=0"},
		"the HPA's stabilization window is obeyed":      {"", "minReplicaCount: 1," + quickScaleDown, usual, "00:00=1 01:00=5 02:01=1"},
		"the highest active trigger wins":               {"", "", usual + "," + cron("30 1 * * *", "30 2 * * *", 3), "00:00=0 01:00=5 02:05=3 02:35=0"},
		"a trigger may be active at the start":          {"", "", cron("0 23 * * *", "0 1 * * *", 4), "00:00=4 01:05=0"},
		"other triggers keep the current replica count": {"", "", usual + ", {type: kafka}", "01:00=5 02:05=2"},
		"paused changes nothing":                        {`autoscaling.keda.sh/paused: "true"`, "", usual, ""},
		"paused-replicas scales once":                   {`autoscaling.keda.sh/paused-replicas: "1"`, "", usual, "00:00=1"},
	} {
		t.Run(name, func(t *testing.T) {
			text := fmt.Sprintf(`
{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: 2, selector: {matchLabels: {app: web}},
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, metadata: {name: web, annotations: {%s}}, spec: {scaleTargetRef: {name: web}, %s triggers: [%s]}}
---
{apiVersion: kubewhen/v1, kind: Scenario, spec: {duration: 3h}}`, c.annotations, c.fields, c.triggers)
			r := engine.Evaluate(text, engine.Options{Now: time.Date(2027, 3, 1, 0, 0, 0, 0, time.UTC)})
			require.False(t, r.HasErrors(), r.Diagnostics)
			var sizes []string
			for _, e := range r.Events {
				var size int
				if _, err := fmt.Sscanf(e.Message, "New size: %d;", &size); err == nil {
					sizes = append(sizes, fmt.Sprintf("%s=%d", e.At.Format("15:04"), size))
				}
			}
			assert.Equal(t, c.sizes, strings.Join(sizes, " "))
		})
	}
}
