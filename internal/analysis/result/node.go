package result

import (
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// Node is a node and its history throughout the simulation.
type Node struct{ of *cluster.Node }

// ID returns the node's index in Run.Nodes.
func (n Node) ID() int { return n.of.ID }

// Name returns the node's name.
func (n Node) Name() string { return n.of.Name }

// Labels returns the node's labels when the simulation ends.
func (n Node) Labels() kube.Labels { return n.of.Labels }

// Item returns the input item that defines the node, or nil if the node is not in the input.
func (n Node) Item() *manifest.Item { return n.of.Item }

// IsWorker reports whether the node is a worker rather than a control plane node.
func (n Node) IsWorker() bool { return n.of.IsWorker() }

// Like returns the ID of the node that this one was copied from. It returns None unless the node was added during the simulation.
func (n Node) Like() int { return n.of.Like }

// Launched returns when the node was requested, if it was added during the simulation.
func (n Node) Launched() Time { return n.of.Launched }

// State returns the node's state when the simulation ends.
func (n Node) State() *history.NodeState { return new(n.of.NodeState) }

// At returns the node's state at the given time, or nil if the node did not exist yet.
func (n Node) At(t Time) *history.NodeState { return copyOf(n.of.At(t)) }

// Timeline lists every state that the node has had, in order.
func (n Node) Timeline() List[history.NodeState] { return List[history.NodeState]{n.of.Timeline} }

// Nodes lists every node that has existed in the simulation, indexed by ID.
func (r *Run) Nodes() List[Node] {
	if r.nodes == nil {
		r.nodes = handles[Node](r.cluster.Nodes)
	}
	return List[Node]{r.nodes}
}

// Node returns the node with the given ID.
func (r *Run) Node(id int) Node { return Node{r.cluster.Nodes[id]} }

// NodeName returns the name of the node with the given ID, or "" for None.
func (r *Run) NodeName(id int) string {
	if id == None {
		return ""
	}
	return r.cluster.Nodes[id].Name
}

// ReadyNodes counts the nodes that are up when the simulation ends.
func (r *Run) ReadyNodes() (count int) {
	for _, n := range r.cluster.Nodes {
		if n.Up() {
			count++
		}
	}
	return count
}

// Provider returns the first cloud provider that a worker node's labels identify, or "".
func (r *Run) Provider() string {
	for _, n := range r.cluster.Nodes {
		if name := scenario.ProviderOf(n.Labels).Name; name != "" && n.IsWorker() {
			return name
		}
	}
	return ""
}
