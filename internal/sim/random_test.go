package sim_test

import (
	"fmt"
	"strings"

	"pgregory.net/rapid"
)

// author generates random inputs. Names come from small sets, so commands often refer to objects that exist.
type author struct {
	*rapid.T
	nodes int
}

func (a author) pick(choices ...string) string { return rapid.SampledFrom(choices).Draw(a.T, "choice") }
func (a author) upTo(most int) int             { return rapid.IntRange(0, most).Draw(a.T, "number") }
func (a author) nodeName() string              { return fmt.Sprint("n", a.upTo(a.nodes-1)) }
func (a author) app() string                   { return a.pick("web", "db") }
func (a author) duration() string {
	return a.pick("0s", "1s", "30s", "45s", "50s", "70s", "5m", "350s", "10m", "20m")
}

func (a author) some(most int, line func() string) (lines []string) {
	for range a.upTo(most) {
		lines = append(lines, line())
	}
	return lines
}

func (a author) node(name string) string {
	const down = "{key: node.kubernetes.io/unreachable, effect: NoExecute}"
	return fmt.Sprintf("{apiVersion: v1, kind: Node, metadata: {name: %s, labels: {topology.kubernetes.io/zone: %s}}, spec: {taints: [%s]}, status: {allocatable: {cpu: %d}, conditions: [%s]}}",
		name, a.pick("a", "a", "a", "b"), a.pick("", "", "", "{key: spot, effect: NoExecute}", "{key: spot, effect: NoSchedule}", down), 1+a.upTo(3),
		a.pick("", "", "", `{type: Ready, status: "False"}`, "{type: Ready, status: Unknown}"))
}

func (a author) toleration() string {
	return fmt.Sprintf("{key: %s, operator: %s, effect: NoExecute%s}", a.pick("node.kubernetes.io/unreachable", "node.kubernetes.io/not-ready", "spot", "spot"),
		a.pick("Exists", "Exists", "Equal, value: other"), a.pick(", tolerationSeconds: 100", "", ", tolerationSeconds: 20", ", tolerationSeconds: 600", ", tolerationSeconds: 0"))
}

func (a author) claimSpec() string {
	return fmt.Sprintf("{accessModes: [%s], %s resources: {requests: {storage: 1Gi}}}",
		a.pick("ReadWriteOnce", "ReadWriteOnce", "ReadWriteMany", "ReadWriteOncePod"), a.pick("", "storageClassName: disk,"))
}

// policy returns an object that affects pods but has no pod template.
func (a author) policy(app string) string {
	object := func(apiVersion, kind, name, fields string) string {
		return fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {name: %s}, %s}", apiVersion, kind, name, fields)
	}
	return a.pick(
		object("v1", "PersistentVolumeClaim", "data", "spec: "+a.claimSpec()),
		object("v1", "PersistentVolume", app, "spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], storageClassName: disk, csi: {driver: a.io, volumeHandle: h}}"),
		object("storage.k8s.io/v1", "StorageClass", "disk",
			"provisioner: "+a.pick("ebs.csi.aws.com", "rancher.io/local-path")+a.pick("", ", volumeBindingMode: WaitForFirstConsumer")),
		object("v1", "ResourceQuota", "team", "spec: {hard: {"+a.pick("pods: 2", "cpu: 2", "count/jobs.batch: 1", "count/pods: 4")+"}}"),
		object("v1", "LimitRange", "range", "spec: {limits: [{type: Container, max: {cpu: 1}}]}"),
		object("autoscaling/v2", "HorizontalPodAutoscaler", app, "spec: {scaleTargetRef: {kind: "+a.pick("Deployment", "StatefulSet")+", name: "+app+"}, maxReplicas: 5"+
			a.pick("", ", minReplicas: 4", ", behavior: {scaleUp: {selectPolicy: Min}}")+"}"),
		object("v1", "Pod", "etcd-n0, annotations: {kubernetes.io/config.mirror: x}", "spec: {nodeName: n0, containers: [{name: c, image: i}]}"),
	)
}

func (a author) podSpec(fields string) string {
	fields += a.pick("", "", " volumes: [{name: v, persistentVolumeClaim: {claimName: "+a.pick("data", "d-db-0")+"}}],",
		" volumes: [{name: v, ephemeral: {volumeClaimTemplate: {spec: "+a.claimSpec()+"}}}],")
	return fmt.Sprintf("{%s tolerations: [%s], terminationGracePeriodSeconds: %s, containers: [{name: c, image: %s, %s resources: {requests: {cpu: %s}}}]}",
		fields, strings.Join(a.some(3, a.toleration), ", "), a.pick("30", "0", "400"), a.pick("old", "new"),
		a.pick("", "", "readinessProbe: {tcpSocket: {port: 1}, initialDelaySeconds: 45},", "lifecycle: {preStop: {exec: {command: [sleep, '60']}}},"), a.pick("100m", "500m", "1", "2"))
}

func (a author) boundPod(name string) string {
	return fmt.Sprintf("{apiVersion: v1, kind: Pod, metadata: {name: %s}, spec: %s}", name, a.podSpec("nodeName: "+a.nodeName()+","))
}

func (a author) placedSpec(fields string) string {
	return a.podSpec(fields + a.pick("", "", "", " priorityClassName: system-node-critical,", " nodeName: "+a.nodeName()+",",
		" affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}]}},"))
}

func (a author) jobSpec() string {
	return fmt.Sprintf("{%s template: {metadata: {annotations: {kubewhen/runtime: %s%s}}, spec: %s}}",
		a.pick("", "completions: 3, parallelism: 2,", "backoffLimit: 1,", "activeDeadlineSeconds: 90,", "podReplacementPolicy: Failed,", "completionMode: Indexed, completions: 3, parallelism: 2, backoffLimitPerIndex: 1,", "ttlSecondsAfterFinished: 0,"),
		a.pick("forever", a.duration()), a.pick("", ", kubewhen/outcome: Failed"), a.placedSpec("restartPolicy: "+a.pick("Never", "OnFailure")+","))
}

func (a author) object() string {
	app := a.app()
	replicated := func(kind string, fields ...string) string {
		return fmt.Sprintf("{apiVersion: apps/v1, kind: %s, metadata: {name: %s}, spec: {%s selector: {matchLabels: {app: %[2]s}}, template: {metadata: {labels: {app: %[2]s}, %[5]s}, spec: %[4]s}}}",
			kind, app, a.pick(fields...), a.placedSpec(""), a.pick("", "", "", "annotations: {kubewhen/startup: never}", "annotations: {kubewhen/shutdown: 1s}", "finalizers: [a.io/b]"))
	}
	switch a.upTo(13) {
	case 11, 12, 13:
		return a.policy(app)
	case 0:
		return replicated("Deployment", "replicas: 3,", "replicas: 2, strategy: {type: Recreate},", "replicas: 4, minReadySeconds: 20,", "paused: true,")
	case 1:
		return replicated("StatefulSet", "replicas: 3,", "replicas: 3, podManagementPolicy: Parallel,", "replicas: 3, updateStrategy: {rollingUpdate: {partition: 1}},",
			"replicas: 2, persistentVolumeClaimRetentionPolicy: {whenScaled: Delete, whenDeleted: Delete}, volumeClaimTemplates: [{metadata: {name: d}, spec: "+a.claimSpec()+"}],")
	case 2:
		if a.upTo(2) == 0 {
			return replicated("ReplicaSet", "")
		}
		return replicated("DaemonSet", "", "minReadySeconds: 20,", "updateStrategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}},")
	case 3:
		return fmt.Sprintf("{apiVersion: batch/v1, kind: Job, metadata: {name: %s}, spec: %s}", app, a.jobSpec())
	case 4:
		return fmt.Sprintf("{apiVersion: batch/v1, kind: CronJob, metadata: {name: %s}, spec: {schedule: %q, concurrencyPolicy: %s, jobTemplate: {spec: %s}}}",
			app, a.pick("*/5 * * * *", "@every 100s", "0 0 31 2 *"), a.pick("Allow", "Forbid", "Replace"), a.jobSpec())
	case 5:
		return fmt.Sprintf("{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: %s}, spec: {%s, selector: {matchLabels: {app: %s}}}%s}",
			app, a.pick("minAvailable: 2", "maxUnavailable: 1", "minAvailable: 50%"), a.app(), a.pick("", "", ", status: {disruptionsAllowed: "+a.pick("0", "1")+"}"))
	case 6:
		return fmt.Sprintf("{apiVersion: v1, kind: Pod, metadata: {name: %s-%d, labels: {app: %[1]s}%[3]s%[4]s}, spec: %[5]s}", app, a.upTo(2),
			a.pick("", ", ownerReferences: [{kind: "+a.pick("ReplicaSet", "StatefulSet", "DaemonSet", "Job", "Deployment", "CronJob", "Node")+", name: "+app+"}]"),
			a.pick("", "", ", deletionTimestamp: 2027-03-01T00:00:20Z"), a.placedSpec(""))
	case 7:
		return a.node(a.nodeName())
	case 8:
		return a.listedPod(app)
	case 9:
		return a.pick(
			"{apiVersion: v1, kind: Service, metadata: {name: "+app+"}, spec: {selector: {app: "+app+"}}}",
			"{apiVersion: v1, kind: Namespace, metadata: {name: default, labels: {team: "+app+"}}}",
			"{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: usual}, globalDefault: true, value: "+a.pick("10", "-10")+"}")
	}
	return "{apiVersion: config.openshift.io/v1, kind: Node, metadata: {name: cluster}, spec: {workerLatencyProfile: " + a.pick("Default", "MediumUpdateAverageReaction", "LowUpdateSlowReaction") + "}}"
}

// listedPod returns a pod as a dump would list it, in a random state.
func (a author) listedPod(app string) string {
	state := rapid.SampledFrom([][2]string{
		{"nodeName: " + a.nodeName() + ",", "phase: Running, startTime: 2027-02-28T23:59:00Z"},
		{"nodeName: " + a.nodeName() + ",", `phase: Running, conditions: [{type: Ready, status: "False"}]`},
		{"nodeName: " + a.nodeName() + ",", "phase: Pending, containerStatuses: [{name: c, state: {waiting: {reason: ImagePullBackOff}}}]"},
		{"nodeName: elsewhere,", "phase: Running"},
		{"nodeName: " + a.pick(a.nodeName(), "elsewhere") + ",", "phase: " + a.pick("Succeeded", "Failed")},
		{"", `phase: Pending, conditions: [{type: PodScheduled, status: "False", reason: Unschedulable}], nominatedNodeName: ` + a.nodeName()},
		{"schedulingGates: [{name: g}],", "phase: Pending"},
	}).Draw(a.T, "state")
	return fmt.Sprintf("{apiVersion: v1, kind: Pod, metadata: {name: %s-%d, uid: u, labels: {app: %[1]s}%[3]s}, spec: %[4]s, status: {%[5]s}}", app, a.upTo(4),
		a.pick("", ", ownerReferences: [{controller: true, kind: "+a.pick("ReplicaSet", "StatefulSet", "Job", "PodSet")+", name: "+app+"}]"), a.podSpec(state[0]), state[1])
}

func (a author) command() string {
	node, kind := a.nodeName(), a.pick("deploy", "sts", "rs")
	return "kubectl " + a.pick(
		"drain "+node+" --ignore-daemonsets --force "+a.pick("", "--timeout=1m", "--disable-eviction", "--grace-period=0", "--skip-wait-for-delete-timeout=5"),
		"drain -l topology.kubernetes.io/zone=a", a.pick("cordon ", "uncordon ")+node,
		"taint nodes "+node+" "+a.pick("spot:NoExecute", "spot-", "node.kubernetes.io/out-of-service:NoExecute", "node.kubernetes.io/unreachable-", "node.kubernetes.io/not-ready:NoExecute"),
		"label node "+node+" topology.kubernetes.io/zone=b --overwrite", "label pods -l app=web app=db --overwrite",
		fmt.Sprint("scale ", kind, " --all --replicas=", a.upTo(4)), "delete node "+node,
		"delete "+a.pick("pods", "pods --force", "jobs", "pdb", "cj", "ds", "ns", "svc", "pc", "pvc", "pv", "quota", "hpa", kind)+" --all",
		"rollout "+a.pick("restart", "restart", "undo", "status")+" "+a.pick("deploy", "sts", "ds"), "rollout "+a.pick("pause", "resume")+" deploy",
		"delete sts --all --cascade=orphan", "wait --for=condition=Ready pods --all", "delete pods --field-selector=status.phase=Failed",
		"patch pod "+a.app()+`-0 -p '{"metadata":{"finalizers":null}}'`,
		"patch "+a.pick("ds", kind)+" "+a.app()+` -p '{"spec":{"template":{"spec":{"containers":[{"name":"c","image":"newer"}]}}}}'`,
		"patch cj "+a.app()+` -p '{"spec":{"schedule":"*/3 * * * *"}}'`, "patch pdb "+a.app()+` -p '{"spec":{"unhealthyPodEvictionPolicy":"AlwaysAllow"}}'`,
		"patch pod "+a.app()+`-1 -p '{"spec":{"schedulingGates":null}}'`, "patch node "+node+` -p '{"spec":{"taints":[{"key":"spot","effect":"NoExecute"}]}}'`,
		"patch "+a.pick("job", "cj")+" "+a.app()+` -p '{"spec":{"suspend":`+a.pick("true", "false")+`}}'`,
	)
}

func (a author) upgradeRules() string {
	return a.pick("", ", like: eks", ", like: gke", ", like: aks", ", like: openshift", ", like: karpenter", ", like: none") + a.pick("", ", maxSurge: 2", ", maxUnavailable: 2", ", maxSurge: 0, maxUnavailable: 1") +
		a.pick("", ", bootTime: "+a.duration()) + a.pick("", ", drainTimeout: "+a.duration())
}

func (a author) event() string {
	node, lasting := a.pick(a.nodeName(), a.nodeName(), "{zone: a}"), a.pick("", ", for: "+a.duration())
	when := a.pick("at: ", "at: ", "at: ", "window: often, at: ") + a.duration()
	switch a.upTo(6) {
	case 6:
		return "{" + when + ", " + a.pick("upgrade: "+a.pick(node, "{}")+a.upgradeRules(), "reclaim: "+node+", notice: "+a.duration(),
			"pressure: "+node+", short: 1Gi, resource: "+a.pick("memory", "disk")+lasting) + "}"
	case 0, 1:
		return fmt.Sprintf("{%s, run: %q}", when, a.command()+a.pick("", "", a.pick("; ", " && ", " || ", " & ", "; sleep 40; ")+a.command()))
	case 2:
		return "{" + when + ", apply: " + a.object() + "}"
	}
	return "{" + when + ", " + a.pick("fail: "+node+lasting, "fail: "+node+", cause: "+a.pick("kubelet", "terminated"), "notReady: "+node+lasting, "recover: "+node, "delay: "+node+", by: "+a.duration()+lasting,
		"load: "+a.app()+", cpu: "+a.pick("0", "1", "9"), "outage: "+a.pick("controller-manager", "scheduler")+lasting) + "}"
}

// nodeManager returns an object that adds or replaces nodes.
func (a author) nodeManager() string {
	return a.pick(
		"{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: k}, spec: {limits: {cpu: 12}, template: {spec: {"+a.pick("", "terminationGracePeriod: 2m")+"}}}}",
		"{apiVersion: eksctl.io/v1alpha5, kind: ClusterConfig, metadata: {name: c}, fargateProfiles: [{selectors: [{namespace: default, labels: {app: "+a.app()+"}}]}]}",
		"{apiVersion: machine.openshift.io/v1beta1, kind: MachineHealthCheck, metadata: {name: h}, spec: {unhealthyConditions: [{type: Ready, status: Unknown, timeout: 1m}]}}")
}

func (a author) cluster() (documents []string) {
	for i := range a.nodes {
		documents = append(documents, a.node(fmt.Sprint("n", i)))
	}
	return documents
}

func scenario(fields string, events ...string) string {
	return "{apiVersion: kubewhen/v1, kind: Scenario, spec: {" + fields + " events: [\n  " + strings.Join(events, ",\n  ") + "]}}"
}

func join(documents ...string) string { return strings.Join(documents, "\n---\n") + "\n" }

// story returns a random input with a cluster, its workloads, pasted commands and events of every kind.
func story(t *rapid.T) string {
	a := author{t, rapid.IntRange(1, 5).Draw(t, "nodes")}
	const pools = " nodePools: [{name: all, selector: topology.kubernetes.io/zone, max: 7, bootTime: 70s, replaceAfter: 5m}],"
	documents := append(a.cluster(), `aws ssm create-maintenance-window --name often --schedule "cron(0/10 * * * ? *)" --duration 1 --cutoff 0 --allow-unassociated-targets`, a.object(), a.object())
	documents = append(append(documents, a.some(5, a.object)...), a.some(2, a.command)...)
	documents = append(documents, a.some(1, a.nodeManager)...)
	platform := a.pick("", "", " platform: eks,", " platform: gke,", " platform: aks,", " platform: openshift,")
	return join(append(documents, scenario("duration: 25m,"+platform+a.pick("", "", pools), append(a.some(10, a.event), a.event(), a.event())...))...)
}
