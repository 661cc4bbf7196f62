package sim

import (
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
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
	zones, cluster := r.census(at)
	timings := r.PhaseAt(at).Timings
	counting := map[int]*Countdown{}
	for i := range r.Countdowns {
		if c := &r.Countdowns[i]; c.Start <= at && at < min(c.Due, c.Cancelled) {
			counting[c.Pod] = c
		}
	}
	prospects := make([]prospect, len(r.Nodes))
	for i, n := range r.Nodes {
		if state := n.At(at); state != nil {
			prospects[i] = prospectOf(state, zones[zoneKey(state.Labels)], cluster)
		}
	}
	outlooks := make([]Outlook, 0, len(r.Pods))
	for _, p := range r.Pods {
		if !p.RunningAt(at) {
			continue
		}
		o := Outlook{Pod: p, Detection: timings.Grace + timings.TaintLag}
		if r.Nodes[p.Node].At(at).Condition == Unknown {
			o.Detection = 0
		}
		r.foresee(&o, prospects[p.Node], counting[p.ID], at)
		outlooks = append(outlooks, o)
	}
	return outlooks
}

// prospect is the taints that a node would have once its silence is noticed.
type prospect struct {
	taints []kube.Taint
	spared string // why it would not be tainted
}

func prospectOf(state *NodeState, zone, cluster health) prospect {
	if state.Condition == Ready && counts(state) {
		zone.down++
		cluster.down++
	}
	p := prospect{taints: slices.DeleteFunc(slices.Clone(state.Taints), func(t kube.Taint) bool { return t.Key == taint.NotReady || t.Key == taint.Unreachable })}
	switch {
	case cluster.allDown():
		p.spared = "with it, every node would be down, and then the controller evicts nothing"
	case zone.interval() == Never && lifecycleTaint(state.Taints) == "":
		p.spared = "with it, 55% of a small zone would be down, and then the controller taints no more nodes"
	default:
		p.taints = append(p.taints, kube.Taint{Key: taint.Unreachable, Effect: kube.NoExecute})
	}
	return p
}

func (r *Run) foresee(o *Outlook, node prospect, running *Countdown, at Time) {
	tolerations := o.Pod.Shape.Spec.Tolerations
	stay := r.Matcher.Stay(tolerations, node.taints)
	if o.Total = Add(o.Detection, stay.For); stay.Toleration >= 0 {
		o.Toleration = &tolerations[stay.Toleration]
	}
	switch {
	case running != nil && (running.Due-at <= o.Detection || stay.For != Never && !stay.Untolerated()):
		o.Total, o.Toleration = running.Due-at, running.Toleration
		o.Detection, o.Why = 0, "it is already counting down under "+running.Taint.String()+", and a running countdown does not move"
	case stay.Untolerated():
		o.Why = "no toleration matches " + stay.Taint.String() + ", and one with that key keeps the default from being added"
	case stay.For != Never:
	case node.spared != "":
		o.Why = node.spared
	case r.Workloads[o.Pod.Owner].Kind == "DaemonSet":
		o.Why = "a DaemonSet's pods tolerate an unreachable node for ever"
	default:
		o.Why = "its first matching toleration has no tolerationSeconds"
	}
}
