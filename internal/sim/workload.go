package sim

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/placement"
	"github.com/kubewhen/kubewhen/internal/taint"
	"github.com/kubewhen/kubewhen/internal/tree"
)

// Workload is anything that owns pods or other workloads. A pod with no controller is one too, of kind Pod.
type Workload struct {
	ID, Root              int
	Kind, Namespace, Name string
	Object                kube.Object    // nil if it is inferred, or was made by another controller
	Item                  *manifest.Item // where its pods' spec is written
	Inferred              bool           // known only from its pods
	Replicas              int
	Created, Deleted      Time
	Job                   *Job
	Cron                  *Cron

	template     *kube.PodTemplate
	selector     *kube.Selector // for implicit spreading
	pods         []int          // not yet gone
	lost         []int          // deleted against its will, and not yet replaced
	children     []int
	active, live int
	made         int
	seed         uint64
	isDirty      bool
	mixed        bool              // a StatefulSet's pods may have several templates
	scaled       bool              // by a command
	settled      *kube.PodTemplate // a StatefulSet's template as of its last complete rollout
	wakeAt       Time
	pausedUntil  Time
	readyBelow   int // a StatefulSet's pods below this index are known to be ready

	replicasAtStart int
	shape           *placement.Shape
	shapeAdmission  int
	caveatsOf       *placement.Shape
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

// Modelled reports whether the engine knows how this kind replaces its pods.
func (w *Workload) Modelled() bool {
	return slices.Contains([]string{"Pod", "Deployment", "ReplicaSet", "ReplicationController", "StatefulSet", "DaemonSet", "Job", "CronJob"}, w.Kind)
}

// Roots returns the workloads that have no owner, in the order of the text.
func (r *Run) Roots() []*Workload {
	roots := make([]*Workload, len(r.roots))
	for i, id := range r.roots {
		roots[i] = r.Workloads[id]
	}
	return roots
}

func (r *Run) newWorkload(kind, namespace, name string, parent *Workload) *Workload {
	w := &Workload{ID: len(r.Workloads), Kind: kind, Namespace: namespace, Name: name, Created: r.Now, Deleted: Never, wakeAt: Never, template: noTemplate}
	w.Root, w.seed = w.ID, tree.Str(w.Key()).Fingerprint()
	r.Workloads = append(r.Workloads, w)
	if kind != "Pod" {
		r.unswept[kind] = append(r.unswept[kind], w.ID)
	}
	if parent == nil {
		r.roots = append(r.roots, w.ID)
	} else {
		w.Root, w.Item = parent.ID, parent.Item
		parent.children = append(parent.children, w.ID)
	}
	if kind == "ReplicaSet" && parent != nil {
		w.seed = mix(parent.seed, uint64(len(parent.children))) // so that an edit to the template leaves ties as they were
	}
	r.touch(w)
	return w
}

var noTemplate = &kube.PodTemplate{}

// define gives a workload its object, at first or after an edit.
func (r *Run) define(w *Workload, item *manifest.Item) {
	w.Object, w.Item, w.Inferred, w.shape, w.readyBelow = item.Object, item, false, nil, 0
	w.template, _ = item.Object.(kube.Workload).Pods()
	w.mixed = w.settled != nil
	if replicated := kube.ReplicatedOf(item.Object); replicated != nil {
		w.Replicas, w.selector = int(kube.Or(replicated.Replicas, 1)), replicated.Selector
	}
	switch object := item.Object.(type) {
	case *kube.Job:
		r.defineJob(w, &object.Spec)
	case *kube.CronJob:
		r.defineCron(w, object)
		return
	}
	r.touch(w)
}

func (r *Run) touch(w *Workload) {
	if !w.isDirty {
		w.isDirty = true
		r.dirty = append(r.dirty, w.ID)
	}
}

// wake asks for a reconciliation later. Like a real work queue, it keeps only the earliest request.
func (r *Run) wake(w *Workload, at Time) {
	if at > r.Now && at < w.wakeAt {
		w.wakeAt = at
		r.setTimer(at, workloadDue, w.ID)
	}
}

func (r *Run) wakeIfDue(w *Workload) {
	if w.wakeAt <= r.Now {
		w.wakeAt = Never
		r.touch(w)
	}
}

func (r *Run) reconcileNext() bool {
	if len(r.dirty) == 0 || r.controllersDown() {
		return false
	}
	w := r.Workloads[r.dirty[0]]
	r.dirty, w.isDirty = r.dirty[1:], false
	if w.pausedUntil > r.Now {
		r.wake(w, w.pausedUntil)
		return true
	}
	switch {
	case w.Deleted != Never:
	case w.Kind == "Deployment" && !w.Inferred:
		r.reconcileDeployment(w)
	case w.Kind == "ReplicaSet", w.Kind == "ReplicationController":
		r.reconcileReplicaSet(w)
	case w.Kind == "StatefulSet":
		r.reconcileStatefulSet(w)
	case w.Kind == "DaemonSet":
		r.reconcileDaemonSet(w)
	case w.Kind == "Job":
		r.reconcileJob(w)
	case w.Cron != nil:
		r.reconcileCronJob(w)
	}
	return true
}

// shapeOf admits the workload's template, once for all the replicas that are made under the same defaults.
func (r *Run) shapeOf(w *Workload) *placement.Shape {
	if w.shape == nil || w.shapeAdmission != r.admission {
		spec, labels := &w.template.Spec, w.template.Metadata.Labels
		switch w.Kind {
		case "DaemonSet":
			daemon := *spec
			daemon.Tolerations = taint.ForDaemon(spec.Tolerations, spec.HostNetwork)
			spec = &daemon
		case "Job":
			labels = labels.With("job-name", w.Name).With("batch.kubernetes.io/job-name", w.Name)
		}
		w.shape, w.shapeAdmission = placement.NewShape(w.Namespace, labels, r.admit(spec, w.Item, w.SpecPath()), w.selector, nil), r.admission
	}
	return w.shape
}

// createPod makes a pod with a generated name. The stride shares no factor with the number of suffixes, so names do not repeat.
func (r *Run) createPod(w *Workload, onlyNode string) {
	const longestPrefix = 58
	prefix := w.Name + "-"
	p := r.newPod(w, w.Namespace+"/"+prefix[:min(len(prefix), longestPrefix)]+kube.Suffix(w.seed%(1<<32)+uint64(w.made)*5_466_851, 5), w.made, r.shapeOf(w))
	p.OnlyNode = onlyNode
	w.made++
	r.log(w.Key(), "SuccessfulCreate", "Created pod: "+p.ShortName())
	r.succeed(p, func(lost *Pod) bool { return onlyNode == "" || r.daemonNode(lost) == onlyNode })
	r.submit(p)
}

// succeed links a new pod to the first lost one that the test accepts.
func (r *Run) succeed(p *Pod, accepts func(lost *Pod) bool) {
	w := r.Workloads[p.Owner]
	for i, id := range w.lost {
		if lost := r.Pods[id]; accepts(lost) {
			p.Replaces, lost.ReplacedBy = id, p.ID
			w.lost = slices.Delete(w.lost, i, i+1)
			return
		}
	}
}

// retire deletes a pod that its controller no longer wants.
func (r *Run) retire(p *Pod) {
	owner, message := r.Workloads[p.Owner], "Deleted pod: "+p.ShortName()
	if owner.Kind == "StatefulSet" {
		message = "Delete Pod " + p.ShortName() + " in StatefulSet " + owner.Name + " successful"
	}
	r.log(owner.Key(), "SuccessfulDelete", message)
	r.deletePod(p, ownGrace)
}

func (r *Run) activePods(w *Workload) []*Pod {
	pods := make([]*Pod, 0, w.active)
	for _, id := range w.pods {
		if r.Pods[id].Active() {
			pods = append(pods, r.Pods[id])
		}
	}
	return pods
}

// deleteWorkload deletes it with all that it owns.
func (r *Run) deleteWorkload(w *Workload) {
	w.Deleted = r.Now
	for _, child := range slices.Clone(w.children) {
		r.deleteWorkload(r.Workloads[child])
	}
	for _, p := range r.activePods(w) {
		r.deletePod(p, ownGrace)
	}
	if w.Root != w.ID {
		root := r.Workloads[w.Root]
		root.children = without(root.children, w.ID)
		r.touch(root)
	}
}

// tooManyPods lets a controller stop early when the run is about to.
func (r *Run) tooManyPods() bool { return r.livePods > manifest.MaxPods }
