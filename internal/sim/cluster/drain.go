package cluster

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Origin is where in the text a command came from, and the window that it belongs to.
type Origin struct {
	Item              *manifest.Item
	Path              string
	Window            string
	Cutoff, WindowEnd Time
}

// OriginAt is an origin outside any window. The item may be nil.
func OriginAt(item *manifest.Item, path string) Origin {
	return Origin{Item: item, Path: path, Cutoff: Never, WindowEnd: Never}
}

// DrainRetry is how often kubectl asks again for an eviction that was refused.
const DrainRetry = 5 * time.Second

// Thorough are the flags that let a drain go through wherever budgets allow.
var Thorough = command.Removal{Force: true, IgnoreDaemonSets: true, DeleteEmptyDir: true, Grace: OwnGrace}

// Drain is one kubectl drain: it cordons all its nodes, then empties them in turn.
type Drain struct {
	ID int
	Origin
	command.Removal
	// Forces has it delete what is left at its Timeout, and not give up. Patient has it try a held pod only at intervals.
	Forces, Patient bool
	Nodes           []int
	Turns           []Turn // one for each node that it has reached
}

// Turn is the draining of one node.
type Turn struct {
	Node     int
	From, To Time
	// Obstacle is why it gave up; or, if To is Never, what it still waits for at the end of the run. It may be nil.
	Obstacle *Obstacle
	Hold     *Hold     // the last refusal by a budget
	Holds    []Hold    // of each pod that budgets still keep. It is replaced, never changed
	HeldTo   Time      // when that ended, or Never
	Forced   *Obstacle // what it overrode at its timeout, or nil
}

// Failed reports whether it gave up.
func (t *Turn) Failed() bool { return t.Obstacle != nil && t.To != Never }

// HoldOf is the refusal that keeps the pod, or nil.
func (t *Turn) HoldOf(p *Pod) *Hold {
	for i := range t.Holds {
		if t.Holds[i].Pod == p.ID {
			return &t.Holds[i]
		}
	}
	return nil
}

// Turn is the latest.
func (d *Drain) Turn() *Turn { return &d.Turns[len(d.Turns)-1] }

// Done reports whether it has ended, on all its nodes.
func (d *Drain) Done() bool { return len(d.Turns) == len(d.Nodes) && !d.Busy() }

// Busy reports whether a node is being drained.
func (d *Drain) Busy() bool { return len(d.Turns) > 0 && d.Turn().To == Never }

// ObstacleKind is one of the things that can stop a drain.
type ObstacleKind uint8

// The kinds. Each comment names the fields that it uses.
const (
	PastCutoff      ObstacleKind = iota // Window
	NeedsFlags                          // Unflagged
	HeldByBudget                        // Hold
	PodTerminating                      // Pod, Silent
	HeldByFinalizer                     // Pod, Finalizers
)

// Obstacle is what stops a drain.
type Obstacle struct {
	Kind       ObstacleKind
	Window     string
	Unflagged  []Unflagged
	Hold       *Hold
	Pod        int
	Silent     bool
	Finalizers []string
	Reclaimed  bool          // set if that is what ended it
	Timeout    time.Duration // set if that is what made it give up
}

// Unflagged are pods that kubectl deletes only with a flag.
type Unflagged struct {
	Flag, Refusal string
	Pods          []string
}

// StartDrain asks for the nodes to be drained.
func (c *Cluster) StartDrain(nodes []int, flags command.Removal, from Origin) {
	c.Drain(&Drain{Origin: from, Removal: flags, Nodes: slices.Clip(nodes)}).Start()
}

// DrainClient changes one drain.
type DrainClient struct {
	c *Cluster
	d *Drain
}

// Drain gives the client for a drain.
func (c *Cluster) Drain(d *Drain) DrainClient { return DrainClient{c, d} }

// Start is for a new one.
func (x DrainClient) Start() {
	x.d.ID, x.c.Drains = len(x.c.Drains), append(x.c.Drains, x.d)
	x.c.On.DrainRequested.tell(x.d)
}

// Abort is for one whose node is taken away.
func (x DrainClient) Abort() { x.c.On.DrainAborted.tell(x.d) }

// EndTurn ends the draining of a node, with what stopped it or with nil.
func (x DrainClient) EndTurn(obstacle *Obstacle) {
	x.d.Turn().To, x.d.Turn().Obstacle = x.c.Now, obstacle
	x.c.On.DrainEnded.tell(x.d)
}

// The event log quotes the next two, so they are worded here, mostly in the words of kubectl and the API server.

// SayHold gives a budget's refusal.
func (r *Record) SayHold(h *Hold) string {
	name := r.Budgets[h.Budget].Metadata.Name
	switch {
	case h.Several:
		return "This pod has more than one PodDisruptionBudget, which the eviction subresource does not support. Both " + name + " and " +
			r.Budgets[h.Second].Metadata.Name + " select it."
	case h.Status.SyncFailure != "":
		culprit := r.Pods[h.Status.Culprit]
		return fmt.Sprintf("The disruption budget %s does not allow evicting pods currently because it failed sync: %s. Its selector also matches %s, of the %s %s.",
			name, h.Status.SyncFailure, culprit.ShortName(), r.Workloads[culprit.Owner].Kind, r.Workloads[culprit.Owner].Name)
	case h.Status.Expected == 0:
		return "The disruption budget " + name + " allows no disruption, since it cannot tell how many pods to expect."
	}
	return fmt.Sprintf("The disruption budget %s needs %s and has %d currently.", name, words.Count(h.Status.Desired, "healthy pod"), h.Status.Healthy)
}

// SayObstacle gives what stops a drain, or "" for nil.
func (r *Record) SayObstacle(o *Obstacle) (text string) {
	if o == nil {
		return ""
	}
	switch o.Kind {
	case PastCutoff:
		text = "it would start after the cutoff of the window " + o.Window
	case NeedsFlags:
		refusals := make([]string, len(o.Unflagged))
		for i, u := range o.Unflagged {
			refusals[i] = "cannot delete " + u.Refusal + ": " + words.Some(u.Pods, 3)
		}
		text = strings.Join(refusals, "; ")
	case HeldByBudget:
		pod := r.Pods[o.Hold.Pod].Name
		text = "A PodDisruptionBudget holds " + pod + ". " + r.SayHold(o.Hold)
		if o.Hold.Several {
			text = pod + ": " + r.SayHold(o.Hold)
		}
	case PodTerminating:
		text = "It waits for " + r.Pods[o.Pod].Name + " to stop."
		if o.Silent {
			text = strings.TrimSuffix(text, ".") + ", which a silent node never confirms."
		}
	case HeldByFinalizer:
		text = "It waits for " + r.Pods[o.Pod].Name + " to go, which is kept by the finalizer " + words.And(o.Finalizers) + "."
	}
	if o.Reclaimed {
		return "the node is reclaimed first. " + text
	}
	if o.Timeout > 0 {
		return "global timeout reached: " + o.Timeout.String() + ". " + text
	}
	return text
}
