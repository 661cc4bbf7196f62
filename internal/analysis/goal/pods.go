package goal

import (
	"fmt"
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func (c *check) nonePending() (bool, string) {
	for _, p := range c.pods {
		if p.Active() && p.Node() == result.None {
			if p.Attempt() == result.None {
				return false, aPod(p) + " is never scheduled."
			}
			explanation := c.run.Replay().Explain(c.run.Attempts().At(p.Attempt()))
			return false, fmt.Sprintf("%s is Pending. %s", aPod(p), say.Placement(&explanation))
		}
	}
	return true, c.noPod("is Pending at the end of the simulation")
}

func (c *check) running() (bool, string) {
	if none, saw := c.nonePending(); !none {
		return false, saw
	}
	if refusal := c.run.RefusalOf(c.subject); refusal != nil {
		return false, say.Refusal(refusal.Refusal)
	}
	c.count = max(1, c.subject.Replicas())
	return c.replicas(c.run.End())
}

func (c *check) replicas(from result.Time) (bool, string) {
	lowest, at, instant := -1, from, false
	for _, level := range c.run.Levels()[c.subject.ID()] {
		if (level.To > from || level.From == from && from < c.run.End()) && (lowest < 0 || level.Live < lowest) {
			lowest, at, instant = level.Live, max(level.From, from), level.From == level.To
		}
	}
	when := "+" + words.Duration(at)
	if at == c.run.End() {
		when = "the end of the simulation"
	}
	template := "At %s, %s has %s."
	if instant {
		template = "At %s, %s has %s until a replacement pod is Ready."
	}
	return lowest >= c.count, fmt.Sprintf(template, when, c.name(), words.Count(lowest, "running replica"))
}

func (c *check) downtime() (bool, string) {
	levels := c.run.Levels()[c.subject.ID()]
	down, interrupted := result.TimeBelow(levels, 1)
	if down == result.Never {
		return false, c.name() + " is still down when the simulation ends."
	}
	if down == 0 && interrupted {
		return c.duration > 0, c.name() + " is briefly interrupted. On a real cluster, it is down until a replacement pod starts."
	}
	if down == 0 {
		return true, c.name() + " is never down."
	}
	return down <= c.duration, fmt.Sprintf("%s is %s.", c.name(), say.Outage(down, result.Outages(levels)))
}

func (c *check) requests() (bool, string) {
	met, saw := false, c.name()+" has no pods."
	for _, p := range c.pods {
		amount := p.Shape().Requests.Get(c.word)
		saw = fmt.Sprintf("%s requests %s %s.", aPod(p), kube.FormatAmount(c.word, amount), words.Code(c.word))
		met = amount >= c.quantity.Amount(c.word)
		if !met {
			break
		}
	}
	return met, saw
}

func (c *check) apart(domain string) (bool, string) {
	seen, pairs := map[string]result.Pod{}, false
	for _, p := range c.pods {
		root := c.run.Root(p)
		if !p.Active() || !c.subject.Exists() && kube.ReplicatedOf(root.Object()) == nil {
			continue
		}
		if p.Node() == result.None {
			return false, aPod(p) + " is Pending."
		}
		node := c.run.Node(p.Node())
		place := node.Name()
		if domain == "zone" {
			place = kube.Zone(node.Labels())
		}
		if other := seen[root.Key()+" "+place]; other.Exists() {
			return false, sharing(other, p, domain, place)
		}
		seen[root.Key()+" "+place], pairs = p, pairs || root.Replicas() > 1
	}
	if !pairs {
		return false, "There are fewer than 2 replicas, so there is nothing to keep apart."
	}
	return true, fmt.Sprintf("No two replicas share a %s.", domain)
}

// sharing says that two pods are on the same node or in the same zone. The place is "" if their nodes have no zone.
func sharing(a, b result.Pod, domain, place string) string {
	pods := words.Capital(words.Pods([]words.Pod{a.Mention(), b.Mention()}, 2))
	if place == "" {
		return pods + " run on nodes that have no zone label."
	}
	return fmt.Sprintf("%s share %s %s.", pods, domain, words.Code(place))
}

func (c *check) warning() (bool, string) {
	for _, d := range say.Diagnostics(c.run) {
		if d.Code.String() == c.word && d.Severity == problem.Warning {
			return true, words.Sentence(d.Message)
		}
	}
	if !slices.Contains(problem.AllNames(), c.word) {
		c.invalid = true
		return false, fmt.Sprintf("No diagnostic has the code %s.", words.Code(c.word)) + words.DidYouMean(c.word, problem.AllNames())
	}
	return false, fmt.Sprintf("There is no %s warning.", words.Code(c.word))
}
