package answer

import (
	"strings"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func messageTable(m report.Message) Table {
	t := Table{words.Join(": ", m.Title, words.Some(m.About, 3)), [][]string{{"It says", m.Text}}}
	add := func(label, text string) {
		text = strings.TrimSpace(text)
		if text != "" {
			t.add(label, text)
		}
	}
	add("It means", m.Meaning)
	for _, part := range m.Parts {
		add("", say.Part(part)+" — "+part.Meaning+" "+part.Try)
	}
	add("Try", m.Try)
	add("To settle it", m.Command)
	return t
}
