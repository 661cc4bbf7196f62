// Package report defines the results of a simulation or a review as plain data.
// Their JSON encoding is version 1 of kubewhen's report format. Later releases may add fields, but never rename or remove them.
//
// Times are in UTC. A Pod field identifies a pod as namespace/name.
// An Object or Owner field identifies an object as Kind/namespace/name, or as Kind/name if the object has no namespace.
//
// Explanations are written for people, and mark names, fields and commands with backticks, as Markdown does.
// Programs should rely on codes and other fixed values rather than on the wording.
package report

import "time"

// Report is the result of one simulation. Lists whose entries have an At field are in time order.
type Report struct {
	// Version is the version of the report format, which is 1.
	Version int `json:"version"`
	// Start is the simulation's start time.
	Start time.Time `json:"start"`
	// End is when the simulation ended.
	End time.Time `json:"end"`
	// Diagnostics lists the errors, warnings and notes about the input and the simulation.
	Diagnostics []Diagnostic `json:"diagnostics"`
	// Schedules lists each schedule in the input, with its upcoming runs.
	Schedules []Schedule `json:"schedules"`
	// Placements lists the scheduler's attempts to schedule pods.
	Placements []Placement `json:"placements"`
	// Evictions lists the pods that were evicted during the simulation.
	Evictions []Eviction `json:"evictions"`
	// IfNodeFails says when each running pod would be evicted if its node failed at the simulation's start time.
	IfNodeFails []Countdown `json:"ifNodeFails"`
	// Pods lists every pod that existed during the simulation.
	Pods []Pod `json:"pods"`
	// Drains has an entry for each time that a node was drained.
	Drains []Drain `json:"drains"`
	// Upgrades has an entry for each upgrade event in the Scenario.
	Upgrades []Upgrade `json:"upgrades"`
	// Claims lists every PersistentVolumeClaim that existed during the simulation.
	Claims []Claim `json:"claims"`
	// Refusals lists the periods in which the API server rejected a workload's pods or Jobs.
	Refusals []Refusal `json:"refusals"`
	// Events is the simulation's event log.
	Events []Event `json:"events"`
	// Messages explains any cluster messages that were pasted into the input.
	Messages []Message `json:"messages,omitempty"`
	// Incidents says what a dump shows to be wrong and what happens next, worst first. It lists up to 100.
	Incidents []Incident `json:"incidents,omitempty"`
	// Profiles compares OpenShift's worker latency profiles. It is set if the input sets a profile or its timings, and isn't a dump.
	Profiles []Profile `json:"profiles,omitempty"`
	// Taints and Tolerations are set if the input has taints but no pods, tolerations but no nodes, or a Gt or Lt toleration, and isn't a dump.
	Taints      []Taint      `json:"taints,omitempty"`
	Tolerations []Toleration `json:"tolerations,omitempty"`
}

// HasErrors reports whether any diagnostic is an error, which usually means that part of the input was rejected.
// The report still covers the rest of the input.
func (r *Report) HasErrors() bool {
	for _, d := range r.Diagnostics {
		if d.Severity == "error" {
			return true
		}
	}
	return false
}

// Diagnostic is an error, a warning or a note about the input or the simulation.
type Diagnostic struct {
	// Severity is "error", "warning" or "note".
	Severity string `json:"severity"`
	// Code identifies the kind of diagnostic. Match on Code rather than on Message.
	Code string `json:"code"`
	// Message describes the problem or the assumption.
	Message string `json:"message"`
	// File is the name of the input file. It is empty if the diagnostic is not about one file.
	File string `json:"file"`
	// Line is the line number, counted from 1. It is 0 if the diagnostic is about the input as a whole.
	Line int `json:"line"`
	// Column is the column number, counted from 1. It is 0 if the diagnostic is about the input as a whole.
	Column int `json:"column"`
	// Object is the object that the diagnostic is about, if there is one.
	Object string `json:"object"`
}

// Schedule is a CronJob, a maintenance window or a standalone schedule expression.
type Schedule struct {
	// Object identifies the schedule. Standalone expressions are named Schedule/1, Schedule/2 and so on.
	Object string `json:"object"`
	// TimeZone is the time zone in which the schedule is evaluated.
	TimeZone string `json:"timeZone"`
	// Description is the schedule in plain English.
	Description string `json:"description"`
	// Firings lists the next runs from the simulation's start time. The list continues past the simulation's end if necessary.
	Firings []Firing `json:"firings"`
	// CaughtUp lists the runs that started although their scheduled time was before the simulation's start time, or before an edit of the
	// schedule.
	// It also includes a maintenance window that is already open at the start time.
	CaughtUp []Firing `json:"caughtUp,omitempty"`
	// LastScheduleTime is a CronJob's status.lastScheduleTime when the simulation ends.
	LastScheduleTime time.Time `json:"lastScheduleTime,omitzero"`
	// Edits lists the changes to a CronJob's schedule or time zone during the simulation.
	Edits []ScheduleEdit `json:"edits,omitempty"`
	// ClockChanges lists the runs that DST changes remove or add, up to the last entry of Firings.
	ClockChanges []ClockChange `json:"clockChanges,omitempty"`
}

// ScheduleEdit is a change to a CronJob's schedule or time zone during the simulation.
type ScheduleEdit struct {
	// At is when the change takes effect.
	At time.Time `json:"at"`
	// TimeZone is the time zone after the change.
	TimeZone string `json:"timeZone"`
	// Description is the new schedule in plain English.
	Description string `json:"description"`
}

// ClockChange is a run that a daylight saving time (DST) change removes or adds.
type ClockChange struct {
	// At is the time of the affected run.
	At time.Time `json:"at"`
	// Effect is "lost" if the run does not happen, or "doubled" for the second of two runs at the same local time.
	// It is "extra" for a run at a time that the expression does not match.
	Effect string `json:"effect"`
	// Reason explains the effect.
	Reason string `json:"reason"`
}

// Firing is one scheduled time of a schedule, or one run of a maintenance window.
type Firing struct {
	// At is the scheduled time, or when the window opens.
	At time.Time `json:"at"`
	// Cutoff is when a maintenance window stops starting new tasks. It is zero for other schedules.
	Cutoff time.Time `json:"cutoff,omitzero"`
	// End is when a maintenance window closes. It is zero for other schedules.
	End time.Time `json:"end,omitzero"`
	// Fate is "ran", "late", "replaced" or "skipped", or "waiting" if the simulation ends before the result is known.
	// It is set only for a CronJob's scheduled time within the simulation.
	Fate string `json:"fate,omitempty"`
	// Reason explains a Fate or an Expected result other than running on time.
	Reason string `json:"reason,omitempty"`
	// Job is the name of the Job that was created for this run, if there is one.
	Job string `json:"job,omitempty"`
	// StartedAt is when the Job was created.
	StartedAt time.Time `json:"startedAt,omitzero"`
	// ScheduledTimestamp is the Job's batch.kubernetes.io/cronjob-scheduled-timestamp annotation.
	ScheduledTimestamp string `json:"scheduledTimestamp,omitempty"`
	// Expected is the prediction for a run that is waiting or is after the simulation's end.
	// It is "late", "replaced" or "skipped", or empty if the run is expected to start on time.
	Expected string `json:"expected,omitempty"`
	// ExpectedAt is when a late run is expected to start.
	ExpectedAt time.Time `json:"expectedAt,omitzero"`
	// Overlaps lists the schedules that are active at the same time as this run. That includes the run's own schedule if two of its runs overlap.
	Overlaps Names `json:"overlaps"`
	// RestsOn contains the assumption code "runtime-assumed" if Overlaps depends on a run whose duration is assumed.
	RestsOn Names `json:"restsOn,omitempty"`
}

// Placement is one attempt to schedule a pod. A retry with the same result as the previous attempt is not listed.
type Placement struct {
	// Pod is the pod that the scheduler tried to schedule.
	Pod string `json:"pod"`
	// At is the time of the attempt.
	At time.Time `json:"at"`
	// Node is the node that the scheduler chose. It is empty if no node fits.
	Node string `json:"node"`
	// Best lists all nodes that share the highest score. A real scheduler could choose any of them.
	Best []string `json:"best"`
	// Message is the scheduler's FailedScheduling message if no node fits.
	Message string `json:"message"`
	// Nominated is the pod's nominated node if the pod preempts other pods.
	Nominated string `json:"nominated"`
	// Victims lists the pods that this attempt preempts.
	Victims []string `json:"victims"`
	// Nodes has the result for each node. It is set only if the cluster has at most 100 nodes, or if the Explain option names this pod.
	Nodes []Verdict `json:"nodes,omitempty"`
	// Reason explains the scheduler's decision. It is set in the same cases as Nodes.
	Reason string `json:"reason,omitempty"`
	// RestsOn contains the assumption code "partial" if the pod or its node is known only from kubectl describe output or a kubectl get table.
	RestsOn Names `json:"restsOn,omitempty"`
}

// Verdict is one node's result in a scheduling attempt. Either Rejected is set, or Scores and Total are.
type Verdict struct {
	// Name is the name of the node.
	Name string `json:"name"`
	// Rejected says why the node was filtered out. It is nil if the node passed every filter.
	Rejected *Rejection `json:"rejected,omitempty"`
	// Scores maps the name of each score plugin to its weighted score.
	Scores map[string]int64 `json:"scores,omitempty"`
	// Total is the node's total score.
	Total *int64 `json:"total,omitempty"`
}

// Rejection is why a node was filtered out.
type Rejection struct {
	// Plugin is the first filter plugin that the node failed.
	Plugin string `json:"plugin"`
	// Reason is the message that kube-scheduler gives for that plugin.
	Reason string `json:"reason"`
	// Details explains every filter that the node fails, not only the first, and includes the relevant numbers.
	Details []string `json:"details,omitempty"`
}

// Eviction is the involuntary deletion or termination of a pod.
type Eviction struct {
	// Pod is the evicted pod.
	Pod string `json:"pod"`
	// Node is the node that the pod was on.
	Node string `json:"node"`
	// Cause is "taint", "preemption", "drain", "nodeDeleted", "pressure" or "reclaim".
	Cause string `json:"cause"`
	// At is when the pod was evicted. The pod may take longer to terminate.
	At time.Time `json:"at"`
	// Earliest is the earliest time at which a real cluster could evict the pod, depending on the timing of heartbeats and controllers.
	Earliest time.Time `json:"earliest"`
	// Latest is the latest time at which a real cluster could evict the pod.
	Latest time.Time `json:"latest"`
	// Reason explains why the pod was evicted.
	Reason string `json:"reason"`
	// Aftermath explains whether and when the pod is replaced.
	Aftermath string `json:"aftermath"`
}

// Countdown is what would happen to a running pod if its node stopped sending heartbeats at the simulation's start time.
type Countdown struct {
	// Pod is the running pod.
	Pod string `json:"pod"`
	// Node is the node that the pod is on.
	Node string `json:"node"`
	// Seconds is the time from the node's failure to the pod's eviction. It is nil if the pod would never be evicted.
	Seconds *float64 `json:"seconds"`
	// Reason explains the length of the wait, or why the pod would not be evicted.
	Reason string `json:"reason"`
}

// Pod is the history of one pod. A time is zero if the event did not happen during the simulation.
// An event from before the simulation is reported at the simulation's start time.
type Pod struct {
	// Pod identifies the pod.
	Pod string `json:"pod"`
	// Owner is the pod's top-level workload, such as the Deployment rather than its ReplicaSet. It is the pod itself if there is no controller.
	Owner string `json:"owner"`
	// Node is the pod's node. It is empty if the pod was never scheduled.
	Node string `json:"node"`
	// CreatedAt is when the pod was created.
	CreatedAt time.Time `json:"createdAt"`
	// BoundAt is when the pod was bound to its node.
	BoundAt time.Time `json:"boundAt,omitzero"`
	// MountedAt is when the pod's volumes were mounted. It is set only for a pod that uses PersistentVolumeClaims.
	MountedAt time.Time `json:"mountedAt,omitzero"`
	// ReadyAt is when the pod first became Ready.
	ReadyAt time.Time `json:"readyAt,omitzero"`
	// FinishedAt is when the pod completed or failed on its own.
	FinishedAt time.Time `json:"finishedAt,omitzero"`
	// DeletedAt is when the pod's deletion was requested.
	DeletedAt time.Time `json:"deletedAt,omitzero"`
	// GoneAt is when the Pod object was removed from the API server.
	GoneAt time.Time `json:"goneAt,omitzero"`
	// Waiting explains why the pod is not Ready when the simulation ends. It is empty if the pod is Ready, has finished or has been removed.
	Waiting string `json:"waiting,omitempty"`
}

// Claim is a PersistentVolumeClaim (PVC) as it is when the simulation ends.
type Claim struct {
	// Claim identifies the PVC, as namespace/name.
	Claim string `json:"claim"`
	// Volume is the name of the PersistentVolume. It is empty if the PVC is unbound.
	Volume string `json:"volume"`
	// Where describes the nodes that can use the volume, as in "in zone a". It is empty if any node can use the volume, or the PVC is unbound.
	Where string `json:"where"`
	// AttachedTo is the node that the volume is attached to. It is set only for a volume that can attach to one node at a time.
	AttachedTo string `json:"attachedTo,omitempty"`
	// Assumed is true if the input leaves out how the volume is provisioned or where it is, so that the simulation had to assume it.
	Assumed bool `json:"assumed"`
	// CreatedAt is when the PVC was created.
	CreatedAt time.Time `json:"createdAt"`
	// BoundAt is when the PVC was bound to its volume. It is zero if the PVC was never bound.
	BoundAt time.Time `json:"boundAt,omitzero"`
	// GoneAt is when the PVC was removed from the API server. It is zero if the PVC still exists.
	GoneAt time.Time `json:"goneAt,omitzero"`
}

// Refusal is a period in which the API server rejects a workload's new pods or Jobs, for example because of a ResourceQuota.
type Refusal struct {
	// Owner is the top-level workload whose pods or Jobs are rejected.
	Owner string `json:"owner"`
	// At is when the rejections began.
	At time.Time `json:"at"`
	// EndedAt is when the rejections stopped. It is zero if they continue until the simulation ends.
	EndedAt time.Time `json:"endedAt,omitzero"`
	// Message is the API server's error message.
	Message string `json:"message"`
}

// Drain is the drain of one node.
type Drain struct {
	// Node is the node that was drained.
	Node string `json:"node"`
	// At is when the drain began.
	At time.Time `json:"at"`
	// EndedAt is when the drain finished or failed. It is zero if the drain is still waiting when the simulation ends.
	EndedAt time.Time `json:"endedAt,omitzero"`
	// Outcome is "drained", "failed" or "waiting". It is "unknown" if a PDB whose selector is unknown could block a drain that otherwise finishes,
	// or if only a PDB that an operator manages blocks it.
	Outcome string `json:"outcome"`
	// Reason explains what blocked or delayed the drain, if anything did.
	Reason string `json:"reason"`
}

// Upgrade is the rolling node upgrade that one upgrade event in the Scenario requests.
type Upgrade struct {
	// At is when the upgrade began.
	At time.Time `json:"at"`
	// EndedAt is when the upgrade finished or failed. It is zero if the upgrade is incomplete when the simulation ends.
	EndedAt time.Time `json:"endedAt,omitzero"`
	// Outcome is "finished", "failed" or "waiting". It is "unknown" if a PDB whose selector is unknown could block an upgrade that otherwise finishes,
	// or if only a PDB that an operator manages blocks it.
	Outcome string `json:"outcome"`
	// Reason summarizes the upgrade and explains its outcome.
	Reason string `json:"reason"`
	// Workloads lists the long-running workloads that lose a pod in the upgrade, worst first.
	Workloads []Downtime `json:"workloads"`
}

// Downtime is an upgrade's impact on one workload.
type Downtime struct {
	// Object identifies the workload.
	Object string `json:"object"`
	// DownSeconds is the total time with no Ready replica. It is nil if there is still none when the simulation ends.
	DownSeconds *float64 `json:"downSeconds"`
	// Lowest is the smallest number of Ready replicas at any point.
	Lowest int `json:"lowest"`
	// Replicas is the number of Ready replicas before the upgrade.
	Replicas int `json:"replicas"`
	// Reason describes the impact and its cause.
	Reason string `json:"reason"`
	// RestsOn lists the codes of the assumptions that could change this result.
	RestsOn []string `json:"restsOn"`
}

// Event is one entry in the simulation's event log, like a line of kubectl get events.
type Event struct {
	// At is when the event happened.
	At time.Time `json:"at"`
	// Type is "Normal" or "Warning".
	Type string `json:"type"`
	// Object is the object that the event is about.
	Object string `json:"object"`
	// Reason is a short identifier, such as FailedScheduling.
	Reason string `json:"reason"`
	// Message describes the event. It uses Kubernetes' own message if there is one, and may add an explanation.
	Message string `json:"message"`
}
