package goal

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/review"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// reviews are those that the statements about one run have needed so far.
type reviews map[whatif.Verb]*review.Review

func (c *check) review(verb whatif.Verb) *review.Review {
	if c.reviews[verb] == nil {
		c.reviews[verb] = review.New(c.run, review.Scope{Verbs: []whatif.Verb{verb}}).Finish()
	}
	c.reviewed = true
	return c.reviews[verb]
}

// survives is of the settled start, without the Scenario's events. Holding a drain up for ever is no way to survive it.
func (c *check) survives(verb whatif.Verb, code string) (bool, string) {
	r, id := c.review(verb), ":"+c.subject.Key()
	for _, harm := range []string{code, review.DrainBlocked} {
		if f := r.Find(harm + id); f != nil {
			return false, f.Message()
		}
	}
	switch settled := whatif.FindRoot(c.run.Settled(), c.subject.Key()); {
	case !settled.Exists() || settled.Live() == 0:
		return false, c.subject.Name() + " is not running to begin with"
	case settled.Kind() == "DaemonSet":
		return false, "A DaemonSet's pod belongs to its node, so it goes with it"
	case code == review.DownOnZoneLoss && !slices.ContainsFunc(whatif.Targets(c.run.Settled()), func(t whatif.Target) bool { return t.Kind == "zone" }):
		return false, "No node has a zone"
	}
	if f := r.Find(review.Unknown + id); f != nil {
		c.unknown = words.Clause(f.Message())
	}
	return true, c.subject.Name() + " always keeps a ready pod"
}

func (c *check) anyNodeDrains() (bool, string) {
	for _, f := range c.review(whatif.Drain).Findings() {
		if f.Code == review.DrainBlocked {
			return false, f.Message()
		}
	}
	if c.run.Settled().Pods().Len() == 0 {
		return false, "The text has no pods to drain"
	}
	return true, "No pod blocks a drain"
}
