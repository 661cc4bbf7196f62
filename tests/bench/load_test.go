package bench

import (
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/tests/fixture"
)

func loadAndRun(b *testing.B, loader *load.Loader, files ...manifest.File) *result.Run {
	input := loader.Load(files...)
	require.Empty(b, input.Refused)
	require.False(b, input.Broken || input.OverLimit)
	return result.Finish(sim.New(input, sim.Options{Now: fixture.DumpTime}))
}

func loadDump(nodes int, asJSON bool) manifest.File {
	return manifest.File{Name: "dump", Text: fixture.Dump(nodes, 25*nodes, asJSON)}
}

// loadCost is the cost of a piece of work, with the shortest time that was measured.
// Short work is repeated until it lasts about as long as the work that it is compared with.
// Otherwise it would slip in between garbage collections and other processes, and look cheaper than it is.
type loadCost struct {
	time            time.Duration
	allocated, kept float64 // bytes
}

func (c *loadCost) measure(times int, work func() any) {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.GC() // A sync.Pool is emptied only by the second collection.
	runtime.ReadMemStats(&before)
	start := time.Now()
	results := make([]any, times)
	for i := range results {
		results[i] = work()
	}
	if took := time.Since(start) / time.Duration(times); c.time == 0 || took < c.time {
		c.time = took
	}
	runtime.GC()
	runtime.ReadMemStats(&after)
	runtime.KeepAlive(results)
	c.allocated = float64(after.TotalAlloc-before.TotalAlloc) / float64(times)
	c.kept = (float64(after.HeapAlloc) - float64(before.HeapAlloc)) / float64(times)
}

func (c *loadCost) milliseconds() float64 { return c.time.Seconds() * 1000 }

// BenchmarkLoadScaling loads and simulates a dump of 20 nodes and 500 pods, and another that is ten times larger. Each ratio should be at most 12.
func BenchmarkLoadScaling(b *testing.B) {
	const rounds = 5 // One round outlasts the default benchmark time, so b.Loop alone would run only one.
	for _, format := range []string{"yaml", "json"} {
		b.Run(format, func(b *testing.B) {
			files := [2]manifest.File{loadDump(20, format == "json"), loadDump(200, format == "json")}
			var costs [2]loadCost
			for b.Loop() {
				for range rounds {
					for i, file := range files {
						costs[i].measure([]int{10, 1}[i], func() any { return loadAndRun(b, load.NewLoader(), file) })
					}
				}
			}
			small, large := costs[0], costs[1]
			b.ReportMetric(float64(len(files[1].Text))/1e6, "text-MB")
			b.ReportMetric(large.milliseconds(), "load-ms")
			b.ReportMetric(large.kept/1e6, "kept-MB")
			b.ReportMetric(large.allocated/1e6, "allocated-MB")
			b.ReportMetric(large.milliseconds()/small.milliseconds(), "time-ratio")
			b.ReportMetric(large.kept/small.kept, "kept-ratio")
			b.ReportMetric(large.allocated/small.allocated, "allocated-ratio")
		})
	}
}
