package goal

import (
	"cmp"
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/review"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/present/say"
)

// reviews caches the reviews that the statements about one simulation have needed so far.
type reviews map[whatif.Verb]*review.Review

func (c *check) review(verb whatif.Verb) *review.Review {
	if c.reviews[verb] == nil {
		c.reviews[verb] = review.New(c.run, review.Scope{Verbs: []whatif.Verb{verb}}).Finish()
	}
	c.reviewed = true
	return c.reviews[verb]
}

// survives tests the cluster in its initial state, without the Scenario's events. A workload that blocks a drain doesn't count as surviving it.
func (c *check) survives(verb whatif.Verb, code string) (bool, string) {
	r, id := c.review(verb), ":"+c.subject.Key()
	for _, harm := range []string{code, review.DrainBlocked} {
		if f := r.Find(harm + id); f != nil {
			return false, f.Message()
		}
	}
	switch settled := whatif.FindRoot(c.run.Settled(), c.subject.Key()); {
	case !settled.Exists() || settled.Live() == 0:
		return false, c.name() + " isn't running when the simulation starts."
	case settled.Kind() == "DaemonSet":
		return false, c.name() + " is a DaemonSet, so each of its pods goes down with its node."
	case code == review.DownOnZoneLoss && !slices.ContainsFunc(whatif.Targets(c.run.Settled()), func(t whatif.Target) bool { return t.Kind == "zone" }):
		return false, "No node has a zone label."
	}
	if f := r.Find(review.Unknown + id); f != nil {
		c.unknown = f.Message()
	}
	return true, c.name() + " always has at least one Ready pod."
}

func (c *check) anyNodeDrains() (bool, string) {
	for _, f := range c.review(whatif.Drain).Findings() {
		if f.Code == review.DrainBlocked {
			return false, f.Message()
		}
		if f.Code == review.Unknown && f.Trial.Verb == whatif.Drain {
			c.unknown = f.Message()
		}
	}
	if c.run.Settled().Pods().Len() == 0 {
		return false, "The input has no pods for a drain to evict."
	}
	c.unknown = cmp.Or(c.unknown, say.MayBlock(c.run.Settled().UnknownBudgets()))
	return true, "No pod blocks a drain."
}
