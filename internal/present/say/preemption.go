package say

import (
	"fmt"

	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// whyThatVictim explains why preemption chooses this pod and not another, and why on this node.
func whyThatVictim(victim words.Pod, choice *placement.VictimChoice) string {
	return words.Sentences(whoIsSpared(choice.Spared.Beside(victim), choice), whyThatNode(choice.Node))
}

func whoIsSpared(spared string, choice *placement.VictimChoice) string {
	switch choice.Rule {
	case placement.NoneSpared:
		return ""
	case placement.SparedForBudget:
		return fmt.Sprintf("The scheduler spares %s, because a PDB protects that pod.", spared)
	case placement.SparedForRoom:
		return fmt.Sprintf("The scheduler spares %s, because there is enough room without evicting that pod.", spared)
	case placement.LowerPriority:
		return fmt.Sprintf("The lowest priority is preempted first, so %s (priority %d) is spared.", spared, choice.SparedPriority)
	case placement.LaterStart:
		return fmt.Sprintf("The scheduler spares %s, which has the same priority but started earlier.", spared)
	case placement.Chance:
		return fmt.Sprintf("%s has the same priority and start time, so a real scheduler could preempt either pod.", words.Capital(spared))
	}
	return unworded(choice.Rule)
}

func whyThatNode(choice *placement.NodeChoice) string {
	node, runnerUp := words.Code(choice.Node), words.Code(choice.RunnerUp)
	switch choice.Rule {
	case placement.OnlyCandidate:
		return node + " is the only node where preempting lower-priority pods makes enough room."
	case placement.SameCost:
		return fmt.Sprintf("%s and %s are equally good for preemption. The scheduler breaks ties at random, and this simulation chose %[1]s.", node, runnerUp)
	case placement.FewerBrokenBudgets:
		return fmt.Sprintf("%s is chosen over %s because fewer of its evictions would violate a PDB (%d versus %d).", node, runnerUp, choice.Own, choice.Other)
	case placement.LowerTopPriority:
		return fmt.Sprintf("%s is chosen over %s because the highest priority among its victims is lower (%d versus %d).",
			node, runnerUp, choice.Own, choice.Other)
	case placement.LowerPrioritySum:
		return fmt.Sprintf("%s is chosen over %s because the sum of its victims' priorities is lower.", node, runnerUp)
	case placement.FewerVictims:
		return fmt.Sprintf("%s is chosen over %s because it needs fewer victims (%d versus %d).", node, runnerUp, choice.Own, choice.Other)
	case placement.LaterTopVictim:
		return fmt.Sprintf("%s is chosen over %s because its highest-priority victim started more recently.", node, runnerUp)
	}
	return unworded(choice.Rule)
}
