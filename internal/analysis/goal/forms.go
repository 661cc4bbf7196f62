package goal

import (
	"math"

	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
)

// olderWordings maps a form's pattern to the wording that earlier releases used. Existing lessons and Scenarios rely on those, so they must keep parsing.
var olderWordings = map[string]string{
	"WORKLOAD would be evicted within DURATION of a node failure": "WORKLOAD would be evicted within DURATION",
	"WORKLOAD survives a DURATION outage":                         "WORKLOAD would outlast a silence of DURATION",
	"a PDB keeps at least N replicas of WORKLOAD available":       "a budget keeps at least N replicas of WORKLOAD",
	"SCHEDULE never skips a run":                                  "SCHEDULE never skips a slot",
	"SCHEDULE never runs two Jobs at a time":                      "SCHEDULE never overlaps itself",
	"the upgrade causes no downtime":                              "the upgrade takes no workload down",
}

var forms = []form{
	{"nothing is evicted", (*check).evictedTimes},
	{"nothing is Pending", (*check).nonePending},
	{"WORKLOAD is never evicted", (*check).evictedTimes},
	{"WORKLOAD is evicted", func(c *check) (bool, string) { return c.evicted(0, result.Never) }},
	{"WORKLOAD is evicted after DURATION", func(c *check) (bool, string) { return c.evicted(c.duration, c.duration) }},
	{"WORKLOAD is evicted within DURATION", func(c *check) (bool, string) { return c.evicted(0, c.duration) }},
	{"WORKLOAD is evicted exactly N times", (*check).evictedTimes},
	{"WORKLOAD is evicted by CAUSE", func(c *check) (bool, string) { return c.evictedBy(true) }},
	{"WORKLOAD is never evicted by CAUSE", func(c *check) (bool, string) { return c.evictedBy(false) }},
	{"WORKLOAD is first evicted at DURATION", (*check).firstEvictedAt},
	{"WORKLOAD would be evicted within DURATION of a node failure", func(c *check) (bool, string) { return c.outlook(0, c.duration) }},
	{"WORKLOAD survives a DURATION outage", func(c *check) (bool, string) { return c.outlook(c.duration+1, result.Never) }},
	{"WORKLOAD is running", (*check).running},
	{"WORKLOAD is Pending", func(c *check) (bool, string) { none, saw := c.nonePending(); return !none, saw }},
	{"WORKLOAD has at least N running replicas", func(c *check) (bool, string) { return c.replicas(c.run.End()) }},
	{"WORKLOAD always has at least N running replicas", func(c *check) (bool, string) { return c.replicas(0) }},
	{"WORKLOAD is down for at most DURATION", (*check).downtime},
	{"WORKLOAD survives the loss of any node", func(c *check) (bool, string) { return c.survives(assess.NodeLoss) }},
	{"WORKLOAD survives the loss of any zone", func(c *check) (bool, string) { return c.survives(assess.ZoneLoss) }},
	{"WORKLOAD survives the drain of any node", func(c *check) (bool, string) { return c.survives(assess.Drain) }},
	{"any node can be drained", (*check).anyNodeDrains},
	{"WORKLOAD requests at least QUANTITY RESOURCE", (*check).requests},
	{"a PDB keeps at least N replicas of WORKLOAD available", (*check).protected},
	{"WORKLOAD runs only on NODES", func(c *check) (bool, string) { return c.runsOn(true) }},
	{"WORKLOAD never runs on NODES", func(c *check) (bool, string) { return c.runsOn(false) }},
	{"no two replicas of WORKLOAD share a node", func(c *check) (bool, string) { return c.apart("node") }},
	{"no two replicas of WORKLOAD share a zone", func(c *check) (bool, string) { return c.apart("zone") }},
	{"no two replicas share a node", func(c *check) (bool, string) { return c.apart("node") }},
	{"no two replicas share a zone", func(c *check) (bool, string) { return c.apart("zone") }},
	{"SCHEDULE fires exactly N times on DATE", (*check).firesOn},
	{"SCHEDULE fires exactly N times every day", (*check).firesDaily},
	{"SCHEDULE fires exactly N times a year", (*check).firesYearly},
	{"SCHEDULE does not fire on DATE", (*check).firesOn},
	{"SCHEDULE fires only on WEEKDAYS", (*check).onlyOn},
	{"SCHEDULE fires only between CLOCK and CLOCK", (*check).onlyBetween},
	{"SCHEDULE fires at TIMES", (*check).firesAt},
	{"SCHEDULE next fires at TIMES", (*check).nextFires},
	{"SCHEDULE never skips a run", (*check).neverSkips},
	{"SCHEDULE never runs two Jobs at a time", (*check).neverOverlaps},
	{"SCHEDULE never starts more than DURATION late", (*check).neverLate},
	{"SCHEDULE starts exactly N Jobs", func(c *check) (bool, string) { started, _, saw := c.jobs(); return started == c.count, saw }},
	{"SCHEDULE completes at least N Jobs", func(c *check) (bool, string) { _, completed, saw := c.jobs(); return completed >= c.count, saw }},
	{"NODES is always Ready", (*check).alwaysReady},
	{"NODES is still down", (*check).stillDown},
	{"NODES is never under pressure", (*check).neverUnderPressure},
	{"the cluster has at least N Ready nodes", func(c *check) (bool, string) { return c.readyNodes(c.count, math.MaxInt) }},
	{"the cluster has exactly N Ready nodes", func(c *check) (bool, string) { return c.readyNodes(c.count, c.count) }},
	{"every drain finishes", (*check).drainsFinish},
	{"the upgrade finishes", func(c *check) (bool, string) { return c.upgradesFinish(result.Never) }},
	{"the upgrade finishes within DURATION", func(c *check) (bool, string) { return c.upgradesFinish(c.duration) }},
	{"the upgrade fails", (*check).upgradeFails},
	{"the upgrade causes no downtime", (*check).noUpgradeDowntime},
	{"there is no warning CODE", func(c *check) (bool, string) { found, saw := c.warning(); return !found && !c.invalid, saw }},
	{"there is a warning CODE", (*check).warning},
}
