package whatif

import (
	"strconv"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/edit"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/schema"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

func recreate(run *result.Run, w result.Workload, claim *Claim) remedy {
	return changing(asWritten(run, w), "strategy", "Stop the old pod before the new one starts (Recreate)", claim,
		edit.Set("spec.strategy", tree.MapOf(tree.Str("Recreate").As("type")).Inline()))
}

func rolling(surge, unavailable int64) *tree.Node {
	bounds := tree.MapOf(tree.Int(surge).As("maxSurge"), tree.Int(unavailable).As("maxUnavailable"))
	return tree.MapOf(tree.Str("RollingUpdate").As("type"), bounds.As("rollingUpdate")).Inline()
}

// forRollout is for one whose new pods need what the old ones have.
func forRollout(run *result.Run, w result.Workload, claim *Claim) []remedy {
	const title = "Stop one old pod before each new one starts (maxSurge: 0, maxUnavailable: 1)"
	switch w.Object().(type) {
	case *kube.Deployment:
		remedies := []remedy{changing(asWritten(run, w), "strategy", title, claim, edit.Set("spec.strategy", rolling(0, 1))), recreate(run, w, claim)}
		if w.HasListedPods() && w.ChildCount() > 1 {
			undo := remedy{group: "undo", title: "Go back to its last revision", claim: claim, edit: unedited}
			remedies = append(remedies, undo.then("kubectl rollout undo deployment/"+w.Name()+" -n "+w.Namespace()))
		}
		return remedies
	case *kube.DaemonSet:
		return []remedy{changing(asWritten(run, w), "strategy", title, claim, edit.Set("spec.updateStrategy", rolling(0, 1)))}
	}
	return nil
}

// forOutage adds replicas, a spread and a budget, each only where the one before is not enough.
func forOutage(run *result.Run, w result.Workload) []remedy {
	remedies := forPending(run, w, NeverDown)
	replicated, item := kube.ReplicatedOf(w.Object()), asWritten(run, w)
	if replicated == nil || replicated.Selector == nil {
		return remedies
	}
	// Recreate is there to keep two pods from writing to one disk.
	hasClaims := firstPod(run, w, func(p result.Pod) bool { return p.HasClaims() }).Exists()
	if _, isDeployment := w.Object().(*kube.Deployment); isDeployment && w.TemplateChanges() > run.Settled().Workload(w.ID()).TemplateChanges() && !hasClaims {
		remedies = append(remedies, changing(item, "strategy", "Start each new pod before an old one stops (maxSurge: 1, maxUnavailable: 0)", NeverDown,
			edit.Set("spec.strategy", rolling(1, 0))))
	}
	replicas := max(2, kube.Or(replicated.Replicas, 1))
	title, more := replicasTitle(w, replicas), edit.Set("spec.replicas", tree.Int(replicas))
	selector := schema.Encode(replicated.Selector).Inline()
	spread := func(key string) edit.Change {
		return edit.Insert(w.SpecPath()+".topologySpreadConstraints", tree.MapOf(tree.Int(1).As("maxSkew"), tree.Str(key).As("topologyKey"),
			tree.Str("DoNotSchedule").As("whenUnsatisfiable"), tree.Str("Honor").As("nodeTaintsPolicy"), selector.As("labelSelector")), false)
	}
	ways := []remedy{
		changing(item, "replicas", title, NeverDown, more),
		changing(item, "replicas", title+", spread over the zones", NeverDown, more, spread(kube.LabelZone)),
		changing(item, "replicas", title+", spread over the nodes", NeverDown, more, spread(kube.LabelHostname)),
	}
	if int64(w.Replicas()) == replicas {
		ways[1].title, ways[2].title = "Spread "+w.Name()+" over the zones", "Spread "+w.Name()+" over the nodes"
		ways[0].title = "Keep its " + strconv.FormatInt(replicas, 10) + " replicas"
		ways[0].edit = unedited
	}
	remedies = append(remedies, ways...)
	if p := evictedPod(run, w); p.Exists() && run.EvictionOf(p).Cause == history.ByDrain && run.Protected(p) == 0 {
		budget := tree.MapOf(tree.Str("policy/v1").As("apiVersion"), tree.Str("PodDisruptionBudget").As("kind"),
			tree.MapOf(tree.Str(w.Name()).As("name"), tree.Str(w.Namespace()).As("namespace")).As("metadata"),
			tree.MapOf(tree.Int(1).As("maxUnavailable"), selector.As("selector")).As("spec"))
		guarded := ways[0].then(budget.YAML())
		guarded.title += ", and add a budget with maxUnavailable: 1"
		remedies = append(remedies, guarded)
	}
	return remedies
}

// replicasTitle has a condition for a workload that has run alone, since no rerun can tell what its program allows.
func replicasTitle(w result.Workload, replicas int64) string {
	title := "Run " + strconv.FormatInt(replicas, 10) + " replicas of " + w.Name()
	if w.Replicas() == 1 {
		title += " (if its program can run twice)"
	}
	return title
}
