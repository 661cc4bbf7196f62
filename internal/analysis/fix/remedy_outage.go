package fix

import (
	"cmp"
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/review"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/input/edit"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/schema"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func recreate(run *result.Run, w result.Workload) remedy {
	return changing(asWritten(run, w), "strategy", "Stop the old pod before the new one starts (`Recreate` strategy)",
		edit.Set("spec.strategy", tree.MapOf(tree.Str("Recreate").As("type")).Inline()))
}

func rolling(surge, unavailable int64) *tree.Node {
	bounds := tree.MapOf(tree.Int(surge).As("maxSurge"), tree.Int(unavailable).As("maxUnavailable"))
	return tree.MapOf(tree.Str("RollingUpdate").As("type"), bounds.As("rollingUpdate")).Inline()
}

// forRollout lists remedies for a rollout whose new pods need resources that the old pods are still using.
func forRollout(run *result.Run, w result.Workload) []remedy {
	const title = "Stop one old pod before each new one starts (`maxSurge: 0`, `maxUnavailable: 1`)"
	switch object := w.Object().(type) {
	case *kube.Deployment:
		remedies := []remedy{changing(asWritten(run, w), "strategy", title, edit.Set("spec.strategy", rolling(0, 1))), recreate(run, w)}
		if object.Spec.Strategy.Type == "Recreate" {
			remedies = []remedy{{title: title, objection: "Its `Recreate` strategy already stops the old pods first."}}
		}
		if w.HasListedPods() && w.ChildCount() > 1 {
			undo := remedy{group: "undo", title: "Roll back to the previous revision", edit: unedited}
			remedies = append(remedies, undo.then("kubectl rollout undo deployment/"+w.Name()+" -n "+w.Namespace()))
		}
		return remedies
	case *kube.DaemonSet:
		return []remedy{changing(asWritten(run, w), "strategy", title, edit.Set("spec.updateStrategy", rolling(0, 1)))}
	}
	return nil
}

// spread is a choice of topology spread constraints, each of which is a preference, a requirement or absent.
type spread struct{ nodes, zones, title string }

const (
	soft = "ScheduleAnyway"
	hard = "DoNotSchedule"
)

// spreads lists the constraints to try, mildest first.
func spreads(hasZones bool) []spread {
	if !hasZones {
		return []spread{{soft, "", "across nodes (`ScheduleAnyway`)"}, {hard, "", "across nodes (`DoNotSchedule`)"}}
	}
	return []spread{{soft, soft, "across nodes and zones (`ScheduleAnyway`)"}, {hard, soft, "across nodes (`DoNotSchedule`) and zones (`ScheduleAnyway`)"},
		{soft, hard, "across nodes (`ScheduleAnyway`) and zones (`DoNotSchedule`)"}, {hard, hard, "across nodes and zones (`DoNotSchedule`)"}}
}

// changes adds the constraints that the pod spec doesn't have yet.
func (s spread) changes(at written, selector *tree.Node) (changes []edit.Change) {
	for _, wanted := range [][2]string{{kube.LabelHostname, s.nodes}, {kube.LabelZone, s.zones}} {
		key, when := wanted[0], wanted[1]
		if when == "" || slices.ContainsFunc(at.spec.TopologySpreadConstraints, func(c kube.SpreadConstraint) bool {
			return c.TopologyKey == key && (c.WhenUnsatisfiable == when || c.WhenUnsatisfiable == hard)
		}) {
			continue
		}
		constraint := tree.MapOf(tree.Int(1).As("maxSkew"), tree.Str(key).As("topologyKey"), tree.Str(when).As("whenUnsatisfiable"))
		if when == hard {
			constraint = constraint.With("nodeTaintsPolicy", tree.Str("Honor"))
		}
		changes = append(changes, edit.Insert(at.path+"topologySpreadConstraints", constraint.With("labelSelector", selector), false))
	}
	return changes
}

// forOutage tries a second replica, topology spread constraints and a PDB. It never loosens a rule that the workload has.
func (s *Search) forOutage(run *result.Run, w result.Workload) (remedies []remedy) {
	replicated, item := kube.ReplicatedOf(w.Object()), asWritten(run, w)
	if replicated == nil || replicated.Selector == nil {
		return nil
	}
	if _, isDeployment := w.Object().(*kube.Deployment); isDeployment && s.finding.Test == assess.Restart {
		surge := changing(item, "strategy", "Start each new pod before an old one stops (`maxSurge: 1`, `maxUnavailable: 0`)", edit.Set("spec.strategy", rolling(1, 0)))
		surge.objection = cmp.Or(whyNoOverlap(w), whyNoSharing(run, w))
		return []remedy{surge}
	}
	start, lead, caveat := remedy{edit: unedited}, "Spread "+words.Code(w.Name())+" ", ""
	if w.Replicas() == 1 {
		start = s.scaling(run, w, 2)
		lead, caveat = start.title+", spread ", manyReplicas
	}
	if start.objection != "" {
		return []remedy{start}
	}
	spec, path := kube.SpecOf(item.Object)
	selector, needsPDB := schema.Encode(replicated.Selector).Inline(), s.finding.Code != review.Webhook && run.Protected(run.PodsOf(w).At(0)) == 0
	addPDB := func(d *draft) error {
		d.addBeside(item, func(withNamespace bool) string { return budgetFor(w, selector, withNamespace) })
		return nil
	}
	const withPDB = "a PDB with `maxUnavailable: 1`"
	needsPDB = needsPDB && (s.finding.Test == assess.Drain || s.finding.Test == assess.Upgrade) && run.Input().Find(kube.ID("PodDisruptionBudget", w.Namespace(), w.Name())) == nil
	if needsPDB && w.Replicas() > 1 {
		remedies = append(remedies, remedy{title: "Add " + withPDB + " for " + words.Code(w.Name()), edit: addPDB})
	}
	for _, way := range spreads(len(s.before.Zones) > 1 || s.before.Launches) {
		r := start
		if changes := way.changes(written{item, spec, path + "."}, selector); changes != nil {
			r = r.followedBy(func(d *draft) error { return d.change(item, changes...) })
		}
		if w.HasListedPods() && !item.Object.Head().Metadata.Live() { // Such a workload adopts its pods as they are, whatever its template says.
			r = r.then(whatif.Trial{Verb: whatif.Restart, Target: whatif.Target{Name: w.Key()}}.Command())
		}
		guarded := r.followedBy(addPDB)
		r.title, guarded.title = lead+way.title+caveat, lead+way.title+", and add "+withPDB+caveat
		remedies = append(remedies, r)
		if needsPDB && w.Replicas() == 1 {
			remedies = append(remedies, guarded)
		}
	}
	return remedies
}

// budgetFor writes a PDB for a workload. If the workload's manifest leaves the namespace to whoever applies it, the PDB must do so too.
func budgetFor(w result.Workload, selector *tree.Node, withNamespace bool) string {
	meta := tree.MapOf(tree.Str(w.Name()).As("name"))
	if withNamespace {
		meta = meta.With("namespace", tree.Str(w.Namespace()))
	}
	return tree.MapOf(tree.Str("policy/v1").As("apiVersion"), tree.Str("PodDisruptionBudget").As("kind"), meta.As("metadata"),
		tree.MapOf(tree.Int(1).As("maxUnavailable"), selector.As("selector")).As("spec")).YAML()
}
