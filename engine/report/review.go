package report

// Review lists what is likely to go wrong in a cluster.
type Review struct {
	// Version is the version of the report format, which is 1.
	Version int `json:"version"`
	// Diagnostics lists the errors, warnings and notes about the input and the review.
	Diagnostics []Diagnostic `json:"diagnostics"`
	// Findings lists the problems that the review found, worst first.
	Findings []Finding `json:"findings"`
}

// Finding is one kind of problem in one workload or schedule. If several tests cause the problem, the Finding describes the worst case.
type Finding struct {
	// ID identifies the finding. It does not change when other parts of the input change, so it can be used to compare two reviews.
	ID string `json:"id"`
	// Code identifies the kind of problem.
	Code string `json:"code"`
	// Severity is "high", "medium" or "low".
	Severity string `json:"severity"`
	// Object is the affected workload or schedule.
	Object string `json:"object"`
	// Message describes the problem and its cause.
	Message string `json:"message"`
	// File is the name of the input file that defines the object. It is empty if the object has no location in the input.
	File string `json:"file"`
	// Line is the relevant line in that file, counted from 1. It is 0 if the object has no location in the input.
	Line int `json:"line"`
	// Targets lists the tests that cause the problem. Each is "node/NAME", "zone/NAME", "upgrade" or "restart".
	Targets []string `json:"targets"`
	// RestsOn lists the codes of the assumptions that could change this finding.
	RestsOn []string `json:"restsOn"`
	// Fix is a suggested fix. It is nil if the review did not search for one, or found none. The Fixes option controls the search.
	Fix *Fix `json:"fix,omitempty"`
}

// Fix is an edit that was verified in simulation. After the edit, a new review no longer has the finding.
type Fix struct {
	// Title describes the edit.
	Title string `json:"title"`
	// Worse describes each result that the edit makes worse. It is empty if there are none.
	Worse []string `json:"worse"`
}

// HasErrors reports whether any diagnostic is an error, which usually means that part of the input was rejected.
func (r *Review) HasErrors() bool { return (&Report{Diagnostics: r.Diagnostics}).HasErrors() }
