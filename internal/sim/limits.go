package sim

import (
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// A run stops when it reaches one of these limits.
const (
	// MaxEvents counts the events that every Job has as a quarter each, since they cost less.
	MaxEvents = 1_000_000
	// MaxPodsEver counts pods that have ended too. It keeps a run near 1 GB, and leaves room for a CronJob that fires each minute for a year.
	MaxPodsEver = 550_000
)

// usage is how much of one limit a run has used, as a fraction.
type usage struct {
	fraction float64
	limit    int
	unit     string
}

// nearestLimit gives the limit of which the run has used the most.
func nearestLimit(c *cluster.Cluster) usage {
	const stepsPerEvent = 5 // Counting steps bounds the work that logs nothing, such as retries with the same outcome.
	jobEvents := c.Events.Len() - c.Events.Worded()
	nearest := usage{float64(c.Events.Worded()+jobEvents/4) / MaxEvents, MaxEvents, "events"}
	if fraction := float64(c.Steps) / float64(stepsPerEvent*(MaxEvents+jobEvents)); fraction > nearest.fraction {
		nearest = usage{fraction, MaxEvents, "events' worth of work, retries included"}
	}
	if fraction := float64(len(c.Pods)) / MaxPodsEver; fraction > nearest.fraction {
		nearest = usage{fraction, MaxPodsEver, "pods in one run"}
	}
	return nearest
}

// runawayGuard recognizes a run that repeats itself so fast that it cannot reach its end. Such a run would take
// half a minute and a gigabyte to reach a limit, so it is stopped once its pace is known.
type runawayGuard struct {
	changes  int // how often the text may replace every pod without repeating itself
	jobPods  int // the pods that the Jobs of the text need, unless those alone are past the limit
	mostPods int // at one moment so far
	// turns are the times of the Scenario's one-off events that are still to come, in order. Any of them may start or end what repeats.
	turns []cluster.Time
	// The pace is measured from the last of those that has passed.
	since      cluster.Time
	usedBefore float64
}

func newRunawayGuard(input *manifest.Input, start time.Time) *runawayGuard {
	guard := &runawayGuard{changes: 1 + len(input.Script)}
	if input.Scenario != nil {
		for _, step := range input.Scenario.Object.(*manifest.Scenario).Steps {
			guard.changes += max(1, len(step.Script))
			if step.Window == "" {
				guard.turns = append(guard.turns, step.At.Since(start))
			}
		}
		slices.Sort(guard.turns)
	}
	for _, item := range input.Items {
		if job, isJob := item.Object.(*kube.Job); isJob {
			guard.jobPods = min(guard.jobPods+int(kube.Or(job.Spec.Completions, 1)), MaxPodsEver)
		}
	}
	if guard.jobPods == MaxPodsEver {
		guard.jobPods = 0
	}
	return guard
}

// isRunaway reports whether the run would use a limit twice over if it kept its pace until its next one-off event, or its end.
// A large cluster does much of its work in bursts, such as an upgrade, so the work that its size explains is not counted.
func (g *runawayGuard) isRunaway(c *cluster.Cluster, used float64) bool {
	const sample, eventsPerChange = 0.1, 20
	g.mostPods = max(g.mostPods, c.PodCount)
	bursts := float64(g.mostPods+len(c.Nodes))*float64(g.changes)*eventsPerChange/MaxEvents + float64(g.jobPods)/MaxPodsEver
	for len(g.turns) > 0 && g.turns[0] < c.Now {
		g.since, g.usedBefore, g.turns = max(0, g.turns[0]), used, g.turns[1:]
	}
	until := c.End
	if len(g.turns) > 0 {
		until = min(until, g.turns[0])
	}
	repeated := used - g.usedBefore - bursts
	return repeated > sample && repeated*float64(until-g.since) > 2*float64(c.Now-g.since)
}

// stopIfOverLimit ends a run that has reached a limit, or is bound to. It reports whether it did.
func (s *Simulation) stopIfOverLimit() bool {
	c := s.cluster
	var reason string
	switch used := nearestLimit(c); {
	case used.fraction >= 1:
		reason = "It reached the limit of " + words.Number(used.limit) + " " + used.unit + "."
	case c.TooManyPods():
		reason = "It reached the limit of " + words.Number(cluster.MaxPods) + " pods at once."
	case s.guard != nil && s.guard.isRunaway(c, used.fraction):
		reason = "At this pace it would pass the limit of " + words.Number(used.limit) + " " + used.unit + " long before its end."
	default:
		return false
	}
	c.End, c.Limited = c.Now, true
	c.Note(c.Input.Scenario, problem.Warning, problem.Limit, "spec.duration",
		"The run stopped at %s, %s after the start. %s Nothing later is shown. Shorten the duration, or leave out what repeats.",
		c.Clock(c.Now).Format(time.RFC3339), words.Duration(c.Now), reason)
	c.Conclude()
	return true
}
