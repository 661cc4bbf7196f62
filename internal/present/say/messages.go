package say

import (
	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Part quotes one of the reasons in a scheduler message.
func Part(part report.Part) string {
	text := part.Reason
	if part.Count > 0 {
		text = words.Number(part.Count) + " " + text
	}
	if part.Preemption {
		return "preemption: " + text
	}
	return text
}
