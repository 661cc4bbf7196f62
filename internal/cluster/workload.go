package cluster

import (
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/placement"
	"github.com/kubewhen/kubewhen/internal/taint"
	"github.com/kubewhen/kubewhen/internal/tree"
)

// StaticKind owns a static pod: its kubelet, not a controller.
const StaticKind = "Node"

// Workload is anything that owns pods or other workloads. A pod with no controller is one too, of kind Pod.
type Workload struct {
	ID, Root              int
	Kind, Namespace, Name string
	Object                kube.Object    // nil if it is inferred, or was made by another controller
	Item                  *manifest.Item // where its pods' spec is written
	Inferred              bool           // known only from its pods
	Template              *kube.PodTemplate
	Selector              *kube.Selector // for implicit spreading
	Replicas              int
	ListedReplicas        int // as the text has them
	Created, Deleted      Time
	Job                   *Job
	Cron                  *Cron

	MinReady time.Duration
	Revision int              // of a Deployment's ReplicaSet
	Earlier  []*manifest.Item // its former definitions, oldest first
	Listed   *ListedPods      // nil unless the text lists pods of it. Only a root has them
	TimedOut bool             // a Deployment is past its progress deadline

	Children []int
	Pods     []int // not yet gone, nor shelved
	shelved  []int
	Active   int   // of those, the ones that have neither ended nor been deleted
	Lost     []int // deleted against its will, and not yet replaced

	live, made int
	seed       uint64

	queued              bool
	wakeAt, pausedUntil Time

	shape          *placement.Shape
	shapeAdmission int
}

// Job is the spec and status of a Workload of that kind.
type Job struct {
	Spec                            *kube.JobSpec
	Started, Finished               Time
	FirstRan                        Time   // when a pod of it first ran
	Failure, Message                string // once it is bound to fail
	Met                             bool   // it is bound to succeed
	CompletedIndexes, FailedIndexes kube.Indexes
	Succeeded, Failed               int

	// These are its CronJob's to write.
	Replaced bool // deleted to make way for the next
	Seen     bool // taken off status.active
}

// Key is Kind/namespace/name.
func (w *Workload) Key() string { return kube.ID(w.Kind, w.Namespace, w.Name) }

// SpecPath is the path of the pod spec within the Item.
func (w *Workload) SpecPath() string {
	if w.Item == nil {
		return ""
	}
	_, path := kube.SpecOf(w.Item.Object)
	return path
}

// Live is the number of its pods that are ready on a live node, for a workload with no owner.
func (w *Workload) Live() int { return w.live }

// Modelled reports whether the engine knows how its pods are replaced.
func (w *Workload) Modelled() bool {
	return (w.Kind == "Pod" || w.Kind == StaticKind || kube.MakesPods(w.Kind)) && (w.Job == nil || !w.Job.Spec.Foreign())
}

// asMade adds to a pod's spec what its controller would.
func (w *Workload) asMade(spec *kube.PodSpec) *kube.PodSpec {
	if w.Kind != "DaemonSet" {
		return spec
	}
	daemon := *spec
	daemon.Tolerations = taint.ForDaemon(spec.Tolerations, spec.HostNetwork)
	return &daemon
}

// NewWorkload adds one with no object yet. The parent may be nil.
func (c *Cluster) NewWorkload(kind, namespace, name string, parent *Workload) *Workload {
	w := &Workload{ID: len(c.Workloads), Kind: kind, Namespace: namespace, Name: name, Created: c.Now, Deleted: Never, wakeAt: Never, Template: noTemplate}
	w.Root, w.seed = w.ID, tree.Str(w.Key()).Fingerprint()
	c.Workloads = append(c.Workloads, w)
	c.listedWorkloads[kind] = append(c.listedWorkloads[kind], w.ID)
	if parent == nil {
		w.made = c.madeBefore(w)
		c.roots = append(c.roots, w.ID)
	} else {
		w.Root, w.Item = parent.ID, parent.Item
		parent.Children = append(parent.Children, w.ID)
	}
	if kind == "ReplicaSet" && parent != nil {
		parent.made++
		w.seed = Mix(parent.seed, uint64(parent.made)) // so that an edit to the template leaves ties as they were
	}
	c.Workload(w).Enqueue()
	return w
}

// madeBefore lets a workload count on from a deleted one of its name, whose pods may still have their names.
func (c *Cluster) madeBefore(w *Workload) int {
	if c.Stage == Building || w.Kind == "Pod" {
		return 0
	}
	for _, id := range slices.Backward(c.roots) {
		if former := c.Workloads[id]; former.seed == w.seed {
			return former.made
		}
	}
	return 0
}

var noTemplate = &kube.PodTemplate{}

// WorkloadClient changes one workload.
type WorkloadClient struct {
	c *Cluster
	w *Workload
}

// Workload gives the client for a workload.
func (c *Cluster) Workload(w *Workload) WorkloadClient { return WorkloadClient{c, w} }

// Define gives it its object, at first or after an edit.
func (x WorkloadClient) Define(item *manifest.Item) {
	w := x.w
	template, _ := item.Object.(kube.Workload).Pods()
	if w.Object != nil && template.Fingerprint != w.Template.Fingerprint {
		w.Earlier = append(w.Earlier, w.Item)
	}
	w.Object, w.Item, w.Template, w.Inferred, w.shape = item.Object, item, template, false, nil
	if replicated := kube.ReplicatedOf(item.Object); replicated != nil {
		w.Replicas, w.Selector, w.MinReady = int(kube.Or(replicated.Replicas, 1)), replicated.Selector, kube.Seconds(replicated.MinReadySeconds)
	}
	switch object := item.Object.(type) {
	case *kube.DaemonSet:
		w.MinReady = kube.Seconds(object.Spec.MinReadySeconds)
	case *kube.Job:
		x.setJob(&object.Spec)
	case *kube.CronJob:
		x.setCron(object)
	}
	if w.Cron == nil || !w.Cron.Rescheduled() { // a new schedule sets a timer, and does not wake the controller
		x.Enqueue()
	}
	x.c.On.WorkloadDefined.tell(w)
}

// DefineJob gives its spec to a Job that has no object in the text.
func (x WorkloadClient) DefineJob(spec *kube.JobSpec) {
	x.setJob(spec)
	x.c.On.WorkloadDefined.tell(x.w)
}

func (x WorkloadClient) setJob(spec *kube.JobSpec) {
	w := x.w
	if w.Job == nil {
		w.Job = &Job{Started: Never, Finished: Never, FirstRan: Never}
	}
	w.Job.Spec, w.Template = spec, &spec.Template
}

// Scale writes its scale subresource.
func (x WorkloadClient) Scale(replicas int) {
	x.w.Replicas = replicas
	x.Enqueue()
	x.c.On.WorkloadScaled.tell(x.w)
}

// UseTemplate gives a ReplicaSet its Deployment's template, under that hash.
func (w *Workload) UseTemplate(deployment *Workload, hash string) {
	template, selector := *deployment.Template, *deployment.Selector
	template.Metadata.Labels = template.Metadata.Labels.With(kube.LabelTemplateHash, hash)
	selector.MatchLabels = selector.MatchLabels.With(kube.LabelTemplateHash, hash)
	w.Template, w.Selector, w.Item, w.MinReady, w.shape = &template, &selector, deployment.Item, deployment.MinReady, nil
}

// ActivePods lists those that have neither ended nor been deleted.
func (x WorkloadClient) ActivePods() []*Pod {
	pods := make([]*Pod, 0, x.w.Active)
	for _, id := range x.w.Pods {
		if p := x.c.Pods[id]; p.Active() {
			pods = append(pods, p)
		}
	}
	return pods
}

// AllPods lists those that are not gone.
func (x WorkloadClient) AllPods() (pods []*Pod) {
	for _, id := range slices.Concat(x.w.Pods, x.w.shelved) {
		if p := x.c.Pods[id]; p.Gone == Never && p.Owner == x.w.ID {
			pods = append(pods, p)
		}
	}
	return pods
}

// Delete deletes it with all that it owns.
func (x WorkloadClient) Delete() {
	c, w := x.c, x.w
	w.Deleted = c.Now
	for _, child := range slices.Clone(w.Children) {
		c.Workload(c.Workloads[child]).Delete()
	}
	for _, p := range x.AllPods() {
		p.Tracked = false
		if w.Kind == "StatefulSet" {
			c.strays = append(c.strays, p.ID)
		}
		if p.Deleted == Never {
			c.Pod(p).Delete(OwnGrace)
		}
		c.Pod(p).collect()
	}
	w.shelved = nil
	if w.Root != w.ID {
		root := c.Workloads[w.Root]
		root.Children = Without(root.Children, w.ID)
		c.Workload(root).Enqueue()
	}
}

// Mix is SplitMix64's finaliser over each value in turn.
func Mix(values ...uint64) (hash uint64) {
	for _, value := range values {
		hash += value + 0x9e3779b97f4a7c15
		hash = (hash ^ hash>>30) * 0xbf58476d1ce4e5b9
		hash = (hash ^ hash>>27) * 0x94d049bb133111eb
		hash ^= hash >> 31
	}
	return hash
}
