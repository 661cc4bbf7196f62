package sim

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/problem"
	"github.com/kubewhen/kubewhen/internal/scenario"
	"github.com/kubewhen/kubewhen/internal/words"
)

// Steps are the Scenario's events.
func (r *Run) Steps() []manifest.Step {
	if r.Input.Scenario == nil {
		return nil
	}
	return r.Input.Scenario.Object.(*manifest.Scenario).Steps
}

// plannedEnd is the Scenario's duration, or an hour past its last event. An event on a window counts with its first run.
func (r *Run) plannedEnd() Time {
	if r.Spec.Duration != nil {
		return r.Spec.Duration.Duration
	}
	var last Time
	for _, step := range r.Steps() {
		if at, from := r.occurrence(step, -1); at != Never {
			last = max(last, at+kube.Or(step.For, kube.Duration{}).Duration)
			if from.WindowEnd != Never {
				last = max(last, from.WindowEnd)
			}
		}
	}
	return min(last+time.Hour, kube.Longest)
}

// occurrence returns when the step first happens after a moment, or Never.
func (r *Run) occurrence(step manifest.Step, after Time) (Time, origin) {
	from, offset := origin{r.Input.Scenario, step.Path, step.Window, Never, Never}, step.At.Since(r.Start)
	if step.Window == "" {
		if offset <= after {
			return Never, from
		}
		return offset, from
	}
	s := r.window(step)
	if s == nil {
		return Never, from
	}
	cutoff, end := s.Window.Run(r.Start)
	switch step.Edge {
	case "cutoff":
		offset += cutoff.Sub(r.Start)
	case "end":
		offset += end.Sub(r.Start)
	}
	open, ok := s.Next(r.Clock(max(after-offset, -1)))
	if !ok || r.Offset(open) == kube.Longest {
		return Never, from
	}
	cutoff, end = s.Window.Run(open)
	from.Cutoff, from.WindowEnd = r.Offset(cutoff), r.Offset(end)
	return r.Offset(open) + offset, from
}

func (r *Run) window(step manifest.Step) *Schedule {
	var names []string
	for _, s := range r.Schedules {
		if s.Window != nil && !s.Window.Spec.Bare {
			if names = append(names, s.Name); s.Name == step.Window {
				return s
			}
		}
	}
	r.note(r.Input.Scenario, problem.Error, "not-found", step.Path+".window", "There is no maintenance window named %q in the text.%s", step.Window, words.DidYouMean(step.Window, names))
	return nil
}

func (r *Run) armScenario() {
	for i, step := range r.Steps() {
		at, _ := r.occurrence(step, -1)
		switch {
		case step.At.Since(r.Start) < 0:
			r.note(r.Input.Scenario, problem.Error, "outside-run", step.Path+".at", "This event is before the start, %s, so it never happens. Set spec.start earlier.", r.Start.Format(time.RFC3339))
		case at > r.End && (step.Window == "" || r.window(step) != nil):
			r.note(r.Input.Scenario, problem.Warning, "outside-run", step.Path, "This event does not happen before the run ends, %s after the start. Set a longer duration.", words.Duration(r.End))
		}
		r.setTimer(at, stepBegins, i)
	}
}

func (r *Run) beginStep(i int) {
	step := r.Steps()[i]
	_, from := r.occurrence(step, r.Now-1)
	next, _ := r.occurrence(step, r.Now)
	r.setTimer(next, stepBegins, i)
	length := kube.Or(step.For, kube.Duration{Duration: Never}).Duration
	r.setTimer(r.after(length), stepEnds, i)
	for _, n := range r.targets(step, true) {
		switch {
		case step.Fail != nil:
			r.Fail(n)
		case step.NotReady != nil:
			r.reportNotReady(n)
		case step.Recover != nil:
			r.recover(n)
		default:
			r.delayHeartbeats(n, step.By.Duration, length)
		}
	}
	switch {
	case step.Outage != "":
		r.beginOutage(step.Outage, r.after(length))
	case step.Applied != nil && step.Applied.Object != nil:
		from.Path += ".apply"
		r.refuse(from, r.apply(r.Input.Scenario.Within(step.Applied), from))
	}
	from.Path += ".run"
	for _, command := range step.Commands {
		r.execute(command, from)
	}
}

func (r *Run) endStep(i int) {
	switch step := r.Steps()[i]; {
	case step.Outage == controllerManager && !r.controllersDown():
		r.restartControllers()
	case step.Outage == kubeScheduler && r.scheduler.back <= r.Now:
		r.log("Scenario", "OutageEnded", "The scheduler is back")
	case step.Fail != nil || step.NotReady != nil:
		for _, n := range r.targets(step, false) {
			r.recover(n)
		}
	}
}

// targets returns the nodes of a fail, notReady, recover or delay.
func (r *Run) targets(step manifest.Step, complain bool) (nodes []*Node) {
	i := slices.IndexFunc([]*scenario.Target{step.Fail, step.NotReady, step.Recover, step.Delay}, func(t *scenario.Target) bool { return t != nil })
	if i < 0 {
		return nil
	}
	target := cmp.Or(step.Fail, step.NotReady, step.Recover, step.Delay)
	path := step.Path + [...]string{".fail", ".notReady", ".recover", ".delay"}[i]
	var zones []string
	for _, n := range r.Nodes {
		zone := kube.Zone(n.Labels)
		if !n.Deleted && (slices.Contains(target.Names, n.Name) || target.Zone != nil && *target.Zone == zone || target.Selector.Matches(n.Labels)) {
			nodes = append(nodes, n)
		}
		if zone != "" && !slices.Contains(zones, zone) {
			zones = append(zones, zone)
		}
	}
	if !complain {
		return nodes
	}
	for _, name := range target.Names {
		if r.FindNode(name) == nil {
			r.note(r.Input.Scenario, problem.Error, "not-found", path, "%v", r.noSuchNode(name))
		}
	}
	if nodes == nil && target.Zone != nil {
		r.note(r.Input.Scenario, problem.Error, "not-found", path, "No node is in the zone %q. The zones are: %s.", *target.Zone, cmp.Or(words.Some(zones, 8), "none"))
	} else if nodes == nil && target.Selector != nil {
		r.note(r.Input.Scenario, problem.Error, "not-found", path, "No node matches the selector %s. Check the nodes' labels.", target.Selector)
	}
	return nodes
}

func (r *Run) noSuchNode(name string) error {
	var names []string
	for _, n := range r.Nodes {
		if !n.Deleted {
			names = append(names, n.Name)
		}
	}
	return fmt.Errorf("nodes %q not found.%s", name, cmp.Or(words.DidYouMean(name, names), " The nodes are "+words.Some(names, 5)+"."))
}

// runPastedCommands runs those before the first drain or delete while the cluster is built, so that the first pods
// are placed under them, and the rest once there are pods to remove.
func (r *Run) runPastedCommands(late bool) {
	removing := false
	for _, item := range r.Input.Items {
		if command, ok := item.Object.(*manifest.Command); ok {
			if removing = removing || command.Verb == "drain" || command.Verb == "delete"; removing == late {
				r.execute(command, origin{Item: item, Cutoff: Never, WindowEnd: Never})
			}
		}
	}
}
