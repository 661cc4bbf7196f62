package scene

import (
	"cmp"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// Node is a node as it is at the cursor.
type Node struct {
	*history.NodeState
	Host result.Node
	Zone string
}

// NodesNow has a deleted node for as long as it has pods.
func (s *Scene) NodesNow() []Node {
	if s.Now.nodes == nil {
		for n := range s.Run.Nodes().Values() {
			if state := n.At(s.Clock.Cursor); state != nil && (!state.Deleted || len(s.Now.ByNode[n.ID()]) > 0) {
				s.Now.nodes = append(s.Now.nodes, Node{state, n, kube.Zone(state.Labels)})
			}
		}
	}
	return s.Now.nodes
}

// Unready reports whether the node is silent or not Ready.
func (n Node) Unready() bool { return n.Silent() || n.Condition != history.Ready }

// Ailment is "" for a node that is well.
func (n Node) Ailment() string {
	status := result.StatusOf(n.NodeState)
	if status == result.NodeUnknown {
		status = result.NodeNotReady // as kubectl get nodes has it
	}
	return strings.TrimSpace(string(status) + " " + strings.Join(n.Conditions(), " "))
}

// Badge shows what is wrong with the node, if anything is.
func (n Node) Badge() ui.Node {
	return ui.When(n.Ailment() != "", ui.Badge(ui.Choose(n.Condition == history.Ready && !n.Deleted, "warn", "bad"), n.Ailment()))
}

// Matches puts its name, zone and status to a search.
func (n Node) Matches(test func(...string) bool) bool {
	return test(n.Name, zoneWords(n.Zone), cmp.Or(n.Ailment(), "Ready"))
}

func (s *Scene) requested(n Node, resource string) (used, total int64) {
	for _, p := range s.Now.ByNode[n.Host.ID()] {
		if p.Stopped() > s.Clock.Cursor {
			used = max(used, used+p.Shape().Requests.Get(resource))
		}
	}
	return used, n.Allocatable[resource].Amount(resource)
}

func (s *Scene) share(n Node, resource string) float64 {
	used, total := s.requested(n, resource)
	return float64(used) / float64(cmp.Or(total, 1<<62))
}

// Load is the part of its CPU or its memory that is requested, whichever is greater.
func (s *Scene) Load(n Node) float64 { return max(s.share(n, kube.CPU), s.share(n, kube.Memory)) }

// Usage says how much of a resource is requested, as in "2 of 4".
func (s *Scene) Usage(n Node, resource string) string {
	used, total := s.requested(n, resource)
	return kube.FormatAmount(resource, used) + " of " + ui.Choose(len(n.Unlimited) > 0 && total == 0, "∞", kube.FormatAmount(resource, total))
}

// zoneWords is what a search finds a zone by: its name, or "zone" and its name.
func zoneWords(zone string) string { return ui.Choose(zone == "", "", "zone:"+zone) }

// ZoneOf is what a search finds the zone of a node by. The ID may be None.
func ZoneOf(run *result.Run, id int) string {
	if id == result.None {
		return ""
	}
	return zoneWords(kube.Zone(run.Node(id).Labels()))
}

// HostName drops the domain of a name such as ip-10-0-1-7.ec2.internal, which is the same for all and would take most of the room.
func HostName(name string) string {
	if host, _, _ := strings.Cut(name, "."); strings.HasPrefix(host, "ip-") {
		return host
	}
	return name
}

// HostOf is the short name of a pod's node.
func (s *Scene) HostOf(p result.Pod) string { return HostName(s.Run.NodeName(p.Node())) }

// Look is how a stretch of a node's lane is drawn. The zero value is for a node that is well.
type Look struct{ Class, Label, Name string }

// LookOf tells how a state is drawn.
func LookOf(state *history.NodeState) Look {
	status := result.StatusOf(state)
	name := string(status)
	switch status {
	case result.NodeSilent:
		return Look{"silent", name, name}
	case result.NodeCordoned:
		return Look{"cordon", name, name}
	case result.NodeUnknown:
		return Look{"down", "NotReady (Unknown)", string(result.NodeNotReady)}
	case result.NodeDeleted:
		return Look{"track", name, name}
	case result.NodeNotReady:
		return Look{"down", name, name}
	case result.NodeWell:
	}
	if conditions := strings.Join(state.Conditions(), ", "); conditions != "" {
		return Look{"late", conditions, conditions}
	}
	if result.IsTainted(state) {
		return Look{"cordon", "NoExecute taint", "NoExecute taint"}
	}
	return Look{}
}

// FewNodes is the largest cluster that is drawn whole.
const FewNodes = 6
