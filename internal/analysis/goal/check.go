package goal

import (
	"cmp"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// check is a goal together with what its blanks name in one run.
type check struct {
	blanks
	run      *result.Run
	subject  result.Workload
	pods     []result.Pod // the subject's; all, if the statement has none
	schedule result.Schedule
	examined int // firings
	reviews  reviews

	// A test may set these, for its Result.
	unknown           string
	invalid, reviewed bool
}

// every is the name that "every workload" stands for.
const every = "*"

// Check tests the goal. A statement about something that is not there is not met.
func (g *Goal) Check(run *result.Run) Result { return g.check(run, reviews{}) }

func (g *Goal) check(run *result.Run, shared reviews) Result {
	if g.blank.workload == every {
		return g.checkEvery(run, shared)
	}
	c := &check{blanks: g.blank, run: run, reviews: shared}
	if missing := cmp.Or(c.findWorkload(g.blank.workload), c.findSchedule(g.blank.schedule), c.missingNodes()); missing != "" {
		return Result{Text: g.Text, Saw: missing}
	}
	c.pods = run.Pods().Filter(c.concerns)
	met, saw := g.form.test(c)
	if c.examined >= mostFirings {
		met, saw = false, tooOften
	}
	outcome := Result{Text: g.Text, Met: met, Saw: words.Sentence(saw), Unknown: cmp.Or(c.unknown, c.notModeled(g.form.pattern)),
		Invalid: c.invalid, AnyPlacement: c.reviewed}
	if c.subject.Exists() {
		outcome.Object = c.subject.Key()
	} else if c.schedule.Exists() {
		outcome.Object = c.schedule.ID()
	}
	return outcome
}

// checkEvery takes each service that has replicas. A DaemonSet's pods belong to their nodes, so it is left out.
func (g *Goal) checkEvery(run *result.Run, shared reviews) Result {
	all, count := Result{Text: g.Text, Met: true}, 0
	for _, w := range run.Roots() {
		if w.Opaque() {
			all.Unknown = cmp.Or(all.Unknown, operated(w))
		}
		if !w.IsService() || w.Opaque() || w.Replicas() == 0 || w.Deleted() != result.Never && w.Kind() != "Pod" || w.Kind() == "DaemonSet" {
			continue
		}
		one := *g
		one.blank.workload = w.Key()
		outcome := one.check(run, shared)
		if !outcome.Met {
			outcome.Saw = "It does not hold for " + w.Name() + ". " + outcome.Saw
			return outcome
		}
		all.Unknown, all.AnyPlacement, count = cmp.Or(all.Unknown, outcome.Unknown), outcome.AnyPlacement, count+1
	}
	all.Met, all.Saw = count > 0, "It holds for "+words.Count(count, "workload")+"."
	return all
}

func operated(w result.Workload) string {
	return "an operator makes the pods of " + w.Name() + ", and they are not in the text"
}

// notModeled is for the statements that are about pods.
func (c *check) notModeled(pattern string) string {
	if c.schedule.Exists() || strings.HasPrefix(pattern, "NODES") || strings.HasSuffix(pattern, "CODE") || strings.HasSuffix(pattern, "RESOURCE") {
		return ""
	}
	for _, w := range c.run.Roots() {
		if w.Opaque() && !c.subject.Exists() {
			return operated(w)
		}
	}
	for _, p := range c.pods {
		if caveats := c.run.Caveats(p); caveats != nil {
			return "for " + c.run.Root(p).Name() + ", " + say.Caveat(caveats[0])
		}
		if p.Active() && c.run.MayGetUnseenNode(p) {
			return c.run.NodeAutoscaler() + " may add a node for " + p.ShortName()
		}
	}
	return ""
}

func (c *check) concerns(p result.Pod) bool { return !c.subject.Exists() || c.run.Root(p) == c.subject }

func (c *check) noPod(predicate string) string {
	if !c.subject.Exists() {
		return "No pod " + predicate
	}
	return "No pod of " + c.subject.Name() + " " + predicate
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
	}
	return missing
}

func (c *check) findSchedule(name string) (missing string) {
	if name == "" {
		return ""
	}
	ids := make([]string, c.run.Schedules().Len())
	for i, s := range c.run.Schedules().All() {
		ids[i] = s.ID()
	}
	at, missing := kube.FindNamed("schedule", name, ids)
	if missing == "" {
		c.schedule = c.run.Schedules().At(at)
		c.zone = cmp.Or(c.zone, c.schedule.Zone())
	}
	return missing
}
