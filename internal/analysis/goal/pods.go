package goal

import (
	"cmp"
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
				return false, p.ShortName() + " is never scheduled"
			}
			explanation := c.run.Replay().Explain(c.run.Attempts().At(p.Attempt()))
			return false, p.ShortName() + " is Pending. " + say.Placement(&explanation)
		}
	}
	return true, c.noPod("is Pending at the end")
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
	when := "At +" + words.Duration(at)
	if at == c.run.End() {
		when = "At the end"
	}
	saw := when + ", " + c.subject.Name() + " has " + words.Count(lowest, "running replica")
	if instant {
		saw += ", until a replacement is ready"
	}
	return lowest >= c.count, saw
}

func (c *check) downtime() (bool, string) {
	down, interrupted := result.TimeBelow(c.run.Levels()[c.subject.ID()], 1)
	if down == result.Never {
		return false, c.subject.Name() + " is still down when the run ends"
	}
	if down == 0 && interrupted {
		return c.duration > 0, c.subject.Name() + " is interrupted, for as long as a replacement really takes to start"
	}
	return down <= c.duration, c.subject.Name() + " is down for " + words.Duration(down)
}

func (c *check) requests() (bool, string) {
	met, saw := false, "It has no pods"
	for _, p := range c.pods {
		amount := p.Shape().Requests.Get(c.word)
		saw = p.ShortName() + " requests " + kube.FormatAmount(c.word, amount) + " " + c.word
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
			return false, p.ShortName() + " is Pending"
		}
		node := c.run.Node(p.Node())
		place := node.Name()
		if domain == "zone" {
			place = "zone " + cmp.Or(kube.Zone(node.Labels()), "(none)")
		}
		if other := seen[root.Key()+" "+place]; other.Exists() {
			return false, other.ShortName() + " and " + p.ShortName() + " share " + place
		}
		seen[root.Key()+" "+place], pairs = p, pairs || root.Replicas() > 1
	}
	if !pairs {
		return false, "There are not two replicas to keep apart"
	}
	return true, "Each replica has a " + domain + " of its own"
}

func (c *check) warning() (bool, string) {
	for _, d := range say.Diagnostics(c.run) {
		if d.Code.String() == c.word && d.Severity == problem.Warning {
			return true, d.Message
		}
	}
	if !slices.Contains(problem.AllNames(), c.word) {
		c.invalid = true
		return false, "No diagnostic has the code " + c.word + "." + words.DidYouMean(c.word, problem.AllNames())
	}
	return false, "There is no such warning"
}
