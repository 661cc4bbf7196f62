// Package deployment rolls a Deployment out, by scaling its ReplicaSets.
package deployment

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/schema"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Controller implements cluster.Controller.
type Controller struct {
	cluster  *cluster.Cluster
	deadline cluster.Alarm
	sizes    cluster.Table[sizedFor] // by ReplicaSet
	progress cluster.Table[progress] // by Deployment
}

// Watch implements cluster.Controller.
func (c *Controller) Watch(in *cluster.Cluster) {
	c.cluster = in
	for _, kind := range kube.Deployers {
		in.Manage(kind, c.sync)
	}
	c.deadline = in.NewAlarm(cluster.WorkloadsWake, c.deadlineDue)
	in.On.WorkloadDefined.Watch(c.readAnnotations)
	in.On.Concluded.Watch(c.conclude)
}

// IsConsequence implements control.Routine. A progress deadline changes no pod.
func (c *Controller) IsConsequence(cluster.Timer, *control.Consequences) bool { return false }

// Fork implements cluster.Controller.
func (c *Controller) Fork() cluster.Controller {
	f := *c
	f.sizes, f.progress = slices.Clone(c.sizes), slices.Clone(c.progress)
	return &f
}

// rollout is one Deployment during one sync.
type rollout struct {
	*Controller
	w       *cluster.Workload
	object  *kube.Deployment
	current *cluster.Workload   // the ReplicaSet with the current template, or nil if there is none yet
	old     []*cluster.Workload // the others, oldest first

	surge, unavailable int
}

func (c *Controller) rolloutOf(w *cluster.Workload) *rollout {
	r := &rollout{Controller: c, w: w, object: kube.DeploymentOf(w.Object)}
	for _, id := range w.Children {
		set := c.cluster.Workloads[id]
		if set.Template.Fingerprint != w.Template.Fingerprint {
			r.old = append(r.old, set)
			continue
		}
		if r.current != nil {
			r.old = append(r.old, r.current)
		}
		r.current = set
	}
	r.surge, r.unavailable = r.object.Limits(w.Replicas)
	return r
}

func (r *rollout) recreates() bool { return r.object.Spec.Strategy.Type == "Recreate" }

func (c *Controller) sync(w *cluster.Workload) {
	if w.Inferred || w.Opaque() {
		return
	}
	r := c.rolloutOf(w)
	paused := r.object.Spec.Paused
	if paused && len(w.Children) == 0 && !r.object.Metadata.Live() {
		c.cluster.Note(w.Item, problem.Note, problem.Paused, "spec.paused",
			"%s is created paused, so it has no ReplicaSet and no pods until it is resumed.", words.Code(w.Name))
	}
	r.followPause()
	if r.current != nil {
		r.promote()
	}
	switch { // The status is read before scaling, so only the next sync sees the result.
	case paused || r.rescaled():
		r.progress.Of(w.ID).status = r.status()
		r.scale()
	case r.recreates():
		r.trackProgress()
		r.recreate()
	default:
		r.trackProgress()
		r.rollOn()
	}
	if paused || r.progress.Of(w.ID).condition == complete {
		r.trimHistory()
	}
}

// promote gives the current ReplicaSet the highest revision, as after a rollback.
func (r *rollout) promote() {
	r.current.MinReady, r.current.Revision = r.w.MinReady, max(1, r.current.Revision)
	for _, set := range r.old {
		r.current.Revision = max(r.current.Revision, set.Revision+1)
	}
}

func (r *rollout) createRevision() {
	w, hash := r.w, ""
	taken := func(set *cluster.Workload) bool { return set.Name == w.Name+"-"+hash }
	for salt := len(w.Children); hash == "" || slices.ContainsFunc(r.old, taken); salt++ {
		// The hash covers only the fields that the simulation reads, so a stripped copy of the input produces the same names.
		hash = kube.Suffix(cluster.Mix(schema.Encode(w.Template).Fingerprint(), uint64(salt)), 10)
	}
	r.current = r.cluster.NewWorkload("ReplicaSet", w.Namespace, w.Name+"-"+hash, w)
	r.current.UseTemplate(w, hash)
	r.promote()
	r.noteProgress(progressing)
	r.cluster.Workload(w).Enqueue()
	if slices.ContainsFunc(r.old, isActive) {
		r.noteSpread()
		r.noteCustomRollout()
	}
}

func isActive(set *cluster.Workload) bool { return set.Replicas > 0 }

func (r *rollout) recreate() {
	waiting := false
	for _, set := range r.old {
		r.resize(set, 0)
		waiting = waiting || slices.ContainsFunc(set.Pods, func(id int) bool { return r.cluster.Pods[id].Stopped == cluster.Never })
	}
	if waiting {
		return
	}
	if r.current == nil {
		r.createRevision()
	}
	r.resize(r.current, r.w.Replicas)
}

// rollOn performs one step of a rolling update. It scales up within maxSurge if it can, and otherwise scales down within maxUnavailable.
func (r *rollout) rollOn() {
	if r.current == nil {
		r.createRevision()
	}
	current, replicas := r.current, r.w.Replicas
	total, floor := current.Replicas, replicas-r.unavailable
	for _, set := range r.old {
		total += set.Replicas
	}
	if wanted := min(replicas, current.Replicas+max(0, replicas+r.surge-total)); wanted != current.Replicas {
		r.resize(current, wanted)
		return
	}
	if total == current.Replicas {
		return
	}
	available := r.cluster.Workload(current).Available()
	spare := total - floor - (current.Replicas - available)
	if spare <= 0 {
		return
	}
	for _, set := range r.old { // Unavailable pods are removed first, because that does not reduce availability.
		own := min(set.Replicas, r.cluster.Workload(set).Available())
		cut := min(spare, set.Replicas-own)
		spare, available = spare-cut, available+own
		r.resize(set, set.Replicas-cut)
	}
	for _, set := range r.old {
		cut := max(0, min(set.Replicas, available-floor))
		available -= cut
		r.resize(set, set.Replicas-cut)
	}
}

// trimHistory deletes the empty ReplicaSets beyond revisionHistoryLimit.
func (r *rollout) trimHistory() {
	const usual = 10
	surplus := len(r.old) - int(kube.Or(r.object.Spec.RevisionHistoryLimit, usual))
	if surplus <= 0 {
		return
	}
	slices.SortStableFunc(r.old, func(a, b *cluster.Workload) int { return a.Revision - b.Revision })
	for _, set := range r.old[:surplus] {
		if set.Replicas+set.Active == 0 {
			r.cluster.Workload(set).Delete()
		}
	}
}
