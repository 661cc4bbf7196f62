package placement

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/text/words"
)

// VictimChoice is why preemption takes a pod: why that pod and not another, and why on that node.
type VictimChoice struct {
	Rule VictimRule
	// Spared is the least important pod of lower priority that stays on the node.
	Spared         words.Pod
	SparedPriority int64
	Node           *NodeChoice
}

// VictimRule is what tells a victim from the pod that is spared.
type VictimRule uint8

// The rules.
const (
	NoneSpared VictimRule = iota
	SparedForBudget
	SparedForRoom
	LowerPriority
	LaterStart
	Chance
)

// NodeChoice is why preemption takes one node and not the next best.
type NodeChoice struct {
	Node, RunnerUp string
	Rule           NodeRule
	Own, Other     int64 // what the rule counts on each of the two
}

// NodeRule is the first thing that tells the two nodes apart.
type NodeRule uint8

// The rules. The first five are the costs of an eviction, in their order.
const (
	FewerBrokenBudgets NodeRule = iota
	LowerTopPriority
	LowerPrioritySum
	FewerVictims
	LaterTopVictim
	OnlyCandidate
	SameCost
)

// nodeChoice says why the first of the evictions, which are in order, was chosen.
func (a *attempt) nodeChoice(all []eviction) *NodeChoice {
	best := &all[0]
	choice := &NodeChoice{Node: a.hosts[best.id].Name, Rule: OnlyCandidate}
	if len(all) == 1 {
		return choice
	}
	second := &all[1]
	choice.RunnerUp, choice.Rule = a.hosts[second.id].Name, SameCost
	cost := best.firstDifference(second)
	if cost == prioritySum && best.costs[victimCount] < second.costs[victimCount] { // Each victim adds so much to the sum that their number decides it.
		cost = victimCount
	}
	if cost >= 0 {
		choice.Rule, choice.Own, choice.Other = NodeRule(cost), best.costs[cost], second.costs[cost]
	}
	return choice
}

// victimChoice compares a victim with the least important pod that the last reprieve spared.
func (p *preemption) victimChoice(victim *Pod, node *NodeChoice) VictimChoice {
	own, last := slices.IndexFunc(p.lower, func(r resident) bool { return r.Pod == victim }), len(p.lower)-1
	for last >= 0 && p.goes[last] {
		last--
	}
	if last < 0 {
		return VictimChoice{Rule: NoneSpared, Node: node}
	}
	spared := &p.lower[last]
	choice := VictimChoice{Rule: Chance, Spared: spared.Mention(), SparedPriority: spared.Shape.priority, Node: node}
	switch {
	case last > own && p.breaks[last] && !p.breaks[own]:
		choice.Rule = SparedForBudget
	case last > own:
		choice.Rule = SparedForRoom
	case spared.Shape.priority > victim.Shape.priority:
		choice.Rule = LowerPriority
	case spared.started < p.lower[own].started:
		choice.Rule = LaterStart
	}
	return choice
}
