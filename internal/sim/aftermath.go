package sim

import "time"

// Branch forks a settled run for one what-if. It has none of the Scenario's events, and lasts for as long as
// what is done to it has consequences. CronJobs go on meanwhile, but do not keep it going; nor do endless loops.
func (r *Run) Branch() *Run {
	branch := r.Fork()
	branch.End, branch.openEnded = branch.Now, true
	return branch
}

func (r *Run) lastConsequence() (last Time) {
	// Not the next round of a loop, or of a CronJob.
	isLoss := func(p *Pod) bool {
		return p.Created <= 0 && p.Replaces == None || r.Nodes[p.Node].Silent() && r.Root(p).Cron == nil && !r.keepsReturning(p)
	}
	var lastLoss Time
	for _, e := range r.Evictions {
		if isLoss(r.Pods[e.Pod]) || e.Cause == ByPreemption && r.Root(r.Pods[e.By]).Cron == nil {
			lastLoss = e.At
		}
	}
	for _, t := range r.timers.heap {
		matters := true
		switch t.kind {
		case podEvicted:
			matters = isLoss(r.Pods[t.id])
		case podStops:
			matters = r.Pods[t.id].Deleted <= lastLoss+drainRetry
		case podFinishes:
			matters = len(r.scheduler.waiting) > 0 && r.Pods[t.id].Created <= lastLoss
		case workloadDue:
			w := r.Workloads[t.id]
			matters = r.Workloads[w.Root].Cron == nil && w.pausedUntil != t.at
		case drainDue:
			matters = t.at <= lastLoss+time.Hour
		}
		if matters {
			last = max(last, t.at)
		}
	}
	return last
}

// keepsReturning reports whether so many replacements in a row have been lost that the next is taken to be lost too.
// A template with nodeName, or one that tolerates NoSchedule, can send them to a dead node for ever.
func (r *Run) keepsReturning(p *Pod) bool {
	const rounds = 20
	for range rounds {
		if p.Replaces == None {
			return false
		}
		p = r.Pods[p.Replaces]
	}
	return true
}

// DelayHeartbeats makes a node's heartbeats arrive late from now on.
func (r *Run) DelayHeartbeats(n *Node, by time.Duration) { r.delayHeartbeats(n, by, Never) }
