package printed

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// describer reads the output of kubectl describe for one kind. The output is of that kind if it has any of the keys in signs.
type describer struct {
	resource string
	signs    []string
	fields   []mapping
	finish   func(*object, *field)
}

var metadata = []mapping{{"Labels", "metadata.labels", labels}, {"Annotations", "metadata.annotations", annotations}}

var common = []mapping{
	{"Namespace", "metadata.namespace", text}, {"CreationTimestamp", "metadata.creationTimestamp", moment}, {"Controlled By", "metadata.ownerReferences", owner},
}

var replicated = []mapping{
	{"Selector", "spec.selector", selector}, {"Replicas", "spec.replicas", desired}, {"Pod Template", "spec.template", template},
	{"MinReadySeconds", "spec.minReadySeconds", number},
}

var jobSpec = []mapping{
	{"Parallelism", "spec.parallelism", number}, {"Completions", "spec.completions", number}, {"Completion Mode", "spec.completionMode", text},
	{"Backoff Limit", "spec.backoffLimit", number}, {"Active Deadline Seconds", "spec.activeDeadlineSeconds", number}, {"Pod Template", "spec.template", template},
}

var storage = []mapping{{"StorageClass", "spec.storageClassName", text}, {"Access Modes", "spec.accessModes", accessModes}, {"VolumeMode", "spec.volumeMode", text}}

var describers = []describer{
	{"node", []string{"Allocatable", "Unschedulable"}, []mapping{
		{"Taints", "spec.taints", taints}, {"Unschedulable", "spec.unschedulable", truth}, {"Conditions", "status.conditions", conditions},
		{"Capacity", "status.capacity", amounts}, {"Allocatable", "status.allocatable", amounts},
	}, func(o *object, d *field) {
		o.put("status.nodeInfo.kubeletVersion", text(d.get("System Info").get("Kubelet Version")))
	}},
	{"pod", []string{"Containers"}, nil, finishPod},
	{"deployment", []string{"StrategyType"}, replicated, finishDeployment},
	{"cronjob", []string{"Concurrency Policy"}, []mapping{
		{"Schedule", "spec.schedule", text}, {"Time Zone", "spec.timeZone", text}, {"Concurrency Policy", "spec.concurrencyPolicy", text}, {"Suspend", "spec.suspend", truth},
		{"Starting Deadline Seconds", "spec.startingDeadlineSeconds", number}, {"Last Schedule Time", "status.lastScheduleTime", moment},
	}, finishCronJob},
	{"job", []string{"Pods Statuses"}, []mapping{
		{"Selector", "spec.selector", selector}, {"Suspend", "spec.suspend", truth}, {"Start Time", "status.startTime", moment}, {"Completed At", "status.completionTime", moment},
	}, finishJob},
	{"statefulset", []string{"Update Strategy", "Volume Claims"}, replicated, finishStatefulSet},
	{"daemonset", []string{"Desired Number of Nodes Scheduled"}, replicated, func(o *object, d *field) {
		if nodes := d.get("Node-Selector"); nodes != nil {
			o.put("spec.template.spec.nodeSelector", labels(nodes))
		}
	}},
	{"replicaset", []string{"Pods Status"}, replicated, nil},
	{"pdb", []string{"Min available", "Max unavailable"}, []mapping{
		{"Min available", "spec.minAvailable", number}, {"Max unavailable", "spec.maxUnavailable", number}, {"Selector", "spec.selector", selector},
	}, nil},
	{"pvc", []string{"Used By", "Mounted By"}, storage, func(o *object, d *field) {
		o.put("spec.volumeName", text(d.get("Volume")))
		o.put("spec.resources.requests.storage", capacity(d))
		o.put("status.phase", d.say(strings.TrimSuffix(wordBefore(d.get("Status").text()+" ", " "), "Terminating")))
	}},
	{"pv", []string{"Reclaim Policy"}, storage, finishVolume},
	{"storageclass", []string{"IsDefaultClass"}, []mapping{{"Provisioner", "provisioner", text}, {"VolumeBindingMode", "volumeBindingMode", text}}, func(o *object, d *field) {
		if d.get("IsDefaultClass").text() == "Yes" {
			o.put("metadata.annotations["+kube.AnnotationDefaultClass+"]", d.say("true"))
		}
	}},
	{"priorityclass", []string{"GlobalDefault"}, []mapping{
		{"Value", "value", number}, {"GlobalDefault", "globalDefault", truth}, {"PreemptionPolicy", "preemptionPolicy", text},
	}, nil},
}

// Describe reads the output of kubectl describe for one object. For a node, it also returns the node's pods.
func Describe(text string) Reading {
	d := outline(text)
	name := d.get("Name")
	at := slices.IndexFunc(describers, func(k describer) bool {
		return slices.ContainsFunc(k.signs, func(sign string) bool {
			return d.get(sign) != nil && (d.get(sign).value != "" || d.get(sign).under != nil)
		})
	})
	if at < 0 || d.get("API Version") != nil {
		return unreadable(d)
	}
	k := describers[at]
	o := header(k.resource, name.say(cmp.Or(name.text(), "unnamed")), kube.FromDescription)
	o.take(d, slices.Concat(common, metadata, k.fields))
	if k.finish != nil {
		k.finish(&o, d)
	}
	r := Reading{Objects: []*tree.Node{o.Node}}
	if k.resource == "node" {
		r.Objects = append(r.Objects, podsOn(o.Value("metadata", "name"), d)...)
	}
	if k.resource == "node" && (d.get("Taints") == nil || d.get("Allocated resources") == nil) {
		r.Remark, r.Warns = "This description is incomplete, so the node is assumed to have only the taints and pods shown. "+
			"Paste the full output of `kubectl describe node`.", true
	}
	if k.resource == "pdb" && d.get("Status").get("Allowed disruptions").text() == "0" {
		r.Remark, r.Warns = sayBlocking(name.text()), true
	}
	if k.resource == "pod" && (d.get("Tolerations") == nil || name == nil) {
		r.Objects[0] = o.Put("spec.tolerations", cmp.Or(o.Get("spec", "tolerations"), usualTolerations()))
		r.Remark, r.Warns = "This description is incomplete, so the pod is assumed to have only the selectors, tolerations and volumes shown. "+
			"Paste the full output of `kubectl describe pod`.", true
	}
	return r
}

func unreadable(d *field) Reading {
	switch {
	case len(d.lines()) == 1 && d.get("Events") != nil:
		return Reading{}
	case d.get("Containers") != nil || d.get("Allocatable") != nil:
		return Reading{Warns: true, Remark: "This `kubectl describe` output can't be read because it has lost its indentation. Copy it from the terminal again."}
	case d.get("Name") == nil || d.get("Node") != nil || d.get("Roles") != nil:
		return Reading{Warns: true, Remark: "This excerpt of `kubectl describe` output is too short to simulate. Paste the full output, starting at `Name:`."}
	}
	return Reading{Warns: true, Remark: fmt.Sprintf("The description of %s was skipped. kubewhen reads `kubectl describe` output only for nodes, pods, workloads, "+
		"CronJobs, PDBs, PVCs, PersistentVolumes, StorageClasses and PriorityClasses. For other kinds, paste the output of `kubectl get -o yaml`.",
		words.Code(d.get("Name").text()))}
}

// header starts an object that counts as live. Its uid records whether it came from a description or from a table.
func header(resource string, name *tree.Node, origin kube.Origin) object {
	kind := kube.FindResource(resource)
	o := object{(*field)(nil).strs("apiVersion", kind.APIVersion, "kind", kind.Name)}
	o.put("metadata.name", name)
	o.put("metadata.uid", tree.Str(origin.Saved()))
	return o
}

func finishDeployment(o *object, d *field) {
	o.put("spec.strategy.type", text(d.get("StrategyType")))
	rolling := d.get("RollingUpdateStrategy")
	o.put("spec.strategy.rollingUpdate.maxUnavailable", rolling.number(wordBefore(rolling.text(), " max unavailable")))
	o.put("spec.strategy.rollingUpdate.maxSurge", rolling.number(wordBefore(rolling.text(), " max surge")))
	if slices.ContainsFunc(d.get("Conditions").lines(), func(f *field) bool { return strings.HasSuffix(f.line, "DeploymentPaused") }) {
		o.put("spec.paused", tree.Boolean(true))
	}
}

func jobFrom(o *object, d *field) {
	o.take(d, jobSpec)
	o.put("spec.template.spec.restartPolicy", d.say("Never"))
}

func finishJob(o *object, d *field) {
	jobFrom(o, d)
	counts := d.get("Pods Statuses")
	o.put("status.succeeded", counts.number(wordBefore(counts.text(), " Succeeded")))
	o.put("status.failed", counts.number(wordBefore(counts.text(), " Failed")))
	if strings.HasPrefix(counts.text(), "0 ") && !strings.Contains(counts.text(), " 0 Failed") && d.get("Completed At") == nil {
		o.add("status.conditions", counts.strs("type", "Failed", "status", "True"))
	}
}

func finishCronJob(o *object, d *field) {
	var job object
	jobFrom(&job, d)
	o.put("spec.jobTemplate", job.Node)
	for _, name := range strings.Fields(strings.ReplaceAll(d.get("Active Jobs").text(), ",", " ")) {
		o.add("status.active", d.strs("name", name))
	}
}

func capacity(d *field) *tree.Node { return cmp.Or(text(d.get("Capacity")), tree.Str("1Gi")) }

func finishStatefulSet(o *object, d *field) {
	strategy := d.get("Update Strategy")
	o.put("spec.updateStrategy.type", text(strategy))
	o.put("spec.updateStrategy.rollingUpdate.partition", number(strategy.get("Partition")))
	var claims []*field // kubectl prints the fields of all the PVC templates in one flat list.
	for _, f := range d.get("Volume Claims").lines() {
		if f.key == "Name" || claims == nil {
			claims = append(claims, &field{at: f.at})
		}
		claims[len(claims)-1].under = append(claims[len(claims)-1].under, f)
	}
	for _, f := range claims {
		var claim object
		claim.put("metadata.name", text(f.get("Name")))
		claim.take(f, storage)
		claim.put("spec.resources.requests.storage", capacity(f))
		o.add("spec.volumeClaimTemplates", claim.Node)
	}
}

func finishVolume(o *object, d *field) {
	source := d.get("Source")
	o.put("spec.capacity.storage", capacity(d))
	o.put("spec.nodeAffinity", nodeTerms(d.get("Node Affinity")))
	if namespace, name, claimed := strings.Cut(d.get("Claim").text(), "/"); claimed {
		o.put("spec.claimRef", d.strs("namespace", namespace, "name", name))
	}
	if driver := source.get("Driver").text(); driver != "" {
		o.put("spec.csi", source.strs("driver", driver, "volumeHandle", cmp.Or(source.get("VolumeHandle").text(), "unknown")))
	} else if id := cmp.Or(source.get("VolumeID"), source.get("PDName"), source.get("DiskURI")); id != nil {
		o.put("spec.awsElasticBlockStore", id.strs("volumeID", id.text()))
	} else {
		o.put("spec.hostPath.path", d.say("/unknown"))
	}
	o.put("status.phase", text(d.get("Status")))
}

// podsOn lists a node's pods with their requests. It adds a placeholder pod that requests the node's total allocated resources.
func podsOn(node string, d *field) (pods []*tree.Node) {
	for _, row := range d.get("Non-terminated Pods").lines() {
		const memory = 6 // Each amount is followed by its percentage.
		if cells := strings.Fields(row.line); len(cells) > memory && strings.HasPrefix(cells[3], "(") {
			pods = append(pods, row.pod(cells[0], cells[1], node, "Running", row.strs(kube.CPU, cells[2], kube.Memory, cells[memory])).Node)
		}
	}
	totals := tree.MapOf()
	for _, row := range d.get("Allocated resources").lines() {
		if cells := strings.Fields(row.line); len(cells) > 2 && cells[1][0] > '0' && cells[1][0] <= '9' && !strings.HasPrefix(cells[0], "attachable-") && cells[0][0] >= 'a' {
			totals.Children = append(totals.Children, row.say(cells[1]).As(cells[0]))
		}
	}
	if totals.Children != nil {
		pods = append(pods, d.get("Allocated resources").pod("default", Allocated+node, node, "Running", totals).Node)
	}
	return pods
}

// Allocated is the name prefix of the placeholder pod that has a node's total requests.
const Allocated = "other-pods-on-"
