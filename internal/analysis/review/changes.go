package review

import (
	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
)

// Changes lists what differs between two inputs. It works in steps, because it needs the review of each.
type Changes struct {
	whatif.Queue
	// Differences begins with the results of tests. Until the reviews are done, it has only the differences between the two simulations.
	Differences []whatif.Difference

	was, is *Review
}

// NewChanges takes the simulation and the review of each input. The reviews need not be done.
func NewChanges(before, after *result.Run, was, is *Review) *Changes {
	c, facts := &Changes{was: was, is: is}, whatif.Diff(before, after)
	list := func(earlier, later []assess.Entry) {
		c.Differences = nil
		for _, change := range assess.Compare(append(assess.ScenarioEntries(before), earlier...), append(assess.ScenarioEntries(after), later...)) {
			c.Differences = append(c.Differences, change.Difference())
		}
		c.Differences = append(c.Differences, facts...)
	}
	list(nil, nil)
	c.Await(was.Step)
	c.Await(is.Step)
	c.Then(func() {
		list(was.Entries(), is.Entries())
		if c.Differences == nil {
			c.Differences = whatif.DiffReports(before, after)
		}
	})
	return c
}

// Progress is the fraction of the work that is done.
func (c *Changes) Progress() float64 { return (c.was.Progress() + c.is.Progress()) / 2 }
