package review

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/fleet"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// peakEnd is how far to run the CronJobs on: past the first minutes of the coming week at which they are most, and ask for most.
// It is 0 if no two of them run at once. With very many Jobs it looks less far ahead.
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

// judgePileUps leaves out a CronJob whose pod finds no node even when it fires alone.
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
		f := Finding{Code: PileUp, Severity: Low, Down: waited(p), Harm: "is Pending for " + words.Duration(waited(p)), Cause: "in a pile-up of CronJobs",
			Detail: "On " + j.run.Clock(p.Created()).In(s.Zone()).Format("Mon 2 Jan 15:04 MST") + " it finds no node, while " +
				words.Some(names, 3) + words.Pick(len(names), " runs", " run")}
		if p.Bound() == result.Never {
			f.Harm = "is Pending for at least " + words.Duration(waited(p))
		}
		if say.AssumedLengths(j.run, s, rivals) != nil {
			f.RestsOn = problem.Names(problem.RuntimeAssumed)
		}
		j.trial.At = p.Created()
		j.find(w, p, f)
	}
}
