package sim

import (
	"cmp"
	"maps"
	"slices"
	"sort"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/placement"
	"github.com/kubewhen/kubewhen/internal/problem"
	"github.com/kubewhen/kubewhen/internal/words"
)

// scheduler is the queue round the placement package.
type scheduler struct {
	cluster *placement.Cluster
	setting *placement.Setting
	queue   []int // to try
	waiting []int // tried; nothing has changed for them since
	sorted  bool
	retry   retryScope
	back    Time // the end of its outage
	// passing is set while the queue is worked through. Controllers wait for the end, so that they look at each workload once.
	passing bool

	// The last failure, which the next replica shares if the cluster has not changed.
	failed        *placement.Shape
	failedOutcome placement.Outcome
	failedAfter   int
}

type retryScope uint8

const (
	noPod retryScope = iota
	podsThatNeedPeers
	everyPod
)

// Gated reports whether scheduling gates keep the pod out of the queue.
func (p *Pod) Gated() bool { return len(p.Shape.Spec.SchedulingGates) > 0 }

// Priority is the pod's priority.
func (p *Pod) Priority() int64 { return *p.Shape.Spec.Priority }

func (r *Run) enqueue(p *Pod) {
	// The pods of the start join the queue in the order of the text; a live one was there before them all.
	item, path := r.Written(p)
	switch {
	case r.stage > placing:
		p.rank = len(r.Input.Items)
	case p.Item != nil && !p.Item.Object.Head().Metadata.CreationTimestamp.IsZero():
		p.rank = int(min(-1, r.Offset(p.Item.Object.Head().Metadata.CreationTimestamp.Time)/time.Second))
	default:
		p.rank = r.Input.Position(item)
	}
	if !p.Gated() {
		r.scheduler.queue, r.scheduler.sorted = append(r.scheduler.queue, p.ID), false
		return
	}
	var gates []string
	for _, gate := range p.Shape.Spec.SchedulingGates {
		gates = append(gates, gate.Name)
	}
	r.log(p.object(), "SchedulingGated", "Scheduling is blocked due to non-empty scheduling gates")
	r.note(item, problem.Note, "scheduling-gated", path+".schedulingGates", "%s is SchedulingGated: the scheduler does not try it until %s is removed.", r.Root(p).Name, words.And(gates))
}

// requeue moves the waiting pods that a change may have helped back into the queue.
func (r *Run) requeue() {
	s := &r.scheduler
	still := s.waiting[:0]
	for _, id := range s.waiting {
		switch p := r.Pods[id]; {
		case !p.Active():
		case s.retry == everyPod || p.Shape.NeedsPeers():
			s.queue, s.sorted = append(s.queue, id), false
		default:
			still = append(still, id)
		}
	}
	s.waiting, s.retry = still, noPod
}

func (r *Run) scheduleNext() bool {
	s := &r.scheduler
	if r.Now < s.back {
		return false
	}
	if s.retry != noPod && !s.passing {
		r.requeue()
	}
	if len(s.queue) == 0 {
		return false
	}
	if !s.sorted {
		sort.Slice(s.queue, func(i, j int) bool {
			a, b := r.Pods[s.queue[i]], r.Pods[s.queue[j]]
			return cmp.Or(cmp.Compare(b.Priority(), a.Priority()), cmp.Compare(a.rank, b.rank), a.ID-b.ID) < 0
		})
		s.sorted = true
	}
	p := r.Pods[s.queue[0]]
	s.queue = s.queue[1:]
	if s.passing = len(s.queue) > 0; p.Active() {
		r.attempt(p)
	}
	return true
}

func (r *Run) attempt(p *Pod) {
	s := &r.scheduler
	a := Attempt{Pod: p.ID, At: r.Now, subject: p.Pod, changes: len(r.changes)}
	ordinary := p.nominated == None && p.OnlyNode == ""
	if ordinary && s.failed == p.Shape && s.failedAfter == a.changes {
		a.Outcome = s.failedOutcome
	} else {
		a.Outcome = s.cluster.Schedule(p.Pod, func() []placement.Budget {
			a.budgets = r.budgetsNow()
			return a.budgets
		})
	}
	if a.NodeID == None {
		s.waiting = append(s.waiting, p.ID)
		if ordinary && a.Nominated == None && a.budgets == nil {
			s.failed, s.failedOutcome, s.failedAfter = p.Shape, a.Outcome, a.changes
		}
		if p.Attempt != None && len(a.Victims) == 0 && r.Attempts[p.Attempt].Message == a.Message && p.nominated == a.Nominated {
			return
		}
	}
	if owner := r.Workloads[p.Owner]; owner.caveatsOf != p.Shape {
		owner.caveatsOf = p.Shape
		r.noteCaveats(p)
	}
	if p.Attempt = len(r.Attempts); p.Attempt == 0 {
		r.firstSeen = s.cluster.Fork()
	}
	r.Attempts = append(r.Attempts, a)
	if a.NodeID == None {
		r.warn(p.object(), "FailedScheduling", a.Message)
		r.preempt(p, a.Outcome)
		return
	}
	if p.nominated != None && p.nominated != a.NodeID {
		s.retry = everyPod // the room that was kept for it is free
	}
	r.log(p.object(), "Scheduled", "Successfully assigned "+p.Name+" to "+r.Nodes[a.NodeID].Name)
	r.bind(p, r.Nodes[a.NodeID])
	r.noteDisagreement(p)
}

func (r *Run) noteCaveats(p *Pod) {
	item, _ := r.Written(p)
	r.assume(nil, "", "Placement follows kube-scheduler 1.37 with every node scored. Over 100 nodes, a real scheduler scores only a sample.")
	for _, caveat := range r.Caveats(p) {
		r.note(item, problem.Warning, "not-modelled", caveat.Path, "Where %s lands may differ. Not modelled: %s.", r.Root(p).Name, caveat.What)
	}
}

func (r *Run) preempt(p *Pod, outcome placement.Outcome) {
	r.nominate(p, outcome.Nominated)
	for _, displaced := range outcome.Displaced {
		r.nominate(r.Pods[displaced.ID], None)
	}
	for _, victim := range outcome.Victims {
		if v := r.Pods[victim.ID]; v.Active() {
			r.log(v.object(), "Preempted", "Preempted by pod "+p.Name+" on node "+r.Nodes[v.Node].Name)
			r.evict(v, Eviction{Cause: ByPreemption, By: p.ID}, ownGrace)
		}
	}
}

func (r *Run) nominate(p *Pod, node int) {
	if p.nominated == node {
		return
	}
	if p.nominated != None {
		r.scheduler.retry = everyPod
	}
	p.nominated = node
	r.change(placement.Change{Op: placement.Nominate, Pod: p.Pod, NodeID: node})
}

// configure changes what the scheduler knows of namespaces, services and its own configuration.
func (r *Run) configure(edit func(*placement.Setting)) {
	setting := placement.Setting{Comparisons: r.Matcher.Comparisons, Namespaces: map[string]kube.Labels{}}
	if old := r.scheduler.setting; old != nil {
		setting.Config, setting.Namespaces, setting.Services = old.Config, maps.Clone(old.Namespaces), slices.Clone(old.Services)
	}
	edit(&setting)
	r.scheduler.setting, r.scheduler.retry = &setting, everyPod
	r.change(placement.Change{Op: placement.Configure, Setting: &setting})
}
