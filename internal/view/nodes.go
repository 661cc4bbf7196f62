package view

import (
	"cmp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/placement"
	"github.com/kubewhen/kubewhen/internal/result"
	"github.com/kubewhen/kubewhen/internal/words"
)

// mapped is a node as it is at the cursor.
type mapped struct {
	*result.NodeState
	host *result.Node
	zone string
}

// clusterMap draws the nodes by zone. In a large cluster the selection's node, and those in trouble, come first.
func (pl *placementPanel) clusterMap(explanation *placement.Explanation) node {
	const few = 9
	matches := pl.filter("nodes")
	var nodes []mapped
	for _, n := range pl.Run.Nodes {
		if state := n.At(pl.clock.Cursor); state != nil && (!state.Deleted || len(pl.now.byNode[n.ID]) > 0) &&
			matches(n.Name, kube.Zone(state.Labels), string(result.StatusOf(state))) {
			nodes = append(nodes, mapped{state, n, kube.Zone(state.Labels)})
		}
	}
	if len(nodes) > few {
		notable := func(m mapped) bool {
			return pl.pod != nil && pl.pod.Node == m.host.ID || result.StatusOf(m.NodeState) != result.NodeWell || m.Conditions() != nil
		}
		sort.SliceStable(nodes, func(i, j int) bool { return notable(nodes[i]) && !notable(nodes[j]) })
	}
	from, to, pager := pl.page("nodes", len(nodes), few)
	nodes = nodes[from:to]
	sort.SliceStable(nodes, func(i, j int) bool { return nodes[i].zone < nodes[j].zone })
	var zones, cards []node
	disks := pl.diskMap()
	for i, m := range nodes {
		cards = append(cards, pl.nodeCard(m, explanation, disks.onNode(m)))
		if i+1 == len(nodes) || nodes[i+1].zone != m.zone {
			zones, cards = append(zones, el("div.zone", pl.zoneHeader(m.zone), el("div.nodes", cards), disks.inZone(nodes[i+1-len(cards):i+1]))), nil
		}
	}
	return group{
		pl.poolBar(), when(len(pl.Run.Nodes) > few, el("div.controls", pl.search("nodes", "Find a node or zone"), pager)), el("div.zones", zones),
		when(pl.locks("spec.events") && pl.editable, aside(scenarioLocked+", so the nodes’ controls are off.")),
	}
}

func (pl *placementPanel) zoneHeader(zone string) node {
	if zone == "" {
		return el("div.zonehead", el("h3", "No zone"))
	}
	return el("div.zonehead", el("h3", "Zone "+zone), pl.eventMenu("zone "+zone, "Zone "+zone, "fail", "recover", "drain", "uncordon", "taint", "upgrade", "reclaim"))
}

// eventMenu adds an event to the Scenario, at the cursor's time.
func (pl *placementPanel) eventMenu(target, label string, verbs ...string) node {
	if !pl.editable {
		return nil
	}
	options := []node{el("option", attrs("value", ""), flag("selected", true), "More…")}
	for _, verb := range verbs {
		options = append(options, el("option", attrs("value", verb), cmp.Or(menuLabels[verb], words.Capital(verb))))
	}
	label += ": add an event at the cursor"
	return el("select.menu", act("event", target), attrs("aria-label", label), pl.lockedBy("spec.events"),
		when(!pl.locks("spec.events"), attrs("title", label)), options)
}

func (pl *placementPanel) nodeCard(m mapped, explanation *placement.Explanation, disks node) node {
	status, pods := result.StatusOf(m.NodeState), pl.now.byNode[m.host.ID]
	var taints []node
	for _, t := range m.Taints {
		if !strings.HasPrefix(t.Key, "node.kubernetes.io/") || t.Effect == kube.NoExecute || status == result.NodeWell {
			taints = append(taints, el("span.taint", attrs("title", t.String()), strings.TrimPrefix(t.String(), "node.kubernetes.io/")))
		}
	}
	holding := slices.DeleteFunc(slices.Clone(pods), func(p *result.Pod) bool { return p.Stopped <= pl.clock.Cursor })
	unready := m.Silent() || m.Condition != result.Ready
	var controls node
	if pl.editable && !m.Deleted {
		verb, label := choose(unready, "recover", "fail"), choose(unready, "Recover", "Fail this node")
		controls = el("div.nodeactions", button("button.small", act(verb, "node "+m.Name), pl.lockedBy("spec.events"),
			attrs("aria-label", label+": "+m.Name), label),
			pl.eventMenu("node "+m.Name, m.Name, choose(m.Unschedulable, "uncordon", "drain"), "taint", "notReady", "upgrade", "reclaim", "memory", "disk", "rank"))
	}
	return el("div.node"+choose(unready, ".unwell", "")+choose(explanation != nil && explanation.NodeID == m.host.ID, ".chosen", ""),
		attrs("id", "node-"+strconv.Itoa(m.host.ID)),
		el("div.nodehead", el("strong", attrs("title", m.Name), m.Name), when(m.host.Item != nil, source("node", m.host.ID, "metadata.name")),
			when(status != result.NodeWell, badge(choose(status == result.NodeSilent || status == result.NodeCordoned, "warn", "bad"), string(status))),
			when(m.Conditions() != nil, badge("warn", strings.Join(m.Conditions(), " "))), verdictBadge(explanation, m.host.ID)),
		meter("CPU", kube.CPU, m, holding), meter("Memory", kube.Memory, m, holding),
		when(taints != nil, el("div.taints", taints)), el("div.pods", pl.podChips(pods, 8)), disks, controls)
}

func verdictBadge(explanation *placement.Explanation, host int) node {
	if explanation == nil {
		return nil
	}
	i := slices.IndexFunc(explanation.Nodes, func(v placement.Verdict) bool { return v.NodeID == host })
	if i < 0 {
		return nil
	}
	verdict := explanation.Nodes[i]
	if len(verdict.Refusals) > 0 {
		return el("span.verdict.refused", attrs("title", verdict.Refusals[0].Reason), choose(explanation.Nominated == host, "nominated", "✕ refused"))
	}
	return el(choose(explanation.NodeID == host, "span.verdict.won", "span.verdict"), attrs("title", "This node's score for the chosen pod"),
		choose(explanation.NodeID == host, "✓ ", "")+strconv.FormatInt(verdict.Total, 10))
}

func meter(label, resource string, m mapped, pods []*result.Pod) node {
	var used int64
	for _, p := range pods {
		used = max(used, used+p.Shape.Requests.Get(resource))
	}
	total := m.Allocatable[resource].Amount(resource)
	limit := choose(len(m.Unlimited) > 0 && total == 0, "∞", kube.FormatAmount(resource, total))
	return el("div.meter", el("span", label), picture("gauge", bar("track", 0, 1, 0, 4), bar("fill", 0, float64(used)/float64(cmp.Or(total, 1<<62)), 0, 4)),
		el("span", kube.FormatAmount(resource, used)+" / "+limit))
}
