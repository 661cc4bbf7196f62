package stage

import (
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/controls"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// ClusterMap is the overview panel that shows where pods are scheduled. Depending on the size of the cluster,
// it draws each node as a card with named pods, a tile with a dot for each pod, or a single cell.
type ClusterMap struct {
	*scene.Scene
	controls.Lists
	controls.Editing
	WhyIsOpen bool // Scores are shown only while the Why tab names the pod that they are for.
}

const (
	mostTiles = 24
	mostCells = 450
	mostZones = 9
)

// Draw draws the panel at the playhead.
func (m *ClusterMap) Draw() ui.Node {
	all := m.NodesNow()
	nodes, matches := all, m.Filter("nodes")
	searchable := m.Run.Nodes().Len() > scene.FewNodes
	if searchable && m.Searching("nodes") {
		nodes = slices.DeleteFunc(slices.Clone(all), func(n scene.Node) bool { return !n.Matches(matches) })
	}
	zones, disks := byZone(nodes), diskMapOf(m.Scene)
	var drawn []ui.Node
	for _, zone := range zones[:min(mostZones, len(zones))] {
		drawn = append(drawn, m.zone(zone, disks, len(nodes), len(zones)))
	}
	tone, figure := m.figure(len(all))
	return ui.Group{
		headline("Placement", tone, figure, ui.When(searchable, m.Search("nodes", "Node or zone")),
			ui.When(m.Editable && m.State.App && !m.InLesson() && len(m.Run.RequestedUpgrades()) == 0 &&
				m.Run.Nodes().ContainsFunc(result.Node.IsWorker), m.UpgradeAll("link.rehearse"))),
		ui.El("div.scrolls", m.sampleNotice(), m.pendingTray(), ui.El("div.map", drawn), ui.When(len(nodes) == 0 && len(all) > 0, ui.Aside("No node matches your search.")),
			ui.When(len(zones) > mostZones, ui.Button("link.more", ui.Act(action.Tab, nav.TabNodes), "+"+words.Count(len(zones)-mostZones, "more zone")))),
	}
}

// sampleNotice says that the nodes are invented, if there are so many that they could be mistaken for a real cluster.
func (m *ClusterMap) sampleNotice() ui.Node {
	const usual = 3
	return ui.When(m.Editable && m.State.App && m.Run.Settled().Nodes().Len() > usual && m.Run.OnSampleNodes(),
		ui.Aside("These are sample nodes. ", ui.Button("link", ui.Act(action.Tab, nav.TabNodes), "Describe your own")))
}

func (m *ClusterMap) figure(nodes int) (tone, figure string) {
	running := words.Number(m.Now.Running) + " running"
	if pending := len(m.Services(m.Now.Pending)); pending > 0 {
		return "warn", words.Number(pending) + " Pending, " + running
	}
	if refused := m.Run.RefusalsAt(m.Clock.Cursor); refused != nil {
		return "warn", words.Number(len(refused)) + " rejected, " + running
	}
	if disputed := len(m.Now.Disputed); disputed > 0 {
		return "warn", words.Number(disputed) + " Pending in the dump"
	}
	if m.Now.Running < len(m.Now.Pods) {
		return "calm", words.Number(m.Now.Running) + " of " + words.Count(len(m.Now.Pods), "pod") + " running"
	}
	return ui.Choose(m.Now.Running == 0, "quiet", "calm"), words.Count(m.Now.Running, "pod") + " on " + words.Count(nodes, "node")
}

func byZone(nodes []scene.Node) (zones [][]scene.Node) {
	groups := map[string][]scene.Node{}
	for _, n := range nodes {
		groups[n.Zone] = append(groups[n.Zone], n)
	}
	for _, name := range kube.Keys(groups) {
		zones = append(zones, groups[name])
	}
	return zones
}

func (m *ClusterMap) zone(nodes []scene.Node, disks diskMap, total, zones int) ui.Node {
	name := nodes[0].Zone
	var title, body ui.Node = ui.El("span", ui.Choose(zones > 1, "No zone", "")), nil
	if name != "" {
		title = ui.Button("zonename", ui.Act(action.Target, "zone "+name), ui.Pressed(m.Target == "zone "+name), "Zone "+name)
	}
	var drawn []ui.Node
	switch {
	case total <= scene.FewNodes:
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
	return ui.El("div.zone", ui.When(name != "" || zones > 1, ui.El("h3", title)), body, ui.When(drawn != nil, ui.El("div.cards", drawn)), disks.inZone(nodes))
}

// crowd draws a large zone. The selected node and a few unhealthy nodes get tiles, and each node gets a cell until there is no more room.
func (m *ClusterMap) crowd(nodes []scene.Node, room int) (tiles []ui.Node, rest ui.Node) {
	const named = 3
	notable := func(n scene.Node) bool { return m.holdsSelection(n) || n.Ailment() != "" }
	pods, ailing := 0, 0
	for _, n := range nodes {
		pods += len(m.Now.ByNode[n.Host.ID()])
		if n.Ailment() != "" {
			ailing++
		}
		if notable(n) && len(tiles) < named || m.holdsSelection(n) {
			tiles = append(tiles, m.tile(n))
		}
	}
	if len(nodes) > room {
		sort.SliceStable(nodes, func(i, j int) bool { return notable(nodes[i]) && !notable(nodes[j]) })
	}
	var cells []ui.Node
	for _, n := range nodes[:min(room, len(nodes))] {
		const shades = 4
		shade := "load" + strconv.Itoa(min(shades-1, int(shades*m.Load(n))))
		cells = append(cells, ui.El("i."+ui.Choose(n.Ailment() == "", shade, ui.Choose(n.Unready(), "unready", "ailing")),
			ui.Act(action.Target, "node "+n.Name), ui.Attrs("title", n.Name)))
	}
	return tiles, ui.Group{
		ui.El("p.aside", words.Count(len(nodes), "node")+", "+words.Count(pods, "pod"),
			ui.When(ailing > 0, ui.El("strong.amiss", ", "+words.Number(ailing)+" unhealthy or cordoned"))),
		ui.El(ui.Choose(len(nodes) <= room/4, "div.cells.large", "div.cells"), ui.Attrs("aria-hidden", "true"), cells),
		ui.When(len(nodes) > room, ui.Button("link.more", ui.Act(action.Target, "zone "+nodes[0].Zone), "+"+words.Number(len(nodes)-room)+" more")),
	}
}

func (m *ClusterMap) holdsSelection(n scene.Node) bool {
	return m.Target == "node "+n.Name || m.IsChosen(m.Pod) && m.Pod.Node() == n.Host.ID()
}

func (m *ClusterMap) box(n scene.Node, parts ...any) ui.Node {
	return ui.El("div.node"+ui.Choose(n.Unready(), ".unready", "")+ui.Choose(m.holdsSelection(n), ".chosen", ""), parts, ui.Attrs("id", nodeID(n.Host.ID())))
}

func nodeID(id int) string { return "node-" + strconv.Itoa(id) }

func (m *ClusterMap) name(n scene.Node) ui.Node {
	return ui.Button("nodename", ui.Act(action.Target, "node "+n.Name), ui.Attrs("title", n.Name), scene.HostName(n.Name))
}

func (m *ClusterMap) card(n scene.Node, disks ui.Node) ui.Node {
	const few = 6
	pods := m.Now.ByNode[n.Host.ID()]
	var taints []ui.Node
	for _, t := range n.Taints {
		if !taint.IsManaged(t.Key) {
			// A taint that is too long for the card wraps before its effect.
			text := t.String()
			effect := strings.LastIndex(text, ":") + 1
			taints = append(taints, ui.El("span.taint", text[:effect], ui.El("span", text[effect:])))
		}
	}
	verb, label := ui.Choose(n.Unready(), action.Recover, action.Fail), ui.Choose(n.Unready(), "Recover this node", "Fail this node")
	return m.box(n,
		ui.El("div.nodehead", m.name(n), ui.When(m.Editable && !n.Deleted, ui.Button("tool.small", ui.Act(verb, "node "+n.Name), m.LockedBy("spec.events"),
			ui.Attrs("aria-label", label+": "+n.Name), ui.When(!m.Locks("spec.events"), ui.Attrs("title", label)),
			ui.Icon(ui.Choose(n.Unready(), ui.IconUndo, ui.IconPower))))),
		m.gauge(n), n.Badge(), m.verdict(n), ui.When(taints != nil, ui.El("div.taints", taints)),
		ui.El("div.pods", m.podChips(pods, few, ui.Act(action.Target, "node "+n.Name))), disks)
}

func (m *ClusterMap) tile(n scene.Node) ui.Node {
	const few = 34
	pods := m.Now.ByNode[n.Host.ID()]
	dots := make([]ui.Node, min(few, len(pods)))
	if len(pods) > few {
		dots = dots[1:] // room for the plus
	}
	for i := range dots {
		p := pods[len(pods)-len(dots)+i]
		dots[i] = ui.El("i."+m.podClass(p)+ui.Choose(m.CountdownOf(p) != nil, ".counting", "")+ui.Choose(m.IsChosen(p), ".chosen", ""),
			m.arrival(p), m.opens(p), ui.Attrs("title", p.Name()))
	}
	return m.box(n, ui.El("div.nodehead", m.name(n), ui.El("span.muted", ui.Attrs("title", "Pods"), words.Number(len(pods)))), n.Badge(),
		ui.El("div.dots", ui.Attrs("aria-hidden", "true"), dots, ui.When(len(pods) > few, ui.El("b", "+"))))
}

// gauge shows how much of the node's CPU or memory is requested, whichever is fuller.
func (m *ClusterMap) gauge(n scene.Node) ui.Node {
	return ui.El("div", ui.Attrs("title", "Requested: CPU "+m.Usage(n, kube.CPU)+", memory "+m.Usage(n, kube.Memory)), gaugeBar(m.Load(n)))
}

// verdict shows the node's scheduling result for the pod that is being explained.
func (m *ClusterMap) verdict(n scene.Node) ui.Node {
	if m.Topic != scene.AboutPlacement || !m.WhyIsOpen || !m.Pod.Exists() || m.Pod.Attempt() == result.None {
		return nil
	}
	explanation := m.Explain(m.AttemptOf(m.Pod, m.Clock.Cursor))
	i := slices.IndexFunc(explanation.Nodes, func(v placement.Verdict) bool { return v.NodeID == n.Host.ID() })
	switch {
	case i < 0:
		return nil
	case explanation.Nominated == n.Host.ID(), explanation.ByNomination && explanation.NodeID == n.Host.ID():
		return ui.El("span.verdict.won", "Nominated")
	case len(explanation.Nodes[i].Refusals) > 0:
		var reasons ui.Group
		for _, refusal := range explanation.Nodes[i].Objections() {
			reasons = append(reasons, ui.El("span.verdict.refused", ui.Attrs("title", words.Plain(words.Sentences(refusal.Details...))), "✕ "+say.Rejection(refusal)))
		}
		return reasons
	}
	won := explanation.NodeID == n.Host.ID()
	return ui.El(ui.Choose(won, "span.verdict.won", "span.verdict"), ui.Choose(won, "✓ ", "")+"Score "+ui.Number(explanation.Nodes[i].Total))
}

func (m *ClusterMap) pendingTray() ui.Node {
	const few = 4
	pods := m.Services(m.Now.Pending)
	if len(pods) == 0 {
		pods = m.Now.Pending
	}
	return ui.When(len(pods) > 0, ui.El("div.tray", ui.Attrs("id", "pending"), ui.El("strong", "Pending"),
		m.podChips(pods, few, ui.Act(action.Tab, nav.TabPods))))
}

func gaugeBar(share float64) ui.Node {
	return ui.Picture("gauge", ui.Bar("track", 0, 1, 0, 4), ui.Bar("fill", 0, share, 0, 4))
}
