package say

import (
	"fmt"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Unexplained is for a pod that is Pending in a table. The message is the real scheduler's, or "" if the input doesn't have it.
func Unexplained(message string) string {
	if message == "" {
		return "The cause is unknown, because a `kubectl get` table doesn't show it. To see why, paste the output of `kubectl describe pod`."
	}
	return words.Sentences(words.Sentence("The cluster's scheduler reports: "+message),
		"To test a fix, paste the output of `kubectl describe pod` and `kubectl describe nodes`.")
}

// MayBlock explains why the outcome of a drain is unknown. It is "" if there are no PDBs.
func MayBlock(budgets []result.Budget) string {
	if len(budgets) == 0 {
		return ""
	}
	names := make([]string, len(budgets))
	for i, b := range budgets {
		names[i] = Qualified(b.Object().Metadata.Namespace, b.Object().Metadata.Name)
	}
	return fmt.Sprintf(words.Pick(len(names),
		"PDB %s may block a drain, but its table doesn't show which pods it selects. To check, paste the output of `kubectl describe pdb -A`.",
		"PDBs %s may block a drain, but their table doesn't show which pods they select. To check, paste the output of `kubectl describe pdb -A`."),
		words.SomeNames(names, few))
}

func nowFits(pod words.Pod, node string) string {
	return fmt.Sprintf("%s now fits on %s. It is Pending in the cluster, which doesn't have your changes.", words.Capital(pod.A()), words.Code(node))
}

func sumUpNowFitting(run *result.Run) string {
	var fitting []words.Pod
	var node string
	for p := range run.Pods().Values() {
		if run.NowFits(p) {
			fitting, node = append(fitting, p.Mention()), run.NodeName(p.Node())
		}
	}
	switch len(fitting) {
	case 0:
		return ""
	case 1:
		return nowFits(fitting[0], node)
	}
	return fmt.Sprintf("%s now fit. They are Pending in the cluster, which doesn't have your changes.", words.Capital(words.Pods(fitting, few)))
}
