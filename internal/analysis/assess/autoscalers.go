package assess

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim"
)

// mostReplicas is the largest HPA maximum that is tried.
const mostReplicas = 10_000

// MaxReplicas returns the maximum of a workload's HPA, or 0 if it has none.
func (a *Assessment) MaxReplicas(object string) (most int) {
	for _, item := range a.Autoscalers(object) {
		if hpa, is := item.Object.(kube.Autoscaling); is {
			most = max(most, int(hpa.V2().Spec.MaxReplicas))
		}
	}
	return most
}

// scaleUps has the trial that scales a running workload to its HPA's maximum, if that is more than it has.
func (a *Assessment) scaleUps(w result.Workload) []whatif.Trial {
	trial := trialOf(whatif.Scale, w)
	trial.Replicas = min(a.MaxReplicas(w.Key()), mostReplicas)
	if trial.Replicas <= w.Replicas() || w.Live() == 0 {
		return nil
	}
	return []whatif.Trial{trial}
}

// drainAtMinimum tests whether a PDB blocks a drain once the workload's HPA has scaled it down.
func (i *isolation) drainAtMinimum() {
	s := i.subject
	scalesDown := slices.ContainsFunc(i.Autoscalers(s.Object), func(item *manifest.Item) bool {
		hpa, isHPA := item.Object.(kube.Autoscaling)
		return isHPA && int(kube.Or(hpa.V2().Spec.MinReplicas, 1)) < s.Replicas
	})
	hasBudget := slices.ContainsFunc(s.own, func(item *manifest.Item) bool { return item.Kind == "PodDisruptionBudget" })
	if !scalesDown || !hasBudget || !i.scope.has(Drain) {
		return
	}
	placed := scenario.Placement{Only: s.Object, Replicas: scenario.AcrossNodes, AtMinimum: true}
	i.Settle(func() *sim.Simulation { return i.isolator.Alone(placed) }, func(settled *result.Run) {
		trials := failuresOf(settled, hosts(settled, settled.FindRoot(s.Object)), false)
		first := slices.IndexFunc(trials, func(t whatif.Trial) bool { return t.Verb == whatif.Drain })
		if first < 0 {
			return
		}
		begin(&i.Queue, settled, func(b *bench) {
			b.try(trials[first], func(o *outcome) {
				s.trials[Drain]++
				for _, r := range o.blockedRows() {
					if r.Object == s.Object && r.Cause == PDBAllowsNone {
						s.alone = append(s.alone, verdict{r, Can})
					}
				}
			})
		})
	})
}
