package report

// Review is what is likely to go wrong on a cluster.
type Review struct {
	Version     int          `json:"version"`
	Diagnostics []Diagnostic `json:"diagnostics"`
	Findings    []Finding    `json:"findings"` // worst first
}

// Finding is the worst that was seen of one kind of trouble, for one workload or schedule.
type Finding struct {
	ID       string   `json:"id"` // the same however the rest of the text changes
	Code     string   `json:"code"`
	Severity string   `json:"severity"` // high, medium or low
	Object   string   `json:"object"`
	Message  string   `json:"message"`
	File     string   `json:"file"`
	Line     int      `json:"line"`
	Targets  []string `json:"targets"` // what brings it: node/NAME, zone/NAME, upgrade or restart
	RestsOn  []string `json:"restsOn"` // the codes of the assumptions that could change it
	Fix      *Fix     `json:"fix,omitempty"`
}

// Fix is an edit after which a new review does not have the finding.
type Fix struct {
	Title string   `json:"title"`
	Worse []string `json:"worse"` // what it makes worse
}

// HasErrors reports whether some of the input was refused.
func (r *Review) HasErrors() bool { return (&Report{Diagnostics: r.Diagnostics}).HasErrors() }
