package bench

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/review"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/tests/fixture"
)

// BenchmarkIdle simulates the same node failure, followed by either an hour or a year in which nothing happens.
func BenchmarkIdle(b *testing.B) {
	for _, duration := range []string{"1h", "365d"} {
		b.Run(duration, func(b *testing.B) {
			input := load.NewLoader().Load(manifest.File{Name: "cluster", Text: fixture.Placement(fixture.Replicas, 50, 200)},
				manifest.File{Name: "scenario", Text: "apiVersion: kubewhen/v1\nkind: Scenario\nspec: {duration: " + duration + ", events: [{at: 1m, fail: node-1}]}\n"})
			var run *result.Run
			for b.Loop() {
				run = result.Finish(sim.New(input, sim.Options{Now: fixture.DumpTime}))
			}
			require.NotEmpty(b, run.Evictions().Clone())
			b.ReportMetric(float64(run.EventCount()), "events")
		})
	}
}

// BenchmarkSweep compares a failure test with a plain run, which reads the dump and simulates it as kubewhen run does before it prints.
// The time for a failure test includes one plain run.
func BenchmarkSweep(b *testing.B) {
	dump := manifest.File{Name: "dump", Text: fixture.Dump(200, 5000, false)}
	plain := func() *result.Run {
		return result.Finish(sim.New(load.NewLoader().Load(dump), sim.Options{Now: fixture.DumpTime}))
	}
	b.Run("plain run", func(b *testing.B) {
		for b.Loop() {
			plain()
		}
	})
	for _, name := range []string{"failures", "drains"} {
		b.Run(name, func(b *testing.B) {
			var sweep *assess.Sweep
			for b.Loop() {
				for sweep = assess.NewSweep(plain(), name == "drains"); sweep.Step(); {
				}
			}
			b.ReportMetric(float64(len(sweep.Cases)), "cases")
		})
	}
}

// BenchmarkReview times a review, including reading the dump. It should cost at most ten of BenchmarkSweep's plain runs.
func BenchmarkReview(b *testing.B) {
	dump := manifest.File{Name: "dump", Text: fixture.Dump(200, 5000, false)}
	var plain, first, whole time.Duration
	var r *review.Review
	for b.Loop() {
		start := time.Now()
		result.Finish(sim.New(load.NewLoader().Load(dump), sim.Options{Now: fixture.DumpTime}))
		plain, start = plain+time.Since(start), time.Now()
		r = review.New(result.Settle(sim.New(load.NewLoader().Load(dump), sim.Options{Now: fixture.DumpTime})), assess.Scope{}, nil)
		for len(r.Findings()) == 0 && r.Step() {
		}
		first += time.Since(start)
		r.Report()
		whole += time.Since(start)
	}
	b.ReportMetric(float64(whole)/float64(plain), "plain-runs")
	b.ReportMetric(float64(first)/float64(plain), "plain-runs-to-first-finding")
	trials := 0
	for test := range assess.TestCount {
		trials += r.Trials[test] + r.Alone[test]
	}
	b.ReportMetric(float64(trials), "trials")
	b.ReportMetric(float64(len(r.Findings())), "findings")
}
