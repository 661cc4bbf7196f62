package cluster

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
)

// Pod is one pod, through the whole run. Times that have not come are Never.
type Pod struct {
	*placement.Pod
	Item     *manifest.Item // nil unless the pod itself is in the text
	Meta     *kube.Meta     // its own or its template's, for the annotations and finalizers
	Owner    int            // a pod with no controller has a Workload of its own
	Serial   int            // its ordinal in a StatefulSet or its index in a Job; else how many its owner made before it
	Revision uint64         // the fingerprint of the template that it was made from

	Node, Nominated      int
	Replaces, ReplacedBy int
	Attempt              int // the latest
	eviction             int

	Created, Bound, Started Time
	Mounted                 Time // when it had its node and its volumes
	ReadyAt                 Time // the first time
	Transition              Time // of its Ready condition
	Deleted, GraceEnds      Time // when deletion was requested, and the deletionTimestamp
	Stopped, Gone           Time // when it gave up its place on the node, and when the object went

	Rejection *placement.Rejection // by its kubelet
	Restarts  int32
	ExitCode  int16 // None unless its kubelet saw the containers end

	Finished, Failed bool // it ended by itself; and not well
	Ready            bool // as the API has it, unless it is being deleted
	settled          bool // it has been ready since before the start, so it is available too
	HasClaims        bool
	Tracked          bool // it has the finalizer by which a Job counts it
	Disrupted        bool // the Eviction API has given it DisruptionTarget, though it was not running
	Orphan           bool // it named a node that had been deleted
	passing          bool // its kubelet finds it ready
	marked           bool // the node controller has overruled that
	live             bool // it is ready, on a node that is up
	graceless        bool // only finalizers keep it

	// These are what a dump shows of it.
	Unready       bool // It is bound but not ready.
	Stuck         bool // It is bound, and cannot start.
	Unschedulable bool // The scheduler found no node for it.
}

// Active reports whether the pod has neither ended nor been asked to.
func (p *Pod) Active() bool { return p.Deleted == Never && p.Stopped == Never }

// Phase is status.phase.
func (p *Pod) Phase() string {
	switch {
	case p.Finished && !p.Failed:
		return "Succeeded"
	case p.Stopped != Never:
		return "Failed"
	case p.Started == Never || p.Stuck:
		return "Pending"
	}
	return "Running"
}

// Finalizers lists those that nothing in the run removes.
func (p *Pod) Finalizers() []string {
	return slices.DeleteFunc(slices.Clone(p.Meta.Finalizers), func(name string) bool { return name == kube.JobTracking })
}

// ShortName is the name without the namespace.
func (p *Pod) ShortName() string { return p.Name[strings.IndexByte(p.Name, '/')+1:] }

// Gated reports whether scheduling gates keep the pod out of the queue.
func (p *Pod) Gated() bool { return len(p.Shape.Spec.SchedulingGates) > 0 }

// Priority is the pod's priority.
func (p *Pod) Priority() int64 { return *p.Shape.Spec.Priority }

// Key is Pod/namespace/name.
func (p *Pod) Key() string { return "Pod/" + p.Name }
