// Package engine simulates a Kubernetes cluster from its manifests.
// It reports when schedules run, which nodes pods are scheduled on, when pods are evicted, and why. It never contacts a cluster.
//
// Use [Evaluate] to simulate the input, and [Review] to test it against common failures.
// Use an [Engine] to pass several files, or to evaluate an input repeatedly while it is being edited.
// The [report] package describes the results.
//
// Results are deterministic. The same input and options always give the same report, both natively and in WebAssembly.
package engine

import (
	"time"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/analysis/fix"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/review"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/present/answer"
	"github.com/kubewhen/kubewhen/internal/sim"
)

// Options configures a simulation and its report.
type Options struct {
	// Now is the simulation's start time, unless a Scenario in the input sets spec.start.
	// The engine never reads the clock, so pass time.Now() to simulate from the present. The start time must be between the years 1970 and 2199.
	// Any other time, including the zero time, produces an error diagnostic.
	Now time.Time
	// AtOldDump starts the simulation of a cluster dump that is clearly old at the time when it was taken, instead of at Now.
	// Set it if Now is simply the current time.
	AtOldDump bool
	// Firings is how many upcoming runs Evaluate lists for each schedule. Zero means 10, and the maximum is 100,000.
	Firings int
	// Explain names a pod, as namespace/name. Evaluate reports each node's result for this pod even if the cluster has more than 100 nodes.
	Explain string
	// Fixes is how many searches for a fix Review may run. It searches once per problem,
	// for its worst finding, starting with the worst problem. Zero means no searches.
	Fixes int
}

// File is one input file. Text is its content, in UTF-8 or UTF-16. Name is used only to identify the file in the report.
type File struct{ Name, Text string }

// Evaluate simulates one input, such as YAML or JSON manifests, and returns the report. Diagnostics refer to the file as "input".
// Invalid input never makes Evaluate fail. It produces error diagnostics instead, so check [report.Report.HasErrors].
func Evaluate(text string, options Options) *report.Report {
	return new(Engine).Evaluate([]File{{Name: "input", Text: text}}, options)
}

// Engine caches what it has parsed, so that evaluating an input again after an edit is fast.
// The zero value is ready to use. An Engine is not safe for concurrent use.
type Engine struct{ loader *load.Loader }

// Evaluate is like the function [Evaluate], but simulates several files as one cluster.
// If an object is defined twice, the later definition wins.
// A workload's manifest that follows a dump of the live object is merged into it, as kubectl apply would do.
func (e *Engine) Evaluate(files []File, options Options) *report.Report {
	return answer.Report(result.Finish(e.start(files, options)), options.Firings, options.Explain)
}

// Review tests the cluster in one input against common failures, and returns its problems and their findings, worst first.
// It simulates node and zone failures, drains, a rolling upgrade, restarts, each HPA's maximum and a year of each schedule.
// It ignores the Scenario's events.
// Invalid input produces error diagnostics, so check [report.Review.HasErrors].
func Review(text string, options Options) *report.Review {
	return new(Engine).Review([]File{{Name: "input", Text: text}}, options)
}

// Review is like the function [Review], but treats several files as one cluster in the same way as [Engine.Evaluate].
func (e *Engine) Review(files []File, options Options) *report.Review {
	settled := result.Settle(e.start(files, options))
	return fix.Report(review.New(settled, assess.Scope{}, nil), e.loader, options.Fixes)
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
	return sim.New(e.loader.Load(texts...), sim.Options{Now: options.Now, AtOldDump: options.AtOldDump})
}
