package sim

import (
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/latency"
	"github.com/kubewhen/kubewhen/internal/taint"
)

// Outlook is what would happen to a pod if its node went silent.
type Outlook struct {
	Pod       *Pod
	Detection time.Duration // until the NoExecute taint
	Total     time.Duration // until the eviction, or Never
	// Toleration decided the wait; nil if there is none.
	Toleration *kube.Toleration
	// Why is set where the answer is not simply detection plus that toleration's seconds.
	Why string
}

// RunningAt reports whether the pod had started and nothing had ended it yet.
func (p *Pod) RunningAt(t Time) bool {
	return p.Created <= t && p.Started <= t && t < min(p.Deleted, p.Gone)
}

// Outlooks gives one for each pod that is running at the moment.
func (r *Run) Outlooks(at Time) []Outlook {
	counting := map[int]*Countdown{}
	for i := range r.Countdowns {
		if c := &r.Countdowns[i]; c.Start <= at && at < min(c.Due, c.Cancelled) {
			counting[c.Pod] = c
		}
	}
	prospects, outlooks := r.prospects(at), make([]Outlook, 0, r.livePods)
	for _, p := range r.Pods {
		if p.RunningAt(at) {
			outlooks = append(outlooks, r.foresee(p, &prospects[p.Node], counting[p.ID], at))
		}
	}
	return outlooks
}

// prospect is how a node's taints would change if it went silent.
type prospect struct {
	changes []taintChange
	spared  string // why it would not be tainted
}

type taintChange struct {
	after  time.Duration
	taints []kube.Taint
}

func (r *Run) prospects(at Time) []prospect {
	zones, cluster := r.census(at)
	turns, free := r.queuesAt(at)
	timings, prospects := r.PhaseAt(at).Timings, make([]prospect, len(r.Nodes))
	for i, n := range r.Nodes {
		state := n.At(at)
		if state == nil {
			continue
		}
		key, p := zoneKey(state.Labels), &prospects[i]
		before, zone, everyone := zones[key], zones[key], cluster
		if state.Condition == Ready && counts(state) {
			zone.down++
			everyone.down++
		}
		change := func(after time.Duration, lifecycleKey string) {
			taints := slices.DeleteFunc(slices.Clone(state.Taints), func(t kube.Taint) bool { return t.Key == taint.NotReady || t.Key == taint.Unreachable })
			if lifecycleKey != "" {
				taints = append(taints, kube.Taint{Key: lifecycleKey, Effect: kube.NoExecute})
			}
			p.changes = append(p.changes, taintChange{after, taints})
		}
		detection, tainted := timings.Grace, lifecycleTaint(state.Taints) != ""
		if state.Condition == Unknown {
			detection = 0
		} else if state.Silent() {
			detection = max(0, state.FailedAt+timings.Grace-at)
		}
		turn, queued := turns[n.ID]
		switch {
		case tainted && state.Condition == Ready:
			change(min(detection, max(0, n.strayUntil-at), latency.Monitor), "")
			tainted = false
		case queued && state.Condition == NotReady && turn < detection:
			change(turn, taint.NotReady)
			tainted = true
		}
		switch {
		case state.Deleted:
			p.spared = "its node has been deleted, so the garbage collector removes it instead"
		case everyone.allDown():
			p.spared = "with it, every node would be down, and then the controller evicts nothing"
			change(detection, "")
		case tainted:
			change(detection, taint.Unreachable)
		case zone.interval() == Never:
			p.spared = "with it, 55% of a small zone would be down, and then the controller taints no more nodes"
		case queued:
			change(turn, taint.Unreachable)
		case before.interval() == Never: // the whole zone is then down, and its queue moves again
			change(detection+time.Duration(1+free[key].waiting)*zone.interval(), taint.Unreachable)
		case state.Condition == Unknown:
			change(0, taint.Unreachable)
		default:
			change(max(detection+timings.TaintLag, free[key].after), taint.Unreachable)
		}
	}
	return prospects
}

// backlog is what stands before a node that joins a zone's queue.
type backlog struct {
	waiting int
	after   time.Duration
}

// queuesAt says how long each queued node has yet to wait. Queues leave no history, so it knows only the present.
func (r *Run) queuesAt(at Time) (turns map[int]time.Duration, free map[string]backlog) {
	if at != r.Now {
		return nil, nil
	}
	turns, free = map[int]time.Duration{}, map[string]backlog{}
	for _, z := range r.lifecycle.zones {
		next := z.nextTurn
		for _, id := range z.queue {
			if next = max(next, r.Nodes[id].queuedAt); z.interval != Never {
				turns[id], next = next-at, next+z.interval
			}
		}
		free[z.key] = backlog{len(z.queue), next - at}
	}
	return turns, free
}

// foresee follows the taint eviction controller through the node's prospect.
func (r *Run) foresee(p *Pod, node *prospect, running *Countdown, at Time) Outlook {
	o, tolerations := Outlook{Pod: p, Total: Never}, p.Shape.Spec.Tolerations
	if running != nil {
		o.Total, o.Toleration = running.Due-at, running.Toleration
		o.Why = "it is already counting down under " + running.Taint.String() + ", and a running countdown does not move"
	}
	for _, change := range node.changes {
		stay := r.Matcher.Stay(tolerations, change.taints)
		if o.Total <= change.after || o.Total != Never && stay.For != Never && !stay.Untolerated() {
			continue
		}
		if o = (Outlook{Pod: p, Detection: change.after, Total: Add(change.after, stay.For)}); stay.Toleration >= 0 {
			o.Toleration = &tolerations[stay.Toleration]
		}
		if stay.Untolerated() {
			o.Why = "no toleration matches " + stay.Taint.String() + ", and one with that key keeps the default from being added"
		}
	}
	switch {
	case o.Total != Never:
	case node.spared != "":
		o.Why = node.spared
	case r.Workloads[p.Owner].Kind == "DaemonSet":
		o.Why = "a DaemonSet's pods tolerate an unreachable node for ever"
	default:
		o.Why = "its first matching toleration has no tolerationSeconds"
	}
	return o
}
