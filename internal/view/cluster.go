package view

import (
	"cmp"
	"slices"
	"sort"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"

	"github.com/kubewhen/kubewhen/internal/answer"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/placement"
	"github.com/kubewhen/kubewhen/internal/sim"
)

// mapped is a node as it is at the cursor.
type mapped struct {
	*sim.NodeState
	node *sim.Node
	zone string
}

// clusterMap draws the nodes by zone. In a large cluster the selection's node, and those in trouble, come first.
func (s *Screen) clusterMap(explanation *placement.Explanation) g.Node {
	const few = 9
	matches := s.filter("nodes")
	var nodes []mapped
	for _, n := range s.Run.Nodes {
		if state := n.At(s.clock.Cursor); state != nil && (!state.Deleted || len(s.now.byNode[n.ID]) > 0) && matches(n.Name, kube.Zone(state.Labels), answer.NodeStatus(state)) {
			nodes = append(nodes, mapped{state, n, kube.Zone(state.Labels)})
		}
	}
	if len(nodes) > few {
		notable := func(m mapped) bool {
			return s.pod != nil && s.pod.Node == m.node.ID || answer.NodeStatus(m.NodeState) != ""
		}
		sort.SliceStable(nodes, func(i, j int) bool { return notable(nodes[i]) && !notable(nodes[j]) })
	}
	from, to, pager := s.page("nodes", len(nodes), few)
	nodes = nodes[from:to]
	sort.SliceStable(nodes, func(i, j int) bool { return nodes[i].zone < nodes[j].zone })
	var zones, cards []g.Node
	for i, m := range nodes {
		if cards = append(cards, s.nodeCard(m, explanation)); i+1 == len(nodes) || nodes[i+1].zone != m.zone {
			zones, cards = append(zones, el("div.zone", s.zoneHeader(m.zone), el("div.nodes", cards))), nil
		}
	}
	return g.Group{
		g.If(len(s.Run.Nodes) > few, el("div.controls", s.search("nodes", "Find a node or zone"), pager)), el("div.zones", zones),
		g.If(s.lockedBy("spec.events") != nil && s.State.editable(), aside(scenarioLocked+", so the nodes’ controls are off.")),
	}
}

func (s *Screen) zoneHeader(zone string) g.Node {
	if zone == "" {
		return el("div.zonehead", el("h3", "No zone"))
	}
	return el("div.zonehead", el("h3", "Zone "+zone), s.eventMenu("zone "+zone, "Zone "+zone, "fail", "recover", "drain", "uncordon", "taint"))
}

// eventMenu adds an event to the Scenario, at the cursor's time.
func (s *Screen) eventMenu(target, label string, verbs ...string) g.Node {
	if !s.State.editable() {
		return nil
	}
	options := []g.Node{el("option", attrs("value", ""), flag("selected", true), "More…")}
	for _, verb := range verbs {
		options = append(options, el("option", attrs("value", verb), choose(verb == "notReady", "Report NotReady", strings.ToUpper(verb[:1])+verb[1:])))
	}
	return el("select.menu", act("event", target), s.lockedBy("spec.events"), attrs("aria-label", label+": add an event at the cursor"), options)
}

func (s *Screen) nodeCard(m mapped, explanation *placement.Explanation) g.Node {
	status, pods := answer.NodeStatus(m.NodeState), s.now.byNode[m.node.ID]
	var taints []g.Node
	for _, t := range m.Taints {
		if !strings.HasPrefix(t.Key, "node.kubernetes.io/") || t.Effect == kube.NoExecute || status == "" {
			taints = append(taints, el("span.taint", attrs("title", t.String()), strings.TrimPrefix(t.String(), "node.kubernetes.io/")))
		}
	}
	unwell := m.Silent() || m.Condition != sim.Ready
	var controls g.Node
	if s.State.editable() && !m.Deleted {
		verb, label := choose(unwell, "recover", "fail"), choose(unwell, "Recover", "Fail this node")
		controls = el("div.nodeactions", button("button.small", act(verb, "node "+m.Name), s.lockedBy("spec.events"), attrs("aria-label", label+": "+m.Name), label),
			s.eventMenu("node "+m.Name, m.Name, choose(m.Unschedulable, "uncordon", "drain"), "taint", "notReady"))
	}
	return el("div.node"+choose(unwell, ".unwell", "")+choose(explanation != nil && explanation.NodeID == m.node.ID, ".chosen", ""), attrs("id", "node-"+strconv.Itoa(m.node.ID)),
		el("div.nodehead", el("strong", attrs("title", m.Name), m.Name), g.If(m.node.Item != nil, source("node", m.node.ID, "metadata.name")),
			g.If(status != "", badge(choose(status == "Silent" || status == "Cordoned", "warn", "bad"), status)), verdictBadge(explanation, m.node.ID)),
		meter("CPU", kube.CPU, m, pods), meter("Memory", kube.Memory, m, pods),
		g.If(taints != nil, el("div.taints", taints)), el("div.pods", s.podChips(pods, 8)), controls)
}

func verdictBadge(explanation *placement.Explanation, node int) g.Node {
	if explanation == nil {
		return nil
	}
	i := slices.IndexFunc(explanation.Nodes, func(v placement.Verdict) bool { return v.NodeID == node })
	if i < 0 {
		return nil
	}
	verdict := explanation.Nodes[i]
	if len(verdict.Refusals) > 0 {
		return el("span.verdict.refused", attrs("title", verdict.Refusals[0].Reason), choose(explanation.Nominated == node, "nominated", "✕ refused"))
	}
	return el(choose(explanation.NodeID == node, "span.verdict.won", "span.verdict"), attrs("title", "This node's score for the chosen pod"),
		choose(explanation.NodeID == node, "✓ ", "")+strconv.FormatInt(verdict.Total, 10))
}

func meter(label, resource string, m mapped, pods []*sim.Pod) g.Node {
	var used int64
	for _, p := range pods {
		used = max(used, used+p.Shape.Requests.Get(resource))
	}
	total := m.Allocatable[resource].Amount(resource)
	limit := choose(len(m.Unlimited) > 0 && total == 0, "∞", kube.FormatAmount(resource, total))
	return el("div.meter", el("span", label), picture("gauge", bar("track", 0, 1, 0, 4), bar("fill", 0, float64(used)/float64(cmp.Or(total, 1<<62)), 0, 4)),
		el("span", kube.FormatAmount(resource, used)+" / "+limit))
}
