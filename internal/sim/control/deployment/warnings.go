package deployment

import (
	"fmt"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func (r *rollout) noteDeadline() {
	in, w := r.cluster, r.w
	late := fmt.Sprintf("Deployment %q", w.Name)
	if r.current != nil {
		late = fmt.Sprintf("ReplicaSet %q", r.current.Name)
	}
	in.Warn(w.Key(), "ProgressDeadlineExceeded", late+" has timed out progressing.")
	if len(r.old) > 0 {
		r.noteStuck()
	}
	if len(r.old) > 0 || control.Blocker(in, w) == nil {
		in.Note(w.Item, problem.Warning, problem.ProgressDeadline, "spec.progressDeadlineSeconds",
			"%s gets ProgressDeadlineExceeded %s after the start, having made no progress for %s. Nothing is undone, but kubectl rollout status fails.",
			w.Name, words.Duration(in.Now), words.Duration(r.object.ProgressDeadline()))
	}
}

func (r *rollout) noteStuck() {
	rule := reason.RolloutRule{Kind: reason.Recreate}
	if replicas := r.w.Replicas; !r.recreates() {
		surge, unavailable := r.object.Bounds()
		rule = reason.RolloutRule{
			Kind:        reason.RollingUpdate,
			Unavailable: reason.Bound{Portion: unavailable, Total: replicas}, MinAvailable: replicas - r.unavailable,
			Surge: reason.Bound{Portion: surge, Total: replicas, RoundUp: true}, MaxPods: replicas + r.surge,
		}
	}
	control.NoteStuck(r.cluster, r.w, "spec.strategy", rule)
}

func (c *Controller) conclude(cluster.Time) {
	for _, kind := range kube.Deployers {
		for _, id := range c.cluster.ListWorkloads(kind) {
			w := c.cluster.Workloads[id]
			if condition := c.progress.Of(id).condition; (condition == progressing || condition == timedOut) && control.Rolling(c.cluster, w) {
				c.rolloutOf(w).noteStuck()
			}
		}
	}
}

// noteCustomRollout is for a rollout of another project's kind.
func (r *rollout) noteCustomRollout() {
	if r.w.Kind != "Deployment" {
		r.cluster.Note(r.w.Item, problem.Warning, problem.NotModeled, "spec.strategy",
			"The %s %s is rolled out as a Deployment would be. Its own steps, pauses and hooks are not modeled.", r.w.Kind, r.w.Name)
	}
}

// noteSpread is for a rolling update that is about to begin.
func (r *rollout) noteSpread() {
	for i, c := range r.w.Template.Spec.TopologySpreadConstraints {
		if c.WhenUnsatisfiable != "DoNotSchedule" || r.w.Replicas < 2 || slices.Contains(c.MatchLabelKeys, kube.LabelTemplateHash) ||
			!c.LabelSelector.Matches(r.w.Template.Metadata.Labels) {
			continue
		}
		keys := tree.ListOf().Inline()
		for _, key := range append(slices.Clip(c.MatchLabelKeys), kube.LabelTemplateHash) {
			keys.Children = append(keys.Children, tree.Str(key))
		}
		cluster.Offer(r.cluster.Note(r.w.Item, problem.Warning, problem.SpreadInRollout,
			tree.Index(r.w.SpecPath()+".topologySpreadConstraints", i)+".matchLabelKeys",
			"A rollout of %s can end uneven over %s, with a skew above maxSkew %d: its old pods count while the new ones are placed, "+
				"and which of them goes first is partly chance. This run shows one outcome.", r.w.Name, c.TopologyKey, c.MaxSkew),
			&problem.Fix{Title: "Count each revision apart", Value: keys})
	}
}
