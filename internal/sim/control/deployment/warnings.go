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
			"%s reports ProgressDeadlineExceeded at +%s because it has made no progress for %s. "+
				"Kubernetes doesn't roll it back, but `kubectl rollout status` fails.",
			words.Code(w.Name), words.Duration(in.Now), words.Duration(r.object.ProgressDeadline()))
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
			condition := c.progress.Of(id).condition
			if (condition == progressing || condition == timedOut || c.awaitsOldPods(w)) && control.Rolling(c.cluster, w) {
				c.rolloutOf(w).noteStuck()
			}
		}
	}
}

// awaitsOldPods reports whether a Recreate rollout has yet to create its ReplicaSet or scale it up.
// Its Progressing condition still describes the previous rollout, so its progress deadline never expires.
func (c *Controller) awaitsOldPods(w *cluster.Workload) bool {
	if w.Inferred || w.Opaque() {
		return false
	}
	r := c.rolloutOf(w)
	return r.recreates() && !r.object.Spec.Paused && w.Replicas > 0 && (r.current == nil || r.current.Replicas == 0)
}

// noteCustomRollout warns that a custom resource is rolled out as if it were a Deployment.
func (r *rollout) noteCustomRollout() {
	if r.w.Kind != "Deployment" {
		r.cluster.Note(r.w.Item, problem.Warning, problem.NotModeled, "spec.strategy",
			"The simulation rolls out %s %s like a Deployment. Its own steps, pauses and hooks are not modeled.", r.w.Kind, words.Code(r.w.Name))
	}
}

// noteSpread warns when a rolling update that is about to start can leave the pods unevenly spread.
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
			"A rollout can leave %s unevenly spread across %s, with a skew above `maxSkew: %d`. "+
				"The scheduler counts the old pods when it places the new ones, and the old pods are deleted in a partly random order. "+
				"This simulation shows one possible outcome.", words.Code(r.w.Name), words.Code(c.TopologyKey), c.MaxSkew),
			&problem.Fix{Title: "Spread each revision separately", Value: keys})
	}
}
