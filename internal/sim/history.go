package sim

import (
	"fmt"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/placement"
	"github.com/kubewhen/kubewhen/internal/problem"
)

// History is what a run leaves behind, besides the times on its pods and nodes. Each list is in time order.
type History struct {
	Events      []Event
	Attempts    []Attempt
	Evictions   []Eviction
	Countdowns  []Countdown
	Replicas    []ReplicaChange
	Outages     []Outage
	Phases      []Phase
	Diagnostics []manifest.Diagnostic

	changes   []placement.Change
	firstSeen *placement.Cluster // at the first attempt, so that a replay need not build and index a dump again
	taintings []tainting
}

// Event is a line of the event log.
type Event struct {
	At                      Time
	Object, Reason, Message string
	Warning                 bool
}

// Attempt is a scheduling attempt that had a new outcome.
type Attempt struct {
	placement.Outcome
	Pod int
	At  Time

	subject *placement.Pod // as it was then
	changes int            // how much of the change log had been applied
	budgets []placement.Budget
}

// Causes of eviction.
const (
	ByTaint       = "taint"
	ByPreemption  = "preemption"
	ByDrain       = "drain"
	ByNodeDeleted = "nodeDeleted"
)

// Eviction is a request to delete a pod against its will.
type Eviction struct {
	Pod       int
	At        Time
	Cause     string
	Countdown int // for a taint
	By        int // the preempting pod, or the drain
}

// Countdown is one wait of a pod under NoExecute taints.
type Countdown struct {
	Pod        int
	Start, Due Time
	Cancelled  Time
	Taint      kube.Taint
	Toleration *kube.Toleration // nil if the taint is not tolerated
	Failure    Time             // when the node failed, if that is what began the countdown; else Never
	tainting   int
}

// ReplicaChange is a new count of a workload's pods that are ready on a live node.
type ReplicaChange struct {
	At             Time
	Workload, Live int
}

// Outage is a time without a component.
type Outage struct {
	Component string
	From, To  Time
}

// Components that can have an outage.
const (
	controllerManager = "controller-manager"
	kubeScheduler     = "scheduler"
)

func (r *Run) isDown(component string, at Time) bool {
	for _, outage := range r.Outages {
		if outage.Component == component && outage.From <= at && at < outage.To {
			return true
		}
	}
	return false
}

func (r *Run) controllersDown() bool { return r.Now < r.controllersBack }

func (r *Run) beginOutage(component string, until Time) {
	r.Outages = append(r.Outages, Outage{component, r.Now, until})
	r.warn("Scenario", "Outage", "The "+component+" is down")
	if component == kubeScheduler {
		r.scheduler.back = max(r.scheduler.back, until)
		return
	}
	r.controllersBack = max(r.controllersBack, until)
	r.forgetCountdowns()
}

func (r *Run) log(object, reason, message string) {
	r.Events = append(r.Events, Event{r.Now, object, reason, message, false})
}

func (r *Run) warn(object, reason, message string) {
	r.Events = append(r.Events, Event{r.Now, object, reason, message, true})
}

func (r *Run) change(change placement.Change) {
	r.changes = append(r.changes, change)
	r.scheduler.cluster.Apply(change)
}

type noteKey struct {
	item       *manifest.Item
	path, text string
}

// note adds a diagnostic, once for each place and wording, and only so often for each wording.
// It returns nil if nothing was added.
func (r *Run) note(item *manifest.Item, severity, code, path, format string, args ...any) *problem.Problem {
	const mostAlike = 50
	here, anywhere := noteKey{item, path, format}, noteKey{text: code + format}
	if severity == problem.Error {
		here.text = fmt.Sprintf(format, args...)
	}
	if r.noted[here] > 0 || r.noted[anywhere] > mostAlike {
		return nil
	}
	r.noted[here]++
	r.noted[anywhere]++
	p := problem.Problem{Severity: severity, Code: code, Path: path, Message: fmt.Sprintf(format, args...)}
	if r.noted[anywhere] > mostAlike {
		p.Message += " More like this are not listed."
	}
	r.Diagnostics = append(r.Diagnostics, item.Diagnose(p))
	return &r.Diagnostics[len(r.Diagnostics)-1].Problem
}

func (r *Run) assume(item *manifest.Item, path, format string, args ...any) {
	r.note(item, problem.Note, "assumed", path, format, args...)
}

func offer(p *problem.Problem, fix *problem.Fix) {
	if p != nil {
		p.Fix = fix
	}
}

// Replay rebuilds the scheduler's view at past attempts. Going forwards it applies each change only once.
type Replay struct {
	run     *Run
	cluster *placement.Cluster
	applied int
}

// Replay starts at the beginning.
func (r *Run) Replay() *Replay { return &Replay{run: r} }

func (p *Replay) seek(attempt *Attempt) *placement.Cluster {
	if p.cluster == nil || p.applied > attempt.changes {
		p.cluster, p.applied = p.run.firstSeen.Fork(), p.run.Attempts[0].changes
	}
	for ; p.applied < attempt.changes; p.applied++ {
		p.cluster.Apply(p.run.changes[p.applied])
	}
	return p.cluster
}

// Explain gives every node's verdict in that attempt.
func (p *Replay) Explain(attempt *Attempt) placement.Explanation {
	return p.seek(attempt).Explain(attempt.subject, func() []placement.Budget { return attempt.budgets })
}

// Best gives only the nodes that were tied at the top.
func (p *Replay) Best(attempt *Attempt) []string {
	if attempt.NodeID == None {
		return nil
	}
	return p.seek(attempt).Best(attempt.subject)
}
