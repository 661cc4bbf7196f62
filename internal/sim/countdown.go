package sim

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/problem"
	"github.com/kubewhen/kubewhen/internal/words"
)

func (r *Run) reviewCountdowns(n *Node) {
	for _, id := range n.pods {
		r.reviewCountdown(r.Pods[id])
	}
}

// reviewCountdown is the taint eviction controller. A countdown that runs is never moved: only cancelled, or cut short.
func (r *Run) reviewCountdown(p *Pod) {
	if !p.Active() || p.Node == None || r.controllersDown() {
		return
	}
	n, tolerations := r.Nodes[p.Node], p.Shape.Spec.Tolerations
	stay := r.Matcher.Stay(tolerations, n.Taints)
	if p.countdown != None {
		// The taints of the start, those of pasted commands included, count as if they had come together.
		fresh := r.stage < running && r.Countdowns[p.countdown].Due != r.after(stay.For)
		if stay.For != Never && !stay.Untolerated() && !fresh {
			return
		}
		r.cancelCountdown(p, !fresh)
	}
	if stay.For == Never {
		return
	}
	c := Countdown{Pod: p.ID, Start: r.Now, Due: r.after(stay.For), Cancelled: Never, Taint: stay.Taint, Failure: Never, tainting: None}
	if !stay.Untolerated() {
		c.Toleration = &tolerations[stay.Toleration]
	}
	if last := n.tainting; last != None && r.taintings[last].at == r.Now && stay.Taint.Key == lifecycleTaint(n.Taints) {
		c.tainting, c.Failure = last, n.FailedAt
	}
	p.countdown = len(r.Countdowns)
	r.Countdowns = append(r.Countdowns, c)
	r.setTimer(c.Due, podEvicted, p.ID)
}

func (r *Run) cancelCountdown(p *Pod, announce bool) {
	if p.countdown == None {
		return
	}
	r.Countdowns[p.countdown].Cancelled, p.countdown = r.Now, None
	if announce {
		r.log(p.object(), "TaintManagerEviction", "Cancelling deletion of Pod "+p.Name)
	}
}

func (r *Run) evictIfDue(p *Pod) {
	if p.countdown == None || r.Countdowns[p.countdown].Due > r.Now {
		return
	}
	countdown := p.countdown
	p.countdown = None
	r.log(p.object(), "TaintManagerEviction", "Marking for deletion Pod "+p.Name)
	r.recogniseLoop(p, r.Countdowns[countdown])
	r.evict(p, Eviction{Cause: ByTaint, Countdown: countdown}, ownGrace)
}

// recogniseLoop names the case where the scheduler, which ignores tolerationSeconds, keeps sending replacements back.
func (r *Run) recogniseLoop(p *Pod, c Countdown) {
	owner := r.Workloads[p.Owner]
	if c.Start != p.Bound || p.Replaces == None {
		return
	}
	if before := r.EvictionOf(r.Pods[p.Replaces]); before != nil && before.Cause == ByTaint && r.Countdowns[before.Countdown].Taint.Key == c.Taint.Key {
		root := r.Root(p)
		r.note(root.Item, problem.Warning, "eviction-loop", owner.SpecPath()+".tolerations",
			"%s is in an endless loop: its pod is evicted by %s after %s, and the replacement is sent straight back to a node with that taint. The scheduler ignores tolerationSeconds. Remove the seconds, or give the node a NoSchedule taint too.",
			root.Name, c.Taint, words.Duration(c.Due-c.Start))
	}
}

func (r *Run) evict(p *Pod, e Eviction, grace time.Duration) {
	if p.Created == r.Now && p.Replaces != None && e.Cause != ByDrain {
		r.Workloads[p.Owner].pausedUntil = r.after(time.Second)
		r.assume(nil, "", "A replacement that is evicted the moment it is made is made again a second later; a real cluster goes round as fast as it can.")
	}
	e.Pod, e.At = p.ID, r.Now
	p.eviction = len(r.Evictions)
	r.Evictions = append(r.Evictions, e)
	r.disrupt(p, grace)
}

// EvictionOf returns the pod's eviction, or nil.
func (r *Run) EvictionOf(p *Pod) *Eviction {
	if p.eviction == None {
		return nil
	}
	return &r.Evictions[p.eviction]
}

func (r *Run) noteUnfinishedCountdowns() {
	var last *Countdown
	for i := range r.Countdowns {
		c, p := &r.Countdowns[i], r.Pods[r.Countdowns[i].Pod]
		if p.countdown == i && p.Replaces == None && (last == nil || c.Due > last.Due) {
			last = c
		}
	}
	if last != nil && last.Due > r.End {
		r.note(r.Input.Scenario, problem.Note, "still-counting", "spec.duration",
			"The run ends while %s is still counting down: it is evicted %s after the start. Set a longer duration in the Scenario to see that.",
			r.Pods[last.Pod].Name, words.Duration(last.Due))
	}
}
