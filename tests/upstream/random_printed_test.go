package upstream

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	utilrand "k8s.io/apimachinery/pkg/util/rand"
	"k8s.io/apiserver/pkg/storage/names"
)

// printable generates objects as a live cluster has them, for kubectl to print.
type printable struct {
	*dice
	serial int
}

func newPrintable(seed int) *printable {
	d := newDice(seed)
	d.oddities, d.nodeRules, d.podRules = pick(d, 20, 60), 40, 30
	return &printable{dice: d}
}

// canary stands for a secret. It is in every kind of value that kubewhen must not keep.
const canary = "CANARY"

// freeText is a value that kubectl prints as it is. Its lines imitate the other things that a paste can contain.
func (p *printable) freeText() string {
	return canary + strings.Join(some(p.dice, 6, func() string {
		return pick(p.dice, "", "panic: connection refused", "goroutine 1 [running]:", "\t/src/main.go:12 +0x1d", "kubectl delete pod web", `{"status":"DOWN"}`,
			"Requests:", "  cpu: 64", "*/5 * * * *", "# a remark", "Ready: False", "NAME   READY   STATUS", "a, b=c")
	}), "\n")
}

// document is free text that also has the lines that separate the parts of a paste.
func (p *printable) document() string {
	return p.freeText() + pick(p.dice, "", "\n\n---\napiVersion: v1\nkind: Pod", "\n```\n$ ls\n```", "\nName: other\n")
}

func ago(d time.Duration) string { return time.Now().Add(-d).UTC().Format(time.RFC3339) }

func (p *printable) past() string {
	return ago(pick(p.dice, time.Second, time.Minute, time.Hour, 100*time.Hour) * time.Duration(1+p.IntN(200)))
}

// name returns a unique name. Some are also the names of commands.
func (p *printable) name() string {
	p.serial++
	if p.serial <= 4 && p.chance(15) {
		return []string{"kubectl", "aws", "sleep", "oc"}[p.serial-1]
	}
	return fmt.Sprint(pick(p.dice, "web", "db", "kubectl-debug", "3scale"), "-a", p.serial)
}

func (p *printable) labels() object {
	labels := p.podLabels()
	p.maybe(30, labels, "app.kubernetes.io/name", pick(p.dice, "shop", "", "A_b.c"))
	return labels
}

func (p *printable) annotations() object {
	annotations := object{}
	p.maybe(30, annotations, "example.com/config", p.document()+"\nkubewhen/shutdown: 9s")
	p.maybe(30, annotations, "a.example.com/token", canary+strings.Repeat("x", pick(p.dice, 5, 200)))
	p.maybe(20, annotations, "deployment.kubernetes.io/revision", "7")
	p.maybe(10, annotations, "volume.kubernetes.io/selected-node", pick(p.dice, "", strings.Repeat("n.", 60)+"n"))
	return annotations
}

func (p *printable) object(apiVersion, kind string, isNamespaced bool, fields object) object {
	o := labeled(manifest(apiVersion, kind, "", p.name(), fields), p.labels())
	maps.Copy(o["metadata"].(object), object{"uid": "0a1b2c3d-0", "creationTimestamp": p.past(), "annotations": p.annotations()})
	if isNamespaced {
		o["metadata"].(object)["namespace"] = pick(p.dice, "default", "shop", "aws")
	}
	return o
}

func ownedBy(o object, kind, name string) {
	o["metadata"].(object)["ownerReferences"] = []object{{"kind": kind, "name": name, "controller": true}}
}

func (p *printable) probe(isStartup bool) object {
	probe := pick(p.dice, object{"exec": object{"command": []string{"sh", "-c", pick(p.dice, "true delay=99s", p.freeText()+"\n")}}},
		object{"httpGet": object{"path": "/" + canary, "port": 80}}, object{"tcpSocket": object{"port": "db"}}, object{"grpc": object{"port": 9000}})
	p.maybe(60, probe, "initialDelaySeconds", p.IntN(90))
	p.maybe(60, probe, "periodSeconds", 1+p.IntN(30))
	if !isStartup {
		p.maybe(50, probe, "successThreshold", 1+p.IntN(6))
	}
	return probe
}

func (p *printable) dress(c object, mayProbe bool) {
	for _, key := range []string{"command", "args"} {
		p.maybe(30, c, key, pick(p.dice, []string{"sleep", "30"}, []string{"/bin/sh", "-c", "sleep 5m"}, []string{"sleep", "infinity"}, []string{"sh", "-c", p.document()}))
	}
	p.maybe(30, c, "env", []object{{"name": "Requests", "value": p.document()}, {"name": "B", "value": canary}})
	p.maybe(30, c, "ports", []object{{"containerPort": 8000 + p.IntN(999), "name": "http"}, {"containerPort": 53, "hostPort": 2000 + p.IntN(50000), "protocol": "UDP"}})
	if mayProbe {
		p.maybe(40, c, "readinessProbe", p.probe(false))
		p.maybe(20, c, "startupProbe", p.probe(true))
		p.maybe(20, c, "livenessProbe", p.probe(true))
	}
}

func (p *printable) disk() object {
	return pick(p.dice,
		object{"awsElasticBlockStore": object{"volumeID": "aws://eu-west-1a/vol-1"}}, object{"gcePersistentDisk": object{"pdName": "disk-1", "readOnly": p.chance(50)}},
		object{"azureDisk": object{"diskName": "d", "diskURI": "/subscriptions/s/disks/d"}}, object{"cinder": object{"volumeID": "c-1"}},
		object{"iscsi": object{"targetPortal": "10.0.0.1", "iqn": "iqn.2001-04.com.example:disk", "readOnly": p.chance(50)}},
		object{"rbd": object{"monitors": []string{"10.0.0.1:6789", "10.0.0.2:6789"}, "image": "i", "pool": "fast"}}, object{"vsphereVolume": object{"volumePath": "[ds] a.vmdk"}},
		object{"nfs": object{"server": "nfs", "path": "/a"}}, object{"hostPath": object{"path": "/var"}})
}

func (p *printable) claimSpec() object {
	spec := object{"accessModes": p.accessModes(), "resources": object{"requests": object{"storage": pick(p.dice, "50Mi", "1Gi", "9G")}}}
	p.maybe(80, spec, "storageClassName", "fast")
	p.maybe(20, spec, "volumeMode", "Block")
	return spec
}

func (p *printable) spec() object {
	spec := p.podSpec(true)
	// kubewhen rejects the random combinations of these that an API server would reject, and kubectl doesn't print them.
	for _, key := range []string{"affinity", "hostNetwork", "resources", "overhead"} {
		delete(spec, key)
	}
	for _, key := range []string{"containers", "initContainers"} {
		list, _ := spec[key].([]object)
		for _, c := range list {
			delete(c, "ports")
			c["resources"] = pick(p.dice, object{}, object{"requests": object{"cpu": "250m", "memory": "1.5Gi"}},
				object{"limits": object{"cpu": "2", gpu: 1, hugePages: "64Mi"}, "requests": object{"cpu": "0.1", "ephemeral-storage": "1Gi"}})
			p.dress(c, key == "containers")
			if c["restartPolicy"] != nil { // Only a probe shows that a container is a sidecar before it has started.
				c["startupProbe"] = p.probe(true)
			}
		}
	}
	var volumes []object
	for i := range p.IntN(4) {
		volume := pick(p.dice, p.disk(), object{"emptyDir": pick(p.dice, object{}, object{"sizeLimit": "2Gi", "medium": "Memory"})},
			object{"persistentVolumeClaim": object{"claimName": "data-0"}}, object{"configMap": object{"name": "config"}}, object{"image": object{"reference": p.image()}},
			object{"ephemeral": object{"volumeClaimTemplate": object{"metadata": object{"labels": p.labels()}, "spec": p.claimSpec()}}})
		volume["name"] = fmt.Sprint("v", i)
		volumes = append(volumes, volume)
	}
	spec["volumes"] = volumes
	tolerations, _ := spec["tolerations"].([]object)
	spec["tolerations"] = append(slices.DeleteFunc(tolerations, func(t object) bool { return t["operator"] == "Gt" || t["operator"] == "Lt" }), // kubectl prints these as Equal.
		object{"key": "node.kubernetes.io/not-ready", "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": pick(p.dice, 0, 300, -5)},
		object{"key": "node.kubernetes.io/unreachable", "operator": pick(p.dice, "Exists", "Equal"), "effect": "NoExecute"})
	if spreads, _ := spec["topologySpreadConstraints"].([]object); spreads != nil {
		for i, spread := range spreads {
			spread["topologyKey"], spread["labelSelector"] = []string{zone, hostname, "rack"}[i], p.selector()
			delete(spread, "matchLabelKeys")
		}
	}
	p.maybe(5, spec, "schedulingGroup", object{"podGroupName": "gang"})
	return spec
}

func (p *printable) selector() object {
	return pick(p.dice, nil, object{}, object{"matchLabels": object{"app": p.app(), "tier": ""}},
		object{"matchLabels": object{"app": "web"}, "matchExpressions": []object{{"key": "my.app", "operator": "In", "values": []string{"web"}}}},
		object{"matchExpressions": []object{{"key": "app", "operator": "NotIn", "values": []string{"db", "web"}}, {"key": "tier", "operator": pick(p.dice, "Exists", "DoesNotExist")}}})
}

func (p *printable) exit(code int, finished string) object {
	exit := object{"exitCode": code, "reason": map[bool]string{true: "Completed", false: pick(p.dice, "Error", "OOMKilled")}[code == 0], "startedAt": p.past(), "finishedAt": finished}
	p.maybe(50, exit, "message", p.document())
	return object{"terminated": exit}
}

// podState is a state that a kubelet or a scheduler can leave a pod in.
type podState struct {
	phase, reason string
	isScheduled   bool
	// container returns the state of each main container. It is nil if no kubelet has reported any.
	container func() object
}

func (p *printable) podState() podState {
	waiting := func(reason string) func() object {
		return func() object { return object{"state": object{"waiting": object{"reason": reason}}} }
	}
	running := func(isReady bool) func() object {
		return func() object {
			status := object{"state": object{"running": object{"startedAt": p.past()}}, "ready": isReady}
			if p.chance(30) {
				status["restartCount"], status["lastState"] = 1+p.IntN(20), p.exit(2, p.past())
			}
			return status
		}
	}
	crashing := func() object {
		return object{"state": pick(p.dice, object{"waiting": object{"reason": "CrashLoopBackOff"}}, p.exit(1, ago(time.Second))),
			"lastState": p.exit(1, ago(90*time.Second)), "restartCount": 1 + p.IntN(500)}
	}
	lost := func() object {
		return object{"state": object{"terminated": object{"exitCode": 137, "reason": "ContainerStatusUnknown"}}, "lastState": p.exit(137, p.past()), "restartCount": 1}
	}
	return pick(p.dice,
		podState{"Running", "", true, running(true)}, podState{"Running", "", true, running(true)}, podState{"Running", "", true, running(false)},
		podState{"Running", "", true, crashing}, podState{"Pending", "", false, nil}, podState{"Pending", "", false, nil},
		podState{"Pending", "", true, waiting(pick(p.dice, "ContainerCreating", "ImagePullBackOff", "ErrImagePull", "CreateContainerConfigError", "InvalidImageName"))},
		podState{"Succeeded", "", true, func() object { return object{"state": p.exit(0, p.past())} }},
		podState{"Failed", "", true, func() object { return object{"state": p.exit(1, p.past())} }}, podState{"Failed", "Evicted", true, lost},
		podState{"Failed", pick(p.dice, "Evicted", "OutOfcpu", "OutOfexample.com/gpu", "NodeAffinity", "UnexpectedAdmissionError", "Terminated", "DeadlineExceeded"), true, nil})
}

// podName names a pod as its owner's controller would.
func (p *printable) podName(o object) {
	metadata := o["metadata"].(object)
	stem := metadata["name"].(string) + strings.Repeat("-long", pick(p.dice, 0, 0, 0, 7, 8, 9))
	kind, owner := pick(p.dice, "", "ReplicaSet", "ReplicaSet", "StatefulSet", "Job"), stem
	switch kind {
	case "":
		return
	case "StatefulSet":
		metadata["name"] = fmt.Sprint(stem, "-", p.IntN(120))
	case "ReplicaSet":
		owner += "-" + utilrand.SafeEncodeString(fmt.Sprint(p.Uint32()|1<<24))
	case "Job":
		owner = fmt.Sprint(strings.TrimSuffix(stem[:min(len(stem), 52)], "-"), "-", time.Now().Unix()/60)
	}
	if kind != "StatefulSet" { // The real generator cuts the name, but its random part doesn't follow the seed.
		generated := names.SimpleNameGenerator.GenerateName(owner + "-")
		metadata["name"] = generated[:len(generated)-5] + utilrand.SafeEncodeString(fmt.Sprintf("%05x", p.IntN(1<<20)))
	}
	ownedBy(o, kind, owner)
}

func (p *printable) pod() object {
	spec, state := p.spec(), p.podState()
	status := object{"phase": state.phase, "reason": state.reason}
	o := p.object("v1", "Pod", true, object{"spec": spec, "status": status})
	p.podName(o)
	p.maybe(20, spec, "runtimeClassName", "sandbox")
	p.maybe(15, spec, "resources", object{"requests": object{"cpu": "8", "memory": "8Gi"}})
	p.maybe(30, o["metadata"].(object)["annotations"].(object), "kubewhen/startup", "45s")
	if !state.isScheduled {
		status["conditions"] = []object{{"type": "PodScheduled", "status": "False", "reason": "Unschedulable"}}
		p.maybe(20, status, "nominatedNodeName", "n1")
		return o
	}
	spec["nodeName"], status["startTime"], status["hostIP"] = pick(p.dice, "n1", "ip-10-0-1-12.eu-west-1.compute.internal"), p.past(), "10.0.0.1"
	if state.reason != "" {
		status["message"] = pick(p.dice, "The node was low on resource: memory. ", "Pod was rejected: ") + p.document()
	}
	isReady := state.container != nil
	for _, key := range []string{"containers", "initContainers"} {
		var statuses []object
		list, _ := spec[key].([]object)
		for _, c := range list {
			if state.container == nil {
				break
			}
			own := state.container()
			if key == "initContainers" {
				own = object{"state": p.exit(0, p.past()), "ready": true}
			}
			if c["restartPolicy"] != nil && state.phase == "Running" {
				own = object{"state": object{"running": object{"startedAt": p.past()}}, "ready": true, "started": true}
			}
			own["name"], isReady = c["name"], isReady && own["ready"] == true
			statuses = append(statuses, own)
		}
		status[strings.TrimSuffix(key, "s")+"Statuses"] = statuses
	}
	conditions := []object{{"type": "PodScheduled", "status": "True"}}
	if p.chance(15) {
		isOpen := p.chance(50)
		spec["readinessGates"], isReady = []object{{"conditionType": "example.com/in-service"}}, isReady && isOpen
		conditions = append(conditions, object{"type": "example.com/in-service", "status": conditionStatus(isOpen)})
	}
	status["conditions"] = append(conditions, object{"type": "Ready", "status": conditionStatus(isReady)})
	if state.phase == "Running" && p.chance(20) {
		spec["terminationGracePeriodSeconds"] = 60
		// The seconds are even, because kubectl prints -1s as 0s.
		maps.Copy(o["metadata"].(object), object{"deletionTimestamp": ago(time.Duration(p.IntN(50)-25) * 2 * time.Second), "deletionGracePeriodSeconds": 60})
	}
	return o
}

func conditionStatus(holds bool) string { return map[bool]string{true: "True", false: "False"}[holds] }

func (p *printable) liveNode() object {
	random := p.node(p.serial)
	room := object{"cpu": pick(p.dice, "64", "63920m"), "memory": pick(p.dice, "256Gi", "7901236Ki"), "pods": "110", gpu: "8", hugePages: "1Gi"}
	var conditions []object
	for _, kind := range []string{"MemoryPressure", "KernelDeadlock", "Ready"} {
		conditions = append(conditions, object{"type": kind, "status": pick(p.dice, "True", "True", "False", "Unknown"), "reason": pick(p.dice, "KubeletReady", "NodeStatusUnknown"),
			"lastHeartbeatTime": p.past(), "lastTransitionTime": p.past(), "message": pick(p.dice, "kubelet is posting ready status", p.freeText())})
	}
	o := p.object("v1", "Node", false, object{"spec": random["spec"], "status": object{"capacity": room, "allocatable": room, "conditions": conditions,
		"nodeInfo": object{"kubeletVersion": pick(p.dice, "v1.37.3", "v1.31.4-eks-aeac579"), "osImage": pick(p.dice, "Ubuntu 24.04 LTS", ""), "architecture": "amd64"}}})
	labels := random["metadata"].(object)["labels"].(object)
	p.maybe(30, labels, "node-role.kubernetes.io/"+pick(p.dice, "control-plane", "worker"), pick(p.dice, "", "true"))
	return labeled(o, labels)
}

func (p *printable) template(restartPolicy string) object {
	spec, labels := p.spec(), p.labels()
	delete(spec, "priority")
	spec["restartPolicy"], labels["app"] = restartPolicy, "web"
	annotations := p.annotations()
	p.maybe(30, annotations, "kubewhen/startup", "45s")
	return object{"metadata": object{"labels": labels, "annotations": annotations}, "spec": spec}
}

func (p *printable) workload(kind string, spec object) object {
	spec["template"], spec["minReadySeconds"] = p.template("Always"), pick(p.dice, 0, 20)
	spec["selector"] = pick(p.dice, object{"matchLabels": object{"app": "web"}},
		object{"matchExpressions": []object{{"key": "app", "operator": "In", "values": []string{"db", "web"}}, {"key": "canary", "operator": "DoesNotExist"}}})
	if kind != "DaemonSet" {
		spec["replicas"] = p.IntN(12)
	}
	return p.object("apps/v1", kind, true, object{"spec": spec})
}

func (p *printable) portion() any { return pick[any](p.dice, 1, 3, "10%", "100%") }

func (p *printable) deployment() object {
	isPaused := p.chance(20)
	o := p.workload("Deployment", object{"paused": isPaused, "strategy": pick(p.dice, object{}, object{"type": "Recreate"},
		object{"rollingUpdate": object{"maxSurge": pick(p.dice, 0, p.portion()), "maxUnavailable": p.portion()}})})
	progress := pick(p.dice, object{"status": "True", "reason": "NewReplicaSetAvailable"}, object{"status": "False", "reason": "ProgressDeadlineExceeded"})
	if isPaused {
		progress = object{"status": "Unknown", "reason": "DeploymentPaused"}
	}
	progress["type"] = "Progressing"
	o["status"] = object{"conditions": []object{progress}}
	return o
}

func (p *printable) replicaSet() object {
	o := p.workload("ReplicaSet", object{})
	ownedBy(o, "Deployment", "web")
	return o
}

func (p *printable) statefulSet() object {
	var claims []object
	for i := range p.IntN(3) {
		claims = append(claims, object{"metadata": object{"name": fmt.Sprint("data", i), "labels": p.labels(),
			"annotations": pick(p.dice, nil, object{"helm.sh/hook": "pre-install", "token": canary})}, "spec": p.claimSpec()})
	}
	return p.workload("StatefulSet", object{
		"podManagementPolicy": pick(p.dice, "OrderedReady", "Parallel"), "volumeClaimTemplates": claims, "serviceName": "db",
		"updateStrategy": pick(p.dice, object{}, object{"type": "OnDelete"},
			object{"type": "RollingUpdate", "rollingUpdate": object{"partition": p.IntN(4), "maxUnavailable": p.portion()}}),
		"persistentVolumeClaimRetentionPolicy": object{"whenDeleted": pick(p.dice, "Retain", "Delete"), "whenScaled": pick(p.dice, "Retain", "Delete")},
	})
}

func (p *printable) daemonSet() object { return p.workload("DaemonSet", object{}) }

func (p *printable) jobSpec() object {
	spec := object{"template": p.template("Never"), "parallelism": 1 + p.IntN(4), "completions": 5 + p.IntN(9)}
	p.maybe(30, spec, "activeDeadlineSeconds", 1+p.IntN(900))
	return spec
}

func (p *printable) job() object {
	spec, status := p.jobSpec(), object{"startTime": p.past(), "succeeded": 3, "failed": p.IntN(3)}
	spec["backoffLimit"], spec["selector"] = 2+p.IntN(4), object{"matchLabels": object{"app": "web"}}
	p.maybe(30, spec, "ttlSecondsAfterFinished", p.IntN(900))
	if p.chance(30) {
		spec["completionMode"], status["completedIndexes"] = "Indexed", "0,2-3"
	}
	switch p.IntN(5) {
	case 0:
		status["completionTime"], status["conditions"] = p.past(), []object{{"type": "Complete", "status": "True"}}
	case 1:
		status["failed"], status["conditions"] = spec["backoffLimit"].(int)+1, []object{{"type": "Failed", "status": "True"}}
	case 2:
		spec["suspend"] = true
	case 3:
		status["active"], status["ready"] = 2, 1
	}
	o := p.object("batch/v1", "Job", true, object{"spec": spec, "status": status})
	ownedBy(o, "CronJob", "report")
	return o
}

func (p *printable) cronJob() object {
	spec := object{"schedule": pick(p.dice, "*/5 * * * *", "0 2 * * MON-FRI", "@daily", "@every 90m", "30 4 1,15 JAN ?", "CRON_TZ=Asia/Tokyo 0 9 * * *"),
		"jobTemplate": object{"spec": p.jobSpec()}, "suspend": p.chance(30), "concurrencyPolicy": pick(p.dice, "Allow", "Forbid", "Replace"),
		"successfulJobsHistoryLimit": p.IntN(5), "failedJobsHistoryLimit": p.IntN(5)}
	if !strings.Contains(spec["schedule"].(string), "TZ=") {
		p.maybe(50, spec, "timeZone", pick(p.dice, "Europe/Berlin", "Etc/UTC"))
	}
	p.maybe(40, spec, "startingDeadlineSeconds", p.IntN(900))
	status := object{}
	p.maybe(60, status, "lastScheduleTime", p.past())
	p.maybe(40, status, "active", []object{{"name": "report-1"}, {"name": "report-2"}})
	return p.object("batch/v1", "CronJob", true, object{"spec": spec, "status": status})
}

func (p *printable) budget() object {
	return p.object("policy/v1", "PodDisruptionBudget", true, object{
		"spec":   object{pick(p.dice, "minAvailable", "maxUnavailable"): pick(p.dice, 0, p.portion()), "selector": p.selector()},
		"status": object{"disruptionsAllowed": p.IntN(3), "currentHealthy": p.IntN(9), "desiredHealthy": p.IntN(9), "expectedPods": p.IntN(9)},
	})
}

func (p *printable) claim() object {
	spec := p.claimSpec()
	status := object{"phase": "Pending"}
	if p.chance(70) {
		spec["volumeName"] = "pvc-1"
		status = object{"phase": "Bound", "accessModes": spec["accessModes"], "capacity": spec["resources"].(object)["requests"]}
	}
	o := p.object("v1", "PersistentVolumeClaim", true, object{"spec": spec, "status": status})
	p.maybe(70, o["metadata"].(object), "finalizers", []string{"kubernetes.io/pvc-protection", "example.com/backup"})
	return o
}

func (p *printable) volume() object {
	spec := pick(p.dice, p.disk(), object{"csi": object{"driver": ebs, "volumeHandle": "vol-1", "volumeAttributes": object{"token": canary, "Driver": "other"}}})
	maps.Copy(spec, object{"capacity": object{"storage": "10Gi"}, "accessModes": p.accessModes(), "persistentVolumeReclaimPolicy": pick(p.dice, "Retain", "Delete")})
	p.maybe(70, spec, "storageClassName", "fast")
	p.maybe(20, spec, "volumeMode", "Block")
	p.maybe(60, spec, "claimRef", object{"namespace": "shop", "name": "data-0"})
	p.maybe(70, spec, "nodeAffinity", object{"required": object{"nodeSelectorTerms": some(p.dice, 2, func() object {
		return object{"matchExpressions": some(p.dice, 3, func() object {
			return pick(p.dice, object{"key": zone, "operator": pick(p.dice, "In", "NotIn"), "values": pick(p.dice, []string{"a", "b"}, []string{""})},
				object{"key": "disk", "operator": pick(p.dice, "Exists", "DoesNotExist")}, object{"key": "gen", "operator": pick(p.dice, "Gt", "Lt"), "values": []string{"3"}})
		})}
	})}})
	return p.object("v1", "PersistentVolume", false, object{"spec": spec,
		"status": object{"phase": pick(p.dice, "Available", "Bound", "Released"), "message": pick(p.dice, "", p.document())}})
}

func (p *printable) storageClass() object {
	parameters := object{}
	p.maybe(50, parameters, pick(p.dice, "skuName", "type"), pick(p.dice, "Premium_ZRS", "gp3"))
	p.maybe(30, parameters, "topologyConstrainedPools", "[{\"poolName\":\"a\",\n \"domainSegments\":[{\"domainLabel\":\"zone\",\"value\":\"a\"}]}]")
	p.maybe(40, parameters, pick(p.dice, "adminSecret", "userPassword"), canary)
	o := p.object("storage.k8s.io/v1", "StorageClass", false, object{"provisioner": ebs, "parameters": parameters,
		"reclaimPolicy": pick(p.dice, "Retain", "Delete"), "volumeBindingMode": pick(p.dice, "Immediate", "WaitForFirstConsumer")})
	p.maybe(30, o, "mountOptions", []string{"debug", "password=" + canary})
	p.maybe(50, o, "allowedTopologies", some(p.dice, 2, func() object {
		return object{"matchLabelExpressions": []object{{"key": zone, "values": []string{pick(p.dice, "a", "b"), "c"}}, {"key": "rack", "values": []string{"1"}}}}
	}))
	annotations := object{}
	p.maybe(50, annotations, "kubectl.kubernetes.io/last-applied-configuration", `{"apiVersion":"storage.k8s.io/v1","parameters":{"a":"`+canary+`"}}`+"\n")
	p.maybe(50, annotations, "storageclass.kubernetes.io/is-default-class", "true")
	o["metadata"].(object)["annotations"] = annotations
	return o
}

func (p *printable) priorityClass() object {
	o := p.object("scheduling.k8s.io/v1", "PriorityClass", false, object{"value": pick(p.dice, priorities...), "globalDefault": p.chance(30),
		"preemptionPolicy": pick(p.dice, "Never", "PreemptLowerPriority"), "description": pick(p.dice, "", p.document())})
	o["metadata"].(object)["annotations"] = pick(p.dice, nil, object{"kubectl.kubernetes.io/last-applied-configuration": `{"kind":"PriorityClass"}` + "\n", "owner": canary})
	return o
}
