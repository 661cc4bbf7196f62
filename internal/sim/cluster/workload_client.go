package cluster

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// NewWorkload adds a workload that has no object yet. The parent may be nil.
func (c *Cluster) NewWorkload(kind, namespace, name string, parent *Workload) *Workload {
	w := &Workload{ID: len(c.Workloads), Kind: kind, Namespace: namespace, Name: name, Created: c.Now, Deleted: Never, wakeAt: Never,
		Template: noTemplate}
	w.Root, w.seed = w.ID, tree.Str(w.Key()).Fingerprint()
	c.Workloads = append(c.Workloads, w)
	c.listedWorkloads[kind] = append(c.listedWorkloads[kind], w.ID)
	if parent == nil {
		w.made = madeBefore(c, w)
		c.roots = append(c.roots, w.ID)
	} else {
		w.Root, w.Item = parent.ID, parent.Item
		parent.Children = append(parent.Children, w.ID)
	}
	if kind == "ReplicaSet" && parent != nil {
		parent.made++
		w.seed = Mix(parent.seed, uint64(parent.made)) // The seed ignores the name, so editing the template doesn't change tie-breaks.
	}
	c.Workload(w).Enqueue()
	return w
}

// madeBefore returns how many pods an earlier workload with the same name created. Continuing from that count avoids reusing their names.
func madeBefore(c *Cluster, w *Workload) int {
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

// Workload returns the client for a workload.
func (c *Cluster) Workload(w *Workload) WorkloadClient { return WorkloadClient{c, w} }

// Define sets the workload's object, either initially or after an edit.
func (x WorkloadClient) Define(item *manifest.Item) {
	w := x.w
	template, _ := item.Object.(kube.Workload).Pods()
	if w.Object != nil && template.Fingerprint != w.Template.Fingerprint {
		w.Earlier = append(w.Earlier, w.Item)
	}
	w.Object, w.Item, w.Template, w.Inferred = item.Object, item, template, false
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
	if w.Cron == nil || !w.Cron.Rescheduled() { // A new schedule only sets a timer, and doesn't trigger a sync.
		x.Enqueue()
	}
	x.c.On.WorkloadDefined.tell(w)
}

// DefineJob sets the spec of a Job that has no object in the input.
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

// FinishJob records that the Job has completed or failed.
func (x WorkloadClient) FinishJob() {
	x.w.Job.Finished = x.c.Now
	x.c.On.JobFinished.tell(x.w)
}

// Scale writes the workload's scale subresource.
func (x WorkloadClient) Scale(replicas int) {
	w := x.w
	w.Replicas = replicas
	x.Enqueue()
	x.c.On.WorkloadScaled.tell(w)
	if !w.Inferred || !kube.Deploys(w.Kind) {
		return
	}
	for _, id := range slices.Backward(w.Children) { // The input has no Deployment to roll out, so the newest revision gets every replica.
		x.c.Workload(x.c.Workloads[id]).Scale(replicas)
		replicas = 0
	}
}

// SetLoad sets the total CPU demand of the workload's pods.
func (x WorkloadClient) SetLoad(milli int64) {
	x.c.On.WorkloadLoaded.tell(Load{x.w, milli})
}

// UseTemplate gives a ReplicaSet its Deployment's template, under that hash.
func (w *Workload) UseTemplate(deployment *Workload, hash string) {
	template, selector := *deployment.Template, *deployment.Selector
	template.Metadata.Labels = template.Metadata.Labels.With(kube.LabelTemplateHash, hash)
	selector.MatchLabels = selector.MatchLabels.With(kube.LabelTemplateHash, hash)
	w.Template, w.Selector, w.Item, w.MinReady = &template, &selector, deployment.Item, deployment.MinReady
}

// ActivePods lists the workload's pods that have neither stopped nor been deleted.
func (x WorkloadClient) ActivePods() []*Pod {
	pods := make([]*Pod, 0, x.w.Active)
	for _, id := range x.w.Pods {
		if p := x.c.Pods[id]; p.Active() {
			pods = append(pods, p)
		}
	}
	return pods
}

// AllPods lists the workload's pods that haven't been removed.
func (x WorkloadClient) AllPods() (pods []*Pod) {
	for _, id := range slices.Concat(x.w.Pods, x.w.shelved) {
		if p := x.c.Pods[id]; p.Gone == Never && p.Owner == x.w.ID {
			pods = append(pods, p)
		}
	}
	return pods
}

// Delete deletes the workload and everything that it owns.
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
	c.On.WorkloadDeleted.tell(w)
	if w.Root != w.ID {
		root := c.Workloads[w.Root]
		root.Children = Without(root.Children, w.ID)
		c.Workload(root).Enqueue()
	}
}

// Mix hashes values by applying SplitMix64's finalizer to each in turn.
func Mix(values ...uint64) (hash uint64) {
	for _, value := range values {
		hash += value + 0x9e3779b97f4a7c15
		hash = (hash ^ hash>>30) * 0xbf58476d1ce4e5b9
		hash = (hash ^ hash>>27) * 0x94d049bb133111eb
		hash ^= hash >> 31
	}
	return hash
}
