// Package drain simulates kubectl drain. It cordons nodes, evicts their pods as PDBs allow, and waits until the pods are deleted.
package drain

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Controller implements cluster.Controller.
type Controller struct {
	cluster *cluster.Cluster
	alarm   cluster.Alarm
	due     bool  // whether a pod has changed since the open drains were last checked
	open    []int // drains with work left
	drains  cluster.Table[progress]
}

// Watch implements cluster.Controller.
func (c *Controller) Watch(in *cluster.Cluster) {
	c.cluster = in
	c.alarm = in.NewAlarm(cluster.ClientsRetry, func(id int) { c.retry(in.Drains[id]) })
	in.On.DrainRequested.Watch(c.begin)
	in.On.DrainAborted.Watch(c.abort)
	in.On.PodChanged.Watch(func(*cluster.Pod) { c.due = len(c.open) > 0 })
	in.On.PodUpdated.Watch(func(cluster.PodUpdate) { c.due = true })
	in.On.ObjectsChanged.Watch(func(cluster.Time) { c.due = len(c.open) > 0 })
	in.On.WorkloadScaled.Watch(func(*cluster.Workload) { c.due = len(c.open) > 0 })
	in.On.WorkloadDefined.Watch(func(*cluster.Workload) { c.due = len(c.open) > 0 })
	in.On.ManagerStarted.Watch(func(cluster.Time) { c.due = len(c.open) > 0 })
	in.On.AfterSync.Add(c.advance)
	in.On.Concluded.Watch(c.conclude)
}

// IsConsequence implements control.Routine. A drain that is still blocked an hour after the last eviction is assumed to be blocked indefinitely.
func (c *Controller) IsConsequence(t cluster.Timer, so *control.Consequences) bool {
	const patience = time.Hour
	return t.At <= so.LastLoss+patience
}

// Fork implements cluster.Controller.
func (c *Controller) Fork() cluster.Controller {
	f := *c
	f.open, f.drains = slices.Clone(c.open), slices.Clone(c.drains)
	for i, d := range f.drains {
		f.drains[i].toEvict, f.drains[i].toWait = slices.Clone(d.toEvict), slices.Clone(d.toWait)
		f.drains[i].later = slices.Clone(d.later)
	}
	return &f
}

// progress is the state of a drain on its current node.
type progress struct {
	toEvict, toWait  []int
	later            []int // the pods that Karpenter doesn't evict yet
	retryAt, triedAt cluster.Time
	refusal          *reason.Hold // an error that kubectl does not retry, and reports once the other pods are deleted
}

// left counts the pods that the drain still has to evict or wait for.
func (p *progress) left() int { return len(p.toEvict) + len(p.toWait) + len(p.later) }

func (c *Controller) begin(d *cluster.Drain) {
	c.open, c.drains.Of(d.ID).retryAt = append(c.open, d.ID), cluster.Never
	if d.ID == 0 && c.cluster.Input.OmitsBudgets() {
		c.cluster.Assume(nil, "", manifest.NoBudgets)
	}
	for _, id := range d.Nodes {
		if !d.ByKarpenter {
			c.cluster.Node(c.cluster.Nodes[id]).Cordon(true)
		}
	}
	c.nextTurn(d)
}

func (c *Controller) nextTurn(d *cluster.Drain) {
	in, state := c.cluster, &c.drains[d.ID]
	if len(d.Turns) == len(d.Nodes) {
		return
	}
	n := in.Nodes[d.Nodes[len(d.Turns)]]
	d.Turns = append(d.Turns, history.Turn{Node: n.ID, From: in.Now, To: cluster.Never, HeldTo: cluster.Never})
	state.toEvict, state.toWait, state.refusal, c.due = nil, nil, nil, true
	if in.Now > d.Cutoff {
		c.fail(d, problem.DrainAfterCutoff, &reason.Obstacle{Kind: reason.PastCutoff, Window: d.Window})
		return
	}
	in.Log(n.Key(), "DrainStarted", "Started draining node "+words.Code(n.Name)+".")
	pods, unflagged := c.choosePods(d, n)
	if len(unflagged) > 0 {
		c.fail(d, problem.DrainRefused, &reason.Obstacle{Kind: reason.NeedsFlags, Unflagged: unflagged})
		return
	}
	if d.Timeout > 0 {
		in.SetTimer(c.alarm, in.After(d.Timeout), d.ID)
	}
	state.toEvict = pods
	if d.ByKarpenter {
		c.putOff(d)
	}
	c.evict(d)
}

// choosePods lists the pods to evict, and the pods that make kubectl reject the drain because a flag is missing.
func (c *Controller) choosePods(d *cluster.Drain, n *cluster.Node) (pods []int, unflagged []reason.Unflagged) {
	daemons := reason.Unflagged{Flag: "--ignore-daemonsets", Message: "DaemonSet-managed Pods (use --ignore-daemonsets to ignore)"}
	local := reason.Unflagged{Flag: "--delete-emptydir-data", Message: "Pods with local storage (use --delete-emptydir-data to override)"}
	bare := reason.Unflagged{Flag: "--force", Message: "Pods that declare no controller (use --force to override)"}
	for _, id := range slices.Concat(n.Pods, c.cluster.Node(n).Ended()) {
		p := c.cluster.Pods[id]
		switch kind := c.cluster.Workloads[p.Owner].Kind; {
		case d.PodSelector != nil && !d.PodSelector.Matches(p.Shape.Labels), kind == cluster.StaticKind, c.givenUpOn(d, p):
		case p.Stopped != cluster.Never:
			pods = append(pods, id)
		case kind == "DaemonSet":
			if !d.IgnoreDaemonSets {
				daemons.Pods = append(daemons.Pods, p.Name)
			}
		case !d.DeleteEmptyDir && slices.ContainsFunc(p.Shape.Spec.Volumes, func(v kube.Volume) bool { return v.EmptyDir != nil }):
			local.Pods = append(local.Pods, p.Name)
		case kind == "Pod" && !d.Force:
			bare.Pods = append(bare.Pods, p.Name)
		default:
			pods = append(pods, id)
		}
	}
	return pods, slices.DeleteFunc([]reason.Unflagged{daemons, local, bare}, func(u reason.Unflagged) bool { return u.Pods == nil })
}

// evict requests the eviction of all remaining pods at the same time, so no replacement can become Ready in between.
func (c *Controller) evict(d *cluster.Drain) {
	in, state, turn := c.cluster, &c.drains[d.ID], d.Turn()
	var held []int
	holds := slices.DeleteFunc(slices.Clone(turn.Holds), func(h reason.Hold) bool {
		return slices.Contains(state.toEvict, h.Pod) || h.Kind != reason.SeveralBudgets
	})
	// A finished pod may have made its PDB's sync fail, and the PDB recovers only after this round. Such pods therefore come last.
	slices.SortStableFunc(state.toEvict, func(a, b int) int { return cmp.Compare(in.Pods[b].Stopped, in.Pods[a].Stopped) })
	for _, id := range state.toEvict {
		p := c.namesake(in.Pods[id])
		if p == nil {
			continue
		}
		var hold *reason.Hold
		if !d.DisableEviction {
			hold = in.Ask.Evict(p)
		}
		if hold != nil {
			holds = append(holds, *hold)
		}
		switch {
		case hold == nil:
			c.remove(d, p)
			state.toWait = append(state.toWait, id)
		case hold.Kind == reason.SeveralBudgets && !d.Forces && !d.Patient && !d.ByKarpenter:
			state.refusal = hold
		default:
			held, turn.Hold = append(held, id), hold
			if turn.From == in.Now {
				in.AddEvent(history.Event{Object: p.Key(), Reason: "EvictionBlocked", Warning: true,
					Message: "Cannot evict pod as it would violate the pod's disruption budget.", Cause: hold})
			}
		}
	}
	state.toEvict, state.triedAt, turn.Holds = held, in.Now, holds
	if held == nil {
		turn.HeldTo = in.Now
	}
}

// namesake returns the pod that now has this pod's name, or nil. kubectl evicts by name, so it may hit a StatefulSet's new pod on another node.
func (c *Controller) namesake(p *cluster.Pod) *cluster.Pod {
	if p.Gone == cluster.Never {
		return p
	}
	for _, id := range c.cluster.Workloads[p.Owner].Pods {
		if other := c.cluster.Pods[id]; other.Name == p.Name {
			return other
		}
	}
	return nil
}

func (c *Controller) remove(d *cluster.Drain, p *cluster.Pod) {
	in := c.cluster
	if p.Active() && p.Node != cluster.None {
		in.Log(p.Key(), "Evicted", "The drain of "+words.Code(in.Nodes[d.Turn().Node].Name)+" evicted this pod.")
		in.Pod(p).Evict(history.Eviction{Cause: history.ByDrain, By: d.ID, Held: d.Turn().HoldOf(p.ID)}, d.Grace)
	} else {
		p.Disrupted = p.Disrupted || !d.DisableEviction && p.Deleted == cluster.Never
		in.Pod(p).Disrupt(d.Grace)
	}
	if d.SkipWait > 0 {
		in.SetTimer(c.alarm, cluster.Add(p.GraceEnds, d.SkipWait), d.ID)
	}
}

// advance checks the open drains after a pod has changed. Only kubectl's next retry can have a different result, so later ones are not scheduled.
func (c *Controller) advance() bool {
	in := c.cluster
	if !c.due {
		return false
	}
	c.due = false
	in.Charge(len(c.open))
	c.open = cluster.Sweep(c.open, func(id int) bool {
		return in.Drains[id].Done()
	})
	for _, id := range c.open {
		if d := in.Drains[id]; d.Busy() {
			c.lookAt(d)
		} else {
			c.nextTurn(d)
		}
	}
	return true
}

func (c *Controller) lookAt(d *cluster.Drain) {
	in, state := c.cluster, &c.drains[d.ID]
	state.toWait = slices.DeleteFunc(state.toWait, func(id int) bool {
		return in.Pods[id].Gone != cluster.Never || c.givenUpOn(d, in.Pods[id])
	})
	if c.release(d) {
		c.evict(d)
	}
	switch n := in.Nodes[d.Turn().Node]; {
	case state.left() == 0 && state.refusal != nil:
		c.fail(d, problem.DrainBlocked, &reason.Obstacle{Kind: reason.HeldByBudget, Hold: state.refusal})
	case state.left() == 0:
		in.Log(n.Key(), "Drained", "Finished draining node "+words.Code(n.Name)+".")
		c.noteHold(d)
		c.end(d, nil)
	case c.timedOut(d) && d.Forces:
		c.force(d)
	case c.timedOut(d):
		obstacle := c.obstacle(d)
		obstacle.Timeout, obstacle.ByUpgrade = d.Timeout, d.ByUpgrade
		c.fail(d, problem.DrainBlocked, obstacle)
	case len(state.toEvict) > 0 && state.retryAt == cluster.Never:
		state.retryAt = state.triedAt + max(1, (in.Now-state.triedAt+control.DrainRetry-1)/control.DrainRetry)*control.DrainRetry
		if d.Patient {
			state.retryAt = d.Turn().From + withinAttempt(state.retryAt-d.Turn().From)
		}
		in.SetTimer(c.alarm, state.retryAt, d.ID)
	}
}

// withinAttempt takes a time since the drain began.
// If the Machine Config Operator is pausing between two attempts at that time, it returns the start of the next attempt.
func withinAttempt(since time.Duration) time.Duration {
	const length, pause, longPause, lastQuick = 90 * time.Second, time.Minute, 5 * time.Minute, 10 * time.Minute
	var first time.Duration
	period := length + pause
	if since >= lastQuick {
		first, period = lastQuick, length+longPause
	}
	if into := (since - first) % period; into >= length {
		return since - into + period
	}
	return since
}

// force deletes the pods that are left, and waits no longer than their grace periods.
func (c *Controller) force(d *cluster.Drain) {
	in, turn := c.cluster, d.Turn()
	turn.Forced, d.DisableEviction, d.SkipWait, c.due = c.obstacle(d), true, time.Second, true
	in.Warn(in.Nodes[turn.Node].Key(), "DrainForced",
		fmt.Sprintf("The drain of %s timed out, so the remaining pods are deleted.", words.Code(in.Nodes[turn.Node].Name)))
	in.Explain(d.Item, problem.Warning, problem.DrainForced, d.Path,
		reason.ForcedDrain{Node: in.Nodes[turn.Node].Name, Timeout: d.Timeout, Obstacle: turn.Forced})
	for _, id := range c.drains[d.ID].toWait {
		in.SetTimer(c.alarm, cluster.Add(in.Pods[id].GraceEnds, d.SkipWait), d.ID)
	}
	if c.release(d) || len(c.drains[d.ID].toEvict) > 0 {
		c.evict(d)
	}
}

func (c *Controller) abort(d *cluster.Drain) {
	if d.Busy() {
		c.lookAt(d)
	}
	if d.Busy() {
		obstacle := c.obstacle(d)
		obstacle.Reclaimed = true
		c.fail(d, problem.DrainBlocked, obstacle)
	}
}

// givenUpOn reports whether --skip-wait-for-delete-timeout lets the drain stop waiting for the pod.
func (c *Controller) givenUpOn(d *cluster.Drain, p *cluster.Pod) bool {
	return d.SkipWait > 0 && cluster.Add(p.GraceEnds, d.SkipWait) <= c.cluster.Now
}

func (c *Controller) timedOut(d *cluster.Drain) bool {
	return d.Timeout > 0 && d.Turn().Forced == nil && c.cluster.Now >= d.Turn().From+d.Timeout
}

func (c *Controller) retry(d *cluster.Drain) {
	state := &c.drains[d.ID]
	if state.retryAt > c.cluster.Now { // This timer is for a timeout, not a retry.
		c.due = true
		return
	}
	state.retryAt = cluster.Never
	if d.Busy() && len(state.toEvict) > 0 {
		c.evict(d)
		c.due = c.due || c.timedOut(d) || len(state.toEvict) == 0
	}
	c.due = c.due || len(state.later) > 0
}
