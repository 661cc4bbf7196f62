package session

import (
	"encoding/json"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/strip"
	"github.com/kubewhen/kubewhen/internal/present/answer"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/sim"
)

// share gives the text for a link or a snippet. Private input is stripped, unless the reader has asked for the whole of it.
func (s *Session) share(whole bool) *Share {
	input := s.latest.Run.Input()
	share := &Share{Start: s.shown.Run.Start().Format(time.RFC3339)}
	// While the text has not been read, the input is that of an earlier text, and stripping is the safe side.
	if !whole && (!s.current() || input.Private() != "") {
		share.Text, share.Stripped = strip.Text(input), input.SayStripped()
		return share
	}
	for _, file := range input.Files {
		share.Text = manifest.AppendDocument(share.Text, file.Text)
	}
	return share
}

// export simulates the stripped form of private input, so that no message can quote what stripping leaves out.
func (a use) export() {
	a.state.Dialog = ""
	screen, remark := a.screen(a.state), ""
	if input := a.shown.Run.Input(); input.Private() != "" {
		screen.Shown = scene.NewModel(result.Finish(sim.New(strip.Copy(input), sim.Options{Now: a.shown.Run.Start()})))
		remark = input.SayStripped()
	}
	switch run := screen.Shown.Run; a.argument {
	case "markdown":
		a.Copy, a.Message = answer.Markdown(answer.Brief(run, 0, "")), "The answers are on the clipboard, as Markdown."
	case "json":
		if !answer.Fits(run) {
			a.Message = "This run's report is too large for a browser's tab. Download the text, and use kubewhen run --json."
			return
		}
		encoded, _ := json.Marshal(answer.Report(run, 0, a.state.Pod)) // plain data always encodes
		a.Download = &Download{"kubewhen-report.json", "application/json", string(encoded)}
	case "svg":
		a.Download = &Download{"kubewhen-timeline.svg", "image/svg+xml", screen.TimelineSVG()}
	case "ics":
		a.Download = &Download{Name: "kubewhen.ics", Type: "text/calendar"}
		a.Download.Content, a.Message = answer.Calendar(run)
	}
	a.Message = strings.TrimSpace(a.Message + " " + remark)
}
