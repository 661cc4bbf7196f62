package goal

import (
	"cmp"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/result"
)

// check is a goal together with what its blanks name in one run.
type check struct {
	blanks
	run      *result.Run
	subject  *result.Workload
	pods     []*result.Pod // the subject's; all, if the statement has none
	schedule *result.Schedule
	examined int // firings
}

// Check tests the goal. A statement about something that is not there is not met.
func (g *Goal) Check(run *result.Run) Result {
	c := &check{blanks: g.blank, run: run, pods: run.Pods}
	if missing := cmp.Or(c.findWorkload(g.blank.workload), c.findSchedule(g.blank.schedule), c.missingNodes()); missing != "" {
		return Result{g.Text, false, missing}
	}
	met, saw := g.form.test(c)
	if c.examined >= mostFirings {
		met, saw = false, tooOften
	}
	return Result{g.Text, met, saw + "."}
}

func (c *check) concerns(p *result.Pod) bool { return c.subject == nil || c.run.Root(p) == c.subject }

func (c *check) noPod(predicate string) string {
	if c.subject == nil {
		return "No pod " + predicate
	}
	return "No pod of " + c.subject.Name + " " + predicate
}

func (c *check) findWorkload(name string) (missing string) {
	if name == "" {
		return ""
	}
	roots := c.run.Roots()
	ids := make([]string, len(roots))
	for i, w := range roots {
		ids[i] = w.Key()
	}
	at, missing := kube.FindNamed("workload", name, ids)
	if missing == "" {
		c.subject = roots[at]
		if c.subject.Opaque() {
			return "An operator makes the pods of " + name + ", and they are not in the text."
		}
		c.pods = slices.DeleteFunc(slices.Clone(c.pods), func(p *result.Pod) bool { return !c.concerns(p) })
	}
	return missing
}

func (c *check) findSchedule(name string) (missing string) {
	if name == "" {
		return ""
	}
	ids := make([]string, len(c.run.Schedules))
	for i, s := range c.run.Schedules {
		ids[i] = s.ID
	}
	at, missing := kube.FindNamed("schedule", name, ids)
	if missing == "" {
		c.schedule = c.run.Schedules[at]
		c.zone = cmp.Or(c.zone, c.schedule.Zone)
	}
	return missing
}
