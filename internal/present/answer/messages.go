package answer

import (
	"strings"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func messageTable(m report.Message) Table {
	t := Table{Title: m.Title, Rows: [][]string{{"Message", m.Text}}}
	if len(m.About) > 0 {
		t.Title += " (reported for " + words.SomeNames(m.About, 3) + ")"
	}
	add := func(label, text string) {
		text = strings.TrimSpace(text)
		if text != "" {
			t.add(label, text)
		}
	}
	add("Meaning", m.Meaning)
	for _, part := range m.Parts {
		add("", words.Sentences(words.Code(say.Part(part))+":", part.Meaning, part.Try))
	}
	add("To fix", m.Try)
	add("To check", m.Command)
	return t
}
