package goal

import (
	"fmt"
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// picks reports whether the statement's node names or label selector match a node in the given state.
func (c *check) picks(node *history.NodeState) bool {
	if c.where != nil {
		return c.where.Matches(node.Labels)
	}
	return slices.Contains(c.nodeNames, node.Name)
}

func (c *check) everPicks(n result.Node) bool {
	return n.Timeline().ContainsFunc(func(state history.NodeState) bool { return c.picks(&state) })
}

// eachNode names the statement's nodes as the singular subject of a sentence.
func (c *check) eachNode() string {
	switch {
	case c.where != nil:
		return "Each node that matches " + words.Code(c.word)
	case len(c.nodeNames) > 1:
		return "Each of " + words.And(words.Codes(c.nodeNames))
	}
	return words.Code(c.nodeNames[0])
}

// missingNodes reports a name or a selector that matches no node. Without it, a typo would make "never runs on" pass.
func (c *check) missingNodes() string {
	if c.where != nil && !c.run.Nodes().ContainsFunc(c.everPicks) {
		return fmt.Sprintf("No node matches %s.", words.Code(c.word))
	}
	var names []string
	for n := range c.run.Nodes().Values() {
		names = append(names, n.Name())
	}
	for _, name := range c.nodeNames {
		if !slices.Contains(names, name) {
			return fmt.Sprintf("There is no node named %s.", words.Code(name)) + words.DidYouMean(name, names)
		}
	}
	return ""
}

func (c *check) runsOn(wanted bool) (bool, string) {
	var nodes []string
	for _, p := range c.pods {
		if p.Node() == result.None || p.Started() == result.Never {
			continue
		}
		node := c.run.Node(p.Node()).At(max(0, p.Bound()))
		if node == nil {
			node = c.run.Node(p.Node()).State()
		}
		if c.picks(node) != wanted {
			return false, fmt.Sprintf("%s runs on %s.", aPod(p), words.Code(node.Name))
		}
		if !slices.Contains(nodes, node.Name) {
			nodes = append(nodes, node.Name)
		}
	}
	if nodes == nil {
		return false, c.noPod("ever runs")
	}
	return true, fmt.Sprintf("%s runs on %s.", c.name(), words.SomeNames(nodes, 4))
}

func (c *check) alwaysReady() (bool, string) {
	for n := range c.run.Nodes().Values() {
		if !c.everPicks(n) {
			continue
		}
		for state := range n.Timeline().Values() {
			if state.Deleted {
				return false, fmt.Sprintf("%s is deleted at +%s.", words.Code(n.Name()), words.Duration(state.From))
			}
			if state.Condition != history.Ready {
				return false, fmt.Sprintf("%s is marked NotReady at +%s.", words.Code(n.Name()), words.Duration(state.From))
			}
		}
	}
	return true, c.eachNode() + " stays Ready."
}

func (c *check) stillDown() (bool, string) {
	for n := range c.run.Nodes().Values() {
		if c.everPicks(n) && !n.State().Silent() && n.State().Condition == history.Ready {
			return false, words.Code(n.Name()) + " is Ready at the end of the simulation."
		}
	}
	return true, c.eachNode() + " is down at the end of the simulation."
}

func (c *check) drainsFinish() (bool, string) {
	c.unknown = say.MayBlock(c.run.UnknownBudgets())
	if _, turn := c.run.BlockedTurn(); turn != nil && turn.Obstacle.IsUncertain() {
		c.unknown = say.Obstacle(turn.Obstacle)
		return true, "Only a PDB that an operator manages blocks a drain."
	} else if turn != nil {
		return false, words.Sentences(fmt.Sprintf("The drain of %s doesn't finish.", words.Code(c.run.Node(turn.Node).Name())), say.Obstacle(turn.Obstacle))
	}
	if len(c.run.Drains()) == 0 {
		return false, "No drain starts during the simulation."
	}
	return true, "Every drain finishes."
}

func (c *check) neverUnderPressure() (bool, string) {
	for n := range c.run.Nodes().Values() {
		for state := range n.Timeline().Values() {
			if conditions := state.Conditions(); conditions != nil && c.picks(&state) {
				return false, fmt.Sprintf("%s reports %s at +%s.", words.Code(n.Name()), words.And(conditions), words.Duration(state.From))
			}
		}
	}
	return true, c.eachNode() + " reports no pressure conditions."
}

func (c *check) readyNodes(least, most int) (bool, string) {
	ready := c.run.ReadyNodes()
	return least <= ready && ready <= most, fmt.Sprintf("The cluster has %s at the end of the simulation.", words.Count(ready, "Ready node"))
}
