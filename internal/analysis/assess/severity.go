package assess

// Severity measures how much a result would surprise the workload's owner.
type Severity int

// These are the severities. Zero means that there is nothing to report.
const (
	Low Severity = iota + 1
	Medium
	High
)

// Severities has the name of each severity, indexed by its value.
var Severities = []string{"", "low", "medium", "high"}

func (s Severity) String() string { return Severities[s] }

// rate sets the row's severity.
func (r *Row) rate() {
	r.Unlikely = r.Unlikely && r.Certainty == Can
	r.Severity = r.plainSeverity()
	if r.Invented {
		r.Severity = min(r.Severity, Low)
	}
	if r.Unlikely {
		r.Severity = max(0, r.Severity-1)
	}
}

func (r *Row) plainSeverity() Severity {
	switch r.Code {
	case "":
		return 0
	case Pending, Refused, NotReady, RolloutStuck:
		return High
	case IsUnknown, MaxDoesNotFit:
		return Medium
	case DrainBlocked:
		// A PDB that holds back a drain only because replicas can share the node prevents an outage. Adding it must not raise the severity.
		if r.meant || r.Cause == Colocated {
			return Medium
		}
		return High
	case MajorityLost, DownOnNodeLoss, DownOnZoneLoss, DownOnDrain, DownOnRestart, StaysDegraded:
	}
	isOneEvent := r.Test == NodeLoss || r.Test == ZoneLoss || r.Test == Drain
	switch {
	case r.isJob:
		return Low
	case r.isEcho:
		return 0
	case r.Cause == Colocated && r.Certainty == Will && isOneEvent:
		return High
	case r.Recovers:
		return Low
	case r.Cause == NoHeadroom || r.Cause == NotReplaced || r.Cause == Colocated:
		return Medium
	case r.Code == StaysDegraded || r.Test == ZoneLoss: // A single replica comes back with its zone.
		return Low
	}
	return Medium
}
