package statefulset

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
)

// boundedFrom is the first minor release in which the MaxUnavailableStatefulSet feature gate is on by default.
const boundedFrom = 37

// templateFor returns the template for an ordinal. A pod that the rollout has not reached gets the previous template.
func (s statefulSet) templateFor(ordinal int) *kube.PodTemplate {
	strategy, former, below := &s.object.Spec.UpdateStrategy, s.sets.Of(s.w.ID).settled, 0
	switch {
	case strategy.RollingUpdate != nil:
		below = int(strategy.RollingUpdate.Partition)
	case strategy.Type == "RollingUpdate": // Without a partition, the boundary is the number of pods that had the previous template at the last sync.
		below = s.sets.Of(s.w.ID).current
	}
	if ordinal < s.first+below {
		return former
	}
	return s.w.Template
}

// completeRollout records the current template as settled, once all the pods use it and are Ready.
func (s statefulSet) completeRollout() {
	in, w, state := s.cluster, s.w, s.sets.Of(s.w.ID)
	lags := func(id int) bool { return !in.Pods[id].Ready || in.Outdated(in.Pods[id]) }
	if state.mixed && len(w.Pods) == w.Replicas && !slices.ContainsFunc(w.Pods, lags) {
		state.settled, state.mixed = w.Template, false
	}
}

func (s statefulSet) countCurrent() {
	if strategy := &s.object.Spec.UpdateStrategy; strategy.Type != "RollingUpdate" || strategy.RollingUpdate != nil {
		return
	}
	state := s.sets.Of(s.w.ID)
	state.current = 0
	s.cluster.Charge(len(s.w.Pods))
	for _, id := range s.w.Pods {
		if p := s.cluster.Pods[id]; p.Deleted == cluster.Never && p.Revision == state.settled.Fingerprint {
			state.current++
		}
	}
}

func (s statefulSet) bound() kube.Portion {
	return kube.Or(kube.Or(s.object.Spec.UpdateStrategy.RollingUpdate, kube.StatefulUpdate{}).MaxUnavailable, kube.Portion{Value: 1})
}

// update deletes the pods that have an earlier template, highest ordinal first.
func (s statefulSet) update() {
	in, w := s.cluster, s.w
	var due []*cluster.Pod
	unavailable := w.Replicas
	for _, id := range w.Pods {
		p := in.Pods[id]
		if !s.inRange(p) {
			continue
		}
		if control.Available(in, p) {
			unavailable--
		}
		if p.Serial >= control.LowestUpdated(w) {
			due = append(due, p)
		}
	}
	slices.SortStableFunc(due, func(a, b *cluster.Pod) int { return b.Serial - a.Serial })
	if in.Spec.Minor() < boundedFrom {
		s.updateHighest(due)
		return
	}
	spare := max(1, s.bound().Of(w.Replicas, false)) - unavailable
	for _, p := range due {
		switch {
		case !in.Outdated(p) || p.Deleted != cluster.Never:
		case !control.Available(in, p): // Deleting it does not reduce availability. This case never occurs with OrderedReady.
			in.Pod(p).Retire()
		case spare > 0:
			spare--
			in.Pod(p).Retire()
		}
	}
}

// updateHighest deletes the outdated pod with the highest ordinal. It waits only for the pods above that one to be available.
func (s statefulSet) updateHighest(due []*cluster.Pod) {
	for _, p := range due {
		if s.cluster.Outdated(p) && p.Deleted == cluster.Never {
			s.cluster.Pod(p).Retire()
			return
		}
		if !control.Available(s.cluster, p) {
			return
		}
	}
}

func (c *Controller) conclude(cluster.Time) {
	for _, id := range c.cluster.ListWorkloads("StatefulSet") {
		w := c.cluster.Workloads[id]
		if !c.sets.Of(id).mixed || !control.Rolling(c.cluster, w) {
			continue
		}
		s, rule := c.setOf(w), reason.RolloutRule{Kind: reason.OrderedReady}
		if !s.ordered && c.cluster.Spec.Minor() >= boundedFrom {
			rule = reason.RolloutRule{Kind: reason.MaxUnavailable, Unavailable: reason.Bound{Portion: s.bound(), Total: w.Replicas}}
		} else if !s.ordered {
			rule.Kind = reason.HighestFirst
		}
		control.NoteStuck(c.cluster, w, "spec.updateStrategy", rule)
	}
}
