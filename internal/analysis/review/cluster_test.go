package review_test

import (
	"fmt"
	"strings"

	"github.com/kubewhen/kubewhen/engine"
	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/analysis/review"
	"github.com/kubewhen/kubewhen/tests/simtest"
)

var options = engine.Options{Now: simtest.Start}

func reviewOf(text string) *review.Review {
	return review.New(simtest.Simulate(text), assess.Scope{}, nil).Finish()
}

// workload returns a manifest whose pods request a little CPU, stop in 30s and are Ready in 20s.
func workload(kind, name, spec, podSpec string) string {
	return fmt.Sprintf(`---
{apiVersion: apps/v1, kind: %s, metadata: {name: %s}, spec: {%s selector: {matchLabels: {app: %[2]s}}, template: {metadata: {labels: {app: %[2]s}},
  spec: {%[4]s containers: [{name: c, image: i, resources: {requests: {cpu: 10m}}, readinessProbe: {tcpSocket: {port: 1}, initialDelaySeconds: 20}}]}}}}
`, kind, name, spec, podSpec)
}

func sized(manifest, cpu string) string { return strings.Replace(manifest, "cpu: 10m", "cpu: "+cpu, 1) }

// nodes returns a node with 4 CPUs for each letter, which is its zone.
func nodes(zones string) (text string) {
	for i, zone := range zones {
		text += fmt.Sprintf("---\n{apiVersion: v1, kind: Node, metadata: {name: n%d, labels: {topology.kubernetes.io/zone: %c}}, status: {allocatable: {cpu: 4}}}\n", i+1, zone)
	}
	return text
}

func budget(name, rule string) string {
	return "---\n{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: " + name + "}, spec: {" + rule + ", selector: {matchLabels: {app: " + name + "}}}}\n"
}

func autoscaler(least, most int) string {
	return fmt.Sprintf("---\n{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: w}, "+
		"spec: {scaleTargetRef: {kind: Deployment, name: w}, minReplicas: %d, maxReplicas: %d}}\n", least, most)
}

func cronJob(schedule, podSpec string) string {
	return `---
{apiVersion: batch/v1, kind: CronJob, metadata: {name: w}, spec: {` + schedule + `,
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, ` + podSpec + ` containers: [{name: c, image: i, resources: {requests: {cpu: 10m}}}]}}}}}}
`
}

func withScenario(spec string) string {
	return "---\n{apiVersion: kubewhen/v1, kind: Scenario, spec: {" + spec + "}}\n"
}

// live returns a dumped Deployment w, with a Ready pod on each of the nodes.
func live(podSpec string, hosts ...string) string {
	text := strings.Replace(workload("Deployment", "w", fmt.Sprintf("replicas: %d,", len(hosts)), podSpec), "{name: w}", "{name: w, uid: w}", 1)
	for i, host := range hosts {
		text += fmt.Sprintf(`---
{apiVersion: v1, kind: Pod, metadata: {name: w-1-%d, uid: p%[1]d, labels: {app: w, pod-template-hash: "1"},
  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: w-1, uid: r, controller: true}]},
  spec: {nodeName: %s, %s containers: [{name: c, image: i, resources: {requests: {cpu: 10m}}, readinessProbe: {tcpSocket: {port: 1}, initialDelaySeconds: 20}}]},
  status: {phase: Running, conditions: [{type: Ready, status: "True"}]}}
`, i, host, podSpec)
	}
	return text
}

const (
	host, zone = "kubernetes.io/hostname", "topology.kubernetes.io/zone"
	apart      = "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: " + host + ", labelSelector: {matchLabels: {app: w}}}]}},"
	claimSpec  = "spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}"
	ownVolumes = "volumeClaimTemplates: [{metadata: {name: data}, " + claimSpec + "}],"
	oneVolume  = "volumes: [{name: v, persistentVolumeClaim: {claimName: data}}],"
	claim      = "---\n{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, " + claimSpec + "}\n"
	recreate   = "strategy: {type: Recreate},"
)

func spread(when string, keys ...string) (podSpec string) {
	for _, key := range keys {
		podSpec += "{maxSkew: 1, topologyKey: " + key + ", whenUnsatisfiable: " + when + ", labelSelector: {matchLabels: {app: w}}},"
	}
	return "topologySpreadConstraints: [" + podSpec + "],"
}

// facts has a line for each finding, with its severity, certainty, code, cause and Ready replicas.
func facts(r *report.Review) (lines []string) {
	for _, f := range r.Findings {
		lines = append(lines, fmt.Sprintf("%s %s %s %s %d/%d", f.Severity, f.Certainty, f.Code, f.Cause, f.Ready, f.Replicas))
	}
	return lines
}
