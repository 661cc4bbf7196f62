package answer

import (
	"strings"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// SayPart quotes one of a message's reasons.
func SayPart(part report.Part) string {
	text := part.Reason
	if part.Count > 0 {
		text = words.Number(part.Count) + " " + text
	}
	if part.Preemption {
		return "preemption: " + text
	}
	return text
}

func messageTable(m report.Message) Table {
	t := Table{strings.TrimSuffix(m.Title+": "+words.Some(m.About, few), ": "), [][]string{{"It says", m.Text}}}
	add := func(label, text string) {
		text = strings.TrimSpace(text)
		if text != "" {
			t.add(label, text)
		}
	}
	add("It means", m.Meaning)
	for _, part := range m.Parts {
		add("", SayPart(part)+" — "+part.Meaning+" "+part.Try)
	}
	add("Try", m.Try)
	add("To settle it", m.Command)
	return t
}
