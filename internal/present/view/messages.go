package view

import (
	"strconv"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// messages explains what the cluster said in the text.
func (l lists) messages(all []report.Message) node {
	const few = 10
	from, to, pager := l.page("messages", len(all), few)
	var drawn []node
	for i, m := range all[from:to] {
		var parts []node
		for _, part := range m.Parts {
			parts = append(parts, el("li", el("strong", say.Part(part)), el("p", part.Meaning+" ", when(part.Try != "", el("span.muted", part.Try)))))
		}
		drawn = append(drawn, el("article.message", attrs("id", "message-"+strconv.Itoa(from+i)),
			sentence(m.Title, when(len(m.About) > 0, group{plain(": "), el("strong", words.Some(m.About, 3))}), "."), el("p.event", m.Text),
			when(m.Meaning != "", el("p.description", m.Meaning)), when(parts != nil, el("ul.parts", parts)),
			when(m.Try != "", el("p.callout.note", el("strong", "Try "), m.Try)),
			el("p.controls", el("span.muted", "To settle it"), el("code", m.Command), button("button.small", act("shell:copy", m.Command), "Copy"))))
	}
	return panel("messages", "Messages", drawn, pager)
}
