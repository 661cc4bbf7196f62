package goal

import (
	"cmp"
	"fmt"

	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// assessments caches the assessments that the statements about one simulation have needed so far.
type assessments map[assess.Test]*assess.Assessment

// assess tests the cluster in its initial state, without the Scenario's events.
func (c *check) assess(test assess.Test) *assess.Assessment {
	if c.assessments[test] == nil {
		c.assessments[test] = assess.New(c.run, assess.Scope{Tests: []assess.Test{test}}, nil).Finish()
	}
	c.assessed = true
	return c.assessments[test]
}

// holdsFor reports whether a statement holds for a cell. If it only can fail, it holds by luck.
func (c *check) holdsFor(cell assess.Cell, fails func(*assess.Row) bool) (bool, string) {
	message := func(r *assess.Row) string { return words.Sentences(r.Title, r.Why) }
	switch {
	case cell.Row == nil:
	case cell.Certain != nil && fails(cell.Certain):
		return false, message(cell.Certain)
	case fails(cell.Worst):
		c.luck = cmp.Or(c.luck, cell.Worst)
	case cell.Worst.Code == assess.IsUnknown:
		c.unknown = message(cell.Worst)
	}
	return true, ""
}

// survives asks whether a workload keeps a Ready pod. One that blocks a drain doesn't count as surviving it.
func (c *check) survives(test assess.Test) (bool, string) {
	a := c.assess(test)
	line, settled := a.Find(c.subject.Key()), a.Quiet.Settled().FindRoot(c.subject.Key())
	switch {
	case line == nil || settled.Live() == 0:
		return false, c.name() + " isn't running when the simulation starts."
	case settled.Kind() == "DaemonSet":
		return false, c.name() + " is a DaemonSet, so each of its pods goes down with its node."
	case test == assess.ZoneLoss && len(a.Zones) == 0:
		return false, "No node has a zone label."
	case test == assess.ZoneLoss && len(a.Zones) == 1 && !a.Launches:
		return false, fmt.Sprintf("The cluster has a single zone, %s.", words.Code(a.Zones[0]))
	}
	if start := line.Cells[assess.Start]; start.Code == assess.IsUnknown {
		c.unknown = words.Sentences(start.Title, start.Why)
	}
	if met, saw := c.holdsFor(line.Cells[test], (*assess.Row).Fails); !met {
		return false, saw
	}
	return true, c.orLuck(c.name() + " always has at least one Ready pod.")
}

func (c *check) anyNodeDrains() (bool, string) {
	a := c.assess(assess.Drain)
	for _, line := range a.Lines {
		if met, saw := c.holdsFor(line.Cells[assess.Drain], func(r *assess.Row) bool { return r.Code == assess.DrainBlocked }); !met {
			return false, saw
		}
	}
	if a.Quiet.Settled().Pods().Len() == 0 {
		return false, "The input has no pods for a drain to evict."
	}
	c.unknown = cmp.Or(say.MayBlock(a.Quiet.Settled().UnknownBudgets()), c.unknown)
	return true, c.orLuck("No pod blocks a drain.")
}

// orLuck returns what a statement that holds has seen, unless it holds only by luck.
func (c *check) orLuck(saw string) string {
	if c.luck == nil {
		return saw
	}
	return "This holds only in some of the placements that the pods' rules allow. " + c.luck.Title
}
