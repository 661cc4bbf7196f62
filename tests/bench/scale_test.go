//go:build unix

package bench

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/tests/fixture"
)

// BenchmarkScale runs the CLI, and reports its CPU time and peak memory.
func BenchmarkScale(b *testing.B) {
	folder := b.TempDir()
	program, input := filepath.Join(folder, "kubewhen"), filepath.Join(folder, "input")
	require.NoError(b, exec.CommandContext(b.Context(), "go", "build", "-o", folder, "../../cmd/kubewhen", "./measure").Run())
	for _, c := range []struct {
		name   string
		asJSON bool
		text   func() string
	}{
		{"300 CronJobs for a week", false, func() string { return fixture.MixedCronJobs(300, 100, "7d") }},
		{"the same as JSON", true, func() string { return fixture.MixedCronJobs(300, 100, "7d") }},
		{"300 CronJobs for a month", false, func() string { return fixture.MixedCronJobs(300, 100, "31d") }},
		{"each minute for a year", false, func() string { return fixture.Minutely("365d") }},
		{"2,000 pods that fit nowhere", false, fixture.Unschedulable},
		{"Karpenter launches nodes for 10,000 pods", false, func() string { return fixture.Provisioned(1000) }},
		{"1,000 nodes and 30,000 pods", false, func() string { return fixture.Dump(1000, 30_000, true) }},
		{"5,000 nodes and 150,000 pods", false, func() string { return fixture.Dump(5000, 150_000, true) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			require.NoError(b, os.WriteFile(input, []byte(c.text()), 0o600))
			for b.Loop() {
				said, err := exec.CommandContext(b.Context(), filepath.Join(folder, "measure"), program, "run", "--json="+strconv.FormatBool(c.asJSON), "--now=2027-03-13T09:07:00Z", input).Output()
				require.NoError(b, err)
				var seconds, peak float64
				limited := true
				_, _ = fmt.Sscan(string(said), &seconds, &peak, &limited)
				require.False(b, limited)
				b.ReportMetric(seconds, "cpu-s")
				b.ReportMetric(peak, "peak-MiB")
			}
		})
	}
}

// BenchmarkGrowth simulates an input and another that is ten times larger. The ratio of their times should be at most 15.
// The drains are an exception, because ten times as many pods are each checked against ten times as many nodes.
func BenchmarkGrowth(b *testing.B) {
	for _, c := range []struct {
		name  string
		small int
		text  func(int) string
	}{{"rollout", 500, fixture.Rollout}, {"piled-up Jobs", 3, fixture.PiledUp}, {"drains", 50, fixture.DrainInTurn}} {
		b.Run(c.name, func(b *testing.B) {
			var costs [2]loadCost
			for b.Loop() {
				for range 3 {
					for i, size := range []int{c.small, 10 * c.small} {
						input := load.NewLoader().Load(manifest.File{Text: c.text(size)})
						costs[i].measure([]int{10, 1}[i], func() any { return result.Finish(sim.New(input, sim.Options{Now: fixture.DumpTime})) })
					}
				}
			}
			b.ReportMetric(costs[1].milliseconds(), "large-ms")
			b.ReportMetric(costs[1].milliseconds()/costs[0].milliseconds(), "time-ratio")
		})
	}
}
