package cluster

import (
	"fmt"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// History is what a run leaves behind, besides the times on its pods and nodes. Each list is in time order.
type History struct {
	Events      []Entry
	Worded      []Event // those of the Events that keep their own words
	wordings    []*Wording
	Attempts    []Attempt
	Evictions   []Eviction
	Countdowns  []Countdown
	Replicas    []ReplicaChange
	Attachments []Attachment
	Refusals    []Refusal
	Outages     []Outage
	Phases      []Phase
	Diagnostics []manifest.Diagnostic

	Taintings []Tainting
	// Changes is all that the scheduler has been told. FirstSeen is its view at the first attempt,
	// so that a replay need not build and index a dump again.
	Changes   []placement.Change
	FirstSeen *placement.Cluster
}

// Attempt is a scheduling attempt that had a new outcome.
type Attempt struct {
	placement.Outcome
	Pod int
	At  Time

	Subject *placement.Pod // as it was then
	Applied int            // how much of the change log had been applied
}

// Counts is the message of one that failed, without what the post-filters add.
func (a *Attempt) Counts() string {
	message, _, _ := strings.Cut(a.Message, " preemption: ")
	return strings.TrimSuffix(strings.TrimSuffix(message, ". not found"), ".")
}

// Cause is why a pod is evicted. Its values are the report's.
type Cause string

// The causes.
const (
	ByTaint       Cause = "taint"
	ByPreemption  Cause = "preemption"
	ByDrain       Cause = "drain"
	ByNodeDeleted Cause = "nodeDeleted"
	ByPressure    Cause = "pressure"
	ByReclaim     Cause = "reclaim"
)

// Eviction is a request to delete a pod against its will, or its kubelet's ending it.
type Eviction struct {
	Pod       int
	At        Time
	Cause     Cause
	Countdown int              // for a taint
	By        int              // the preempting pod, or the drain
	Kubelet   *KubeletEviction // for pressure
	Chosen    string           // for preemption: the scheduler's reasons for this victim
	Held      *Hold            // for a drain: the last refusal of this pod by a budget, or nil
}

// Countdown is one wait of a pod under NoExecute taints.
type Countdown struct {
	Pod        int
	Start, Due Time
	Cancelled  Time
	Taint      kube.Taint
	Toleration *kube.Toleration // nil if the taint is not tolerated
	Failure    Time             // when the node failed, if that is what began the countdown; else Never
	Tainting   int              // the node controller's taint that began it, or None
	Restarted  bool             // a controller manager had been counting, and stopped
	Ignored    time.Duration    // what an edit of the pod's tolerations asked for in vain, or 0
}

// ReplicaChange is a new count of a workload's pods that are ready on a live node.
type ReplicaChange struct {
	At             Time
	Workload, Live int
	Fell           bool // a fall is kept even if it is made up in the same instant
}

// Tainting is a NoExecute taint that the node controller set. A swap passes no queue, so it has no zone.
type Tainting struct {
	Zone          string
	At            Time
	Sooner, Later Time // when a real controller might have been ready to set it, but for the other nodes
	Interval      time.Duration
}

type noteKey struct {
	item       *manifest.Item
	code       problem.Code
	path, text string
}

// Note adds a diagnostic, once for each place and wording, and only so often for each wording.
// It returns nil if nothing was added.
func (c *Cluster) Note(item *manifest.Item, severity problem.Severity, code problem.Code, path, format string, args ...any) *problem.Problem {
	const mostAlike = 50
	here, anywhere := noteKey{item: item, path: path, text: format}, noteKey{code: code, text: format}
	if severity == problem.Error {
		here.text = fmt.Sprintf(format, args...)
	}
	if c.noted[here] > 0 || c.noted[anywhere] > mostAlike {
		return nil
	}
	c.noted[here]++
	c.noted[anywhere]++
	p := problem.Problem{Severity: severity, Code: code, Path: path, Message: fmt.Sprintf(format, args...)}
	if c.noted[anywhere] > mostAlike {
		p.Message += " More like this are not listed."
	}
	c.Diagnostics = append(c.Diagnostics, item.Diagnose(p))
	return &c.Diagnostics[len(c.Diagnostics)-1].Problem
}

// Assume states an assumption.
func (c *Cluster) Assume(item *manifest.Item, path, format string, args ...any) {
	c.Note(item, problem.Note, problem.Assumed, path, format, args...)
}

// Offer attaches a fix to what Note returned.
func Offer(p *problem.Problem, fix *problem.Fix) {
	if p != nil {
		p.Fix = fix
	}
}
