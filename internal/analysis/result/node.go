package result

import (
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// Node is one node, through the whole run.
type Node struct{ of *cluster.Node }

// ID is its place among the run's nodes.
func (n Node) ID() int { return n.of.ID }

// Name is its name.
func (n Node) Name() string { return n.of.Name }

// Labels are those that it has at the end.
func (n Node) Labels() kube.Labels { return n.of.Labels }

// Item is nil unless it is in the text.
func (n Node) Item() *manifest.Item { return n.of.Item }

// IsWorker reports whether it is no part of the control plane.
func (n Node) IsWorker() bool { return n.of.IsWorker() }

// Like is the ID of the node of which it is a copy, if it was added during the run, or else None.
func (n Node) Like() int { return n.of.Like }

// Launched is when such a node was asked for.
func (n Node) Launched() Time { return n.of.Launched }

// State is the node as it is at the end.
func (n Node) State() *history.NodeState { return new(n.of.NodeState) }

// At is the node as it was at a moment, or nil if it did not exist yet.
func (n Node) At(t Time) *history.NodeState { return copyOf(n.of.At(t)) }

// Timeline lists each state that it has had.
func (n Node) Timeline() List[history.NodeState] { return List[history.NodeState]{n.of.Timeline} }

// Nodes lists all that the run has had, by ID.
func (r *Run) Nodes() List[Node] {
	if r.nodes == nil {
		r.nodes = handles[Node](r.cluster.Nodes)
	}
	return List[Node]{r.nodes}
}

// Node returns the one with an ID.
func (r *Run) Node(id int) Node { return Node{r.cluster.Nodes[id]} }

// NodeName is "" for None.
func (r *Run) NodeName(id int) string {
	if id == None {
		return ""
	}
	return r.cluster.Nodes[id].Name
}

// ReadyNodes counts those that are up at the end.
func (r *Run) ReadyNodes() (count int) {
	for _, n := range r.cluster.Nodes {
		if n.Up() {
			count++
		}
	}
	return count
}

// Provider names the first that the workers' labels show, or is "".
func (r *Run) Provider() string {
	for _, n := range r.cluster.Nodes {
		if name := scenario.ProviderOf(n.Labels).Name; name != "" && n.IsWorker() {
			return name
		}
	}
	return ""
}
