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
			"The simulation ends before %s is evicted. The pod's toleration expires at +%s. To see the eviction, set a longer `duration` in the Scenario.",
			c.cluster.Pods[last.Pod].Mention().A(), words.Duration(last.Due))
	}
}

// noteCloseCalls warns when a node recovers so close to the end of a countdown that a real cluster may or may not evict the pod.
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
				"On a real cluster, %s may or may not be evicted. Its node, %s, recovers within %s of the time when the pod's toleration expires.",
				p.Mention().A(), words.Code(n.Name), words.Duration(max(back-countdown.Due, countdown.Due-back, time.Second)))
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
