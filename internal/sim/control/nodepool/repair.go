package nodepool

import (
	"cmp"
	"time"

	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// plan returns what happens to a node that is down. The Scenario's replaceAfter wins over a MachineHealthCheck, which wins over the platform's default.
func (c *Controller) plan(n *cluster.Node) reason.Repair {
	usual, pool := n.Platform.Repairs[n.Failure], cmp.Or(c.PoolOf(n), &Pool{})
	r := reason.Repair{Node: n.Name, Platform: n.Platform, Failure: n.Failure, Action: usual.Action, After: usual.After,
		BootTime: pool.BootTime.Or(n.Platform.BootTime)}
	switch {
	case pool.ReplaceAfter != nil:
		r.Pool, r.Action, r.After = pool.Name, platform.Replace, pool.ReplaceAfter.Duration.Duration
	case pool.repairsKubelet && n.Failure == platform.KubeletHung && n.Platform == platform.EKS:
		r.Action, r.After, r.OptedIn = platform.Replace, platform.NodeRepairAfter, true
	case n.Platform == platform.OpenShift:
		c.applyHealthChecks(n, &r)
	}
	switch {
	case r.Action == platform.Leave || r.After == cluster.Never:
		r.Action = platform.Leave
	case c.cluster.ZoneIsDown(kube.Zone(n.Labels)):
		r.Action, r.Excuse = platform.Leave, reason.ZoneIsDown
	case r.Pool == "" && n.FailedAt < 0 && n.FailedAt+r.Length() <= 0:
		r.Action, r.Excuse = platform.Leave, reason.Overdue
	case r.Pool == "" && isDownInDump(n) && !n.ShowsTransition():
		r.Action, r.Excuse = platform.Leave, reason.Undated
	case r.Pool == "" && r.HealthCheck == "" && isDownInDump(n):
		r.MayBeKubelet = n.Failure == platform.Frozen && n.Platform.Repairs[platform.KubeletHung].Action == platform.Leave
	}
	return r
}

// isDownInDump reports whether the node's failure is one that a live cluster shows.
func isDownInDump(n *cluster.Node) bool {
	return n.DownInDump() && n.FailedAt <= 0
}

// applyHealthChecks uses the MachineHealthCheck that acts first. Its timeout counts from when the node's condition changed.
func (c *Controller) applyHealthChecks(n *cluster.Node, r *reason.Repair) {
	const failedMachine = time.Minute // The machine controller is assumed to notice a missing machine after this long.
	for _, item := range c.cluster.Objects("MachineHealthCheck") {
		check := item.Object.(*platform.MachineHealthCheck)
		timeout, applies := check.Timeout(string(n.Condition))
		action, after := platform.Remediate, conditionSince(n)-n.FailedAt+timeout
		if n.Failure == platform.Terminated {
			action, after, applies = platform.Replace, failedMachine, true
		}
		switch {
		case !applies || !c.covers(check, n) || r.Action != platform.Leave && r.After <= after:
		case c.tooManyUnhealthy(check):
			r.HealthCheck, r.Excuse = item.Name(), reason.TooManyUnhealthy
		default:
			r.HealthCheck, r.Excuse, r.Action, r.After = item.Name(), reason.NoExcuse, action, after
		}
	}
}

func (c *Controller) covers(check *platform.MachineHealthCheck, n *cluster.Node) bool {
	var set *platform.MachineSet
	if item := c.cluster.FindObject("MachineSet", n.Pool); item != nil {
		set = item.Object.(*platform.MachineSet)
	}
	return check.Covers(n.Labels, n.Pool, set)
}

func (c *Controller) tooManyUnhealthy(check *platform.MachineHealthCheck) bool {
	var total, unhealthy int
	for _, n := range c.cluster.Nodes {
		if check.Spec.MaxUnhealthy != nil && !n.Deleted && c.covers(check, n) {
			total++
			if n.Condition != history.Ready {
				unhealthy++
			}
		}
	}
	return unhealthy > 0 && unhealthy > check.Spec.MaxUnhealthy.Of(total, false)
}

// conditionSince returns when the node's Ready condition got its current status.
func conditionSince(n *cluster.Node) cluster.Time {
	for i := len(n.Timeline) - 1; i > 0; i-- {
		if n.Timeline[i-1].Condition != n.Condition {
			return n.Timeline[i].From
		}
	}
	return n.FailedAt
}

// RepairOf returns what is done about a node's latest failure, or nil if neither a platform nor a pool has a say in it.
func (c *Controller) RepairOf(n *cluster.Node) *reason.Repair {
	if m := c.machines.At(n.ID); m.repair != nil && (!n.Down() || m.failedAt == n.FailedAt) {
		return m.repair
	}
	if !n.Down() || n.Deleted && n.Failure != platform.Terminated || c.cluster.Ask.Rebooting(n) {
		return nil
	}
	r := c.plan(n)
	if r.Pool == "" && (n.Platform == platform.None || c.cluster.Ask.ComesBack(n)) {
		return nil
	}
	r.At = cluster.Never
	return &r
}

// watch sets the timers for a node that has failed, or whose failure the control plane has just noticed.
func (c *Controller) watch(n *cluster.Node) {
	if !n.Down() || n.FailedAt == cluster.Never {
		return
	}
	if r := c.plan(n); r.Action != platform.Leave {
		c.cluster.SetTimer(c.repairs, cluster.Add(n.FailedAt, r.After), n.ID)
	}
	if n.Failure == platform.Terminated && n.Condition != history.Ready {
		c.cluster.SetTimer(c.repairs, c.cluster.Now, n.ID)
	}
}

// repair does whatever is due for a failed node. A platform leaves alone a node that the Scenario brings back.
func (c *Controller) repair(n *cluster.Node) {
	in := c.cluster
	if !n.Down() || n.Deleted && n.Failure != platform.Terminated || in.Ask.Rebooting(n) {
		return
	}
	r, comesBack := c.plan(n), in.Ask.ComesBack(n)
	if m := c.machines.At(n.ID); r.Action != platform.Leave && cluster.Add(n.FailedAt, r.After) <= in.Now &&
		(r.Pool != "" || !comesBack) && (m.repair == nil || m.failedAt != n.FailedAt) {
		c.begin(n, r)
	} else if comesBack && r.Action != platform.Leave && r.Pool == "" {
		in.Note(nil, problem.Note, problem.PoolAssumed, "", "%s doesn't repair %s in the simulation, because the Scenario makes the node recover. "+
			"To see the repair, remove the `for` field or the `recover` event.", r.Platform.Title, words.Code(n.Name))
	}
	if n.Failure == platform.Terminated && n.Platform.DeletesNodes && !n.Deleted && n.Condition != history.Ready && !comesBack && !n.ZoneFailed {
		in.Warn(n.Key(), "DeletingNode", "Deleting node "+n.Name+" because it does not exist in the cloud provider")
		in.Node(n).Delete()
	}
}

func (c *Controller) begin(n *cluster.Node, r reason.Repair) {
	in, m := c.cluster, c.machines.Of(n.ID)
	r.At = in.Now
	m.repair, m.failedAt = &r, n.FailedAt
	event := history.Event{Object: n.Key(), Reason: "DeletingNode", Warning: true, Cause: r}
	if r.Action == platform.Restart || r.Action == platform.Remediate || n.Deleted {
		event.Reason = "NodeRepair"
	}
	in.AddEvent(event)
	switch r.Action {
	case platform.Restart:
		in.SetTimer(c.restarted, n.FailedAt+r.Length(), n.ID)
	case platform.Remediate:
		flags := command.Thorough
		if n.Silent() {
			flags.Grace, flags.SkipWait = time.Second, time.Second
		}
		m.repairDrain = len(in.Drains) + 1
		c.start(c.copyOf(n))
		in.StartDrain([]int{n.ID}, flags, cluster.OriginAt(in.FindObject("MachineHealthCheck", r.HealthCheck), ""))
	case platform.Replace, platform.Remove:
		if !n.Deleted {
			in.Node(n).Delete()
		}
		if r.Action == platform.Replace {
			c.start(c.copyOf(n))
		}
	case platform.Leave:
	}
}

func (c *Controller) finishRestart(n *cluster.Node) {
	if n.Down() && !n.Deleted && !n.ZoneFailed && n.Failure != platform.Terminated && c.machines[n.ID].failedAt == n.FailedAt {
		c.cluster.Node(n).Recover()
	}
}

func (c *Controller) finishRemediation(d *cluster.Drain) {
	if n := c.cluster.Nodes[d.Turn().Node]; c.machines.At(n.ID).repairDrain == d.ID+1 && !d.Turn().Failed() && !n.Deleted {
		c.cluster.Node(n).Delete()
	}
}
