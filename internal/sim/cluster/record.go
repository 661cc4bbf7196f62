package cluster

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"time"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Record is a cluster's objects and history. Its methods change nothing, so a finished run offers them too.
type Record struct {
	Input    *manifest.Input
	Spec     scenario.Spec
	Start    time.Time
	Now, End Time
	Matcher  taint.Matcher
	// Limited is set if the run was cut short at one of its limits.
	Limited bool
	// EditsToCome is set if a command or a manifest of the text lies past the end.
	EditsToCome bool

	Nodes        []*Node
	Pods         []*Pod
	Workloads    []*Workload
	Claims       []*Claim
	Volumes      []*Volume
	Budgets      []*Budget
	Drains       []*Drain
	Upgrades     []*Upgrade
	Pools        []*Pool
	Schedules    []*Schedule
	PodCount     int // of those that have not stopped
	ControlPlane ControlPlane
	// NodeAutoscaler names the one that the text shows the cluster to have, or is "".
	NodeAutoscaler string
	History

	roots       []int                       // workloads that have no owner
	objects     map[string][]*manifest.Item // the other kinds. It is replaced, never changed
	claimNames  claimNames
	volumeNames map[string]int
}

// Time is a moment of a run, counted from its start.
type Time = time.Duration

// Never is the Time of what has not happened.
const Never = kube.Forever

// None is the index of nothing.
const None = -1

// Add sums two times; Never stays Never.
func Add(t Time, d time.Duration) Time {
	if d == Never || t > 0 && d > Never-t {
		return Never
	}
	return t + d
}

// Clock gives the calendar time of a moment.
func (r *Record) Clock(t Time) time.Time { return r.Start.Add(t) }

// Offset is the reverse of Clock, for times within a century of the start.
func (r *Record) Offset(t time.Time) Time {
	return max(-kube.Longest, min(t.Sub(r.Start), kube.Longest))
}

// Root returns the workload that people think of as the pod's: the Deployment, not its ReplicaSet.
func (r *Record) Root(p *Pod) *Workload { return r.Workloads[r.Workloads[p.Owner].Root] }

// Written returns where the pod's spec stands in the text. The item may be nil.
func (r *Record) Written(p *Pod) (item *manifest.Item, specPath string) {
	if p.Item != nil {
		return p.Item, "spec"
	}
	return r.Workloads[p.Owner].Item, r.Workloads[p.Owner].SpecPath()
}

// Roots returns the workloads that have no owner, in the order of the text.
func (r *Record) Roots() []*Workload {
	roots := make([]*Workload, len(r.roots))
	for i, id := range r.roots {
		roots[i] = r.Workloads[id]
	}
	return roots
}

// FindNode returns the node of that name, unless it has been deleted.
func (r *Record) FindNode(name string) *Node {
	for _, n := range r.Nodes {
		if n.Name == name && !n.Deleted {
			return n
		}
	}
	return nil
}

// EvictionOf returns the pod's eviction, or nil.
func (r *Record) EvictionOf(p *Pod) *Eviction {
	if p.eviction == None {
		return nil
	}
	return &r.Evictions[p.eviction]
}

// PhaseAt returns the profile's state at a moment.
func (r *Record) PhaseAt(t Time) Phase {
	return r.Phases[max(0, sort.Search(len(r.Phases), func(i int) bool { return r.Phases[i].From > t })-1)]
}

// Timings are those in force now.
func (r *Record) Timings() latency.Timings { return r.Phases[len(r.Phases)-1].Timings }

// DaemonNode is the node that a DaemonSet's pod is for, whether or not it is bound yet.
func (r *Record) DaemonNode(p *Pod) string {
	if p.Node != None {
		return r.Nodes[p.Node].Name
	}
	if required := p.Shape.Spec.RequiredNodes(); p.OnlyNode == "" && required != nil {
		for _, term := range required.NodeSelectorTerms {
			for _, field := range term.MatchFields {
				return field.Values[0]
			}
		}
	}
	return p.OnlyNode
}

// WasDown reports whether a component was out at a moment.
func (r *Record) WasDown(component Component, at Time) bool {
	return slices.ContainsFunc(r.Outages, func(o Outage) bool { return o.Component == component && o.From <= at && at < o.To })
}

// NoSuchNode is the error for a name that FindNode does not find.
func (r *Record) NoSuchNode(name string) error {
	var names []string
	for _, n := range r.Nodes {
		if !n.Deleted {
			names = append(names, n.Name)
		}
	}
	return fmt.Errorf("nodes %q not found.%s", name, cmp.Or(words.DidYouMean(name, names), " The nodes are "+words.Some(names, 5)+"."))
}
