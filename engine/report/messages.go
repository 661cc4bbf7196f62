package report

// Message explains a cluster message that was pasted into the input, such as a FailedScheduling event.
type Message struct {
	// Title is a short name for the kind of message.
	Title string `json:"title"`
	// Text is the message as it appears in the input.
	Text string `json:"text"`
	// About lists the pods or nodes that the message is about, if the input names them.
	About []string `json:"about"`
	// File is the name of the input file that contains the message.
	File string `json:"file"`
	// Line is the message's line number, counted from 1.
	Line int `json:"line"`
	// Meaning explains what the message means.
	Meaning string `json:"meaning"`
	// Parts explains each of the reasons that the message lists.
	Parts []Part `json:"parts"`
	// Try suggests what to do next.
	Try string `json:"try"`
	// Command is a command to run on the cluster to check the cause.
	Command string `json:"command"`
}

// Part is one of the reasons that a Message lists, such as "2 Insufficient cpu".
type Part struct {
	// Count is how many nodes or node groups the reason applies to. It is 0 if the message gives no count.
	Count int `json:"count"`
	// Reason is the reason as it appears in the message, without the count.
	Reason string `json:"reason"`
	// Meaning explains what the reason means.
	Meaning string `json:"meaning"`
	// Try suggests what to do about the reason.
	Try string `json:"try"`
	// Preemption is true if the reason comes from the part of the message that says why preemption does not help.
	Preemption bool `json:"preemption"`
}
