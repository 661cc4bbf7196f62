package cluster

import (
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Basis is where a start-up time comes from.
type Basis uint8

// The bases, the most telling first.
const (
	ByAnnotation Basis = iota
	ByDump
	ByProbes
	ByDefault // its spec says nothing
)

// Startup is how long a new pod takes, from having its node and its volumes.
type Startup struct {
	Running, Ready time.Duration
	Basis          Basis
	// These are taken to need no time.
	Gates, UntimedInit bool
}

// StartupOf is for a pod, or for one like it.
func (r *Record) StartupOf(p *Pod) Startup {
	if stated, found := p.Meta.Annotations.Duration(kube.AnnotationStartup); found {
		return Startup{Ready: stated, Basis: ByAnnotation}
	}
	spec := p.Shape.Spec.Startup()
	if listed := r.Root(p).Listed; listed != nil && listed.Timed > 0 && listed.Probes == spec.Ready {
		return Startup{Running: min(spec.Running, listed.Took), Ready: listed.Took, Basis: ByDump}
	}
	pull := kube.Or(r.Spec.Startup, kube.Duration{}).Duration
	s := Startup{Add(pull, spec.Running), Add(pull, spec.Ready), ByDefault, len(p.Shape.Spec.ReadinessGates) > 0, spec.UntimedInit}
	if spec.Probed || spec.Ready > 0 {
		s.Basis = ByProbes
	}
	return s
}

// RestsOn lists them for this one.
func (s Startup) RestsOn() (codes []problem.Code) {
	switch s.Basis {
	case ByAnnotation:
	case ByDump:
		codes = append(codes, problem.StartupDump)
	case ByProbes:
		codes = append(codes, problem.StartupProbes)
	case ByDefault:
		codes = append(codes, problem.StartupAssumed)
	}
	if s.Gates {
		codes = append(codes, problem.ReadinessGates)
	}
	if s.UntimedInit {
		codes = append(codes, problem.InitContainers)
	}
	return codes
}

// Source is a clause that says where the time comes from. The run's own warnings quote it, so it is worded here.
func (s Startup) Source() string {
	switch s.Basis {
	case ByAnnotation:
		return "by its annotation " + kube.AnnotationStartup
	case ByDump:
		return "going by its pods in the dump"
	case ByProbes:
		if s.Ready == s.Running || s.Ready == Never {
			return "by its init containers and probes"
		}
		return "by its probes"
	case ByDefault:
	}
	if s.Ready > 0 {
		return "by the Scenario's startup"
	}
	return "as it has no probes"
}

// SayWaiting is a clause that says why a pod is not ready now. It is "" for one that is, has finished or is gone.
func (r *Record) SayWaiting(p *Pod) string {
	silent := p.Node != None && r.Nodes[p.Node].Silent()
	switch {
	case p.Deleted == Never && r.EvictionOf(p) != nil:
		return "Evicted: " + strings.TrimSpace(r.EvictionOf(p).Kubelet.Message)
	case p.Ready || p.Gone != Never || p.Finished && p.Rejection == nil && p.Deleted == Never:
		return ""
	case p.Deleted != Never && p.Stopped != Never && len(p.Finalizers()) > 0:
		return "Terminating: it is kept by the finalizer " + words.And(p.Finalizers())
	case p.Deleted != Never && silent:
		return "Terminating: its node is silent, and cannot confirm that it has stopped"
	case p.Deleted != Never:
		return "Terminating"
	case p.Rejection != nil:
		return p.Rejection.Reason + ": Pod was rejected: " + p.Rejection.Message
	case p.Node == None && p.Gated():
		return "SchedulingGated"
	case p.Node == None && p.Attempt == None:
		return "Pending: the scheduler has not tried it"
	case p.Node == None:
		return "Pending: " + r.Attempts[p.Attempt].Counts() + r.SayScaleUp(p)
	case p.Unready:
		return p.Ailment() + ", as in the dump"
	case silent:
		return "its node " + r.Nodes[p.Node].Name + " is silent"
	case p.Mounted == Never:
		return "ContainerCreating: " + r.sayUnmounted(p)
	case p.marked:
		return "its node " + r.Nodes[p.Node].Name + " is not ready"
	case p.Crashed != Never:
		return "CrashLoopBackOff"
	case p.ReadyDue == Never:
		return "it never becomes ready, " + r.StartupOf(p).Source()
	}
	return "starting: it is ready after " + words.Duration(r.StartupOf(p).Ready) + ", " + r.StartupOf(p).Source()
}
