package tainteviction

import (
	"sort"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func (c *Controller) noteUnfinishedCountdowns(cluster.Time) {
	var last *history.Countdown
	for i := range c.cluster.History.Countdowns {
		countdown, p := &c.cluster.History.Countdowns[i], c.cluster.Pods[c.cluster.History.Countdowns[i].Pod]
		if c.of(p) == countdown && p.Replaces == cluster.None && (last == nil || countdown.Due > last.Due) {
			last = countdown
		}
	}
	if last != nil && last.Due > c.cluster.End {
		c.cluster.Note(c.cluster.Input.Scenario, problem.Note, problem.StillCounting, "spec.duration",
			"The run ends while %s is still counting down: it is evicted %s after the start. Set a longer duration in the Scenario to see that.",
			c.cluster.Pods[last.Pod].Name, words.Duration(last.Due))
	}
}

// noteCloseCalls warns where a node recovers so near the end of a countdown that a real cluster may go either way.
func (c *Controller) noteCloseCalls(cluster.Time) {
	ranges := NewRanges(c.cluster)
	for i := range c.cluster.History.Countdowns {
		countdown := &c.cluster.History.Countdowns[i]
		if countdown.Tainting == cluster.None {
			continue
		}
		p, own := c.cluster.Pods[countdown.Pod], c.cluster.History.Taintings[countdown.Tainting]
		n := c.cluster.Nodes[p.Node]
		back := readyAfter(n, countdown.Start)
		// The taint stays until the pass after the recovery.
		if back == cluster.Never || back+latency.Monitor < countdown.Due-(own.At-own.Sooner) || countdown.Canceled < min(back, countdown.Due) {
			continue
		}
		if _, latest := ranges.Of(countdown); back < latest {
			c.cluster.Note(c.cluster.Input.Scenario, problem.Warning, problem.CloseCall, "spec.events",
				"%s recovers within %s of the end of %s's countdown. On a real cluster the pod may or may not be evicted.",
				n.Name, words.Duration(max(back-countdown.Due, countdown.Due-back, time.Second)), p.Name)
			return
		}
	}
}

func readyAfter(n *cluster.Node, t cluster.Time) cluster.Time {
	for _, state := range n.Timeline[sort.Search(len(n.Timeline), func(i int) bool { return n.Timeline[i].From > t }):] {
		if state.Condition == history.Ready {
			return state.From
		}
	}
	return cluster.Never
}
