// Package engine says when schedules fire, where pods land and when they are evicted.
//
// It is pure: the same text and options give the same report, natively and in WebAssembly.
package engine

import (
	"time"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/review"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/present/answer"
	"github.com/kubewhen/kubewhen/internal/sim"
)

// Options shape a run and its report.
type Options struct {
	// Now is the start, unless the text's Scenario has one. The engine never reads a clock itself.
	Now time.Time
	// Firings is how many to list for each schedule. Zero means 10.
	Firings int
	// Explain names a pod, as namespace/name, whose placement is given node by node even in a large cluster.
	Explain string
	// Fixes is for how many groups of like findings a review searches for a proven fix, worst first.
	Fixes int
}

// File is one input, in UTF-8 or UTF-16. Its name appears in diagnostics.
type File struct{ Name, Text string }

// Evaluate runs one text. Bad input gives diagnostics, not a failure.
func Evaluate(text string, options Options) *report.Report {
	return new(Engine).Evaluate([]File{{Name: "input", Text: text}}, options)
}

// Engine remembers what it has parsed, so that evaluating an edited text again is quick.
// The zero Engine is ready to use. It is not safe for concurrent use.
type Engine struct{ loader *load.Loader }

// Evaluate runs several files as one cluster. A later object replaces an earlier one of the same name.
func (e *Engine) Evaluate(files []File, options Options) *report.Report {
	return answer.Report(result.Finish(e.start(files, options)), options.Firings, options.Explain)
}

// Review tries what commonly goes wrong on the cluster of one text, and ranks what it finds. The Scenario's events are set aside.
func Review(text string, options Options) *report.Review {
	return new(Engine).Review([]File{{Name: "input", Text: text}}, options)
}

// Review takes several files as one cluster, as Evaluate does.
func (e *Engine) Review(files []File, options Options) *report.Review {
	settled := result.Settle(e.start(files, options))
	return review.New(settled, review.Scope{}).Report(e.loader, options.Fixes)
}

func (e *Engine) start(files []File, options Options) *sim.Simulation {
	if e.loader == nil {
		e.loader = load.NewLoader()
	}
	texts := make([]manifest.File, len(files))
	room := manifest.MaxBytes
	for i, file := range files {
		stream := load.NewStream(file.Name, room)
		stream.Write(file.Text)
		texts[i] = stream.File()
		room -= len(texts[i].Text) - texts[i].Slim
	}
	return sim.New(e.loader.Load(texts...), sim.Options{Now: options.Now})
}
