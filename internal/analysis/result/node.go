package result

import (
	"cmp"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/text/schema"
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

// Added reports whether the node was added during the simulation.
func (n Node) Added() bool { return n.of.Added }

// Platform returns the platform that manages the node.
func (n Node) Platform() *platform.Platform { return n.of.Platform }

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

// Platform returns the first platform that a worker node runs on, or platform.None.
func (r *Run) Platform() *platform.Platform {
	for _, n := range r.cluster.Nodes {
		if n.Platform != platform.None && n.IsWorker() {
			return n.Platform.Root()
		}
	}
	return cmp.Or(platform.Named(r.cluster.Spec.Platform), platform.None)
}

// SampleNodes returns the YAML of each sample node. They disappear once the input has a Node, so an edit that adds one writes them out too.
func (r *Run) SampleNodes() (documents []string) {
	for _, n := range r.cluster.Nodes {
		if n.Sample != nil {
			documents = append(documents, schema.Encode(n.Sample).YAML())
		}
	}
	return documents
}
