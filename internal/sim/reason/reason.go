// Package reason holds the causes of what happens in a simulation, as plain data. The controllers fill them in,
// and the say package turns them into words. A reason is never changed once it is made.
//
// A field named Message holds Kubernetes' own words, which are passed on unchanged.
package reason

// Reason is the content of a diagnostic or an event that has to explain something about the simulation.
// The say package has a sentence for each type that implements it.
//
//sumtype:decl
type Reason interface{ isReason() }

func (*Hold) isReason()         {}
func (*Obstacle) isReason()     {}
func (FailedDrain) isReason()   {}
func (ForcedDrain) isReason()   {}
func (EndlessDrain) isReason()  {}
func (StuckRollout) isReason()  {}
func (RefusedCreate) isReason() {}
func (ProbedStartup) isReason() {}
func (Disagreement) isReason()  {}
func (DoubtfulNode) isReason()  {}
