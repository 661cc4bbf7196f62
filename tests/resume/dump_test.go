package resume

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control/attachdetach"
	"github.com/kubewhen/kubewhen/internal/sim/control/deployment"
	"github.com/kubewhen/kubewhen/internal/sim/control/job"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// object is a JSON object. The statuses are written with the API's own field names, and not with the engine's types.
type object = map[string]any

// dumper writes a simulated cluster as its API server would list it.
type dumper struct {
	*cluster.Cluster
	items []object
	// hidden names something that the future depends on and that no dump shows, or is "".
	hidden string
}

// peek reads a controller's private state, for the parts of it that a real controller writes to a status or an annotation.
// Each step is a field's name or an index. A row that a table doesn't have yet is the zero value.
func peek(controller any, steps ...any) reflect.Value {
	v := reflect.ValueOf(controller).Elem()
	for _, step := range steps {
		switch index, isIndex := step.(int); {
		case !isIndex:
			v = v.FieldByName(step.(string))
		case index < v.Len():
			v = v.Index(index)
		default:
			v = reflect.Zero(v.Type().Elem())
		}
	}
	return v
}

func dump(c *cluster.Cluster) (text, hidden string) {
	d := &dumper{Cluster: c}
	for _, n := range c.Nodes {
		d.node(n)
	}
	for _, w := range c.Workloads {
		if w.Deleted == cluster.Never {
			d.workload(w)
		}
	}
	for _, p := range c.Pods {
		if p.Gone == cluster.Never {
			d.pod(p)
		}
	}
	d.policies()
	for _, claim := range c.Claims {
		d.add(claim.Claim, claim.Created)
	}
	for _, v := range c.Volumes {
		d.add(v.PersistentVolume, 0)
	}
	if slices.ContainsFunc(c.Drains, (*cluster.Drain).Busy) {
		d.hidden = "a drain, which runs in kubectl"
	}
	refused := map[int]int{}
	for _, r := range c.History.Refusals {
		if root := c.Workloads[r.Workload].Root; r.To == cluster.Never {
			refused[root]++
		}
	}
	if slices.ContainsFunc(slices.Collect(maps.Values(refused)), func(count int) bool { return count > 1 }) {
		d.hidden = "which ReplicaSet or Job of a workload asks first when a quota has room"
	}
	encoded, _ := json.MarshalIndent(object{"apiVersion": "v1", "kind": "List", "items": d.items}, "", " ")
	return string(encoded), d.hidden
}

func (d *dumper) stamp(t cluster.Time) string { return d.Clock(t).Format(time.RFC3339) }

// child returns a field that holds an object, and adds it if it is missing.
func child(parent object, name string) object {
	if parent[name] == nil {
		parent[name] = object{}
	}
	return parent[name].(object)
}

func (d *dumper) add(typed kube.Object, created cluster.Time) object {
	var o object
	if err := json.Unmarshal([]byte(manifest.Encode(typed).JSON()), &o); err != nil {
		panic(err)
	}
	child(o, "metadata")["creationTimestamp"] = d.stamp(created)
	d.items = append(d.items, o)
	return o
}

func (d *dumper) condition(kind string, holds bool, since cluster.Time) object {
	return object{"type": kind, "status": map[bool]string{true: "True", false: "False"}[holds], "lastTransitionTime": d.stamp(since)}
}

// since returns the time from which every state of a node has passed the test.
func since(n *cluster.Node, holds func(*history.NodeState) bool) (from cluster.Time) {
	for i := len(n.Timeline) - 1; i >= 0 && holds(&n.Timeline[i]); i-- {
		from = n.Timeline[i].From
	}
	return from
}

func (d *dumper) node(n *cluster.Node) {
	o := d.add(n.Item.Object, 0)
	child(o, "metadata")["labels"] = n.Labels
	taints := []object{}
	for _, t := range n.Taints {
		added := since(n, func(s *history.NodeState) bool { return slices.Contains(s.Taints, t) })
		taints = append(taints, object{"key": t.Key, "value": t.Value, "effect": t.Effect, "timeAdded": d.stamp(added)})
	}
	o["spec"] = object{"taints": taints, "unschedulable": n.Unschedulable}
	ready := d.condition("Ready", true, since(n, func(s *history.NodeState) bool { return s.Condition == n.Condition }))
	ready["status"] = n.Condition
	attached, inUse, volumes := []object{}, []string{}, cluster.Find[*attachdetach.Controller](d.Cluster)
	for _, v := range d.Volumes {
		name := "kubernetes.io/csi/" + v.Spec.CSI.Driver + "^" + v.Spec.CSI.VolumeHandle
		if v.Node != n.ID {
			continue
		}
		attached = append(attached, object{"name": name, "devicePath": ""})
		if peek(volumes, "inUse", v.ID).Bool() {
			inUse = append(inUse, name)
		}
		if unwanted := peek(volumes, "unwanted").MapIndex(reflect.ValueOf(v.ID)); unwanted.IsValid() &&
			!slices.ContainsFunc(slices.Collect(d.UsersOf(d.Claims[v.Claim].Key())), func(p *cluster.Pod) bool { return int64(p.Created) == unwanted.Int() }) {
			d.hidden = "when a volume's last pod was removed"
		}
	}
	status := child(o, "status")
	status["conditions"], status["volumesAttached"], status["volumesInUse"] = []object{ready}, attached, inUse
	if n.Dead && n.Condition != history.Unknown {
		d.hidden = "a failure that the control plane hasn't noticed"
	}
}

func header(apiVersion string, w *cluster.Workload) kube.Header {
	return kube.Header{APIVersion: apiVersion, Kind: w.Kind, Metadata: kube.Meta{Namespace: w.Namespace, Name: w.Name}}
}

func ownedBy(o object, w *cluster.Workload) {
	apiVersion := "apps/v1"
	if strings.HasSuffix(w.Kind, "Job") {
		apiVersion = "batch/v1"
	}
	child(o, "metadata")["ownerReferences"] = []object{{"apiVersion": apiVersion, "kind": w.Kind, "name": w.Name, "controller": true}}
}

func (d *dumper) workload(w *cluster.Workload) {
	typed := w.Object
	switch w.Kind {
	case "ReplicaSet":
		typed = &kube.ReplicaSet{Header: header("apps/v1", w), Spec: kube.Replicated{Selector: w.Selector, Template: *w.Template, MinReadySeconds: int64(w.MinReady.Seconds())}}
	case "Job":
		typed = &kube.Job{Header: header("batch/v1", w), Spec: *w.Job.Spec}
	}
	o := d.add(typed, w.Created)
	if w.Root != w.ID {
		ownedBy(o, d.Workloads[w.Root])
	}
	if kube.ReplicatedOf(typed) != nil {
		child(o, "spec")["replicas"] = w.Replicas
	}
	annotations, status, deployments := child(child(o, "metadata"), "annotations"), object{}, cluster.Find[*deployment.Controller](d.Cluster)
	o["status"] = status
	switch w.Kind {
	case "Deployment":
		progress := peek(deployments, "progress", w.ID)
		kind := progress.FieldByName("condition").Uint()
		condition := d.condition("Progressing", !w.TimedOut, w.Created)
		condition["reason"] = []string{"", "ReplicaSetUpdated", "DeploymentPaused", "NewReplicaSetAvailable", "ProgressDeadlineExceeded"}[kind]
		condition["lastUpdateTime"] = d.stamp(cluster.Time(progress.FieldByName("updatedAt").Int()))
		status["conditions"], annotations["deployment.kubernetes.io/revision"] = []object{condition}, strconv.Itoa(len(w.Children))
	case "ReplicaSet":
		annotations["deployment.kubernetes.io/revision"] = strconv.Itoa(w.Revision)
		if size := peek(deployments, "sizes", w.ID); size.FieldByName("known").Bool() {
			annotations["deployment.kubernetes.io/desired-replicas"] = strconv.FormatInt(size.FieldByName("desired").Int(), 10)
			annotations["deployment.kubernetes.io/max-replicas"] = strconv.FormatInt(size.FieldByName("most").Int(), 10)
		}
	case "StatefulSet":
		status["updateRevision"] = w.PodLabels(w.Template)["controller-revision-hash"]
	case "DaemonSet":
		annotations["deprecated.daemonset.template.generation"] = w.PodLabels(w.Template)["pod-template-generation"]
	case "CronJob":
		if !w.Cron.LastScheduled.IsZero() {
			status["lastScheduleTime"] = w.Cron.LastScheduled
		}
	case "Job":
		d.jobStatus(w, status)
	}
}

func (d *dumper) jobStatus(w *cluster.Workload, status object) {
	j, jobs := w.Job, cluster.Find[*job.Controller](d.Cluster)
	failed, conditions := j.Failed, []object{}
	for _, p := range d.Pods {
		switch counted := p.Owner == w.ID && peek(jobs, "counted", p.ID).Bool(); {
		case counted && p.Tracked: // The real controller counts a pod only when it removes the finalizer.
			failed--
		case counted && p.Gone != cluster.Never && j.Finished == cluster.Never:
			d.hidden = "when a Job's removed pod failed"
		}
	}
	add := func(kind string, holds bool, at cluster.Time) {
		if condition := d.condition(kind, true, min(at, d.Now)); holds {
			condition["reason"], conditions = j.Failure, append(conditions, condition)
		}
	}
	done := j.Finished != cluster.Never
	add("FailureTarget", j.Failure != "", j.Finished)
	add("Failed", done && j.Failure != "", j.Finished)
	add("SuccessCriteriaMet", j.Met, j.Finished)
	add("Complete", done && j.Met, j.Finished)
	if done && j.Met {
		status["completionTime"] = d.stamp(j.Finished)
	}
	status["startTime"], status["succeeded"], status["failed"], status["conditions"] = d.stamp(j.Started), j.Succeeded, failed, conditions
	status["completedIndexes"], status["failedIndexes"] = listIndexes(j.CompletedIndexes), listIndexes(j.FailedIndexes)
}

func listIndexes(set kube.Indexes) string {
	var listed []string
	for i := range 10 {
		if set.Next(i) != i {
			listed = append(listed, strconv.Itoa(i))
		}
	}
	return strings.Join(listed, ",")
}
