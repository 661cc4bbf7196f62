// Package history holds the entries that a simulation records, as plain values. They refer to pods, nodes and
// workloads by ID, and -1 means none. The time of something that hasn't happened is kube.Forever.
package history

import (
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
)

// Time is a moment in a simulation, measured from its start time.
type Time = time.Duration

// Log is what a simulation records, besides the timestamps on its pods and nodes. Each list is in chronological order.
type Log struct {
	Attempts    []Attempt
	Evictions   []Eviction
	Countdowns  []Countdown
	Taintings   []Tainting
	Replicas    []ReplicaChange
	Attachments []Attachment
	Refusals    []Refusal
	Outages     []Outage
	Phases      []Phase
	Diagnostics []Diagnostic
	InertRules  []InertRule
}

// InertRule is a scheduling rule or a PDB that has no effect.
type InertRule struct {
	Object, Path string
	Subject, Why string // The Subject names the rule, and can begin a sentence. Why is whole sentences.
}

// Fork returns an independent copy of the log. Lists whose entries never change are shared until one side appends.
func (l *Log) Fork() Log {
	return Log{
		Attempts: slices.Clip(l.Attempts), Evictions: slices.Clip(l.Evictions), Taintings: slices.Clip(l.Taintings),
		Attachments: slices.Clip(l.Attachments), Phases: slices.Clip(l.Phases), Diagnostics: slices.Clip(l.Diagnostics),
		Countdowns: slices.Clone(l.Countdowns), Replicas: slices.Clone(l.Replicas), Outages: slices.Clone(l.Outages), Refusals: slices.Clone(l.Refusals),
		InertRules: slices.Clip(l.InertRules),
	}
}

// Event is a line of the event log.
type Event struct {
	At                      Time
	Object, Reason, Message string
	Warning                 bool
	Cause                   reason.Reason // It follows the Message, unless it is nil.
}

// Diagnostic is a diagnostic about the simulation. If it explains a result, it has a Cause instead of a Message.
type Diagnostic struct {
	manifest.Diagnostic
	Cause reason.Reason
	// Last is set if more diagnostics like this one were left out.
	Last bool
	// Quoted is what the real cluster said about the same thing, or "".
	Quoted string
}

// Type is Normal or Warning.
func (e Event) Type() string {
	if e.Warning {
		return "Warning"
	}
	return "Normal"
}
