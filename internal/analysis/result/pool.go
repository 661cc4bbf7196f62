package result

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control/nodepool"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
)

// Pool is a node pool, which is a group of similar nodes.
type Pool struct{ of *nodepool.Pool }

// Exists reports whether the handle refers to a pool.
func (p Pool) Exists() bool { return p.of != nil }

// Name returns the pool's name.
func (p Pool) Name() string { return p.of.Name }

// Declared returns the pool's index in the Scenario's nodePools, or None if the pool is inferred from node labels.
func (p Pool) Declared() int { return p.of.Declared }

// Max returns the pool's maximum size, or 0 if the pool does not scale up.
func (p Pool) Max() int { return p.of.Max }

// Scaler returns the program that adds nodes to the pool.
func (p Pool) Scaler() reason.Scaler { return p.of.Scaler }

// ReplaceAfter returns how long the Scenario lets a node of the pool be down before it is replaced. It is Never if the Scenario doesn't say.
func (p Pool) ReplaceAfter() time.Duration {
	if p.of.ReplaceAfter == nil {
		return Never
	}
	return p.of.ReplaceAfter.Duration.Duration
}

func (r *Run) nodePools() *nodepool.Controller { return cluster.Find[*nodepool.Controller](r.cluster) }

// Pools lists the declared pools, and then the inferred pools.
func (r *Run) Pools() []Pool { return handles[Pool](r.nodePools().Pools()) }

// PoolOf returns the first pool that contains the node, or the zero Pool.
func (r *Run) PoolOf(n Node) Pool { return Pool{r.nodePools().PoolOf(n.of)} }

// NodeAutoscaler returns the name of the node autoscaler that the input shows, or "".
func (r *Run) NodeAutoscaler() string { return string(r.nodePools().Autoscaler()) }

// ScaleUp returns what the node autoscaler does about an unschedulable pod.
func (r *Run) ScaleUp(p Pod) reason.ScaleUp { return r.cluster.Ask.ScaleUp(p.of) }

// MayGetUnseenNode reports whether an autoscaler that is not modeled might still add a node for a Pending pod. It accepts the zero Pod.
func (r *Run) MayGetUnseenNode(p Pod) bool {
	return p.Exists() && p.Node() == None && r.ScaleUp(p).Unmodeled != reason.NoScaler
}

// RepairOf returns what is done about a node's latest failure, or nil if neither a platform nor a pool has a say in it.
func (r *Run) RepairOf(n Node) *reason.Repair { return copyOf(r.nodePools().RepairOf(n.of)) }

// RepairBehind returns the repair of a lost pod's node, if that decides when the pod is replaced or why it isn't. It accepts the zero Pod.
func (r *Run) RepairBehind(p Pod) *reason.Repair {
	if !p.Exists() || p.Node() == None {
		return nil
	}
	repair, e := r.RepairOf(r.Node(p.Node())), r.EvictionOf(p)
	if repair == nil || e == nil {
		return repair
	}
	next := r.Successor(p)
	if r.Node(p.Node()).At(e.At).Up() || next.Exists() && next.Mounted() < repair.At {
		return nil
	}
	return repair
}

// RepairAhead returns the platform's default for a frozen machine, if that would come before an outlook's eviction or end its wait for a volume.
func (r *Run) RepairAhead(o *Outlook) *reason.Repair {
	n := r.cluster.Nodes[o.Pod.Node()]
	usual := n.Platform.Repairs[platform.Frozen]
	if usual.Action == platform.Leave || usual.After >= o.Total && o.Disk == nil || n.Down() {
		return nil
	}
	if pool := r.nodePools().PoolOf(n); pool != nil && pool.ReplaceAfter != nil {
		return nil
	}
	_, bootTime := r.cluster.Ask.PoolOf(n)
	return &reason.Repair{Node: n.Name, Platform: n.Platform, Action: usual.Action, After: usual.After, BootTime: bootTime}
}
