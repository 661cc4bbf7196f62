// Package reason describes the causes of what happens in a simulation, as plain data.
// The controllers create reasons, and the say package turns them into sentences. A reason never changes after it is created.
//
// A field named Message contains a message from Kubernetes itself, which is passed on unchanged.
package reason

// Reason is the content of a diagnostic or an event that has to explain something about the simulation.
// The say package has a sentence for each type that implements it.
//
//sumtype:decl
type Reason interface{ isReason() }

func (*Hold) isReason()            {}
func (*Obstacle) isReason()        {}
func (FailedDrain) isReason()      {}
func (ForcedDrain) isReason()      {}
func (EndlessDrain) isReason()     {}
func (StuckRollout) isReason()     {}
func (RefusedCreate) isReason()    {}
func (ProbedStartup) isReason()    {}
func (Disagreement) isReason()     {}
func (NowFits) isReason()          {}
func (DoubtfulNode) isReason()     {}
func (Repair) isReason()           {}
func (PlatformDefaults) isReason() {}
func (SpotDefaults) isReason()     {}
func (ReturningPod) isReason()     {}
