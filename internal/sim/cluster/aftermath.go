package cluster

// Aftermath tells the consequences of a what-if from what would go on anyway, such as CronJobs and endless loops.
type Aftermath struct {
	*Status
	// LastLoss is the latest eviction that is such a consequence, or the moment at which its replacement was ready.
	LastLoss Time

	record *Record
}

// Always is for an alarm that is only ever set as a consequence.
func Always(Timer, *Aftermath) bool { return true }

// IsLoss reports whether the pod's eviction would be a consequence, and not the next round of a loop or a CronJob.
func (a *Aftermath) IsLoss(p *Pod) bool {
	r := a.record
	return p.Created <= 0 && p.Replaces == None || r.Nodes[p.Node].Silent() && r.Root(p).Cron == nil && !a.keepsReturning(p)
}

// IsRecovery reports whether the pod's becoming ready would be a consequence.
func (a *Aftermath) IsRecovery(p *Pod) bool {
	r := a.record
	return p.Active() && r.Root(p).Cron == nil && (r.Workloads[p.Owner].Job == nil || p.Replaces != None) && !a.keepsReturning(p)
}

// keepsReturning reports whether so many replacements in a row have been lost that the next is taken to be lost too.
// A template with nodeName, or one that tolerates NoSchedule, can send them to a dead node for ever.
func (a *Aftermath) keepsReturning(p *Pod) bool {
	const rounds = 20
	for range rounds {
		if p.Replaces == None {
			return false
		}
		p = a.record.Pods[p.Replaces]
	}
	return true
}

// LastConsequence is when the last timer that matters is due.
func (c *Cluster) LastConsequence() (last Time) {
	a := &Aftermath{Status: c.Status(), record: &c.Record}
	for _, e := range c.Evictions {
		if a.IsLoss(c.Pods[e.Pod]) || e.Cause == ByPreemption && c.Root(c.Pods[e.By]).Cron == nil {
			a.LastLoss = max(a.LastLoss, e.At)
			if next := c.Pods[e.Pod].ReplacedBy; next != None && c.Pods[next].ReadyAt != Never {
				a.LastLoss = max(a.LastLoss, c.Pods[next].ReadyAt)
			}
		}
	}
	for _, t := range c.timers.heap {
		if c.alarms[t.alarm].matters(t, a) {
			last = max(last, t.At)
		}
	}
	return last
}
