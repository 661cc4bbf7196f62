package whatif

import (
	"fmt"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/edit"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/schema"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func recreate(run *result.Run, w result.Workload, claim *Claim) remedy {
	return changing(asWritten(run, w), "strategy", "Stop the old pod before the new one starts (`Recreate` strategy)", claim,
		edit.Set("spec.strategy", tree.MapOf(tree.Str("Recreate").As("type")).Inline()))
}

func rolling(surge, unavailable int64) *tree.Node {
	bounds := tree.MapOf(tree.Int(surge).As("maxSurge"), tree.Int(unavailable).As("maxUnavailable"))
	return tree.MapOf(tree.Str("RollingUpdate").As("type"), bounds.As("rollingUpdate")).Inline()
}

// forRollout lists remedies for a rollout whose new pods need resources that the old pods are still using.
func forRollout(run *result.Run, w result.Workload, claim *Claim) []remedy {
	const title = "Stop one old pod before each new one starts (`maxSurge: 0`, `maxUnavailable: 1`)"
	switch w.Object().(type) {
	case *kube.Deployment:
		remedies := []remedy{changing(asWritten(run, w), "strategy", title, claim, edit.Set("spec.strategy", rolling(0, 1))), recreate(run, w, claim)}
		if w.HasListedPods() && w.ChildCount() > 1 {
			undo := remedy{group: "undo", title: "Roll back to the previous revision", claim: claim, edit: unedited}
			remedies = append(remedies, undo.then("kubectl rollout undo deployment/"+w.Name()+" -n "+w.Namespace()))
		}
		return remedies
	case *kube.DaemonSet:
		return []remedy{changing(asWritten(run, w), "strategy", title, claim, edit.Set("spec.updateStrategy", rolling(0, 1)))}
	}
	return nil
}

// forOutage first tries more replicas. If that is not enough, it adds a topology spread constraint, and then a PDB.
func forOutage(run *result.Run, w result.Workload) []remedy {
	remedies := forPending(run, w, NeverDown)
	replicated, item := kube.ReplicatedOf(w.Object()), asWritten(run, w)
	if replicated == nil || replicated.Selector == nil {
		return remedies
	}
	// A workload with PVCs may use Recreate to keep two pods from writing to one volume, so its strategy is left alone.
	hasClaims := firstPod(run, w, func(p result.Pod) bool { return p.HasClaims() }).Exists()
	if _, isDeployment := w.Object().(*kube.Deployment); isDeployment && w.TemplateChanges() > run.Settled().Workload(w.ID()).TemplateChanges() && !hasClaims {
		remedies = append(remedies, changing(item, "strategy", "Start each new pod before an old one stops (`maxSurge: 1`, `maxUnavailable: 0`)", NeverDown,
			edit.Set("spec.strategy", rolling(1, 0))))
	}
	replicas := max(2, kube.Or(replicated.Replicas, 1))
	more := edit.Set("spec.replicas", tree.Int(replicas))
	selector := schema.Encode(replicated.Selector).Inline()
	spread := func(key string) edit.Change {
		return edit.Insert(w.SpecPath()+".topologySpreadConstraints", tree.MapOf(tree.Int(1).As("maxSkew"), tree.Str(key).As("topologyKey"),
			tree.Str("DoNotSchedule").As("whenUnsatisfiable"), tree.Str("Honor").As("nodeTaintsPolicy"), selector.As("labelSelector")), false)
	}
	ways := []remedy{
		changing(item, "replicas", replicasTitle(w, replicas, ""), NeverDown, more),
		changing(item, "replicas", replicasTitle(w, replicas, ", spread across zones"), NeverDown, more, spread(kube.LabelZone)),
		changing(item, "replicas", replicasTitle(w, replicas, ", spread across nodes"), NeverDown, more, spread(kube.LabelHostname)),
	}
	withPDB := replicasTitle(w, replicas, ", and add a PDB with `maxUnavailable: 1`")
	if name := words.Code(w.Name()); int64(w.Replicas()) == replicas {
		ways[0].title, ways[0].edit = fmt.Sprintf("Keep %d replicas of %s", replicas, name), unedited
		ways[1].title, ways[2].title = fmt.Sprintf("Spread %s across zones", name), fmt.Sprintf("Spread %s across nodes", name)
		withPDB = fmt.Sprintf("Add a PDB for %s with `maxUnavailable: 1`", name)
	}
	remedies = append(remedies, ways...)
	if p := evictedPod(run, w); p.Exists() && run.EvictionOf(p).Cause == history.ByDrain && run.Protected(p) == 0 {
		budget := tree.MapOf(tree.Str("policy/v1").As("apiVersion"), tree.Str("PodDisruptionBudget").As("kind"),
			tree.MapOf(tree.Str(w.Name()).As("name"), tree.Str(w.Namespace()).As("namespace")).As("metadata"),
			tree.MapOf(tree.Int(1).As("maxUnavailable"), selector.As("selector")).As("spec"))
		guarded := ways[0].then(budget.YAML())
		guarded.title = withPDB
		remedies = append(remedies, guarded)
	}
	return remedies
}

// replicasTitle adds a caveat for a workload with one replica, because a simulation can't tell whether the app supports more.
// The extra text describes any other change that the fix makes.
func replicasTitle(w result.Workload, replicas int64, extra string) string {
	title := fmt.Sprintf("Run %d replicas of %s%s", replicas, words.Code(w.Name()), extra)
	if w.Replicas() == 1 {
		title += " (if the app supports multiple replicas)"
	}
	return title
}
