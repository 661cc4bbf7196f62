package printed

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// describer reads the output of kubectl describe for one kind. The output is of that kind if it has any of the keys in signs.
type describer struct {
	resource string
	signs    []string
	fields   []mapping
	finish   func(*description)
}

var metadata = []mapping{{"Labels", "metadata.labels", labels}, {"Annotations", "metadata.annotations", annotations}}

var common = []mapping{
	{"Namespace", "metadata.namespace", text}, {"CreationTimestamp", "metadata.creationTimestamp", moment}, {"Controlled By", "metadata.ownerReferences", owner},
	{"Finalizers", "metadata.finalizers", bracketed},
}

// describers are tried in this order.
var describers = []describer{
	{"node", []string{"Allocatable", "Unschedulable"}, nodeFields, finishNode},
	{"pod", []string{"Containers"}, slices.Concat(podSpec, podFields), finishPod},
	{"deployment", []string{"StrategyType"}, replicated, finishDeployment},
	{"cronjob", []string{"Concurrency Policy"}, cronJobFields, finishCronJob},
	{"job", []string{"Pods Statuses"}, jobFields, finishJob},
	{"statefulset", []string{"Update Strategy", "Volume Claims"}, replicated, finishStatefulSet},
	{"daemonset", []string{"Desired Number of Nodes Scheduled"}, replicated, finishDaemonSet},
	{"replicaset", []string{"Pods Status"}, replicated, nil},
	{"pdb", []string{"Min available", "Max unavailable"}, budgetFields, finishBudget},
	{"pvc", []string{"Used By", "Mounted By"}, storage, finishClaim},
	{"pv", []string{"Reclaim Policy"}, storage, finishVolume},
	{"storageclass", []string{"IsDefaultClass"}, classFields, finishClass},
	{"priorityclass", []string{"GlobalDefault"}, []mapping{
		{"Value", "value", number}, {"GlobalDefault", "globalDefault", truth}, {"PreemptionPolicy", "preemptionPolicy", text},
	}, nil},
}

// description is an object that is being read, and the outline that it is read from.
type description struct {
	object
	*field
	Reading
}

// Describe reads the output of kubectl describe for one object. For a node, it also returns the node's pods.
func Describe(text string) Reading {
	root := outline(text)
	at := slices.IndexFunc(describers, func(k describer) bool {
		return slices.ContainsFunc(k.signs, func(sign string) bool {
			return root.get(sign) != nil && (root.get(sign).value != "" || root.get(sign).under != nil)
		})
	})
	if at < 0 || root.get("API Version") != nil {
		return unreadable(root)
	}
	k, name := describers[at], root.get("Name")
	d := &description{object: header(k.resource, name.say(cmp.Or(name.text(), "unnamed")), kube.FromDescription), field: root}
	d.Clock = clockOf(root)
	d.take(root, slices.Concat(common, metadata, k.fields))
	if pods := root.get("Pod Template"); pods != nil && pods.get("Tolerations") == nil {
		d.annotate(kube.AnnotationRulesHidden, pods.say("true"))
	}
	if k.finish != nil {
		k.finish(d)
	}
	d.Objects = append([]*tree.Node{d.Node}, d.Objects...)
	return d.Reading
}

func (d *description) warn(remark string) { d.Remark, d.Warns = remark, true }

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

func (o *object) annotate(key string, value *tree.Node) {
	o.put("metadata.annotations["+key+"]", value)
}
