package sim

import (
	"fmt"
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// A simulation stops when it reaches one of these limits.
const (
	// MaxEvents limits the event log. The routine events of Jobs count as a quarter each, because they use less memory.
	MaxEvents = 1_000_000
	// MaxPodsEver includes pods that have ended. It keeps memory near 1 GB, and is enough for a CronJob that runs every minute for a year.
	MaxPodsEver = 550_000
)

// usage is the fraction of one limit that a simulation has used.
type usage struct {
	fraction float64
	limit    int
	unit     string
}

// nearestLimit returns the limit that the simulation is closest to reaching.
func nearestLimit(c *cluster.Cluster) usage {
	const stepsPerEvent = 5 // Counting steps bounds the work that logs nothing, such as retries with the same outcome.
	jobEvents := c.Events.Len() - c.Events.Worded()
	nearest := usage{float64(c.Events.Worded()+jobEvents/4) / MaxEvents, MaxEvents, "events"}
	if fraction := float64(c.Steps) / float64(stepsPerEvent*(MaxEvents+jobEvents)); fraction > nearest.fraction {
		nearest = usage{fraction, MaxEvents, "events (counting retries and other work that isn't logged)"}
	}
	if fraction := float64(len(c.Pods)) / MaxPodsEver; fraction > nearest.fraction {
		nearest = usage{fraction, MaxPodsEver, "pods in total"}
	}
	return nearest
}

// runawayGuard detects a simulation that loops so fast that it can't finish. Such a simulation would take
// half a minute and a gigabyte to reach a limit, so it is stopped as soon as its rate is known.
type runawayGuard struct {
	changes  int // how many times the input could replace every pod without being in a loop
	jobPods  int // the pods that the input's Jobs need, or 0 if those alone exceed the limit
	mostPods int // the highest pod count so far
	// turns are the sorted times of the Scenario's remaining one-off events. Any of those events may start or end a loop.
	turns []cluster.Time
	// The rate is measured from the most recent of those events.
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

// isRunaway reports whether, at the current rate, the simulation would use twice a limit before its next one-off event or its end.
// A large cluster does much of its work in bursts, such as an upgrade, so work that the cluster's size explains isn't counted.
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

// stopIfOverLimit ends a simulation that has reached a limit or is certain to. It reports whether it did.
func (s *Simulation) stopIfOverLimit() bool {
	c := s.cluster
	var reason string
	switch used := nearestLimit(c); {
	case used.fraction >= 1:
		reason = fmt.Sprintf("It reached the limit of %s %s.", words.Number(used.limit), used.unit)
	case c.TooManyPods():
		reason = fmt.Sprintf("It reached the limit of %s pods at the same time.", words.Number(cluster.MaxPods))
	case s.guard != nil && s.guard.isRunaway(c, used.fraction):
		reason = fmt.Sprintf("At this rate, it would exceed the limit of %s %s long before finishing.", words.Number(used.limit), used.unit)
	default:
		return false
	}
	c.End, c.Limited = c.Now, true
	c.Note(c.Input.Scenario, problem.Warning, problem.Limit, "spec.duration",
		"The simulation stopped after %s, at %s. %s There are no results after that time. "+
			"Shorten the Scenario's `duration`, or remove whatever repeats most often.",
		words.Duration(c.Now), c.Clock(c.Now).Format(time.RFC3339), reason)
	c.Conclude()
	return true
}
