package say

import (
	"fmt"

	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// whyThatVictim says why preemption takes this pod and not another, and why on this node. It has no period at the end.
func whyThatVictim(choice *placement.VictimChoice) string {
	return words.Join(" ", whoIsSpared(choice), whyThatNode(choice.Node))
}

func whoIsSpared(choice *placement.VictimChoice) string {
	switch choice.Rule {
	case placement.NoneSpared:
		return ""
	case placement.SparedForBudget:
		return choice.Spared.Name + " is spared first, since a disruption budget covers it."
	case placement.SparedForRoom:
		return choice.Spared.Name + " is spared, since there is room enough with it."
	case placement.LowerPriority:
		return fmt.Sprintf("The lowest priority goes first, and %s has %d.", choice.Spared.Name, choice.SparedPriority)
	case placement.LaterStart:
		return "At equal priority the later starter goes, and " + choice.Spared.Name + " started earlier."
	case placement.Chance:
		return choice.Spared.Name + " has the same priority and start time, so a real scheduler could take either."
	}
	return unworded(choice.Rule)
}

// whyThatNode is a clause.
func whyThatNode(choice *placement.NodeChoice) string {
	chosen := choice.Node + " is chosen over " + choice.RunnerUp + " because "
	counts := fmt.Sprintf(" (%d against %d)", choice.Own, choice.Other)
	switch choice.Rule {
	case placement.OnlyCandidate:
		return choice.Node + " is the only node where removing pods of lower priority makes room"
	case placement.SameCost:
		return fmt.Sprintf("Preempting on %s costs the same as on %s; the seed picks %[1]s, and a real scheduler could pick either",
			choice.Node, choice.RunnerUp)
	case placement.FewerBrokenBudgets:
		return chosen + "fewer of its victims break a disruption budget" + counts
	case placement.LowerTopPriority:
		return chosen + "its most important victim has a lower priority" + counts
	case placement.LowerPrioritySum:
		return chosen + "its victims' priorities add up to less"
	case placement.FewerVictims:
		return chosen + "it needs fewer victims" + counts
	case placement.LaterTopVictim:
		return chosen + "its most important victim started later"
	}
	return unworded(choice.Rule)
}
