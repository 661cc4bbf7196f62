package review

import (
	"fmt"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/fleet"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/present/say"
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

// judgePileUps finds CronJobs that wait for each other. It leaves out a CronJob whose pod is Pending even when it runs alone.
func (j judge) judgePileUps() {
	worst := map[result.Workload]whatif.CrowdedOut{}
	waited := func(p result.Pod) result.Time { return min(p.Bound(), p.Stopped(), j.run.End()) - p.Created() }
	for _, wait := range whatif.PileUps(j.run) {
		w := j.run.Root(wait.Pod)
		if was, known := worst[w]; j.Find(Pending+":"+w.Key()) == nil && (!known || waited(wait.Pod) > waited(was.Pod)) {
			worst[w] = wait
		}
	}
	for w, wait := range worst {
		p, s := wait.Pod, whatif.FindSchedule(j.run, w.Key())
		var rivals []result.Schedule
		var names []string
		for _, rival := range wait.Rivals {
			rivals, names = append(rivals, whatif.FindSchedule(j.run, rival.Key())), append(names, rival.Name())
		}
		f := Finding{Code: PileUp, Severity: Low, Down: waited(p), Title: title(pileUp, w, words.Duration(waited(p))),
			Detail: fmt.Sprintf("On %s, its pod can't be scheduled while %s %s running.",
				j.run.Clock(p.Created()).In(s.Zone()).Format("Mon 2 Jan 15:04 MST"), words.SomeNames(names, 3), words.Pick(len(names), "is", "are"))}
		if p.Bound() == result.Never {
			f.Title = title(endlessPileUp, w, words.Duration(waited(p)))
		}
		if say.AssumedLengths(j.run, s, rivals) != nil {
			f.RestsOn = problem.Names(problem.RuntimeAssumed)
		}
		j.trial.At = p.Created()
		j.find(w, p, f)
	}
}
