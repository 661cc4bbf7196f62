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
	var lastLoss Time // the latest eviction of a pod that was there at the start
	for _, e := range r.Evictions {
		if r.Pods[e.Pod].Replaces == None && r.Pods[e.Pod].Created <= 0 {
			lastLoss = e.At
		}
	}
	for _, t := range r.timers.heap {
		matters := true
		switch t.kind {
		case podEvicted:
			matters = r.Pods[t.id].Created <= 0 && r.Pods[t.id].Replaces == None || r.Nodes[r.Pods[t.id].Node].Silent() && r.Root(r.Pods[t.id]).Cron == nil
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

// DelayHeartbeats makes a node's heartbeats arrive late from now on.
func (r *Run) DelayHeartbeats(n *Node, by time.Duration) { r.delayHeartbeats(n, by, Never) }
