package goal

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// picks reports whether NODES means the node in this state.
func (c *check) picks(node *history.NodeState) bool {
	if c.where != nil {
		return c.where.Matches(node.Labels)
	}
	return slices.Contains(c.nodeNames, node.Name)
}

func (c *check) everPicks(n result.Node) bool {
	return n.Timeline().ContainsFunc(func(state history.NodeState) bool { return c.picks(&state) })
}

// missingNodes catches a typo that would make "never runs on" true for nothing.
func (c *check) missingNodes() string {
	if c.where != nil && !c.run.Nodes().ContainsFunc(c.everPicks) {
		return "No node matches " + c.word + "."
	}
	var names []string
	for n := range c.run.Nodes().Values() {
		names = append(names, n.Name())
	}
	for _, name := range c.nodeNames {
		if !slices.Contains(names, name) {
			return "There is no node named " + name + "." + words.DidYouMean(name, names)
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
			return false, p.ShortName() + " runs on " + node.Name
		}
		if !slices.Contains(nodes, node.Name) {
			nodes = append(nodes, node.Name)
		}
	}
	if nodes == nil {
		return false, c.noPod("ever runs")
	}
	return true, "It runs on " + words.Some(nodes, 4)
}

func (c *check) alwaysReady() (bool, string) {
	for n := range c.run.Nodes().Values() {
		if !c.everPicks(n) {
			continue
		}
		for state := range n.Timeline().Values() {
			if state.Deleted {
				return false, n.Name() + " is deleted at +" + words.Duration(state.From)
			}
			if state.Condition != history.Ready {
				return false, n.Name() + " is marked NotReady at +" + words.Duration(state.From)
			}
		}
	}
	return true, "It is never marked NotReady"
}

func (c *check) stillDown() (bool, string) {
	for n := range c.run.Nodes().Values() {
		if c.everPicks(n) && !n.State().Silent() && n.State().Condition == history.Ready {
			return false, n.Name() + " is Ready at the end"
		}
	}
	return true, "It is down at the end"
}

func (c *check) drainsFinish() (bool, string) {
	if _, turn := c.run.BlockedTurn(); turn != nil {
		return false, "The drain of " + c.run.Node(turn.Node).Name() + " does not finish. " + words.Capital(say.Obstacle(turn.Obstacle))
	}
	if len(c.run.Drains()) == 0 {
		return false, "No drain starts"
	}
	return true, "Every drain finishes"
}

func (c *check) neverUnderPressure() (bool, string) {
	for n := range c.run.Nodes().Values() {
		for state := range n.Timeline().Values() {
			if conditions := state.Conditions(); conditions != nil && c.picks(&state) {
				return false, n.Name() + " has " + words.And(conditions) + " at +" + words.Duration(state.From)
			}
		}
	}
	return true, "It has no pressure condition"
}

func (c *check) readyNodes(least, most int) (bool, string) {
	ready := c.run.ReadyNodes()
	return least <= ready && ready <= most, "It has " + words.Count(ready, "Ready node") + " at the end"
}
