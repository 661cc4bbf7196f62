// Package report is the result of a run as plain data. Its JSON is version 1 of kubewhen's report format:
// later releases add to it, and never rename or remove.
//
// Times are in UTC. Pods are namespace/name; objects are Kind/namespace/name or Kind/name.
package report

import "time"

// Report is everything that a run found. Lists with an At are in time order.
type Report struct {
	Version     int          `json:"version"`
	Start       time.Time    `json:"start"`
	End         time.Time    `json:"end"`
	Diagnostics []Diagnostic `json:"diagnostics"`
	Schedules   []Schedule   `json:"schedules"`
	Placements  []Placement  `json:"placements"`
	Evictions   []Eviction   `json:"evictions"`
	IfNodeFails []Countdown  `json:"ifNodeFails"`
	Pods        []Pod        `json:"pods"`
	Drains      []Drain      `json:"drains"`
	Upgrades    []Upgrade    `json:"upgrades"`
	Claims      []Claim      `json:"claims"`
	Refusals    []Refusal    `json:"refusals"`
	Events      []Event      `json:"events"`
	Messages    []Message    `json:"messages,omitempty"`
}

// HasErrors reports whether some of the input was refused. The rest of the report still holds for what was not.
func (r *Report) HasErrors() bool {
	for _, d := range r.Diagnostics {
		if d.Severity == "error" {
			return true
		}
	}
	return false
}

// Diagnostic is an error, a warning or a note. Line and Column count from 1; they are 0 for the input as a whole.
type Diagnostic struct {
	Severity string `json:"severity"`
	Code     string `json:"code"`
	Message  string `json:"message"`
	File     string `json:"file"`
	Line     int    `json:"line"`
	Column   int    `json:"column"`
	Object   string `json:"object"`
}

// Schedule is a CronJob, a maintenance window or a bare expression.
type Schedule struct {
	Object      string `json:"object"`
	TimeZone    string `json:"timeZone"`
	Description string `json:"description"`
	// Firings are the next ones from the start, whatever the duration.
	Firings []Firing `json:"firings"`
	// CaughtUp are slots that ran although they lay before the start or before an edit of the schedule, and a window that is open at the start.
	CaughtUp []Firing `json:"caughtUp,omitempty"`
	// LastScheduleTime is a CronJob's status at the end.
	LastScheduleTime time.Time `json:"lastScheduleTime,omitzero"`
	// Edits are the schedules that take this one's place during the run.
	Edits []ScheduleEdit `json:"edits,omitempty"`
	// ClockChanges are the runs that those take away or add, up to the last of the Firings.
	ClockChanges []ClockChange `json:"clockChanges,omitempty"`
}

// ScheduleEdit is a CronJob's schedule from some moment on.
type ScheduleEdit struct {
	At          time.Time `json:"at"`
	TimeZone    string    `json:"timeZone"`
	Description string    `json:"description"`
}

// ClockChange is what one does to a run.
type ClockChange struct {
	At     time.Time `json:"at"`
	Effect string    `json:"effect"` // lost, doubled or extra
	Reason string    `json:"reason"`
}

// Firing is a slot of a schedule, or a run of a window.
type Firing struct {
	At     time.Time `json:"at"`
	Cutoff time.Time `json:"cutoff,omitzero"`
	End    time.Time `json:"end,omitzero"`
	// Fate is ran, late, replaced or skipped, for a CronJob's slot within the run; or waiting, if the run ends before that is decided.
	Fate   string `json:"fate,omitempty"`
	Reason string `json:"reason,omitempty"`
	Job    string `json:"job,omitempty"`
	// StartedAt is when that Job was created.
	StartedAt time.Time `json:"startedAt,omitzero"`
	// ScheduledTimestamp is its annotation batch.kubernetes.io/cronjob-scheduled-timestamp.
	ScheduledTimestamp string `json:"scheduledTimestamp,omitempty"`
	// Expected is late, replaced or skipped, for a slot that is waiting or lies past the run. ExpectedAt is its late start.
	Expected   string    `json:"expected,omitempty"`
	ExpectedAt time.Time `json:"expectedAt,omitzero"`
	// Overlaps are the schedules that are at work at the same time, its own among them if two of its runs are.
	Overlaps Names `json:"overlaps"`
	// RestsOn has runtime-assumed if the length of one of those runs is only assumed.
	RestsOn Names `json:"restsOn,omitempty"`
}

// Placement is a scheduling attempt with a new outcome.
type Placement struct {
	Pod       string    `json:"pod"`
	At        time.Time `json:"at"`
	Node      string    `json:"node"`    // empty if none fits
	Best      []string  `json:"best"`    // all nodes tied at the top
	Message   string    `json:"message"` // the FailedScheduling text
	Nominated string    `json:"nominated"`
	Victims   []string  `json:"victims"`
	// Nodes and Reason are given when the cluster has at most 100 nodes, and for the explained pod.
	Nodes  []Verdict `json:"nodes,omitempty"`
	Reason string    `json:"reason,omitempty"`
	// RestsOn has partial if the pod is known only from a description or a table.
	RestsOn Names `json:"restsOn,omitempty"`
}

// Verdict is one node's part in a placement: either Rejected, or Scores and Total.
type Verdict struct {
	Name     string           `json:"name"`
	Rejected *Rejection       `json:"rejected,omitempty"`
	Scores   map[string]int64 `json:"scores,omitempty"` // weighted, by plugin
	Total    *int64           `json:"total,omitempty"`
}

// Rejection is the first rule that refuses a node.
type Rejection struct {
	Plugin string `json:"plugin"`
	Reason string `json:"reason"`
	// Details covers every rule that fails, with the numbers.
	Details []string `json:"details,omitempty"`
}

// Eviction is a request to delete a pod against its will.
type Eviction struct {
	Pod   string    `json:"pod"`
	Node  string    `json:"node"`
	Cause string    `json:"cause"` // taint, preemption, drain, nodeDeleted, pressure or reclaim
	At    time.Time `json:"at"`
	// Earliest and Latest bound the moment on a real cluster.
	Earliest  time.Time `json:"earliest"`
	Latest    time.Time `json:"latest"`
	Reason    string    `json:"reason"`
	Aftermath string    `json:"aftermath"` // what becomes of its place, such as that it is never replaced
}

// Countdown is what would happen to a running pod if its node went silent at the start.
type Countdown struct {
	Pod     string   `json:"pod"`
	Node    string   `json:"node"`
	Seconds *float64 `json:"seconds"` // until its eviction; nil for never
	Reason  string   `json:"reason"`
}

// Pod is one pod's life. A moment that has not come is the zero time, and one before the start is the start.
type Pod struct {
	Pod        string    `json:"pod"`
	Owner      string    `json:"owner"` // the workload that people name, such as the Deployment; the pod itself if it has none
	Node       string    `json:"node"`  // empty if it never has one
	CreatedAt  time.Time `json:"createdAt"`
	BoundAt    time.Time `json:"boundAt,omitzero"`
	MountedAt  time.Time `json:"mountedAt,omitzero"`  // when it had its volumes, if it has claims
	ReadyAt    time.Time `json:"readyAt,omitzero"`    // the first time
	FinishedAt time.Time `json:"finishedAt,omitzero"` // if it ended by itself
	DeletedAt  time.Time `json:"deletedAt,omitzero"`  // when it was asked to go
	GoneAt     time.Time `json:"goneAt,omitzero"`
	// Waiting is why it is not ready at the end.
	Waiting string `json:"waiting,omitempty"`
}

// Claim is a PersistentVolumeClaim, as the run leaves it.
type Claim struct {
	Claim  string `json:"claim"`  // namespace/name
	Volume string `json:"volume"` // empty if it is unbound
	// Where is a phrase such as "in zone a". It is empty if any node can use the volume.
	Where string `json:"where"`
	// AttachedTo is the node that has it, for a disk that only one can have.
	AttachedTo string    `json:"attachedTo,omitempty"`
	Assumed    bool      `json:"assumed"` // the text does not say how its volume is made, or where that is
	CreatedAt  time.Time `json:"createdAt"`
	BoundAt    time.Time `json:"boundAt,omitzero"`
	GoneAt     time.Time `json:"goneAt,omitzero"`
}

// Refusal is a time in which the API server does not let a workload have a pod or a Job.
type Refusal struct {
	Owner   string    `json:"owner"`
	At      time.Time `json:"at"`
	EndedAt time.Time `json:"endedAt,omitzero"`
	Message string    `json:"message"` // the server's
}

// Drain is the draining of one node.
type Drain struct {
	Node    string    `json:"node"`
	At      time.Time `json:"at"`
	EndedAt time.Time `json:"endedAt,omitzero"`
	Outcome string    `json:"outcome"` // drained, failed or waiting
	Reason  string    `json:"reason"`  // what stopped it or held it up, if anything did
}

// Upgrade is the roll that one upgrade event asks for.
type Upgrade struct {
	At        time.Time  `json:"at"`
	EndedAt   time.Time  `json:"endedAt,omitzero"`
	Outcome   string     `json:"outcome"` // finished, failed or waiting
	Reason    string     `json:"reason"`
	Workloads []Downtime `json:"workloads"` // those that lose a pod to it, worst first
}

// Downtime is what an upgrade costs one workload.
type Downtime struct {
	Object      string   `json:"object"`
	DownSeconds *float64 `json:"downSeconds"` // with no ready replica; nil if it still has none when the run ends
	Lowest      int      `json:"lowest"`      // the fewest that are ready at any moment
	Replicas    int      `json:"replicas"`    // ready before the upgrade
	Reason      string   `json:"reason"`
	RestsOn     []string `json:"restsOn"` // the codes of the assumptions that could change it
}

// Event is a line of the event log.
type Event struct {
	At      time.Time `json:"at"`
	Type    string    `json:"type"` // Normal or Warning
	Object  string    `json:"object"`
	Reason  string    `json:"reason"`
	Message string    `json:"message"`
}
