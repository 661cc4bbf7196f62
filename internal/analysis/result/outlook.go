package result

import (
	"cmp"
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/control/controlplane"
	"github.com/kubewhen/kubewhen/internal/sim/control/nodelifecycle"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
)

// Outlook is what would happen to a pod if its node stopped sending heartbeats.
type Outlook struct {
	Pod       Pod
	At        Time
	Detection time.Duration // the time until the node gets a NoExecute taint
	Total     time.Duration // the time until the eviction, or Never
	// Toleration is the toleration that determines the wait. It is nil if there is none.
	Toleration *kube.Toleration

	// One of these fields is set if Total is not simply Detection plus the toleration's tolerationSeconds.
	Spared      Spared
	Running     *history.Countdown // The pod's countdown has already started.
	Untolerated *kube.Taint        // The pod is evicted as soon as the node gets this taint.

	// Disk is a volume that stays with the unreachable node, so that no replacement pod can start. It is nil if there is none.
	Disk *Disk
}

// Plain reports whether Total is simply Detection plus the toleration's tolerationSeconds.
func (o *Outlook) Plain() bool {
	return o.Spared == NotSpared && o.Running == nil && o.Untolerated == nil
}

// Restart returns how long a replacement pod would take to become Ready, if there is room for it.
// It reports false if no replacement can start while the pod's node is unreachable.
func (r *Run) Restart(o *Outlook) (reason.Startup, bool) {
	return r.StartupOf(o.Pod), o.Total != Never && o.Disk == nil && r.Workload(o.Pod.Owner()).IsReplicaSet()
}

// Outlooks returns an Outlook for each pod that is running at the given time.
func (r *Run) Outlooks(at Time) []Outlook {
	counting := map[int]*history.Countdown{}
	for _, c := range r.cluster.History.Countdowns {
		if c.Start <= at && at < min(c.Due, c.Canceled) {
			counting[c.Pod] = new(c)
		}
	}
	forecasts, outlooks := r.forecasts(at), make([]Outlook, 0, r.cluster.PodCount)
	for p := range r.Pods().Values() {
		if p.RunningAt(at) {
			outlooks = append(outlooks, r.foresee(p, &forecasts[p.Node()], counting[p.ID()], at))
		}
	}
	return outlooks
}

// forecast is how a node's taints would change if the node stopped sending heartbeats.
type forecast struct {
	changes []taintChange
	spared  Spared // why the node would not be tainted
}

type taintChange struct {
	after  time.Duration
	taints []kube.Taint
}

func (r *Run) forecasts(at Time) []forecast {
	zones, all := nodelifecycle.Census(r.cluster, at)
	plans, plane := cluster.Find[*nodelifecycle.Controller](r.cluster).Plans(), cluster.Find[*controlplane.Controller](r.cluster)
	if at != r.Now() { // The controller's queues are known only for the current time.
		plans.TaintTurns, plans.Backlogs = nil, nil
	}
	timings, forecasts := r.PhaseAt(at).Timings, make([]forecast, len(r.cluster.Nodes))
	for i, n := range r.cluster.Nodes {
		state := n.At(at)
		if state == nil {
			continue
		}
		key, p := nodelifecycle.ZoneKey(state.Labels), &forecasts[i]
		before, zone, everyone := zones[key], zones[key], all
		if state.Condition == history.Ready && nodelifecycle.Counts(state) {
			zone.Down++
			everyone.Down++
		}
		change := func(after time.Duration, lifecycleKey string) {
			taints := slices.DeleteFunc(slices.Clone(state.Taints), func(t kube.Taint) bool { return t.Key == taint.NotReady || t.Key == taint.Unreachable })
			if lifecycleKey != "" {
				taints = append(taints, kube.Taint{Key: lifecycleKey, Effect: kube.NoExecute})
			}
			p.changes = append(p.changes, taintChange{after, taints})
		}
		detection, tainted := timings.Grace, taint.OfCondition(state.Taints) != ""
		if state.Condition == history.Unknown {
			detection = 0
		} else if state.Silent() {
			detection = max(0, state.FailedAt+timings.Grace-at)
		}
		turn, queued := plans.TaintTurns[n.ID]
		turn -= at
		switch {
		case tainted && state.Condition == history.Ready:
			change(min(detection, max(0, plans.StrayUntil[n.ID]-at), latency.Monitor), "")
			tainted = false
		case queued && state.Condition == history.NotReady && turn < detection:
			change(turn, taint.NotReady)
			tainted = true
		}
		switch {
		case state.Deleted:
			p.spared = NodeIsDeleted
		case plane.Loses(history.ControllerManager, at, n.ID):
			p.spared, p.changes = ControlPlaneLost, nil
		case everyone.AllDown():
			p.spared = AllNodesDown
			change(detection, "")
		case tainted:
			change(detection, taint.Unreachable)
		case zone.Interval(timings) == Never:
			p.spared = whyUntainted(zone)
		case queued:
			change(turn, taint.Unreachable)
		case before.Interval(timings) == Never: // This failure takes the whole zone down, so the controller resumes tainting there.
			change(detection+time.Duration(1+plans.Backlogs[key].Waiting)*zone.Interval(timings), taint.Unreachable)
		case state.Condition == history.Unknown:
			change(0, taint.Unreachable)
		default:
			change(max(detection+timings.TaintLag, plans.Backlogs[key].FreeAt-at), taint.Unreachable)
		}
	}
	return forecasts
}

// foresee works out what the taint eviction controller would do to the pod as the node's taints change.
func (r *Run) foresee(p Pod, node *forecast, running *history.Countdown, at Time) Outlook {
	o, tolerations := Outlook{Pod: p, At: at, Total: Never}, p.Shape().Spec.Tolerations
	if running != nil && node.spared != ControlPlaneLost {
		o.Total, o.Toleration = running.Due-at, running.Toleration
		o.Running = running
	}
	for _, change := range node.changes {
		stay := r.Matcher().Stay(tolerations, change.taints)
		if o.Total <= change.after || o.Total != Never && stay.For != Never && !stay.Untolerated() {
			continue
		}
		o = Outlook{Pod: p, At: at, Detection: change.after, Total: Add(change.after, stay.For)}
		if stay.Toleration >= 0 {
			o.Toleration = &tolerations[stay.Toleration]
		}
		if stay.Untolerated() {
			o.Untolerated = new(stay.Taint)
		}
	}
	if o.Total == Never {
		o.Spared = cmp.Or(node.spared, r.tolerates(p))
	} else if p.HasClaims() && r.Workload(p.Owner()).IsReplicaSet() {
		o.Disk = r.FindDisk(p, at, func(d Disk) bool {
			return d.Claim.of.Pod == None && (control.IsExclusive(r.cluster, d.Volume.of) || d.Volume.IsLocal())
		})
	}
	return o
}
