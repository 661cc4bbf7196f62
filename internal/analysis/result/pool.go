package result

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control/nodepool"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
)

// Pool is a group of like nodes.
type Pool struct{ of *nodepool.Pool }

// Exists reports whether the handle stands for a pool.
func (p Pool) Exists() bool { return p.of != nil }

// Name is its name.
func (p Pool) Name() string { return p.of.Name }

// Declared is its place in the Scenario's nodePools, or None if it is inferred from labels.
func (p Pool) Declared() int { return p.of.Declared }

// Max is the most nodes that it grows to, or 0 if it does not grow.
func (p Pool) Max() int { return p.of.Max }

// ReplaceAfter is how long a dead node stays, or Never.
func (p Pool) ReplaceAfter() time.Duration { return p.of.ReplaceAfter }

func (r *Run) nodePools() *nodepool.Controller { return cluster.Find[*nodepool.Controller](r.cluster) }

// Pools lists the declared ones, and then the inferred ones.
func (r *Run) Pools() []Pool { return handles[Pool](r.nodePools().Pools()) }

// PoolOf returns the first that has the node, if any does.
func (r *Run) PoolOf(n Node) Pool { return Pool{r.nodePools().PoolOf(n.of)} }

// NodeAutoscaler names the one that the text shows the cluster to have, or is "".
func (r *Run) NodeAutoscaler() string { return string(r.nodePools().Autoscaler()) }

// ScaleUp is what that does about a pod that the scheduler has tried in vain.
func (r *Run) ScaleUp(p Pod) reason.ScaleUp { return r.cluster.Ask.ScaleUp(p.of) }

// MayGetUnseenNode reports whether an autoscaler that is not modeled leaves it open if a pod ever gets a node. The pod need not exist.
func (r *Run) MayGetUnseenNode(p Pod) bool {
	return p.Exists() && p.Node() == None && r.nodePools().MayGetUnseenNode(p.of)
}
