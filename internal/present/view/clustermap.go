package view

import (
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// clusterMap is the stage's answer to where pods land. A node is a card with its pods by name, a tile with a dot for each,
// or one cell, by how many there are.
type clusterMap struct {
	*scene
	lists
	editing
	whyIsOpen bool // scores mean nothing without the pod that they are for
}

const (
	mostTiles = 24
	mostCells = 450
	mostZones = 9
)

func (m *clusterMap) draw() node {
	all := m.nodesNow()
	nodes, matches := all, m.filter("nodes")
	searchable := m.Run.Nodes().Len() > fewNodes
	if searchable && m.searching("nodes") {
		nodes = slices.DeleteFunc(slices.Clone(all), func(n mapped) bool { return !n.matches(matches) })
	}
	zones, disks := byZone(nodes), m.diskMap()
	var drawn []node
	for _, zone := range zones[:min(mostZones, len(zones))] {
		drawn = append(drawn, m.zone(zone, disks, len(nodes), len(zones)))
	}
	tone, figure := m.figure(len(all))
	return group{
		headline("Placement", tone, figure, when(searchable, m.search("nodes", "Node or zone")),
			when(m.editable && m.state.App && m.lesson == nil && len(m.Run.RequestedUpgrades()) == 0 && m.Run.Nodes().ContainsFunc(result.Node.IsWorker), m.upgradeAll("link.rehearse"))),
		el("div.scrolls", m.pendingTray(), el("div.map", drawn), when(len(nodes) == 0 && len(all) > 0, aside("No node matches.")),
			when(len(zones) > mostZones, button("link.more", act("tab", tabNodes), "+"+words.Count(len(zones)-mostZones, "more zone")))),
	}
}

func (m *clusterMap) figure(nodes int) (tone, figure string) {
	running := words.Number(m.now.running) + " running"
	if pending := len(m.services(m.now.pending)); pending > 0 {
		return "warn", words.Number(pending) + " Pending, " + running
	}
	if refused := m.Run.RefusalsAt(m.clock.Cursor); refused != nil {
		return "warn", words.Number(len(refused)) + " refused, " + running
	}
	if disputed := len(m.now.disputed); disputed > 0 {
		return "warn", words.Number(disputed) + " Pending in the dump"
	}
	if m.now.running < len(m.now.pods) {
		return "calm", words.Number(m.now.running) + " of " + words.Count(len(m.now.pods), "pod") + " running"
	}
	return choose(m.now.running == 0, "quiet", "calm"), words.Count(m.now.running, "pod") + " on " + words.Count(nodes, "node")
}

func byZone(nodes []mapped) (zones [][]mapped) {
	groups := map[string][]mapped{}
	for _, n := range nodes {
		groups[n.zone] = append(groups[n.zone], n)
	}
	for _, name := range kube.Keys(groups) {
		zones = append(zones, groups[name])
	}
	return zones
}

func (m *clusterMap) zone(nodes []mapped, disks diskMap, total, zones int) node {
	name := nodes[0].zone
	var title, body node = el("span", choose(zones > 1, "No zone", "")), nil
	if name != "" {
		title = button("zonename", act("target", "zone "+name), pressed(m.target == "zone "+name), "Zone "+name)
	}
	var drawn []node
	switch {
	case total <= fewNodes:
		for _, n := range nodes {
			drawn = append(drawn, m.card(n, disks.onNode(n)))
		}
	case total <= mostTiles:
		for _, n := range nodes {
			drawn = append(drawn, m.tile(n))
		}
	default:
		drawn, body = m.crowd(nodes, mostCells/min(zones, mostZones))
	}
	return el("div.zone", when(name != "" || zones > 1, el("h3", title)), body, when(drawn != nil, el("div.cards", drawn)), disks.inZone(nodes))
}

// crowd names the selection's node and those in trouble, and gives each of the first nodes a cell.
func (m *clusterMap) crowd(nodes []mapped, room int) (tiles []node, rest node) {
	const named = 3
	notable := func(n mapped) bool { return m.holdsSelection(n) || n.ailment() != "" }
	pods, ailing := 0, 0
	for _, n := range nodes {
		pods += len(m.now.byNode[n.host.ID()])
		if n.ailment() != "" {
			ailing++
		}
		if notable(n) && len(tiles) < named || m.holdsSelection(n) {
			tiles = append(tiles, m.tile(n))
		}
	}
	if len(nodes) > room {
		sort.SliceStable(nodes, func(i, j int) bool { return notable(nodes[i]) && !notable(nodes[j]) })
	}
	var cells []node
	for _, n := range nodes[:min(room, len(nodes))] {
		const shades = 4
		shade := "load" + strconv.Itoa(min(shades-1, int(shades*m.load(n))))
		cells = append(cells, el("i."+choose(n.ailment() == "", shade, choose(n.unready(), "unready", "ailing")), act("target", "node "+n.Name), attrs("title", n.Name)))
	}
	return tiles, group{
		el("p.aside", words.Count(len(nodes), "node")+", "+words.Count(pods, "pod"), when(ailing > 0, el("strong.amiss", ", "+words.Number(ailing)+" in trouble"))),
		el(choose(len(nodes) <= room/4, "div.cells.large", "div.cells"), attrs("aria-hidden", "true"), cells),
		when(len(nodes) > room, button("link.more", act("target", "zone "+nodes[0].zone), "+"+words.Number(len(nodes)-room)+" more")),
	}
}

func (m *clusterMap) holdsSelection(n mapped) bool {
	return m.target == "node "+n.Name || m.isChosen(m.pod) && m.pod.Node() == n.host.ID()
}

func (m *clusterMap) box(n mapped, parts ...any) node {
	return el("div.node"+choose(n.unready(), ".unready", "")+choose(m.holdsSelection(n), ".chosen", ""), parts, attrs("id", nodeID(n.host.ID())))
}

func nodeID(id int) string { return "node-" + strconv.Itoa(id) }

func (m *clusterMap) name(n mapped) node {
	return button("nodename", act("target", "node "+n.Name), attrs("title", n.Name), hostName(n.Name))
}

func (m *clusterMap) card(n mapped, disks node) node {
	const few = 6
	pods := m.now.byNode[n.host.ID()]
	var taints []node
	for _, t := range n.Taints {
		if !strings.HasPrefix(t.Key, "node.kubernetes.io/") {
			taints = append(taints, el("span.taint", t.String()))
		}
	}
	verb, label := choose(n.unready(), "recover", "fail"), choose(n.unready(), "Recover", "Fail this node")
	return m.box(n,
		el("div.nodehead", m.name(n), when(m.editable && !n.Deleted, button("tool.small", act(verb, "node "+n.Name), m.lockedBy("spec.events"),
			attrs("aria-label", label+": "+n.Name), when(!m.locks("spec.events"), attrs("title", label)), icon(choose(n.unready(), iconUndo, iconPower))))),
		m.gauge(n), n.badge(), m.verdict(n), when(taints != nil, el("div.taints", taints)),
		el("div.pods", m.podChips(pods, few, act("target", "node "+n.Name))), disks)
}

func (m *clusterMap) tile(n mapped) node {
	const few = 34
	pods := m.now.byNode[n.host.ID()]
	dots := make([]node, min(few, len(pods)))
	if len(pods) > few {
		dots = dots[1:] // room for the plus
	}
	for i := range dots {
		p := pods[len(pods)-len(dots)+i]
		dots[i] = el("i."+m.podClass(p)+choose(m.countdownOf(p) != nil, ".counting", "")+choose(m.isChosen(p), ".chosen", ""),
			m.arrival(p), m.opens(p), attrs("title", p.Name()))
	}
	return m.box(n, el("div.nodehead", m.name(n), el("span.muted", attrs("title", "Pods"), words.Number(len(pods)))), n.badge(),
		el("div.dots", attrs("aria-hidden", "true"), dots, when(len(pods) > few, el("b", "+"))))
}

// gauge is the fuller of CPU and memory.
func (m *clusterMap) gauge(n mapped) node {
	return el("div", attrs("title", "Requested: CPU "+m.usage(n, kube.CPU)+", memory "+m.usage(n, kube.Memory)), gauge(m.load(n)))
}

// verdict is the node's answer to the pod that is being explained.
func (m *clusterMap) verdict(n mapped) node {
	if m.topic != aboutPlacement || !m.whyIsOpen || !m.pod.Exists() || m.pod.Attempt() == result.None {
		return nil
	}
	explanation := m.explain(m.attemptOf(m.pod, m.clock.Cursor))
	i := slices.IndexFunc(explanation.Nodes, func(v placement.Verdict) bool { return v.NodeID == n.host.ID() })
	switch {
	case i < 0:
		return nil
	case explanation.Nominated == n.host.ID():
		return el("span.verdict.won", "nominated")
	case len(explanation.Nodes[i].Refusals) > 0:
		return el("span.verdict.refused", attrs("title", explanation.Nodes[i].Refusals[0].Reason), "✕ refuses it")
	}
	won := explanation.NodeID == n.host.ID()
	return el(choose(won, "span.verdict.won", "span.verdict"), choose(won, "✓ ", "")+"score "+number(explanation.Nodes[i].Total))
}

func (m *clusterMap) pendingTray() node {
	const few = 4
	pods := m.services(m.now.pending)
	if len(pods) == 0 {
		pods = m.now.pending
	}
	return when(len(pods) > 0, el("div.tray", attrs("id", "pending"), el("strong", "Pending"), m.podChips(pods, few, act("tab", tabPods))))
}
