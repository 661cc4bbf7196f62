package cluster

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
)

// Origin says where in the input a command came from, and which window it belongs to.
type Origin struct {
	Item              *manifest.Item
	Path              string
	Window            string
	Cutoff, WindowEnd Time
}

// OriginAt returns an origin outside any window. The item may be nil.
func OriginAt(item *manifest.Item, path string) Origin {
	return Origin{Item: item, Path: path, Cutoff: Never, WindowEnd: Never}
}

// Drain is one kubectl drain. It cordons all its nodes, and then drains them one at a time.
type Drain struct {
	ID int
	Origin
	command.Removal
	// Forces makes the drain delete the remaining pods at its Timeout instead of giving up.
	// Patient makes it retry a blocked eviction only at intervals.
	// ByUpgrade is set if an upgrade runs the drain, rather than kubectl.
	// ByKarpenter is set if Karpenter runs it. It then cordons nothing, spares protected pods, and evicts critical pods last.
	Forces, Patient, ByUpgrade, ByKarpenter bool
	Nodes                                   []int
	Turns                                   []history.Turn // one for each node that it has reached
}

// Turn returns the latest turn.
func (d *Drain) Turn() *history.Turn { return &d.Turns[len(d.Turns)-1] }

// Done reports whether the drain has ended on all its nodes.
func (d *Drain) Done() bool { return len(d.Turns) == len(d.Nodes) && !d.Busy() }

// Busy reports whether a node is being drained.
func (d *Drain) Busy() bool { return len(d.Turns) > 0 && d.Turn().To == Never }

// StartDrain asks for the nodes to be drained.
func (c *Cluster) StartDrain(nodes []int, flags command.Removal, from Origin) {
	c.Drain(&Drain{Origin: from, Removal: flags, Nodes: slices.Clip(nodes)}).Start()
}

// DrainClient changes one drain.
type DrainClient struct {
	c *Cluster
	d *Drain
}

// Drain returns the client for a drain.
func (c *Cluster) Drain(d *Drain) DrainClient { return DrainClient{c, d} }

// Start starts a new drain.
func (x DrainClient) Start() {
	x.d.ID, x.c.Drains = len(x.c.Drains), append(x.c.Drains, x.d)
	x.c.On.DrainRequested.tell(x.d)
}

// Abort stops a drain whose node is being removed.
func (x DrainClient) Abort() { x.c.On.DrainAborted.tell(x.d) }

// EndTurn ends the drain of the current node. The obstacle is what stopped the drain, or nil if it succeeded.
func (x DrainClient) EndTurn(obstacle *reason.Obstacle) {
	x.d.Turn().To, x.d.Turn().Obstacle = x.c.Now, obstacle
	x.c.On.DrainEnded.tell(x.d)
}

// RequestUpgrade begins an upgrade. If the same event has already begun one, that upgrade resumes in a new window.
func (c *Cluster) RequestUpgrade(request UpgradeRequest) { c.On.UpgradeRequested.tell(request) }
