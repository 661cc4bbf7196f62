package goal

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/answer"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/problem"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/whatif"
	"github.com/kubewhen/kubewhen/internal/words"
)

const noPodRuns = "No pod ever runs"

func (c *check) anyRan() bool {
	return slices.ContainsFunc(c.pods, func(p *sim.Pod) bool { return p.Started != sim.Never })
}

// neverEvicted also counts a countdown that is still running at the end.
func (c *check) neverEvicted() (bool, string) {
	for _, p := range c.pods {
		if e := c.run.EvictionOf(p); e != nil {
			return false, p.ShortName() + " is evicted at +" + words.Offset(e.At) + ": " + answer.WhyEvicted(c.run, e)
		}
	}
	for i, countdown := range c.run.Countdowns {
		if p := c.run.Pods[countdown.Pod]; countdown.Cancelled == sim.Never && slices.Contains(c.pods, p) {
			return false, p.ShortName() + " is still counting down when the run ends: " + answer.WhyCounting(&c.run.Countdowns[i])
		}
	}
	if !c.anyRan() {
		return false, noPodRuns
	}
	return true, "No pod is evicted"
}

// evicted measures the first eviction from its cause: the node's failure, else the taint, else the start.
func (c *check) evicted(least, most sim.Time) (bool, string) {
	for _, e := range c.run.Evictions {
		p, since, cause := c.run.Pods[e.Pod], sim.Time(0), "the start"
		if !slices.Contains(c.pods, p) {
			continue
		}
		if e.Cause == sim.ByTaint {
			countdown := c.run.Countdowns[e.Countdown]
			if since, cause = countdown.Start, "it meets the taint"; countdown.Failure != sim.Never {
				since, cause = countdown.Failure, "its node fails"
			}
		}
		return least <= e.At-since && e.At-since <= most, p.ShortName() + " is evicted " + words.Duration(e.At-since) + " after " + cause
	}
	return false, "No pod is evicted"
}

func (c *check) outlook(least, most sim.Time) (met bool, saw string) {
	saw = noPodRuns + " at the start"
	for _, o := range c.run.Settled.Outlooks(0) {
		if c.run.Settled.Root(o.Pod).ID != c.subject.ID {
			continue
		}
		if saw = o.Pod.ShortName() + " would never be evicted: " + o.Why; o.Total != sim.Never {
			saw = o.Pod.ShortName() + " would be evicted after " + words.Duration(o.Total)
		}
		if met = least <= o.Total && o.Total <= most; !met {
			break
		}
	}
	return met, saw
}

func (c *check) nonePending() (bool, string) {
	for _, p := range c.pods {
		if p.Active() && p.Node == sim.None {
			if p.Attempt == sim.None {
				return false, p.ShortName() + " is never scheduled"
			}
			return false, p.ShortName() + " is Pending. " + strings.TrimSuffix(c.run.Replay().Explain(&c.run.Attempts[p.Attempt]).Why, ".")
		}
	}
	return true, "No pod is Pending at the end"
}

func (c *check) running() (bool, string) {
	if none, saw := c.nonePending(); !none {
		return false, saw
	}
	c.count = max(1, c.subject.Replicas)
	return c.replicas(c.run.End)
}

// levels calls visit for each stretch of time with one count of live replicas.
func (c *check) levels(visit func(from, to sim.Time, live int)) {
	since, live := sim.Time(0), 0
	for _, change := range c.run.Replicas {
		if change.Workload == c.subject.ID {
			if change.At > since {
				visit(since, change.At, live)
			}
			since, live = change.At, change.Live
		}
	}
	visit(since, sim.Never, live)
}

func (c *check) replicas(from sim.Time) (bool, string) {
	lowest, at := -1, from
	c.levels(func(since, to sim.Time, live int) {
		if to > from && (lowest < 0 || live < lowest) {
			lowest, at = live, max(since, from)
		}
	})
	when := "At +" + words.Offset(at)
	if at == c.run.End {
		when = "At the end"
	}
	return lowest >= c.count, when + ", " + c.subject.Name + " has " + words.Count(lowest, "running replica")
}

func (c *check) downtime() (bool, string) {
	var down sim.Time
	c.levels(func(from, to sim.Time, live int) {
		if live == 0 && to == sim.Never {
			down = sim.Never
		} else if live == 0 {
			down += to - from
		}
	})
	if down == sim.Never {
		return false, c.subject.Name + " is still down when the run ends"
	}
	return down <= c.duration, c.subject.Name + " is down for " + words.Duration(down)
}

func (c *check) runsOn(wanted bool) (bool, string) {
	var nodes []string
	for _, p := range c.pods {
		if p.Node == sim.None {
			continue
		}
		node := c.run.Nodes[p.Node].At(p.Bound)
		if (slices.Contains(splitList(c.word), node.Name) || c.where.Matches(node.Labels)) != wanted {
			return false, p.ShortName() + " runs on " + node.Name
		}
		if !slices.Contains(nodes, node.Name) {
			nodes = append(nodes, node.Name)
		}
	}
	if nodes == nil {
		return false, noPodRuns
	}
	return true, "Its pods run on " + words.Some(nodes, 4)
}

func (c *check) apart(domain string) (bool, string) {
	seen, pairs := map[string]*sim.Pod{}, false
	for _, p := range c.pods {
		root := c.run.Root(p)
		if !p.Active() || c.subject == nil && kube.ReplicatedOf(root.Object) == nil {
			continue
		}
		if p.Node == sim.None {
			return false, p.ShortName() + " is Pending"
		}
		node := c.run.Nodes[p.Node]
		place := node.Name
		if domain == "zone" {
			place = "zone " + cmp.Or(kube.Zone(node.Labels), "(none)")
		}
		if other := seen[root.Key()+" "+place]; other != nil {
			return false, other.ShortName() + " and " + p.ShortName() + " share " + place
		}
		seen[root.Key()+" "+place], pairs = p, pairs || root.Replicas > 1
	}
	if !pairs {
		return false, "There are not two replicas to keep apart"
	}
	return true, "Each replica has a " + domain + " of its own"
}

func (c *check) drainsFinish() (bool, string) {
	if _, turn := whatif.BlockedTurn(c.run); turn != nil {
		return false, "The drain of " + c.run.Nodes[turn.Node].Name + " does not finish. " + words.Capital(strings.TrimSuffix(turn.Failure+turn.Obstacle, "."))
	}
	if len(c.run.Drains) == 0 {
		return false, "No drain starts"
	}
	return true, "Every drain finishes"
}

func (c *check) warning() (bool, string) {
	for _, d := range answer.Diagnostics(c.run) {
		if d.Code == c.word && d.Severity == problem.Warning {
			return true, strings.TrimSuffix(d.Message, ".")
		}
	}
	return false, "There is no such warning"
}
