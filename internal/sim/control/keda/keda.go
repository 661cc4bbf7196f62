// Package keda scales a ScaledObject's target according to its cron triggers. It simulates both KEDA and the HPA that KEDA creates.
package keda

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule/dialect"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Controller implements cluster.Controller.
type Controller struct {
	cluster *cluster.Cluster
	turns   cluster.Alarm
	scalers []scaler
	fresh   bool // whether some scalers have not had their first pass yet
}

type scaler struct {
	object   *dialect.ScaledObject
	triggers []trigger
	next     cluster.Time
	held     int // the replicas that non-cron triggers are assumed to request, or None before the first pass
}

type trigger struct {
	schedule, replicas int
	activeUntil        cluster.Time // the end of the latest active period seen so far
}

// Watch implements cluster.Controller.
func (c *Controller) Watch(in *cluster.Cluster) {
	c.cluster = in
	in.On.Built.Watch(c.keepMinimums)
	c.turns = in.NewAlarm(cluster.WorkloadsWake, c.due)
	in.On.ScheduleAdded.Watch(c.add)
	in.On.BeforeSync.Add(c.begin)
}

// IsConsequence implements control.Routine. Cron triggers fire regardless of the what-if.
func (c *Controller) IsConsequence(cluster.Timer, *control.Consequences) bool { return false }

// Fork implements cluster.Controller.
func (c *Controller) Fork() cluster.Controller {
	f := *c
	f.scalers = slices.Clone(c.scalers)
	for i := range f.scalers {
		f.scalers[i].triggers = slices.Clone(f.scalers[i].triggers)
	}
	return &f
}

func (c *Controller) add(s *cluster.Schedule) {
	object, scaled := s.Item.Object.(*dialect.ScaledObject)
	if !scaled {
		return
	}
	if last := len(c.scalers) - 1; last < 0 || c.scalers[last].object != object {
		c.scalers, c.fresh = append(c.scalers, scaler{object: object, held: cluster.None}), true
	}
	own := &c.scalers[len(c.scalers)-1]
	own.triggers = append(own.triggers, trigger{len(c.cluster.Schedules) - 1, object.Spec.Triggers[s.Index].Replicas(), -kube.Longest})
}

// keepMinimums scales up the targets of ScaledObjects that have no cron trigger. Their load is unknown, but they never have fewer than their minimum.
func (c *Controller) keepMinimums(cluster.Time) {
	in := c.cluster
	for i := 0; in.Input.Mentions("ScaledObject") && i < len(in.Input.Items); i++ {
		object, is := in.Input.Items[i].Object.(*dialect.ScaledObject)
		if !is || object.Metadata.Live() || slices.ContainsFunc(c.scalers, func(s scaler) bool { return s.object == object }) {
			continue
		}
		annotations, least := object.Metadata.Annotations, int(min(kube.Or(object.Spec.MinReplicaCount, 0), manifest.MaxPods))
		isPaused := annotations[kube.AnnotationPausedReplicas] != "" || annotations[kube.AnnotationPaused] == "true"
		if w := c.target(object); w != nil && w.Replicas < least && !isPaused {
			in.Workload(w).Scale(least)
		}
	}
}

// begin runs the first passes immediately, so that each target starts the simulation at the size that its triggers call for.
func (c *Controller) begin() bool {
	if !c.fresh {
		return false
	}
	c.fresh = false
	for i := range c.scalers {
		c.pass(i)
	}
	return true
}

func (c *Controller) due(i int) {
	if c.scalers[i].next == c.cluster.Now {
		c.pass(i)
	}
}

func (c *Controller) target(object *dialect.ScaledObject) *cluster.Workload {
	ref := &object.Spec.ScaleTargetRef
	for _, id := range c.cluster.ListWorkloads(cmp.Or(ref.Kind, "Deployment")) {
		if w := c.cluster.Workloads[id]; w.Name == ref.Name && w.Namespace == object.Metadata.Namespace && w.Deleted == cluster.Never {
			return w
		}
	}
	return nil
}

func (c *Controller) pass(i int) {
	in, s := c.cluster, &c.scalers[i]
	w, item := c.target(s.object), in.Schedules[s.triggers[0].schedule].Item
	if w == nil {
		in.Note(item, problem.Note, problem.NotFound, "spec.scaleTargetRef",
			"ScaledObject %s has nothing to scale because the input has no %s named %s in the same namespace.",
			words.Code(s.object.Metadata.Name), cmp.Or(s.object.Spec.ScaleTargetRef.Kind, "Deployment"), words.Code(s.object.Spec.ScaleTargetRef.Name))
		return
	}
	if s.held == cluster.None {
		s.held = 0
		if s.object.HasOtherTriggers() {
			s.held = w.Replicas
		}
		if w.Object != nil && w.Object.Head().Metadata.Live() {
			c.recall(s)
		}
	}
	replicas, why := c.wanted(s)
	annotations := s.object.Metadata.Annotations
	if count, err := strconv.ParseUint(annotations[kube.AnnotationPausedReplicas], 10, 31); err == nil || annotations[kube.AnnotationPaused] == "true" {
		replicas, why, s.next = w.Replicas, "the ScaledObject is paused", cluster.Never
		if err == nil {
			replicas = int(count)
		}
		in.Note(item, problem.Note, problem.Suspended, "metadata.annotations", "ScaledObject %s is paused, so %s %s stays at %s.",
			words.Code(s.object.Metadata.Name), w.Kind, words.Code(w.Name), words.Count(replicas, "replica"))
	} else {
		in.Assume(item, "spec.triggers", "KEDA is assumed to scale %s immediately. "+
			"On a real cluster, KEDA polls every 30s by default, and its HPA adds pods in steps that are 15s apart.", words.Code(w.Name))
	}
	if replicas != w.Replicas {
		in.Log(item.ID, "SuccessfulRescale", "New size: "+strconv.Itoa(replicas)+"; reason: "+why)
		in.Workload(w).Scale(replicas)
	}
	in.SetTimer(c.turns, s.next, i)
}

// recall finds when each trigger was last active before the start, because a live workload may still be waiting to be scaled down.
func (c *Controller) recall(s *scaler) {
	const furthest = 7 * 24 * time.Hour
	in := c.cluster
	cooldown, stabilization := delaysOf(s.object)
	from := in.Clock(in.Now - min(max(cooldown, stabilization), furthest))
	for j := range s.triggers {
		schedule := in.Schedules[s.triggers[j].schedule]
		open, _, found := schedule.OpenAt(from)
		if !found {
			open, found = schedule.Series.Next(from)
		}
		for ; found && in.Offset(open) <= in.Now; open, found = schedule.Series.Next(open) {
			_, end, _ := schedule.Times.Run(open)
			s.triggers[j].activeUntil = in.Offset(end)
			in.Steps++
		}
	}
}

// delaysOf returns how long after its triggers KEDA scales a workload to zero, and how long its HPA waits before any other scale-down.
func delaysOf(object *dialect.ScaledObject) (cooldown, stabilization time.Duration) {
	const usualSeconds = 300
	behavior := kube.Or(object.Spec.Advanced.HorizontalPodAutoscalerConfig.Behavior, kube.Behavior{})
	return kube.Seconds(kube.Or(object.Spec.CooldownPeriod, usualSeconds)), kube.Seconds(kube.Or(behavior.ScaleDown.StabilizationWindowSeconds, usualSeconds))
}

// wanted returns the desired replica count and the reason for it. It also sets s.next to the next time that the count can change.
func (c *Controller) wanted(s *scaler) (replicas int, why string) {
	in, spec := c.cluster, &s.object.Spec
	cooldown, stabilization := delaysOf(s.object)
	s.next, why = cluster.Never, "no trigger has been active for "+words.Duration(stabilization)
	cooled := true
	for j := range s.triggers {
		t := &s.triggers[j]
		schedule := in.Schedules[t.schedule]
		if _, end, open := schedule.OpenAt(in.Clock(in.Now)); open {
			t.activeUntil, why = in.Offset(end), "the cron trigger is active"
		}
		if t.activeUntil > in.Now || t.activeUntil+stabilization > in.Now {
			replicas = max(replicas, t.replicas)
		}
		cooled = cooled && t.activeUntil+cooldown <= in.Now
		turns := []cluster.Time{t.activeUntil, t.activeUntil + stabilization, t.activeUntil + cooldown}
		if open, ok := schedule.Series.Next(in.Clock(in.Now)); ok {
			turns = append(turns, in.Offset(open))
		}
		for _, turn := range turns {
			if turn > in.Now && turn < kube.Longest {
				s.next = min(s.next, turn)
			}
		}
	}
	least := int(kube.Or(spec.MinReplicaCount, 0))
	if cooled && (least == 0 || spec.IdleReplicaCount != nil) && s.held == 0 {
		return int(kube.Or(spec.IdleReplicaCount, 0)), "no trigger has been active for the cooldownPeriod of " + words.Duration(cooldown)
	}
	return min(max(replicas, least, s.held, 1), int(kube.Or(spec.MaxReplicaCount, 100))), why
}
