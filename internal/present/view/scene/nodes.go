package scene

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Node is a node's state at the playhead.
type Node struct {
	*history.NodeState
	Host result.Node
	Zone string
}

// NodesNow lists the nodes at the playhead. A deleted node stays in the list while it still has pods.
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

// Unready reports whether the node has stopped sending heartbeats or is not Ready.
func (n Node) Unready() bool { return n.Silent() || n.Condition != history.Ready }

const noHeartbeat = "No heartbeat"

// Ailment is a label for what is wrong with the node. It is "" for a healthy node.
func (n Node) Ailment() string {
	status := result.StatusOf(n.NodeState)
	if status == result.NodeUnknown {
		status = result.NodeNotReady // This is what kubectl get nodes shows.
	}
	return strings.TrimSpace(ui.Choose(status == result.NodeSilent, noHeartbeat, string(status)) + " " + strings.Join(n.Conditions(), " "))
}

// Badge shows what is wrong with the node, if anything is.
func (n Node) Badge() ui.Node {
	return ui.When(n.Ailment() != "", ui.Badge(ui.Choose(n.Condition == history.Ready && !n.Deleted, "warn", "bad"), n.Ailment()))
}

// Matches reports whether a search matches the node's name, zone or status.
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

// Load is the fraction of the node's CPU or memory that is requested, whichever is greater.
func (s *Scene) Load(n Node) float64 { return max(s.share(n, kube.CPU), s.share(n, kube.Memory)) }

// Usage says how much of a resource is requested, as in "2 of 4".
func (s *Scene) Usage(n Node, resource string) string {
	used, total := s.requested(n, resource)
	return kube.FormatAmount(resource, used) + " of " + ui.Choose(len(n.Unlimited) > 0 && total == 0, "∞", kube.FormatAmount(resource, total))
}

// Requests says how much CPU and memory a node's pods request, and how much the node has.
func (s *Scene) Requests(n Node) string {
	var amounts, unlimited []string
	for _, resource := range []string{kube.CPU, kube.Memory} {
		used, total := s.requested(n, resource)
		noun := ui.Choose(resource == kube.CPU, "CPU", "memory")
		amount := ui.Choose(used == 0, "no ", kube.FormatAmount(resource, used)+ui.Choose(resource == kube.CPU, " ", " of ")) + noun
		if len(n.Unlimited) > 0 && total == 0 {
			unlimited = append(unlimited, noun)
		} else {
			amount += fmt.Sprintf(" (%s allocatable)", kube.FormatAmount(resource, total))
		}
		amounts = append(amounts, amount)
	}
	return words.Sentences(fmt.Sprintf("Its pods request %s.", words.And(amounts)),
		ui.Choose(unlimited != nil, fmt.Sprintf("Its %s capacity is assumed to be unlimited.", words.And(unlimited)), ""))
}

// zoneWords is the text that a search matches a zone against. Both "a" and "zone a" find the zone a.
func zoneWords(zone string) string { return ui.Choose(zone == "", "", "zone:"+zone) }

// ZoneOf returns the search text for a node's zone. The node's ID may be None.
func ZoneOf(run *result.Run, id int) string {
	if id == result.None {
		return ""
	}
	return zoneWords(kube.Zone(run.Node(id).Labels()))
}

// HostName drops the domain from a name such as ip-10-0-1-7.ec2.internal. The domain is long, and the same for every node.
func HostName(name string) string {
	if host, _, _ := strings.Cut(name, "."); strings.HasPrefix(host, "ip-") {
		return host
	}
	return name
}

// HostOf is the short name of a pod's node.
func (s *Scene) HostOf(p result.Pod) string { return HostName(s.Run.NodeName(p.Node())) }

// Look is how the page shows one state of a node. A healthy node has the zero value.
type Look struct {
	Class   string // This is the CSS class of its bar on the timeline.
	Label   string // This is the text on the bar.
	Legend  string // This is the legend entry, which is the same for all bars of the class.
	Change  string // This completes "The node ...", and says how it enters the state.
	Changes string // This is Change for several nodes.
}

// LookOf returns the Look of a node's state.
func LookOf(state *history.NodeState) Look {
	switch result.StatusOf(state) {
	case result.NodeSilent:
		return Look{"silent", noHeartbeat, noHeartbeat, "stops sending heartbeats", "stop sending heartbeats"}
	case result.NodeCordoned:
		return Look{"cordon", "Cordoned", "Cordoned", "is cordoned", "are cordoned"}
	case result.NodeUnknown:
		return Look{"down", "NotReady (Unknown)", "NotReady", "is marked NotReady", "are marked NotReady"}
	case result.NodeDeleted:
		return Look{"track", "Deleted", "Deleted", "is deleted", "are deleted"}
	case result.NodeNotReady:
		return Look{"down", "NotReady", "NotReady", "reports NotReady", "report NotReady"}
	case result.NodeWell:
	}
	if conditions := words.And(state.Conditions()); conditions != "" {
		return Look{"pressure", conditions, "Node pressure", "reports " + conditions, "report " + conditions}
	}
	if result.IsTainted(state) {
		return Look{"tainted", "NoExecute taint", "NoExecute taint", "gets a NoExecute taint", "get a NoExecute taint"}
	}
	return Look{}
}

// FewNodes is the size of the largest cluster that is drawn in full detail.
const FewNodes = 6
