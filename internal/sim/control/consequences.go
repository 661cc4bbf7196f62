package control

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// DrainRetry is how often kubectl asks again for an eviction that was refused.
const DrainRetry = 5 * time.Second

// Routine is a controller with timers that ring whether or not anything has gone wrong, such as those of CronJobs and endless loops.
// A what-if does not wait for those. It waits for every timer of a controller that does not implement this.
type Routine interface {
	// IsConsequence reports whether one of its timers follows from the what-if.
	IsConsequence(cluster.Timer, *Consequences) bool
}

// Consequences tells what follows from a what-if from what would go on anyway.
type Consequences struct {
	// LastLoss is the latest eviction that follows from it, or the moment at which that pod's replacement was ready.
	LastLoss cluster.Time
	// Unschedulable counts the pods that the scheduler has tried, and that wait for a change.
	Unschedulable int

	cluster *cluster.Cluster
}

// LastConsequence is when the last timer that follows from a what-if is due.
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

// IsLoss reports whether the pod's eviction would be a consequence, and not the next round of a loop or a CronJob.
func (so *Consequences) IsLoss(p *cluster.Pod) bool {
	c := so.cluster
	return p.Created <= 0 && p.Replaces == cluster.None || c.Nodes[p.Node].Silent() && c.Root(p).Cron == nil && !so.keepsReturning(p)
}

// IsRecovery reports whether the pod's becoming ready would be a consequence.
func (so *Consequences) IsRecovery(p *cluster.Pod) bool {
	c := so.cluster
	return p.Active() && c.Root(p).Cron == nil && (c.Workloads[p.Owner].Job == nil || p.Replaces != cluster.None) && !so.keepsReturning(p)
}

// keepsReturning reports whether so many replacements in a row have been lost that the next is taken to be lost too.
// A template with nodeName, or one that tolerates NoSchedule, can send them to a dead node for ever.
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
