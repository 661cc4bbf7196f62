package goal

import (
	"fmt"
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
	return fmt.Sprintf("%s is evicted at +%s. %s", aPod(c.run.Pod(e.Pod)), words.Duration(e.At), say.WhyEvicted(c.run, e))
}

// evictedTimes checks the number of evictions. It fails if a countdown is still running at the end, because a longer simulation would have one more.
func (c *check) evictedTimes() (bool, string) {
	evictions, saw := c.evictions(), c.noPod("is evicted")
	switch {
	case len(evictions) == 1 || len(evictions) > 0 && c.count == 0:
		saw = c.tellEviction(evictions[0])
	case len(evictions) > 1:
		saw = fmt.Sprintf("There are %s.", words.Count(len(evictions), "eviction"))
	}
	if len(evictions) != c.count {
		return false, saw
	}
	for i, countdown := range c.run.Countdowns().All() {
		if p := c.run.Pod(countdown.Pod); countdown.Canceled == result.Never && p.Active() && c.concerns(p) {
			return false, fmt.Sprintf("%s is still counting down to eviction when the simulation ends. %s",
				aPod(p), say.WhyCounting(c.run, new(c.run.Countdowns().At(i))))
		}
	}
	if !slices.ContainsFunc(c.pods, func(p result.Pod) bool { return p.Started() != result.Never }) {
		return false, c.noPod("ever runs")
	}
	return true, saw
}

// cause is a cause of eviction. A statement can give its phrase, or the id that the JSON report uses.
type cause struct{ id, phrase string }

var causes = []cause{
	{"taint", "a taint"}, {"preemption", "preemption"}, {"drain", "a drain"},
	{"nodeDeleted", "node deletion"}, {"pressure", "node pressure"}, {"reclaim", "a spot interruption"},
}

func parseCause(text string) (cause, error) {
	var phrases []string
	for _, c := range causes {
		if text == c.id || text == c.phrase {
			return c, nil
		}
		phrases = append(phrases, c.phrase)
	}
	return cause{}, notValid(text, "cause of eviction", "Use "+words.Or(words.Codes(phrases)))
}

func (c *check) evictedBy(wanted bool) (bool, string) {
	for _, e := range c.evictions() {
		if string(e.Cause) == c.cause.id {
			return wanted, c.tellEviction(e)
		}
	}
	if !slices.ContainsFunc(c.pods, func(p result.Pod) bool { return p.Started() != result.Never }) {
		return false, c.noPod("ever runs")
	}
	return !wanted, c.noPod("is evicted by " + c.cause.phrase)
}

func (c *check) firstEvictedAt() (bool, string) {
	if evictions := c.evictions(); len(evictions) > 0 {
		return evictions[0].At == c.duration, c.tellEviction(evictions[0])
	}
	return false, c.noPod("is evicted")
}

// evicted checks the time until the first eviction. It counts from the node's failure if there is one.
// Otherwise it counts from the start of the pod's countdown, or from the start of the simulation if no taint is involved.
func (c *check) evicted(least, most result.Time) (bool, string) {
	evictions := c.evictions()
	if len(evictions) == 0 {
		return false, c.noPod("is evicted")
	}
	e, since, event := evictions[0], result.Time(0), "the simulation starts"
	if e.Cause == history.ByTaint {
		countdown := c.run.Countdowns().At(e.Countdown)
		since, event = countdown.Start, "the taint starts to apply to it"
		if countdown.Failure != result.Never {
			since, event = countdown.Failure, "its node fails"
		}
	}
	delay := e.At - since
	return least <= delay && delay <= most, fmt.Sprintf("%s is evicted %s after %s.", aPod(c.run.Pod(e.Pod)), words.Duration(delay), event)
}

// outlook checks how long each pod would stay on its node if that node failed when the simulation starts.
func (c *check) outlook(least, most result.Time) (met bool, saw string) {
	saw = c.noPod("is running when the simulation starts")
	for _, o := range c.run.Settled().Outlooks(0) {
		if c.run.Settled().Root(o.Pod).ID() != c.subject.ID() {
			continue
		}
		if o.Total == result.Never {
			saw = fmt.Sprintf("%s would never be evicted if its node stopped sending heartbeats. %s", aPod(o.Pod), say.WhyOutlook(c.run, o))
		} else {
			saw = fmt.Sprintf("%s would be evicted %s after its node stopped sending heartbeats.", aPod(o.Pod), words.Duration(o.Total))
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
		return false, fmt.Sprintf("No PDB keeps any replicas of %s available.", c.name())
	}
	return kept >= c.count, fmt.Sprintf("A PDB keeps %s of %s available.", words.Count(kept, "replica"), c.name())
}
