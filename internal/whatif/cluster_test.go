package whatif_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/result"
	"github.com/kubewhen/kubewhen/internal/sim"
)

var start = time.Date(2027, 3, 1, 9, 0, 0, 0, time.UTC)

func simulate(text string) *result.Run {
	return sim.New(manifest.NewLoader().Load(manifest.File{Name: "text", Text: text}), sim.Options{Now: start}).Finish()
}

func withEvents(cluster string, events ...string) string {
	return cluster + "---\napiVersion: kubewhen/v1\nkind: Scenario\nspec:\n  duration: 3h\n  events: [" + strings.Join(events, ", ") + "]\n"
}

// randomCluster is small and crowded, so that pods often fail to fit. Each document has a comment, to show that edits keep them.
func randomCluster(seed uint64) string {
	r := rand.New(rand.NewPCG(seed, 0))
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	var text strings.Builder
	add := func(format string, args ...any) { fmt.Fprintf(&text, "---\n# kept\n"+format, args...) }
	add("apiVersion: scheduling.k8s.io/v1\nkind: PriorityClass\nmetadata: {name: high}\nvalue: 100\n")
	for i := range 3 + r.IntN(4) {
		add("apiVersion: v1\nkind: Node\nmetadata:\n  name: n%d\n  labels: {topology.kubernetes.io/zone: %s, disk: %s}\nspec:\n  taints: [%s]\nstatus:\n  allocatable: {cpu: %s, memory: 8Gi, pods: 20}\n",
			i, pick("a", "b", "c"), pick("ssd", "hdd"), pick("", "", "", "{key: team, value: ml, effect: NoSchedule}"), pick("2", "4"))
	}
	for i := range 2 + r.IntN(4) {
		name := fmt.Sprint("w", i)
		own := "{matchLabels: {app: " + name + "}}"
		rule := pick("", "", "nodeSelector: {disk: ssd}", "nodeSelector: {disk: nvme}", "priorityClassName: high",
			"tolerations:\n      - {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: "+pick("0", "20", "5000")+"}",
			"tolerations: [{key: node.kubernetes.io/unreachable, operator: Exists}]",
			"topologySpreadConstraints:\n      - {maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: "+own+"}",
			"affinity:\n        podAntiAffinity:\n          requiredDuringSchedulingIgnoredDuringExecution:\n          - {topologyKey: topology.kubernetes.io/zone, labelSelector: "+own+"}")
		kind, size := pick("Deployment", "Deployment", "StatefulSet", "DaemonSet"), pick("1", "2", "3")
		add("apiVersion: apps/v1\nkind: %s\nmetadata: {name: %s}\nspec:\n  %s\n  selector: %s\n  template:\n    metadata: {labels: {app: %[2]s}}\n    spec:\n      containers:  # kept\n"+
			"      - {name: c, image: i, resources: {requests: {cpu: %[5]s}}}\n      %s\n",
			kind, name, map[bool]string{false: "replicas: " + size}[kind == "DaemonSet"], own, pick("250m", "500m", "1", "1500m", "3"), rule)
		if kind != "DaemonSet" && r.IntN(2) == 0 {
			add("apiVersion: policy/v1\nkind: PodDisruptionBudget\nmetadata: {name: %s}\nspec:\n  %s\n  selector: %s\n", name, pick("minAvailable: "+size, "maxUnavailable: 0", "maxUnavailable: 1"), own)
		}
	}
	if r.IntN(2) == 0 {
		add("apiVersion: batch/v1\nkind: CronJob\nmetadata: {name: cron}\nspec:\n  schedule: %q\n  timeZone: %s\n  %s\n  jobTemplate:\n    spec:\n      template:\n        spec:\n"+
			"          restartPolicy: Never\n          containers: [{name: c, image: i, args: [sleep, \"1500\"]}]\n",
			pick("30 2 * * *", "30 1 * * *", "*/10 * * * *"), pick("America/New_York", "Europe/Berlin"), pick("", "concurrencyPolicy: Forbid", "startingDeadlineSeconds: 0", "suspend: true"))
	}
	return text.String()
}
