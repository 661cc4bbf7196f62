package sim

import (
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/latency"
	"github.com/kubewhen/kubewhen/internal/words"
)

// Fail makes a node go silent now. Its last heartbeat is at this moment.
func (r *Run) Fail(n *Node) {
	if n.rebooting = false; !n.Dead {
		r.warn(n.object(), "NodeSilent", "The node stops sending heartbeats")
		r.silence(n, func() { n.Dead = true })
	}
}

func (r *Run) silence(n *Node, how func()) {
	if !n.Silent() {
		n.FailedAt = r.Now
	}
	how()
	r.record(n)
	r.lifecycle.due = true
}

// delayHeartbeats opens one gap. After it the heartbeats keep coming, late but evenly.
func (r *Run) delayHeartbeats(n *Node, by, length time.Duration) {
	r.assume(nil, "", "Late heartbeats leave one gap, of the delay plus the %s between two heartbeats; after that they arrive evenly.", words.Duration(latency.Lease))
	r.warn(n.object(), "HeartbeatsDelayed", "Heartbeats arrive "+words.Duration(by)+" late")
	firstOnTime := Add(length, latency.Lease-1) / latency.Lease * latency.Lease
	n.heardAt = r.after(min(latency.Silence(by), firstOnTime))
	r.setTimer(n.heardAt, nodeHeard, n.ID)
	r.silence(n, func() { n.Late = true })
}

func (r *Run) hearLateHeartbeat(n *Node) {
	if n.Late && n.heardAt == r.Now {
		n.Late = false
		r.resume(n)
	}
}

func (r *Run) reportNotReady(n *Node) {
	n.Dead, n.Late, n.rebooting, n.reports, n.FailedAt = false, false, false, NotReady, r.Now
	r.resume(n)
}

func (r *Run) recover(n *Node) {
	if n.Silent() {
		r.log(n.object(), "NodeHeard", "The node sends heartbeats again")
	}
	n.Dead, n.Late, n.reports = false, false, Ready
	r.resume(n)
	r.resumeRollout(n)
}

// resume lets a kubelet that is heard again post its status and catch up on its pods.
func (r *Run) resume(n *Node) {
	if n.Silent() {
		r.record(n)
		return
	}
	if n.reports == Ready {
		n.FailedAt = Never
	}
	r.setCondition(n, n.reports)
	for _, id := range slices.Clone(n.pods) {
		switch p := r.Pods[id]; {
		case p.Deleted != Never:
			r.stopIfDue(p)
		case p.Started == Never:
			r.start(p)
		default:
			r.finishIfDue(p)
		}
	}
}

// start runs a bound pod, if its kubelet can hear of it.
func (r *Run) start(p *Pod) {
	if r.Nodes[p.Node].Silent() {
		return
	}
	p.Started = r.Now
	r.planFinish(p)
	r.refresh(p)
}

// planFinish sets the time at which a started pod ends by itself.
func (r *Run) planFinish(p *Pod) {
	owner := r.Workloads[p.Owner]
	if owner.Job != nil {
		owner.Job.FirstRan = min(owner.Job.FirstRan, p.Started)
	}
	runtime, fails, assumed := r.runtimeOf(owner)
	if fails && owner.Job != nil && p.Shape.Spec.RestartPolicy == "OnFailure" {
		runtime = crashLoop(runtime, kube.Or(owner.Job.spec.BackoffLimit, defaultBackoffLimit))
	}
	p.finishAt, p.Failed = Add(p.Started, runtime), fails
	if assumed {
		p.finishAt = r.after(runtime) // a dump shows it running, however long ago it began
	}
	if deadline := p.Shape.Spec.ActiveDeadlineSeconds; deadline != nil && p.Started+kube.Seconds(*deadline) < p.finishAt {
		p.finishAt, p.Failed = p.Started+kube.Seconds(*deadline), true
	}
	r.setTimer(p.finishAt, podFinishes, p.ID)
}

// crashLoop is how long a container that always fails takes to be restarted that often.
func crashLoop(runtime time.Duration, restarts int64) time.Duration {
	const longestPause, doublings = 5 * time.Minute, 6
	total := runtime // the first restart has no pause
	for i := int64(1); i < min(restarts, doublings); i++ {
		total = Add(total, Add(runtime, 10*time.Second<<(i-1)))
	}
	if more := restarts - doublings; more > 0 {
		each := Add(runtime, longestPause)
		if time.Duration(more) > kube.Longest/each {
			return Never
		}
		total = Add(total, time.Duration(more)*each)
	}
	return total
}

func (r *Run) finishIfDue(p *Pod) {
	if p.Active() && p.finishAt <= r.Now && !r.Nodes[p.Node].Silent() {
		p.Finished = r.Now
		r.remove(p)
		r.countJobPod(p, !p.Failed)
	}
}

func (r *Run) stopIfDue(p *Pod) {
	if p.Gone == Never && p.stopAt <= r.Now && !r.Nodes[p.Node].Silent() {
		r.remove(p)
	}
}
