package reason

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/text/problem"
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

// RestsOn lists the codes of the assumptions behind the time.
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

// ProbedStartup is the assumption that a workload's pods are ready as soon as their probes allow.
type ProbedStartup struct {
	Workload string
	Startup  Startup
}
