package result

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/control/deployment"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// Trouble is a kind of Incident. Its values appear in the JSON report.
type Trouble string

// These are the values of Trouble.
const (
	NodesUnreachable Trouble = "unreachable"
	NodesNotReady    Trouble = "notReady"
	NodesDeleted     Trouble = "nodeDeleted"
	NodesTainted     Trouble = "tainted" // The nodes are Ready, and a NoExecute taint limits how long some of their pods can stay.
	NodesPressured   Trouble = "pressure"
	PodsFailing      Trouble = "failing"
	PodsPending      Trouble = "pending"
	PodsUnmounted    Trouble = "waitingForVolume"
	PodsTerminating  Trouble = "terminating" // A finalizer keeps the pods after their grace period.
	PodsRefused      Trouble = "refused"
	JobRetrying      Trouble = "jobRetrying"
	RollingOut       Trouble = "rollout"
)

var worstFirst = []Trouble{NodesUnreachable, NodesNotReady, NodesDeleted, NodesTainted, NodesPressured,
	PodsFailing, PodsPending, PodsUnmounted, PodsTerminating, PodsRefused, JobRetrying, RollingOut}

// Incident is something that a dump shows to be wrong or unfinished.
type Incident struct {
	Trouble Trouble
	// An incident is about either some nodes or a workload. Pods are those on the nodes, or the workload's pods that have the trouble.
	Nodes    []Node
	Workload Workload
	Pods     []Pod
	// Shortest and Longest are how long the nodes or pods have had the trouble at the start time. They are zero if the dump doesn't show that.
	Shortest, Longest time.Duration
}

func (i *Incident) lasted(length time.Duration) {
	if len(i.Nodes) == 0 && len(i.Pods) == 0 {
		i.Shortest = length
	}
	i.Shortest, i.Longest = min(i.Shortest, length), max(i.Longest, length)
}

// StartsAtDump reports whether the simulation starts when its dump was taken, rather than at the current time.
func (r *Run) StartsAtDump() bool {
	return slices.ContainsFunc(r.cluster.History.Diagnostics, func(d history.Diagnostic) bool { return d.Code == problem.DumpTime })
}

// Incidents lists what is wrong in the input's objects from a live cluster, worst first.
func (r *Run) Incidents() []Incident {
	var all []*Incident
	type key struct {
		trouble  Trouble
		workload Workload
		detail   string
	}
	known := map[key]*Incident{}
	find := func(k key) *Incident {
		if known[k] == nil {
			known[k] = &Incident{Trouble: k.trouble, Workload: k.workload}
			all = append(all, known[k])
		}
		return known[k]
	}
	ofNode := make([]*Incident, r.Nodes().Len())
	counting := r.resumedCountdowns()
	for n := range r.Nodes().Values() {
		if trouble, length := r.nodeTrouble(n, counting[n.ID()]); trouble != "" {
			k := key{trouble: trouble}
			if trouble == NodesPressured {
				k.detail = strings.Join(n.At(0).Conditions(), " ")
			}
			incident := find(k)
			incident.lasted(length)
			incident.Nodes, ofNode[n.ID()] = append(incident.Nodes, n), incident
		}
	}
	for p := range r.Pods().Values() {
		if p.ReadyAt() <= 0 && p.Deleted() != 0 && p.Attempt() == None && ofNode[p.Node()] == nil && r.kubelet.FirstCrash(p.of) != 0 {
			continue // Most pods are healthy, and it is slow to read all their objects.
		}
		object := p.of.Dumped()
		if object == nil || !object.Metadata.Live() || object.Status.Terminal() {
			continue
		}
		if object.Spec.NodeName != "" && ofNode[p.Node()] != nil {
			ofNode[p.Node()].Pods = append(ofNode[p.Node()].Pods, p)
			if trouble := ofNode[p.Node()].Trouble; trouble != NodesTainted && trouble != NodesPressured {
				continue
			}
		}
		if trouble, since := r.podTrouble(p, object); trouble != "" {
			incident := find(key{trouble, r.Root(p), p.Ailment()})
			incident.lasted(-r.cluster.Past(since))
			incident.Pods = append(incident.Pods, p)
		}
	}
	for w := range r.Settled().Workloads().Values() {
		if trouble := r.Settled().workloadTrouble(w); trouble != "" {
			find(key{trouble: trouble, workload: r.Workload(w.ID())})
		}
	}
	incidents := make([]Incident, len(all))
	for i, incident := range all {
		incidents[i] = *incident
	}
	slices.SortStableFunc(incidents, func(a, b Incident) int {
		return cmp.Or(slices.Index(worstFirst, a.Trouble)-slices.Index(worstFirst, b.Trouble), len(b.Pods)-len(a.Pods))
	})
	return incidents
}

// resumedCountdowns returns one countdown that was already running for each node that has any.
func (r *Run) resumedCountdowns() map[int]*history.Countdown {
	byNode := map[int]*history.Countdown{}
	for i := range r.cluster.History.Countdowns {
		if c := &r.cluster.History.Countdowns[i]; c.Resumed != nil {
			byNode[r.Pod(c.Pod).Node()] = c
		}
	}
	return byNode
}

func (r *Run) nodeTrouble(n Node, counting *history.Countdown) (Trouble, time.Duration) {
	if n.of.Inferred && n.At(0) != nil && len(n.of.Timeline) > 1 && n.of.Timeline[1].Deleted {
		return NodesDeleted, 0
	}
	if !n.InDump() {
		return "", 0
	}
	switch first := &n.of.Timeline[0]; {
	case first.Condition == history.Unknown:
		return NodesUnreachable, -first.FailedAt
	case first.Condition == history.NotReady:
		return NodesNotReady, -first.FailedAt
	case counting != nil:
		return NodesTainted, -r.cluster.Past(counting.Taint.TimeAdded)
	case first.Conditions() != nil:
		return NodesPressured, 0
	}
	return "", 0
}

func (r *Run) podTrouble(p Pod, object *kube.Pod) (_ Trouble, since kube.Time) {
	switch {
	case p.TerminatingInDump() && p.of.GraceEnds < 0 && p.Gone() == Never && len(p.Finalizers()) > 0:
		return PodsTerminating, object.Metadata.DeletionRequested()
	case p.TerminatingInDump() || p.Gated():
	case p.of.Unready || r.kubelet.FirstCrash(p.of) == 0:
		return PodsFailing, kube.Time{}
	case object.Spec.NodeName == "" && (p.Bound() > 0 || kube.FindCondition(object.Status.Conditions, "PodScheduled").Status == "False"):
		return PodsPending, object.Metadata.CreationTimestamp
	case object.Spec.NodeName != "" && p.Mounted() > 0:
		return PodsUnmounted, object.Status.BoundAt()
	}
	return "", kube.Time{}
}

// workloadTrouble is for a workload of the settled initial state. It leaves out what the user's own edits and commands have started.
func (r *Run) workloadTrouble(w Workload) Trouble {
	if w.Object() == nil || !w.Object().Head().Metadata.Live() || w.Item().Replaces != nil || w.TemplateChanges() > 0 {
		return ""
	}
	paused := kube.Deploys(w.Kind()) && !w.Opaque() && kube.DeploymentOf(w.Object()).Spec.Paused
	switch job := w.of.Job; {
	case job != nil && job.Failed > 0 && job.Finished == Never && job.Failure == "" && w.of.Active == 0 && r.RefusalOf(w) == nil:
		return JobRetrying
	case w.Root() != w.ID():
	case r.RefusalOf(w) != nil:
		return PodsRefused
	case job == nil && w.of.Listed != nil && !paused && control.Rolling(r.cluster, w.of) && !control.RolloutOf(r.cluster, w.of).Complete(w.Replicas()):
		return RollingOut
	}
	return ""
}

// FailedPods returns how many failed pods a Job has counted when the simulation ends.
func (w Workload) FailedPods() int { return w.of.Job.Failed }

// NextPod returns the first pod that the simulation creates for a workload. The result may not exist.
func (r *Run) NextPod(w Workload) Pod {
	for p := range r.Pods().Values() {
		if p.Item() == nil && (p.Owner() == w.ID() || r.Root(p) == w) {
			return p
		}
	}
	return Pod{}
}

// Progress is how far a rollout has got at the start time, and how it goes on. A time is Never if the event doesn't happen.
type Progress struct {
	Updated, Replicas int
	Finished          Time // when the old pods are deleted and every replica is Ready
	TimedOut          Time // when a Deployment reports ProgressDeadlineExceeded
	Stuck             bool // The rollout can't go on when the simulation ends.
}

// ProgressOf describes the rollout that a workload is in at the start time. The levels are the workload's own.
func (r *Run) ProgressOf(w Workload, levels []Level) Progress {
	start, before := r.Settled().cluster, r.Settled().Workload(w.ID()).of
	progress := Progress{Updated: control.RolloutOf(start, before).Updated, Replicas: before.Replicas, Finished: Never,
		TimedOut: cluster.Find[*deployment.Controller](r.cluster).TimedOutAt(w.of)}
	var retired Time
	for p := range start.Family(before) {
		if start.Outdated(p) && p.Serial >= control.LowestUpdated(before) {
			retired = max(retired, min(r.Pod(p.ID).Deleted(), r.Pod(p.ID).Stopped()))
		}
	}
	for _, level := range levels {
		if level.To > retired && level.Live >= w.Replicas() && w.TemplateChanges() == 0 {
			progress.Finished = max(level.From, retired)
			break
		}
	}
	progress.Stuck = progress.Finished == Never && slices.ContainsFunc(r.cluster.History.Diagnostics, func(d history.Diagnostic) bool {
		return d.Code == problem.RolloutStuck && d.Item == w.Item()
	})
	return progress
}

// InDump reports whether the node comes from a live cluster.
func (n Node) InDump() bool { return n.of.InDump() }

// DownInDump reports whether a dump shows that the node isn't Ready.
func (n Node) DownInDump() bool { return n.of.DownInDump() }

// TerminatingInDump reports whether the pod's deletion was requested before the simulation started.
func (p Pod) TerminatingInDump() bool {
	return p.Item() != nil && !p.of.Dumped().Metadata.DeletionTimestamp.IsZero()
}

// BelongsToNodes reports whether the workload's pods are meant to stay with their nodes, as DaemonSet pods and static pods are.
func (w Workload) BelongsToNodes() bool {
	return w.Kind() == "DaemonSet" || w.Kind() == cluster.StaticKind
}
