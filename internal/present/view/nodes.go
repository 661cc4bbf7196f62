package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// mapped is a node as it is at the cursor.
type mapped struct {
	*history.NodeState
	host result.Node
	zone string
}

// nodesNow has a deleted node for as long as it has pods.
func (s *scene) nodesNow() []mapped {
	if s.now.nodes == nil {
		for n := range s.Run.Nodes().Values() {
			if state := n.At(s.clock.Cursor); state != nil && (!state.Deleted || len(s.now.byNode[n.ID()]) > 0) {
				s.now.nodes = append(s.now.nodes, mapped{state, n, kube.Zone(state.Labels)})
			}
		}
	}
	return s.now.nodes
}

func (n mapped) unready() bool { return n.Silent() || n.Condition != history.Ready }

// ailment is "" for a node that is well.
func (n mapped) ailment() string {
	status := result.StatusOf(n.NodeState)
	if status == result.NodeUnknown {
		status = result.NodeNotReady // as kubectl get nodes has it
	}
	return strings.TrimSpace(string(status) + " " + strings.Join(n.Conditions(), " "))
}

func (n mapped) badge() node {
	return when(n.ailment() != "", badge(choose(n.Condition == history.Ready && !n.Deleted, "warn", "bad"), n.ailment()))
}

func (n mapped) matches(test func(...string) bool) bool {
	return test(n.Name, zoneWords(n.zone), cmp.Or(n.ailment(), "Ready"))
}

func (s *scene) requested(n mapped, resource string) (used, total int64) {
	for _, p := range s.now.byNode[n.host.ID()] {
		if p.Stopped() > s.clock.Cursor {
			used = max(used, used+p.Shape().Requests.Get(resource))
		}
	}
	return used, n.Allocatable[resource].Amount(resource)
}

func (s *scene) share(n mapped, resource string) float64 {
	used, total := s.requested(n, resource)
	return float64(used) / float64(cmp.Or(total, 1<<62))
}

func (s *scene) load(n mapped) float64 { return max(s.share(n, kube.CPU), s.share(n, kube.Memory)) }

func (s *scene) usage(n mapped, resource string) string {
	used, total := s.requested(n, resource)
	return kube.FormatAmount(resource, used) + " of " + choose(len(n.Unlimited) > 0 && total == 0, "∞", kube.FormatAmount(resource, total))
}

func gauge(share float64) node {
	return picture("gauge", bar("track", 0, 1, 0, 4), bar("fill", 0, share, 0, 4))
}

func targetLink(kind, name string) node { return button("link", act("target", kind+" "+name), name) }

// nodeTable lists those in trouble first.
func (pl *placementPane) nodeTable(nodes []mapped) node {
	const few = 20
	searchable, matches := len(nodes) > fewNodes, pl.filter("node-table")
	var ailing, well []mapped
	for _, n := range nodes {
		switch {
		case searchable && !n.matches(matches):
		case n.ailment() != "":
			ailing = append(ailing, n)
		default:
			well = append(well, n)
		}
	}
	nodes = slices.Concat(ailing, well)
	from, to, pager := pl.page("node-table", len(nodes), few)
	var rows []node
	for _, n := range nodes[from:to] {
		rows = append(rows, el("tr", el("td.name", targetLink("node", n.Name), n.badge()), el("td.name", when(n.zone != "", targetLink("zone", n.zone))),
			el("td.time", words.Count(len(pl.now.byNode[n.host.ID()]), "pod")), el("td.time", pl.usage(n, kube.CPU)), el("td.time", pl.usage(n, kube.Memory))))
	}
	return group{
		when(searchable, el("div.controls", pl.search("node-table", "Find a node, zone or status"), pager)),
		table("Nodes", []string{"Node", "Zone", "Runs", "CPU", "Memory"}, rows), aside("CPU and memory are what the pods request, of what the node can allocate."),
	}
}

func (pl *placementPane) nodesTab() node { return group{pl.poolBar(), pl.nodeTable(pl.nodesNow())} }

// zoneWords is what a search finds a zone by: its name, or "zone" and its name.
func zoneWords(zone string) string { return choose(zone == "", "", "zone:"+zone) }

func zoneOf(run *result.Run, id int) string {
	if id == result.None {
		return ""
	}
	return zoneWords(kube.Zone(run.Node(id).Labels()))
}

// hostName drops the domain of a name such as ip-10-0-1-7.ec2.internal, which is the same for all and would take most of the room.
func hostName(name string) string {
	if host, _, _ := strings.Cut(name, "."); strings.HasPrefix(host, "ip-") {
		return host
	}
	return name
}

func (s *scene) hostOf(p result.Pod) string { return hostName(s.Run.NodeName(p.Node())) }
