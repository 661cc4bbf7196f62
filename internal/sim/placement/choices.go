package placement

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/text/words"
)

// VictimChoice explains why preemption chose this pod rather than another, and why it chose that node.
type VictimChoice struct {
	Rule VictimRule
	// Spared is the least important pod of lower priority that stays on the node.
	Spared         words.Pod
	SparedPriority int64
	Node           *NodeChoice
}

// VictimRule is the rule that made preemption choose the victim rather than the spared pod.
type VictimRule uint8

// These are the possible victim rules.
const (
	NoneSpared VictimRule = iota
	SparedForBudget
	SparedForRoom
	LowerPriority
	LaterStart
	Chance
)

// NodeChoice explains why preemption chose one node over the runner-up.
type NodeChoice struct {
	Node, RunnerUp string
	Rule           NodeRule
	Own, Other     int64 // These are the values that the rule compared, for the node and the runner-up.
}

// NodeRule is the first criterion on which the two nodes differ.
type NodeRule uint8

// These are the possible node rules. The first five match the costs of an eviction, in the same order.
const (
	FewerBrokenBudgets NodeRule = iota
	LowerTopPriority
	LowerPrioritySum
	FewerVictims
	LaterTopVictim
	OnlyCandidate
	SameCost
)

// nodeChoice explains why the first eviction was chosen. The evictions must be sorted, cheapest first.
func (a *attempt) nodeChoice(all []eviction) *NodeChoice {
	best := &all[0]
	choice := &NodeChoice{Node: a.hosts[best.id].Name, Rule: OnlyCandidate}
	if len(all) == 1 {
		return choice
	}
	second := &all[1]
	choice.RunnerUp, choice.Rule = a.hosts[second.id].Name, SameCost
	cost := best.firstDifference(second)
	if cost == prioritySum && best.costs[victimCount] < second.costs[victimCount] { // The sum is dominated by the number of victims.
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
