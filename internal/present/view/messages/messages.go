// Package messages draws the Messages tab.
package messages

import (
	"strconv"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/controls"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// List explains the cluster messages that were found in the input.
func List(l controls.Lists, all []report.Message) ui.Node {
	const few = 10
	from, to, pager := l.Page("messages", len(all), few)
	var drawn []ui.Node
	for i, m := range all[from:to] {
		var parts []ui.Node
		for _, part := range m.Parts {
			parts = append(parts, ui.El("li", ui.El("strong", say.Part(part)),
				ui.El("p", ui.Prose(part.Meaning), " ", ui.When(part.Try != "", ui.El("span.muted", ui.Prose(part.Try))))))
		}
		var about ui.Node
		if len(m.About) > 0 {
			about = ui.Description("This message is about " + words.Some(words.Codes(m.About), 3) + ".")
		}
		drawn = append(drawn, ui.El("article.message", ui.Attrs("id", "message-"+strconv.Itoa(from+i)),
			ui.Sentence(m.Title+"."), about, ui.El("p.event", m.Text),
			ui.When(m.Meaning != "", ui.El("p.description", ui.Prose(m.Meaning))), ui.When(parts != nil, ui.El("ul.parts", parts)),
			ui.When(m.Try != "", ui.El("p.callout.note", ui.El("strong", "What to do: "), ui.Prose(m.Try))),
			ui.El("p.controls", ui.El("span.muted", "To check:"), ui.El("code", m.Command),
				ui.Button("button.small", ui.Act(action.Copy, m.Command), "Copy"))))
	}
	return ui.Panel("messages", "Messages", drawn, pager)
}
