package reason

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// Basis is the source of a startup time.
type Basis uint8

// These are the sources, in order of precedence.
const (
	ByFailures Basis = iota // Every pod with the same template is failing in the dump.
	ByAnnotation
	ByDump
	ByProbes
	ByDefault // The pod's spec gives no hint of its startup time.
)

// Startup is how long a new pod takes to be Running and Ready, once it is scheduled and its volumes are mounted.
type Startup struct {
	Running, Ready time.Duration
	Basis          Basis
	// These are set if the pod has readiness gates, or init containers of unknown duration. Both are assumed to take no time.
	Gates, UntimedInit bool
}

// RestsOn lists the codes of the assumptions behind the startup time.
func (s Startup) RestsOn() (codes []problem.Code) {
	switch s.Basis {
	case ByAnnotation:
	case ByDump, ByFailures:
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

// ProbedStartup is the assumption that a workload's pods become Ready as soon as their probes allow.
type ProbedStartup struct {
	Workload string
	Startup  Startup
}
