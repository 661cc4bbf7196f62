package view

import (
	"slices"
	"strconv"
	"time"

	g "maragu.dev/gomponents"

	"github.com/kubewhen/kubewhen/internal/answer"
	"github.com/kubewhen/kubewhen/internal/latency"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/whatif"
	"github.com/kubewhen/kubewhen/internal/words"
)

func (s *Screen) profileSwitch() g.Node {
	installed, now := s.Run.Phases[0], s.Run.PhaseAt(s.clock.Cursor)
	locked := s.Lesson.Forbids("Node", "cluster", "spec.workerLatencyProfile")
	var choices []g.Node
	for _, profile := range latency.Profiles {
		choices = append(choices, button("segment", act("profile", string(profile)), pressed(profile == installed.Wanted), flag("disabled", locked || !s.State.editable()),
			attrs("title", choose(profile == latency.Unset, "Plain Kubernetes, or OpenShift with no profile", string(profile))), profile.Short()))
	}
	return g.Group{
		el("div.controls", el("span.muted", "Latency profile"), el("span.segments", attrs("role", "group", "aria-label", "Latency profile"), choices),
			el("span.muted", "grace "+words.Duration(now.Timings.Grace)+", default toleration "+strconv.FormatInt(now.Timings.Unreachable, 10)+" s"+
				choose(s.Run.Spec.Latency != latency.Overrides{}, " (custom)", ""))),
		g.If(locked, aside(profileLocked+".")),
		g.If(now.From > 0 || now.Wanted != installed.Wanted, el("p.callout."+choose(now.Degraded, "warning", "note"), el("strong", now.Reason+" "),
			"Wanted: "+now.Wanted.Short()+". In force: "+now.Running.Short()+". "+now.Conditions()+".")),
	}
}

// subjectOutlook is the pod that the profiles are compared on: the chosen one, else the first that a failure evicts.
func (s *Screen) subjectOutlook() (subject *sim.Outlook) {
	name := s.State["pod"]
	if i := slices.IndexFunc(s.stories, func(t story) bool { return t.begin < t.tainted }); name == "" && i >= 0 {
		name = s.stories[i].pod.Name
	}
	outlooks := s.Run.Settled.Outlooks(0)
	for i, o := range outlooks {
		if o.Pod.Name == name || subject == nil || subject.Pod.Name != name && subject.Total == sim.Never {
			subject = &outlooks[i]
		}
	}
	return subject
}

// outcome is what the Scenario's failure does to the pod in that run; if nothing does, what a silence would.
func outcome(run *sim.Run, name string) sim.Outlook {
	for _, t := range tellStories(run) {
		if t.pod.Name == name && t.countdown != nil && t.countdown.Failure != sim.Never {
			if t.cancelled != sim.Never {
				return sim.Outlook{Total: sim.Never, Why: "the node is back in time"}
			}
			return sim.Outlook{Detection: t.tainted - t.begin, Total: t.due - t.begin}
		}
	}
	for _, o := range run.Settled.Outlooks(0) {
		if o.Pod.Name != name {
			continue
		}
		if n := run.Nodes[o.Pod.Node]; n.FailedAt == sim.Never && slices.ContainsFunc(n.Timeline, func(state sim.NodeState) bool { return state.Silent() }) {
			return sim.Outlook{Total: sim.Never, Why: "the node is back in time"}
		}
		return o
	}
	return sim.Outlook{Total: sim.Never, Why: "it is not running"}
}

func (s *Screen) profileComparison() g.Node {
	comparison, subject := s.Work.Comparison, s.subjectOutlook()
	switch {
	case subject == nil:
		return aside("No pod is running at the start.")
	case comparison == nil:
		return nil
	case s.Work.busy(comparison):
		return progress("Running each profile", comparison.Progress())
	}
	runs := append(slices.Clip(comparison.Runs), s.Run)
	delay := time.Duration(max(0, min(s.State.Number("delay"), 3600))) * time.Second
	outcomes := make([]sim.Outlook, len(runs))
	var longest sim.Time
	for i, run := range runs {
		if outcomes[i] = outcome(run, subject.Pod.Name); outcomes[i].Total != sim.Never {
			longest = max(longest, outcomes[i].Total)
		}
	}
	var rows []g.Node
	for i, run := range runs {
		t, o, name := run.Phases[0].Timings, outcomes[i], "This text"
		if run != s.Run {
			name = latency.Profiles[i].Short()
		}
		rows = append(rows, el("tr", el("th", attrs("scope", "row"), name), s.timingCells(t, run == s.Run && s.State.editable()),
			el("td.chart", el("strong", inSeconds(o.Total)), g.If(o.Total == sim.Never, el("span.muted", " "+o.Why)), outlookBar(o, longest)),
			cell(s.delayVerdict(run, subject.Pod.Node, delay))))
	}
	node := answer.NodeName(s.Run, subject.Pod.Node)
	return g.Group{
		el("p.description", "The same failure of "+node+", run under each profile, for ", s.podName(subject.Pod), "."),
		el("label.slider", "Network delay to "+node, el("input", bind("delay"), attrs("type", "range", "id", "delay", "min", "0", "max", "420", "step", "5", "value", seconds(delay))),
			el("output", words.Duration(delay))),
		table("Latency profiles", []string{"Profile", "Status update", "Grace", "Not ready", "Unreachable", "Evicted after", "Under that delay"}, rows),
		aside("On OpenShift, the Machine Config Operator sets the status update frequency, the Kubernetes Controller Manager Operator the grace period, and the Kubernetes API Server Operator " +
			"the two default tolerations. Values of your own are unsupported there, and a running cluster reaches Low only by way of Medium."),
	}
}

func (s *Screen) timingCells(t latency.Timings, editable bool) (cells []g.Node) {
	fields := []string{"nodeStatusUpdateFrequency", "nodeMonitorGracePeriod", "defaultNotReadyTolerationSeconds", "defaultUnreachableTolerationSeconds"}
	for i, value := range []string{seconds(t.StatusUpdate), seconds(t.Grace), number(t.NotReady), number(t.Unreachable)} {
		content := g.Text(value)
		if editable {
			content = el("input.number", act("latency", fields[i]), attrs("type", "number", "min", "0", "id", fields[i], "value", value),
				flag("disabled", s.Lesson.Forbids("Scenario", "", "spec.latency."+fields[i])), named(fields[i]+", in seconds"))
		}
		cells = append(cells, el("td.time", content, " s"))
	}
	return cells
}

// delayed is one rerun with late heartbeats.
type delayed struct {
	run   *sim.Run
	node  int
	delay sim.Time
}

// delayVerdict is remembered, so that playback does not rerun each profile for each frame.
func (m *Model) delayVerdict(run *sim.Run, node int, delay sim.Time) g.Node {
	key := delayed{run, node, delay}
	if m.delays[key] == nil {
		m.delays[key] = judgeDelay(run, node, delay)
	}
	return m.delays[key]
}

func judgeDelay(run *sim.Run, node int, delay sim.Time) g.Node {
	switch unknown, evicted := whatif.UnderDelay(run, node, delay); {
	case evicted > 0:
		return badge("bad", "evicts "+words.Count(evicted, "pod"))
	case unknown:
		return badge("warn", "marked Unknown")
	}
	return badge("good", "stays Ready")
}
