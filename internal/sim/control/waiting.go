package control

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
)

// WhyWaiting returns the reason why a pod is not Ready at the current time.
func WhyWaiting(c *cluster.Cluster, p *cluster.Pod) reason.Waiting {
	silent := p.Node != cluster.None && c.Nodes[p.Node].Silent()
	switch {
	case p.Deleted == cluster.Never && c.EvictionOf(p) != nil:
		return reason.Waiting{Kind: reason.Evicted, Message: strings.TrimSpace(c.EvictionOf(p).Kubelet.Message)}
	case p.Ready || p.Gone != cluster.Never || p.Finished && p.Rejection == nil && p.Deleted == cluster.Never:
		return reason.Waiting{Kind: reason.NotWaiting}
	case p.Deleted != cluster.Never && p.Stopped != cluster.Never && len(p.Finalizers()) > 0:
		return reason.Waiting{Kind: reason.KeptByFinalizer, Finalizers: p.Finalizers()}
	case p.Deleted != cluster.Never && silent:
		return reason.Waiting{Kind: reason.TerminatingUnheard}
	case p.Deleted != cluster.Never:
		return reason.Waiting{Kind: reason.Terminating}
	case p.Rejection != nil:
		return reason.Waiting{Kind: reason.Rejected, Status: p.Rejection.Reason, Message: p.Rejection.Message}
	case p.Node == cluster.None && p.Gated():
		return reason.Waiting{Kind: reason.Gated}
	case p.Unexplained():
		return reason.Waiting{Kind: reason.Unexplained, Message: p.SchedulerSaid()}
	case p.Node == cluster.None && p.Attempt == cluster.None:
		return reason.Waiting{Kind: reason.NotTried}
	case p.Node == cluster.None:
		return reason.Waiting{Kind: reason.Unschedulable, Message: c.History.Attempts[p.Attempt].Counts, ScaleUp: c.Ask.ScaleUp(p)}
	case p.Unready:
		return reason.Waiting{Kind: reason.UnreadyInDump, Status: p.Ailment()}
	case silent:
		return reason.Waiting{Kind: reason.NodeSilent, Node: c.Nodes[p.Node].Name}
	case p.Mounted == cluster.Never:
		return reason.Waiting{Kind: reason.Unmounted, Mount: c.Ask.WhyUnmounted(p)}
	case p.Marked():
		return reason.Waiting{Kind: reason.NodeNotReady, Node: c.Nodes[p.Node].Name}
	}
	return c.Ask.WhyNotReady(p)
}
