package sim

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control/kubectl"
	"github.com/kubewhen/kubewhen/internal/sim/control/upgrade"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// player applies the Scenario's events to a cluster.
type player struct {
	cluster      *cluster.Cluster
	begins, ends cluster.Alarm
}

// Watch implements cluster.Controller.
func (p *player) Watch(c *cluster.Cluster) {
	p.cluster = c
	p.begins, p.ends = c.NewAlarm(cluster.StepsBegin, p.beginStep), c.NewAlarm(cluster.StepsEnd, p.endStep)
	c.Ask.ComesBack = p.comesBack
	c.On.Settled.Watch(func(cluster.Time) { p.armScenario() })
}

// Fork implements cluster.Controller.
func (p *player) Fork() cluster.Controller { return &player{} }

// steps are the Scenario's events.
func (p *player) steps() []manifest.Step {
	if p.cluster.Input.Scenario == nil {
		return nil
	}
	return p.cluster.Input.Scenario.Object.(*manifest.Scenario).Steps
}

// plannedEnd returns the Scenario's duration, or else one hour after its last event. For an event in a window, only the first occurrence counts.
func (p *player) plannedEnd() cluster.Time {
	if p.cluster.Spec.Duration != nil {
		return p.cluster.Spec.Duration.Duration
	}
	var last cluster.Time
	for _, step := range p.steps() {
		if at, from := p.occurrence(step, -1); at != cluster.Never {
			last = max(last, at+kube.Or(cmp.Or(step.For, step.Notice), kube.Duration{}).Duration)
			if from.WindowEnd != cluster.Never {
				last = max(last, from.WindowEnd)
			}
		}
	}
	return min(last+time.Hour, kube.Longest)
}

// occurrence returns when the step first happens after a moment, or Never.
func (p *player) occurrence(step manifest.Step, after cluster.Time) (cluster.Time, cluster.Origin) {
	from, offset := cluster.OriginAt(p.cluster.Input.Scenario, step.Path), step.At.Since(p.cluster.Start)
	from.Window = step.Window
	if step.Window == "" {
		if offset <= after {
			return cluster.Never, from
		}
		return offset, from
	}
	s := p.window(step)
	if s == nil {
		return cluster.Never, from
	}
	// A window that is already open may still have its cutoff or its end ahead. If it is open at the start time, it counts as opening then.
	since := p.cluster.Clock(max(after-offset, -1))
	atOpening := step.Edge != "cutoff" && step.Edge != "end"
	open, ok := s.Series.Next(since)
	if !atOpening || after < offset {
		if earlier, _, isOpen := s.OpenAt(since); isOpen {
			open, ok = earlier, true
		}
	}
	for ; ok && p.cluster.Offset(open) < kube.Longest; open, ok = s.Series.Next(open) {
		cutoff, end, _ := s.Times.Run(open)
		from.Cutoff, from.WindowEnd = p.cluster.Offset(cutoff), p.cluster.Offset(end)
		edge := max(0, p.cluster.Offset(open))
		switch step.Edge {
		case "cutoff":
			edge = from.Cutoff
		case "end":
			edge = from.WindowEnd
		}
		if edge+offset > after {
			return edge + offset, from
		}
		p.cluster.Steps++ // Thousands of occurrences of a window may overlap.
	}
	return cluster.Never, from
}

func (p *player) window(step manifest.Step) *cluster.Schedule {
	var names []string
	for _, s := range p.cluster.Schedules {
		if s.Lasts() {
			names = append(names, s.Name)
			if s.Name == step.Window || strings.HasSuffix("/"+s.ID, "/"+step.Window) {
				return s
			}
		}
	}
	p.cluster.Note(p.cluster.Input.Scenario, problem.Error, problem.NotFound, step.Path+".window",
		"Your YAML has no window named %s.%s", words.Code(step.Window), words.DidYouMean(step.Window, names))
	return nil
}

func (p *player) armScenario() {
	for i, step := range p.steps() {
		at, _ := p.occurrence(step, -1)
		switch {
		case step.At.Since(p.cluster.Start) < 0:
			p.cluster.Note(p.cluster.Input.Scenario, problem.Error, problem.OutsideRun, step.Path+".at",
				"This event never happens because it is before the simulation's start time, %s. Set `spec.start` to an earlier time.",
				p.cluster.Start.Format(time.RFC3339))
		case at > p.cluster.End && (step.Window == "" || p.window(step) != nil):
			p.cluster.Note(p.cluster.Input.Scenario, problem.Warning, problem.OutsideRun, step.Path,
				"This event never happens because the simulation ends after %s. Increase `spec.duration`.", words.Duration(p.cluster.End))
		}
		p.arm(at, i)
	}
}

// arm sets the timer for a step. It also records whether an edit falls after the end, because a longer simulation would apply it.
func (p *player) arm(at cluster.Time, i int) {
	step := p.steps()[i]
	p.cluster.SetTimer(p.begins, at, i)
	p.cluster.EditsToCome = p.cluster.EditsToCome || at > p.cluster.End && at != cluster.Never && (step.Script != nil || step.Applied != nil)
}

func (p *player) beginStep(i int) {
	step := p.steps()[i]
	_, from := p.occurrence(step, p.cluster.Now-1)
	next, _ := p.occurrence(step, p.cluster.Now)
	p.arm(next, i)
	length := kube.Or(step.For, kube.Duration{Duration: cluster.Never}).Duration
	p.cluster.SetTimer(p.ends, p.cluster.After(length), i)
	nodes := p.targets(step, !p.resumes(i))
	if step.Recover != nil && step.Recover.Zone != nil {
		p.cluster.RecoverZone(*step.Recover.Zone)
	}
	for _, n := range nodes {
		switch {
		case step.Fail != nil && step.Fail.Zone != nil:
			p.cluster.Node(n).FailWithZone(step.Failure())
		case step.Fail != nil:
			p.cluster.Node(n).FailBy(step.Failure())
		case step.NotReady != nil:
			p.cluster.Node(n).ReportNotReady()
		case step.Recover != nil:
			p.cluster.Node(n).Recover()
		case step.Delay != nil:
			p.cluster.Node(n).DelayHeartbeats(step.By.Duration, length)
		case step.Reclaim != nil:
			p.cluster.Node(n).Reclaim(step.Notice.Or(n.Platform.Spot.Notice), from)
		case step.Pressure != nil:
			s := cluster.Shortage{Pressure: reason.MemoryPressure, Amount: step.Short.Value, Until: p.cluster.After(length), Origin: from}
			if step.Resource == "disk" {
				s.Pressure = reason.DiskPressure
			}
			p.cluster.Node(n).RunShort(s)
		}
	}
	switch {
	case step.Outage != "":
		p.cluster.BeginOutage(history.ComponentNamed(step.Outage), p.cluster.After(length))
	case step.Upgrade != nil:
		p.cluster.RequestUpgrade(cluster.UpgradeRequest{Nodes: nodes, Rules: &step.UpgradeRules, Origin: from, Event: i, NextWindow: next})
	case step.Load != "":
		p.load(step)
	case step.Applied != nil && step.Applied.Object != nil:
		from.Path += ".apply"
		kubectl.For(p.cluster).Apply(p.cluster.Input.Scenario.Within(step.Applied), from)
	}
	from.Path += ".run"
	if step.Script != nil {
		p.cluster.RunScript(cluster.Script{Lines: step.Script, Origin: from})
	}
}

// comesBack reports whether a recover event or the end of a failure is still to come for the node.
func (p *player) comesBack(n *cluster.Node) bool {
	for t := range p.cluster.Timers() {
		if t.Alarm != p.begins && t.Alarm != p.ends {
			continue
		}
		step := p.steps()[t.ID]
		recovers := t.Alarm == p.begins && step.Recover != nil || t.Alarm == p.ends && (step.Fail != nil || step.NotReady != nil)
		if recovers && slices.Contains(p.targets(step, false), n) {
			return true
		}
	}
	return false
}

// resumes reports whether the step is an upgrade that has begun in an earlier window.
func (p *player) resumes(i int) bool {
	return cluster.Find[*upgrade.Controller](p.cluster).OfEvent(i) != nil
}

func (p *player) load(step manifest.Step) {
	roots := slices.DeleteFunc(p.cluster.Roots(), func(w *cluster.Workload) bool { return w.Deleted != cluster.Never })
	ids := make([]string, len(roots))
	for i, w := range roots {
		ids[i] = w.Key()
	}
	at, missing := kube.FindNamed("workload", step.Load, ids)
	if missing != "" {
		p.cluster.Note(p.cluster.Input.Scenario, problem.Error, problem.NotFound, step.Path+".load", "%s", missing)
		return
	}
	p.cluster.Log(ids[at], "Load", "Total CPU demand across the workload's pods is now "+step.CPU.Text+".")
	p.cluster.Workload(roots[at]).SetLoad(min(step.CPU.Milli, math.MaxInt32))
}

func (p *player) endStep(i int) {
	switch step := p.steps()[i]; {
	case step.Outage == history.ControllerManager.String():
		p.cluster.RestartManager()
	case step.Outage == history.KubeScheduler.String() && !p.cluster.Down(history.KubeScheduler):
		p.cluster.Log("Scenario", "OutageEnded", "The scheduler is running again.")
	case step.Fail != nil || step.NotReady != nil:
		if step.Fail != nil && step.Fail.Zone != nil {
			p.cluster.RecoverZone(*step.Fail.Zone)
		}
		for _, n := range p.targets(step, false) {
			p.cluster.Node(n).Recover()
		}
	}
}
