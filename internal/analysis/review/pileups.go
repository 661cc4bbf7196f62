package review

import (
	"fmt"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/analysis/fleet"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// peakEnd is how long to simulate the CronJobs. It covers the coming week's first peaks in the number of Jobs, in CPU and in memory.
// It is 0 if no two Jobs run at the same time. With very many Jobs, it looks less than a week ahead.
func peakEnd(settled *result.Run) (end result.Time) {
	const mostJobs, margin = 20_000, 30 * time.Minute
	cronJobs := 0
	for s := range settled.Schedules().Values() {
		if s.Workload() != result.None {
			cronJobs++
		}
	}
	for span := 7 * 24 * time.Hour; cronJobs > 1; span /= 3 {
		p, jobs := fleet.New(settled, settled.Start(), span.Truncate(time.Minute)).Finish(), 0
		if p.MostJobs.Jobs < 2 {
			return 0
		}
		end = max(settled.Offset(p.MostJobs.At), settled.Offset(p.MostCPU.At), settled.Offset(p.MostMemory.At), 0) + margin
		for _, row := range p.Rows {
			if row.Workload() != result.None {
				jobs += row.Runs
			}
		}
		if float64(jobs)*float64(min(end, span))/float64(span) <= mostJobs || span < time.Hour {
			break
		}
	}
	return end
}

// checkPileUps simulates the CronJobs' busiest time.
func (r *Review) checkPileUps() {
	settled := r.Quiet.Settled()
	if w := settled.FindRoot(r.scope.Object); r.scope.Object != "" && (!w.Exists() || !w.IsCronJob()) || settled.OnSampleNodes() {
		return
	}
	r.PeakEnd = max(r.PeakEnd, peakEnd(settled))
	if r.PeakEnd == 0 {
		return
	}
	trial := whatif.Trial{Verb: whatif.Peak, Lasts: r.PeakEnd}
	r.Queue.Finish(func() *sim.Simulation { return trial.Branch(settled.Baseline(), settled) }, func(run *result.Run) {
		r.ranPeak = true
		r.reportPileUps(run, trial)
	})
}

// reportPileUps finds CronJobs that wait for each other. It leaves out a CronJob whose pod is Pending even when it runs alone.
func (r *Review) reportPileUps(run *result.Run, trial whatif.Trial) {
	worst := map[string]whatif.CrowdedOut{}
	waited := func(p result.Pod) result.Time { return min(p.Bound(), p.Stopped(), run.End()) - p.Created() }
	for _, wait := range whatif.PileUps(run) {
		object := run.Root(wait.Pod).Key()
		line := r.Assessment.Find(object)
		if was, known := worst[object]; line != nil && line.Cells[assess.Start].Code != assess.Pending && (!known || waited(wait.Pod) > waited(was.Pod)) {
			worst[object] = wait
		}
	}
	for _, object := range kube.Keys(worst) {
		p, s := worst[object].Pod, run.FindSchedule(object)
		var rivals []result.Schedule
		var names []string
		for _, rival := range worst[object].Rivals {
			rivals, names = append(rivals, run.FindSchedule(rival.Key())), append(names, rival.Name())
		}
		length := words.Duration(waited(p))
		if p.Bound() == result.Never {
			length = "at least " + length
		}
		f := r.report(object, PileUp, assess.PileUp, assess.Low, fmt.Sprintf("%s is Pending for %s because CronJobs overlap.", words.Code(nameIn(object)), length),
			fmt.Sprintf("On %s, its pod can't be scheduled while %s %s running.",
				run.Clock(p.Created()).In(s.Zone()).Format("Mon 2 Jan 15:04 MST"), words.SomeNames(names, 3), words.Pick(len(names), "is", "are")))
		trial.At = p.Created()
		f.Down, f.Trial, f.Pod = waited(p), trial, p.Name()
		if say.AssumedLengths(run, s, rivals) != nil {
			f.RestsOn = []problem.Code{problem.RuntimeAssumed}
		}
	}
}
