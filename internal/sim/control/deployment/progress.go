package deployment

import (
	"math"
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
)

// condition is the reason of the Progressing condition.
type condition uint8

const (
	unset condition = iota
	progressing
	suspended
	complete
	timedOut
)

type progress struct {
	condition condition
	updatedAt cluster.Time
	status    status
	armed     bool // whether a timer is set for the deadline or earlier
	armedFor  cluster.Time
}

type status struct {
	updated, old, ready, available int
	replacement                    int // identifies the latest replacement pod. On a real cluster, each one makes the counts dip and rise again.
}

func (r *rollout) status() (s status) {
	for _, id := range r.w.Children {
		set := r.cluster.Workloads[id]
		if set == r.current {
			s.updated += set.Active
		} else {
			s.old += set.Active
		}
		s.ready, s.available, s.replacement = s.ready+int(set.Ready), s.available+r.cluster.Workload(set).Available(), max(s.replacement, int(set.Replacement))
	}
	return s
}

func (r *rollout) noteProgress(condition condition) {
	state := r.progress.Of(r.w.ID)
	state.condition, state.updatedAt, r.w.TimedOut = condition, r.cluster.Now, condition == timedOut
}

// followPause stops the progress deadline while the Deployment is paused, and restarts it on resume.
func (r *rollout) followPause() {
	switch was := r.progress.Of(r.w.ID).condition; {
	case was == timedOut:
	case r.object.Spec.Paused:
		r.noteProgress(suspended)
	case was == suspended:
		r.noteProgress(progressing)
	case was == unset:
		r.resumeProgress()
	}
}

// resumeProgress continues from the Progressing condition in the input. Without one, the rollout has finished if there are no old pods.
func (r *rollout) resumeProgress() {
	listed := kube.FindCondition(r.object.Status.Conditions, "Progressing")
	switch listed.Reason {
	case "ProgressDeadlineExceeded":
		r.noteProgress(timedOut)
	case "NewReplicaSetCreated", "FoundNewReplicaSet", "ReplicaSetUpdated", "DeploymentResumed":
		r.noteProgress(progressing)
	default:
		if r.current != nil && slices.ContainsFunc(r.old, isActive) {
			r.noteProgress(progressing)
		} else if r.current != nil || listed.Reason != "" {
			r.noteProgress(complete)
		}
		return
	}
	state := r.progress.Of(r.w.ID)
	state.updatedAt, state.status = r.cluster.Past(kube.Or(listed.LastUpdateTime, kube.Time{})), r.status()
	if state.condition == progressing { // The deadline hadn't passed in the dump, so the pods that become Ready at the start time are in time.
		state.updatedAt = max(state.updatedAt, time.Second-r.object.ProgressDeadline())
	}
}

func (r *rollout) trackProgress() {
	state := r.progress.Of(r.w.ID)
	if state.condition == complete && !slices.ContainsFunc(r.old, func(set *cluster.Workload) bool { return set.Active > 0 }) {
		state.status = status{updated: math.MaxInt, ready: math.MaxInt, available: math.MaxInt,
			replacement: math.MaxInt} // The pods are not counted here, so no later count may look like progress.
		return
	}
	was, is := state.status, r.status()
	state.status = is
	due := cluster.Add(state.updatedAt, r.object.ProgressDeadline())
	switch {
	case is.old == 0 && is.updated == r.w.Replicas && is.available == r.w.Replicas:
		r.noteProgress(complete)
	case is.updated > was.updated || is.old < was.old || is.ready > was.ready || is.available > was.available || is.replacement > was.replacement:
		r.noteProgress(progressing)
	case state.condition == progressing && due <= r.cluster.Now:
		r.noteProgress(timedOut)
		r.noteDeadline()
	}
	due = cluster.Add(state.updatedAt, r.object.ProgressDeadline())
	if state.condition == progressing && (!state.armed || due < state.armedFor) {
		state.armed, state.armedFor = true, due
		r.cluster.SetTimer(r.deadline, due, r.w.ID)
	}
}

func (c *Controller) deadlineDue(id int) {
	state := c.progress.Of(id)
	state.armed = state.armed && state.armedFor > c.cluster.Now
	if state.condition == progressing {
		c.cluster.Workload(c.cluster.Workloads[id]).Enqueue()
	}
}

// TimedOutAt returns since when a Deployment has reported ProgressDeadlineExceeded, or Never if it doesn't now.
func (c *Controller) TimedOutAt(w *cluster.Workload) cluster.Time {
	if state := c.progress.At(w.ID); state.condition == timedOut {
		return state.updatedAt
	}
	return cluster.Never
}
