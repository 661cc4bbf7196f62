package review

import (
	"fmt"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// isGuesswork reports whether kubectl's output shows so little of a workload that a finding about how it recovers would be a guess.
func isGuesswork(w result.Workload) bool {
	return w.HidesRules() || w.Item() != nil && w.Item().Kind == "Pod" && w.Item().Object.Head().Metadata.Origin == kube.FromTable
}

// judgeUnknownBudgets records each PDB whose selector is unknown. No trial can show whether it blocks a drain.
func (j judge) judgeUnknownBudgets() {
	for _, b := range j.run.UnknownBudgets() {
		pdb := b.Object()
		name := qualified(pdb.Metadata.Namespace, pdb.Metadata.Name)
		allows := fmt.Sprintf("It allows %s right now.", words.Count(int(kube.Or(pdb.Status.DisruptionsAllowed, 0)), "disruption"))
		f := asUnknown(Finding{Object: pdb.ID(), Name: name, Path: "metadata.name", Trial: j.trial,
			Detail: words.Sentences(allows, unknownSelector)}, fmt.Sprintf(mayBlockDrain, words.Code(name)))
		j.add(&f)
	}
}

const (
	unknownSelector = "This PDB comes from a table, which doesn't show which pods it selects. To check, paste the output of `kubectl describe pdb -A`."
	guessedSelector = "The PDB's selector is guessed from its name, because a table doesn't show it."
)

// blockedByShownBudget reports whether a PDB blocks the drain for a reason that the input really shows. It doesn't if the PDB only waits
// for a pod that is Pending because its tolerations are unknown.
func (j judge) blockedByShownBudget(w result.Workload) bool {
	return !w.HidesRules() || !j.run.Pods().ContainsFunc(func(p result.Pod) bool { return j.run.Root(p) == w && p.Active() && p.Node() == result.None })
}

// whyMayBePending explains why a pod that is Pending in the simulation may not be in the cluster.
func (j judge) whyMayBePending(w result.Workload, p result.Pod) string {
	if !w.HidesRules() {
		return ""
	}
	return say.Caveat(j.run.Caveats(p)[0])
}
