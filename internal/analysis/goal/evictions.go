package goal

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func (c *check) evictions() (evictions []*history.Eviction) {
	for i, e := range c.run.Evictions().All() {
		if c.concerns(c.run.Pod(e.Pod)) {
			evictions = append(evictions, new(c.run.Evictions().At(i)))
		}
	}
	return evictions
}

func (c *check) tellEviction(e *history.Eviction) string {
	return c.run.Pod(e.Pod).ShortName() + " is evicted at +" + words.Duration(e.At) + ": " + say.WhyEvicted(c.run, e)
}

// evictedTimes is not met while a countdown runs at the end: a longer run would count one more.
func (c *check) evictedTimes() (bool, string) {
	evictions, saw := c.evictions(), c.noPod("is evicted")
	switch {
	case len(evictions) == 1 || len(evictions) > 0 && c.count == 0:
		saw = c.tellEviction(evictions[0])
	case len(evictions) > 1:
		saw = "There are " + words.Count(len(evictions), "eviction")
	}
	if len(evictions) != c.count {
		return false, saw
	}
	for i, countdown := range c.run.Countdowns().All() {
		if p := c.run.Pod(countdown.Pod); countdown.Canceled == result.Never && p.Active() && c.concerns(p) {
			return false, p.ShortName() + " is still counting down when the run ends: " + say.WhyCounting(c.run, new(c.run.Countdowns().At(i)))
		}
	}
	if !slices.ContainsFunc(c.pods, func(p result.Pod) bool { return p.Started() != result.Never }) {
		return false, c.noPod("ever runs")
	}
	return true, saw
}

var causes = []string{"taint", "preemption", "drain", "nodeDeleted", "pressure", "reclaim"}

func (c *check) evictedBy(wanted bool) (bool, string) {
	for _, e := range c.evictions() {
		if string(e.Cause) == c.word {
			return wanted, c.tellEviction(e)
		}
	}
	if !slices.ContainsFunc(c.pods, func(p result.Pod) bool { return p.Started() != result.Never }) {
		return false, c.noPod("ever runs")
	}
	return !wanted, c.noPod("is evicted by " + c.word)
}

func (c *check) firstEvictedAt() (bool, string) {
	if evictions := c.evictions(); len(evictions) > 0 {
		return evictions[0].At == c.duration, c.tellEviction(evictions[0])
	}
	return false, c.noPod("is evicted")
}

// evicted measures the first eviction from its cause: the node's failure, else the taint, else the start.
func (c *check) evicted(least, most result.Time) (bool, string) {
	evictions := c.evictions()
	if len(evictions) == 0 {
		return false, c.noPod("is evicted")
	}
	e, since, cause := evictions[0], result.Time(0), "the start"
	if e.Cause == history.ByTaint {
		countdown := c.run.Countdowns().At(e.Countdown)
		since, cause = countdown.Start, "it meets the taint"
		if countdown.Failure != result.Never {
			since, cause = countdown.Failure, "its node fails"
		}
	}
	return least <= e.At-since && e.At-since <= most, c.run.Pod(e.Pod).ShortName() + " is evicted " + words.Duration(e.At-since) + " after " + cause
}

func (c *check) outlook(least, most result.Time) (met bool, saw string) {
	saw = c.noPod("is running at the start")
	for _, o := range c.run.Settled().Outlooks(0) {
		if c.run.Settled().Root(o.Pod).ID() != c.subject.ID() {
			continue
		}
		if o.Total == result.Never {
			saw = o.Pod.ShortName() + " would never be evicted: " + say.WhyOutlook(c.run, o)
		} else {
			saw = o.Pod.ShortName() + " would be evicted after " + words.Duration(o.Total)
		}
		met = least <= o.Total && o.Total <= most
		if !met {
			break
		}
	}
	return met, saw
}

func (c *check) protected() (bool, string) {
	kept := -1
	for _, p := range c.pods {
		if !p.Active() {
			continue
		}
		if desired := c.run.Protected(p); kept < 0 || desired < kept {
			kept = desired
		}
	}
	if kept <= 0 {
		return false, "No budget keeps any of its pods"
	}
	return kept >= c.count, "Its budget keeps " + words.Count(kept, "replica")
}
