package session

import (
	"encoding/json"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/strip"
	"github.com/kubewhen/kubewhen/internal/present/answer"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// share returns the YAML for a link or a snippet. Private input is stripped, unless the user has asked for all of it.
func (s *Session) share(whole bool) *Share {
	input := s.latest.Run.Input()
	share := &Share{Start: s.shown.Run.Start().Format(time.RFC3339)}
	// If the latest YAML hasn't been read yet, it is unknown whether it is private, so stripping is the safe choice.
	if !whole && (!s.current() || input.Private() != "") {
		share.Text, share.Stripped = strip.Text(input), prose(input.SayStripped())
		return share
	}
	for _, file := range input.Files {
		share.Text = manifest.AppendDocument(share.Text, file.Text)
	}
	return share
}

// export copies or downloads the results. Private input is stripped and simulated again, so that no message can quote a removed field.
func (a use) export() {
	a.state.Dialog = ""
	screen, message, remark := a.screen(a.state), "", ""
	if input := a.shown.Run.Input(); input.Private() != "" {
		screen.Shown = scene.NewModel(result.Finish(sim.New(strip.Copy(input), sim.Options{Now: a.shown.Run.Start()})))
		remark = input.SayStripped()
	}
	switch run := screen.Shown.Run; a.argument {
	case "markdown":
		a.Copy, message = answer.Markdown(answer.Brief(run, 0, "")), "Copied the results as Markdown."
	case "json":
		if !answer.Fits(run) {
			a.tell("The report is too large to create in a browser. Download your YAML and use `kubewhen run --json` instead.")
			return
		}
		encoded, _ := json.Marshal(answer.Report(run, 0, a.state.Pod)) // Plain data always encodes.
		a.Download = &Download{"kubewhen-report.json", "application/json", string(encoded)}
	case "svg":
		a.Download = &Download{"kubewhen-timeline.svg", "image/svg+xml", screen.TimelineSVG()}
	case "ics":
		a.Download = &Download{Name: "kubewhen.ics", Type: "text/calendar"}
		a.Download.Content, message = answer.Calendar(run)
	}
	a.Message = prose(words.Sentences(message, remark))
}
