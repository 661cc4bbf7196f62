package report

// Message is something that a cluster said, such as a FailedScheduling event, with what it means.
type Message struct {
	Title   string   `json:"title"`
	Text    string   `json:"text"`
	About   []string `json:"about"` // the pods or nodes of which it was said, where the text names them
	File    string   `json:"file"`
	Line    int      `json:"line"`
	Meaning string   `json:"meaning"`
	Parts   []Part   `json:"parts"`
	Try     string   `json:"try"`
	Command string   `json:"command"` // the one that would settle it
}

// Part is one of a message's reasons.
type Part struct {
	Count      int    `json:"count"` // of nodes or node groups, or 0
	Reason     string `json:"reason"`
	Meaning    string `json:"meaning"`
	Try        string `json:"try"`
	Preemption bool   `json:"preemption"` // it says why preempting does not help
}
