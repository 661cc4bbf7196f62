package control

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// DrainRetry is how often kubectl retries an eviction that the API server rejected.
const DrainRetry = 5 * time.Second

// Routine is implemented by controllers whose timers fire even when nothing has gone wrong, such as those for CronJobs and eviction loops.
// A what-if simulation does not wait for those timers. It waits for every timer of a controller that does not implement Routine.
type Routine interface {
	// IsConsequence reports whether one of the controller's timers was caused by the what-if.
	IsConsequence(cluster.Timer, *Consequences) bool
}

// Consequences separates the effects of a what-if from activity that would happen anyway.
type Consequences struct {
	// LastLoss is the time of the latest eviction that the what-if caused, or the time when that pod's replacement became Ready.
	LastLoss cluster.Time
	// Unschedulable counts the pods that the scheduler has tried and that are waiting for the cluster to change.
	Unschedulable int

	cluster *cluster.Cluster
}

// LastConsequence returns the time at which the last timer caused by a what-if fires.
func LastConsequence(c *cluster.Cluster, unschedulable int) (last cluster.Time) {
	so := &Consequences{Unschedulable: unschedulable, cluster: c}
	for _, e := range c.History.Evictions {
		if so.IsLoss(c.Pods[e.Pod]) || e.Cause == history.ByPreemption && c.Root(c.Pods[e.By]).Cron == nil {
			so.LastLoss = max(so.LastLoss, e.At)
			if next := c.Pods[e.Pod].ReplacedBy; next != cluster.None && c.Pods[next].ReadyAt != cluster.Never {
				so.LastLoss = max(so.LastLoss, c.Pods[next].ReadyAt)
			}
		}
	}
	for t, owner := range c.Timers() {
		if so.includes(t, owner) {
			last = max(last, t.At)
		}
	}
	return last
}

func (so *Consequences) includes(t cluster.Timer, owner cluster.Controller) bool {
	if owner == nil {
		w := so.cluster.Workloads[t.ID]
		return so.cluster.Workloads[w.Root].Cron == nil && w.PausedUntil != t.At
	}
	routine, isRoutine := owner.(Routine)
	return !isRoutine || routine.IsConsequence(t, so)
}

// IsLoss reports whether evicting the pod would be an effect of the what-if, rather than the next round of a loop or a CronJob.
func (so *Consequences) IsLoss(p *cluster.Pod) bool {
	c := so.cluster
	return p.Created <= 0 && p.Replaces == cluster.None || c.Nodes[p.Node].Silent() && c.Root(p).Cron == nil && !so.keepsReturning(p)
}

// IsRecovery reports whether the pod becoming Ready would be an effect of the what-if.
func (so *Consequences) IsRecovery(p *cluster.Pod) bool {
	c := so.cluster
	return p.Active() && c.Root(p).Cron == nil && (c.Workloads[p.Owner].Job == nil || p.Replaces != cluster.None) && !so.keepsReturning(p)
}

// keepsReturning reports whether so many replacements in a row have been lost that the next one is assumed to be lost too.
// A template that sets nodeName or tolerates NoSchedule can send replacements to a failed node indefinitely.
func (so *Consequences) keepsReturning(p *cluster.Pod) bool {
	const rounds = 20
	for range rounds {
		if p.Replaces == cluster.None {
			return false
		}
		p = so.cluster.Pods[p.Replaces]
	}
	return true
}
