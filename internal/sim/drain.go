package sim

import (
	"slices"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/command"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/problem"
	"github.com/kubewhen/kubewhen/internal/words"
)

const drainRetry = 5 * time.Second

// origin is where in the text a command came from, and the window that it belongs to.
type origin struct {
	Item              *manifest.Item
	Path              string
	Window            string
	Cutoff, WindowEnd Time
}

var nowhere = origin{Cutoff: Never, WindowEnd: Never}

// Drain is one kubectl drain: it cordons all its nodes, then empties them in turn.
type Drain struct {
	origin
	command.Removal
	Turns []Turn // one for each node that it has reached

	id              int
	nodes           []int
	toEvict, toWait []int
	retryAt         Time
	triedAt         Time
	forRollout      bool
}

// Turn is the draining of one node.
type Turn struct {
	Node     int
	From, To Time
	Failure  string // why it gave up
	Hold     *Hold  // the last refusal by a budget
	HeldTo   Time   // when that ended, or Never
	Obstacle string // what it is still waiting for at the end of the run
}

func (d *Drain) turn() *Turn { return &d.Turns[len(d.Turns)-1] }

func (d *Drain) busy() bool { return len(d.Turns) > 0 && d.turn().To == Never }

// thorough are the flags that let a drain go through wherever budgets allow.
var thorough = command.Removal{Force: true, IgnoreDaemonSets: true, DeleteEmptyDir: true, Grace: ownGrace}

// Drain starts a thorough drain of one node now.
func (r *Run) Drain(n *Node) *Drain {
	return r.drain([]*Node{n}, &Drain{origin: nowhere, Removal: thorough})
}

func (r *Run) drain(nodes []*Node, d *Drain) *Drain {
	d.id, d.retryAt = len(r.Drains), Never
	r.Drains, r.openDrains = append(r.Drains, d), append(r.openDrains, d.id)
	for _, n := range nodes {
		d.nodes = append(d.nodes, n.ID)
		r.cordon(n, true)
	}
	r.nextTurn(d)
	return d
}

func (r *Run) nextTurn(d *Drain) {
	if len(d.Turns) == len(d.nodes) {
		return
	}
	n := r.Nodes[d.nodes[len(d.Turns)]]
	d.Turns = append(d.Turns, Turn{Node: n.ID, From: r.Now, To: Never, HeldTo: Never})
	d.toEvict, d.toWait, r.drainsDue = nil, nil, true
	if r.Now > d.Cutoff {
		r.failTurn(d, "drain-after-cutoff", "it would start after the cutoff of the window "+d.Window)
		return
	}
	r.log(n.object(), "DrainStarted", "Draining node "+n.Name)
	if refusal := r.choosePods(d, n); refusal != "" {
		r.failTurn(d, "drain-refused", refusal)
		return
	}
	if d.Timeout > 0 {
		r.setTimer(r.after(d.Timeout), drainDue, d.id)
	}
	r.evictForDrain(d)
}

// choosePods lists the pods to evict, or returns kubectl's reason for not starting.
func (r *Run) choosePods(d *Drain, n *Node) (refusal string) {
	var daemons, local, bare []string
	for _, id := range n.pods {
		p := r.Pods[id]
		switch kind := r.Workloads[p.Owner].Kind; {
		case d.PodSelector != nil && !d.PodSelector.Matches(p.Shape.Labels), kind == staticKind:
		case kind == "DaemonSet":
			if !d.IgnoreDaemonSets {
				daemons = append(daemons, p.Name)
			}
		case !d.DeleteEmptyDir && slices.ContainsFunc(p.Shape.Spec.Volumes, func(v kube.Volume) bool { return v.EmptyDir != nil }):
			local = append(local, p.Name)
		case kind == "Pod" && !d.Force:
			bare = append(bare, p.Name)
		default:
			d.toEvict = append(d.toEvict, id)
		}
	}
	var refusals []string
	for i, pods := range [][]string{daemons, local, bare} {
		if pods != nil {
			refusals = append(refusals, "cannot delete "+[]string{
				"DaemonSet-managed Pods (use --ignore-daemonsets to ignore)",
				"Pods with local storage (use --delete-emptydir-data to override)",
				"Pods that declare no controller (use --force to override)",
			}[i]+": "+words.Some(pods, 3))
		}
	}
	return strings.Join(refusals, "; ")
}

// evictForDrain asks for all remaining pods at once, so no replacement can be ready in between.
func (r *Run) evictForDrain(d *Drain) {
	turn := d.turn()
	var held []int
	var fatal *Hold
	for _, id := range d.toEvict {
		p := r.Pods[id]
		if hold := r.mayEvict(p); hold != nil && !d.DisableEviction {
			if turn.From == r.Now && !hold.Fatal {
				r.warn(p.object(), "EvictionBlocked", "Cannot evict pod as it would violate the pod's disruption budget. "+hold.Why)
			}
			if held, turn.Hold = append(held, id), hold; hold.Fatal {
				fatal = hold
			}
			continue
		}
		if p.Active() {
			r.log(p.object(), "Evicted", "Evicted by the drain of "+r.Nodes[p.Node].Name)
			r.evict(p, Eviction{Cause: ByDrain, By: d.id}, d.Grace)
		}
		d.toWait = append(d.toWait, id)
		if d.SkipWait > 0 {
			r.setTimer(Add(p.stopAt, d.SkipWait), drainDue, d.id)
		}
	}
	if d.toEvict, d.triedAt = held, r.Now; held == nil {
		turn.HeldTo = r.Now
	}
	if fatal != nil {
		r.failTurn(d, "drain-blocked", r.Pods[fatal.Pod].Name+": "+fatal.Why)
	}
}

// advanceDrains follows a change to some pod. Of kubectl's retries every five seconds, only the next can go differently.
func (r *Run) advanceDrains() bool {
	if !r.drainsDue {
		return false
	}
	r.drainsDue = false
	r.charge(len(r.openDrains))
	r.openDrains = sweep(r.openDrains, func(id int) bool { return !r.Drains[id].busy() && len(r.Drains[id].Turns) == len(r.Drains[id].nodes) })
	for _, id := range r.openDrains {
		d := r.Drains[id]
		if !d.busy() {
			r.nextTurn(d)
			continue
		}
		d.toWait = slices.DeleteFunc(d.toWait, func(id int) bool {
			return r.Pods[id].Gone != Never || d.SkipWait > 0 && Add(r.Pods[id].stopAt, d.SkipWait) <= r.Now
		})
		switch turn := d.turn(); {
		case len(d.toEvict)+len(d.toWait) == 0:
			r.log(r.Nodes[turn.Node].object(), "Drained", "Node "+r.Nodes[turn.Node].Name+" drained")
			r.endTurn(d)
		case d.Timeout > 0 && r.Now >= turn.From+d.Timeout:
			r.failTurn(d, "drain-blocked", "global timeout reached: "+d.Timeout.String()+". "+r.obstacle(d))
		case len(d.toEvict) > 0 && d.retryAt == Never:
			d.retryAt = d.triedAt + max(1, (r.Now-d.triedAt+drainRetry-1)/drainRetry)*drainRetry
			r.setTimer(d.retryAt, drainDue, d.id)
		}
	}
	return true
}

func (r *Run) retryDrain(d *Drain) {
	if d.retryAt > r.Now {
		r.drainsDue = true
	} else if d.retryAt = Never; d.busy() && len(d.toEvict) > 0 {
		r.evictForDrain(d)
		r.drainsDue = r.drainsDue || d.Timeout > 0 && r.Now >= d.turn().From+d.Timeout
	}
}

func (r *Run) failTurn(d *Drain, code, why string) {
	n := r.Nodes[d.turn().Node]
	d.turn().Failure, d.toEvict = why, nil
	r.warn(n.object(), "DrainFailed", "unable to drain node \""+n.Name+"\": "+why)
	r.note(d.Item, problem.Warning, code, d.Path, "%s is cordoned but not drained: %s.", n.Name, strings.TrimSuffix(why, "."))
	r.endTurn(d)
}

func (r *Run) endTurn(d *Drain) {
	turn := d.turn()
	turn.To, r.drainsDue = r.Now, true
	if turn.Hold != nil && turn.Failure == "" && turn.HeldTo-turn.From > time.Minute {
		r.note(d.Item, problem.Note, "drain-held", d.Path, "The drain of %s is held for %s by the PodDisruptionBudget %s.",
			r.Nodes[turn.Node].Name, words.Duration(turn.HeldTo-turn.From), r.Budgets[turn.Hold.Budget].Metadata.Name)
	}
	r.noteOverrun(d)
	if d.forRollout && turn.Failure == "" {
		r.reboot(r.Nodes[turn.Node])
	}
}

func (r *Run) noteOverrun(d *Drain) {
	if r.Now > d.WindowEnd && d.turn().From <= d.Cutoff {
		r.note(d.Item, problem.Warning, "drain-outlasts-window", d.Path, "The drain of %s outlasts the window %s, which ends at %s.",
			r.Nodes[d.turn().Node].Name, d.Window, r.Clock(d.WindowEnd).Format(time.RFC3339))
	}
}

// obstacle says what a busy drain is waiting for.
func (r *Run) obstacle(d *Drain) string {
	if hold := d.turn().Hold; len(d.toEvict) > 0 {
		return "The PodDisruptionBudget " + r.Budgets[hold.Budget].Metadata.Name + " holds " + r.Pods[hold.Pod].Name + ". " + hold.Why
	}
	why := "It waits for " + r.Pods[d.toWait[0]].Name + " to stop"
	if r.Nodes[d.turn().Node].Silent() {
		why += ", which a silent node never confirms"
	}
	return why + "."
}

func (r *Run) concludeDrains() {
	for _, d := range r.Drains {
		if !d.busy() || len(d.toEvict)+len(d.toWait) == 0 {
			continue
		}
		d.turn().Obstacle = r.obstacle(d)
		r.note(d.Item, problem.Warning, "drain-blocked", d.Path, "The drain of %s has not finished when the run ends. %s", r.Nodes[d.turn().Node].Name, d.turn().Obstacle)
		r.noteOverrun(d)
	}
}
