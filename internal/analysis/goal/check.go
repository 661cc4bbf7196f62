package goal

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// check holds a goal's values, and the objects that they refer to in one simulation.
type check struct {
	blanks
	run         *result.Run
	subject     result.Workload
	pods        []result.Pod // These are the subject's pods, or all pods if the statement names no workload.
	schedule    result.Schedule
	examined    int // This counts the scheduled times that have been examined.
	assessments assessments

	// A form's test can set these fields, which are copied to the Result.
	unknown           string
	invalid, assessed bool
	luck              *assess.Row
}

// every is the workload name that replaces the words "every workload" in a statement.
const every = "*"

// Check checks the goal against a simulation. A statement about an object that doesn't exist is not met.
func (g *Goal) Check(run *result.Run) Result { return g.check(run, assessments{}) }

func (g *Goal) check(run *result.Run, shared assessments) Result {
	if g.blank.workload == every {
		return g.checkEvery(run, shared)
	}
	c := &check{blanks: g.blank, run: run, assessments: shared}
	if missing := cmp.Or(c.findWorkload(g.blank.workload), c.findSchedule(g.blank.schedule), c.missingNodes()); missing != "" {
		return Result{Text: g.Text, Saw: missing}
	}
	c.pods = run.Pods().Filter(c.concerns)
	met, saw := g.form.test(c)
	if c.examined >= mostFirings {
		met, saw = false, c.name()+" fires too often for this statement to be checked."
	}
	outcome := Result{Text: g.Text, Met: met, Saw: saw, Unknown: cmp.Or(c.unknown, c.notModeled(g.form.pattern)),
		Invalid: c.invalid, AnyPlacement: c.assessed, Luck: c.luck}
	if c.subject.Exists() {
		outcome.Object = c.subject.Key()
	} else if c.schedule.Exists() {
		outcome.Object = c.schedule.ID()
	}
	return outcome
}

// checkEvery checks the goal for each long-running workload that has replicas. It skips DaemonSets, because their pods are tied to their nodes.
func (g *Goal) checkEvery(run *result.Run, shared assessments) Result {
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
			outcome.Saw = fmt.Sprintf("The statement is false for %s. %s", words.Code(w.Name()), outcome.Saw)
			return outcome
		}
		all.Luck = cmp.Or(all.Luck, outcome.Luck)
		all.Unknown, all.AnyPlacement, count = cmp.Or(all.Unknown, outcome.Unknown), outcome.AnyPlacement, count+1
	}
	all.Met, all.Saw = count > 0, fmt.Sprintf("The statement is true for %s.", words.Count(count, "workload"))
	if count == 0 {
		all.Saw = "There are no workloads to check."
	}
	return all
}

func operated(w result.Workload) string {
	return fmt.Sprintf("The pods of %s are created by an operator and are not in the input.", words.Code(w.Name()))
}

// notModeled names something that the simulation leaves out and that could change the result. It only applies to statements about what happens to pods.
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
			return fmt.Sprintf("A real cluster may schedule %s on different nodes. %s", words.Code(c.run.Root(p).Name()), say.Caveat(caveats[0]))
		}
		if p.Active() && c.run.MayGetUnseenNode(p) {
			return fmt.Sprintf("%s may add a node for %s.", words.Capital(string(c.run.ScaleUp(p).Unmodeled)), p.Mention().A())
		}
	}
	return ""
}

func (c *check) concerns(p result.Pod) bool { return !c.subject.Exists() || c.run.Root(p) == c.subject }

// name is the name of the statement's workload or schedule, marked as code.
func (c *check) name() string {
	if c.schedule.Exists() {
		return words.Code(c.schedule.Name())
	}
	return words.Code(c.subject.Name())
}

// noPod returns a sentence such as "No `web` pod is evicted."
func (c *check) noPod(predicate string) string {
	if !c.subject.Exists() {
		return fmt.Sprintf("No pod %s.", predicate)
	}
	return fmt.Sprintf("No %s pod %s.", c.name(), predicate)
}

// aPod names a pod at the beginning of a sentence.
func aPod(p result.Pod) string { return words.Capital(p.Mention().A()) }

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
			return operated(c.subject)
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
