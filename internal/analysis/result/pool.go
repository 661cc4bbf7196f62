package result

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control/nodepool"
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

// ReplaceAfter returns how long the pool waits before it replaces a failed node, or Never.
func (p Pool) ReplaceAfter() time.Duration { return p.of.ReplaceAfter }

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
	return p.Exists() && p.Node() == None && r.nodePools().MayGetUnseenNode(p.of)
}
