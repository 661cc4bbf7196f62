package report

// Review lists what is likely to go wrong in a cluster.
type Review struct {
	// Version is the version of the report format, which is 1.
	Version int `json:"version"`
	// Diagnostics lists the errors, warnings and notes about the input and the review.
	Diagnostics []Diagnostic `json:"diagnostics"`
	// Problems groups the findings by cause and severity, worst first. It is the list for people to read.
	Problems []Problem `json:"problems"`
	// Findings lists what goes wrong for each object, in the order of the problems.
	Findings []Finding `json:"findings"`
	// Coverage says what was reviewed, and what was not.
	Coverage Coverage `json:"coverage"`
	// Comparison says how the review differs from a baseline. It is nil unless the kubewhen command was given one.
	Comparison *Comparison `json:"comparison,omitempty"`
}

// Problem is all the findings that have the same cause and severity.
type Problem struct {
	// Cause says why things go wrong, such as "single-replica".
	Cause string `json:"cause"`
	// Severity is "high", "medium" or "low".
	Severity string `json:"severity"`
	// Title describes the problem in one sentence.
	Title string `json:"title"`
	// Remedy says what removes the cause, whether or not an edit to the input can.
	Remedy string `json:"remedy"`
	// Objects lists the affected workloads or schedules.
	Objects []string `json:"objects"`
	// Findings lists the IDs of the findings.
	Findings []string `json:"findings"`
}

// Finding is one thing that goes wrong for one workload or schedule. If several tests cause it, the Finding describes the worst case.
type Finding struct {
	// ID identifies the finding. It does not change when other parts of the input change, so it can be used to compare two reviews.
	ID string `json:"id"`
	// Code says what goes wrong.
	Code string `json:"code"`
	// Cause says why it goes wrong.
	Cause string `json:"cause"`
	// Severity is "high", "medium" or "low".
	Severity string `json:"severity"`
	// Certainty is "will" if it happens with the dump's placement or with every allowed placement, and "can" if some allowed placement causes it.
	Certainty string `json:"certainty"`
	// Object is the affected workload or schedule.
	Object string `json:"object"`
	// Ready is the fewest replicas that are Ready.
	Ready int `json:"ready"`
	// Replicas is the desired number of replicas. It is 0 if the object has none.
	Replicas int `json:"replicas"`
	// Message describes the result, its cause, and the assumption that matters most.
	Message string `json:"message"`
	// File is the name of the input file that defines the object. It is empty if the object has no location in the input.
	File string `json:"file"`
	// Line is the relevant line in that file, counted from 1. It is 0 if the object has no location in the input.
	Line int `json:"line"`
	// Targets lists tests that cause the result. Each is "node/NAME", "zone/NAME", "upgrade", "restart" or "scale".
	Targets []string `json:"targets"`
	// RestsOn lists the codes of the assumptions that could change this finding. The one that matters most is first.
	RestsOn []string `json:"restsOn"`
	// Accepted is the reason that the Scenario gives for accepting the finding. It is empty if the finding is not accepted.
	Accepted string `json:"accepted,omitempty"`
	// Fix is a suggested fix. It is nil if the review did not search for one, or found none. The Fixes option controls the search.
	Fix *Fix `json:"fix,omitempty"`
	// Tried lists the edits that were considered, if the search found no fix.
	Tried []Edit `json:"tried,omitempty"`
}

// Fix is an edit that was verified in simulation. After the edit, a new review no longer has the finding, and every replica is Ready.
type Fix struct {
	// Title describes the edit.
	Title string `json:"title"`
	// Worse describes each result that the edit makes worse. It is empty if there are none.
	Worse []string `json:"worse"`
	// Changes lists the objects that the edit changes or adds.
	Changes []Change `json:"changes"`
	// Patch is the edit as a unified diff that git apply accepts. It is empty if the edit is not to the input's own files,
	// or if the diff would quote a line that may hold a secret.
	Patch string `json:"patch,omitempty"`
	// Kustomize is the edit as the patches of a kustomization. It is set if the objects were rendered, or come from a live cluster.
	Kustomize string `json:"kustomize,omitempty"`
	// Commands lists the kubectl commands to run after the edit.
	Commands []string `json:"commands,omitempty"`
}

// Change is what a fix does to one object.
type Change struct {
	// Object is the object that is changed or added.
	Object string `json:"object"`
	// Fields lists the paths of the fields that change, such as "spec.replicas". It is empty if the object is added.
	Fields []string `json:"fields"`
}

// Edit is a change that doesn't fix a finding.
type Edit struct {
	// Title describes the edit.
	Title string `json:"title"`
	// Why says why it is no fix.
	Why string `json:"why"`
}

// Coverage says what a review covers.
type Coverage struct {
	// Workloads is how many workloads were reviewed.
	Workloads int `json:"workloads"`
	// Objects lists those workloads.
	Objects []string `json:"objects"`
	// Skipped lists what was not reviewed.
	Skipped []Skipped `json:"skipped"`
}

// Skipped counts the objects of one kind that were not reviewed for the same reason.
type Skipped struct {
	// Kind is the kind of the objects.
	Kind string `json:"kind"`
	// Count is how many there are.
	Count int `json:"count"`
	// Reason says why they were not reviewed.
	Reason string `json:"reason"`
	// Objects lists them. It is empty for a kind that kubewhen doesn't read.
	Objects []string `json:"objects"`
}

// Comparison says how a review differs from a baseline.
type Comparison struct {
	// Worse lists the IDs of the findings that are new, more severe or larger.
	Worse []string `json:"worse"`
	// Resolved lists the IDs of the findings that are gone, although their objects are still reviewed.
	Resolved []string `json:"resolved"`
	// Uncompared lists the IDs of the findings that the release that wrote the baseline could not have reported, or reported under another code.
	Uncompared []string `json:"uncompared"`
	// Removed lists the baseline's objects that are no longer in the input.
	Removed []string `json:"removed"`
	// ScaledToZero lists the baseline's workloads that now have no replicas.
	ScaledToZero []string `json:"scaledToZero"`
}

// HasErrors reports whether any diagnostic is an error, which usually means that part of the input was rejected.
func (r *Review) HasErrors() bool { return (&Report{Diagnostics: r.Diagnostics}).HasErrors() }
