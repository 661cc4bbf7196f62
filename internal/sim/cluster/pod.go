package cluster

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
)

// Pod is a pod and its history. The time of anything that hasn't happened is Never.
type Pod struct {
	*placement.Pod
	Item     *manifest.Item // nil unless the pod itself is in the input
	Meta     *kube.Meta     // its own or its template's, for the annotations and finalizers
	Owner    int            // A pod with no controller has a Workload of its own.
	Serial   int            // its StatefulSet ordinal or Job index, or else the number of pods that its owner created before it
	Revision uint64         // the fingerprint of the template that it was created from

	Node, Nominated      int
	Replaces, ReplacedBy int
	Attempt              int // the index of its latest entry in History.Attempts
	eviction             int

	Created, Bound, Started Time
	Mounted                 Time // when it was scheduled and had all its volumes
	ReadyAt                 Time // when it first became Ready
	Transition              Time // when its Ready condition last changed
	Deleted, GraceEnds      Time // when deletion was requested, and the deletionTimestamp
	Stopped, Gone           Time // when it released its node's resources, and when the Pod object was removed

	Rejection *placement.Rejection // by its kubelet
	Restarts  int32
	ExitCode  int16 // None unless its kubelet saw the containers end

	Finished, Failed bool // Its containers have exited. Failed means that they didn't succeed.
	Ready            bool // This is its Ready condition, but false once it is being deleted.
	settled          bool // It became Ready at an unknown time before the start, so it is also available.
	HasClaims        bool
	Tracked          bool // It has the Job tracking finalizer.
	Disrupted        bool // It has the DisruptionTarget condition, although the simulation has no eviction of it.
	Orphan           bool // It was bound to a node that had been deleted.
	passing          bool // Its kubelet reports it as Ready.
	marked           bool // The node controller has marked it as not Ready.
	live             bool // It is Ready and its node is up.
	graceless        bool // Its grace period is over, so only finalizers can delay its removal.

	// These fields come from the pod's status in a dump.
	Unready       bool // It is bound, and is failing or long overdue to be Ready.
	Stuck         bool // It is bound, and cannot start.
	Unschedulable bool // The scheduler found no node for it.
}

// Active reports whether the pod has neither stopped nor been deleted.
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

// Finalizers lists the pod's finalizers that no simulated controller removes.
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
