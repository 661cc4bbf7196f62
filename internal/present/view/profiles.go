package view

import (
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// FoldProfiles is the fold that runs the text under each profile.
const FoldProfiles = "profiles"

// profiles chooses and compares OpenShift's latency profiles.
type profiles struct {
	*scene
	editing
	work  *Work
	delay result.Time
}

func (p *profiles) choice() node {
	installed, timings := p.Run.Phases().At(0).Wanted, p.Run.PhaseAt(p.clock.Cursor).Timings
	locked := p.lesson.Forbids("Node", "cluster", "spec.workerLatencyProfile")
	var options []node
	for _, profile := range latency.Profiles {
		options = append(options, option(string(profile), profile.Short(), profile == installed))
	}
	title := "A node is unreachable after " + words.Duration(timings.Grace) + ", and the default toleration is " + words.Duration(kube.Seconds(timings.Unreachable)) +
		choose(p.Run.Spec().Latency != latency.Overrides{}, ", by the Scenario’s own values.", ".") + choose(locked, " "+profileLocked+".", "")
	return el("footer", el("label", attrs("title", title), el("span", "OpenShift latency profile"),
		el("select", act("profile", ""), attrs("id", "profile"), flag("disabled", locked || !p.editable), options)),
		when(p.Run.Input().HasDump, aside("Existing pods keep their seconds.")))
}

// change tells of a change of profile in the run.
func (p *profiles) change() node {
	now := p.Run.PhaseAt(p.clock.Cursor)
	return when(now.From > 0 || now.Wanted != p.Run.Phases().At(0).Wanted, el("p.callout."+choose(now.Degraded, "warning", "note"), el("strong", now.Reason+" "),
		"Wanted: "+now.Wanted.Short()+". In force: "+now.Running.Short()+". "+now.Conditions()+"."))
}

func (p *profiles) comparison() node {
	comparison, subject := p.work.Comparison, p.work.Subject
	switch {
	case comparison == nil:
		return nil
	case !subject.Exists():
		return aside("No pod is running at the start.")
	case !comparison.Done() && p.work.busy(comparison):
		return progress("Running each profile", comparison.Progress())
	case !comparison.Done():
		return aside("The comparison was cancelled.")
	}
	runs, delay := comparison.Runs, p.delay
	outcomes := make([]result.Outlook, len(runs))
	var longest result.Time
	for i, run := range runs {
		outcomes[i] = whatif.Outcome(run, subject.Name())
		if outcomes[i].Total != result.Never {
			longest = max(longest, outcomes[i].Total)
		}
	}
	var rows []node
	for i, run := range runs {
		t, o, name := run.Phases().At(0).Timings, outcomes[i], "This text"
		if run != p.Run {
			name = latency.Profiles[i].Short()
		}
		var why node
		if o.Total == result.Never {
			why = el("span.muted", " "+say.WhyOutlook(run, o))
			if !o.Pod.Exists() {
				why = el("span.muted", " "+say.WhySpared(o.Spared))
			}
		}
		rows = append(rows, el("tr", el("th", attrs("scope", "row"), name), p.timingCells(t, run == p.Run && p.editable),
			el("td.chart", el("strong", lengthOrNever(o.Total)), why, outlookBar(o, o.Total, longest)),
			cell(delayVerdict(p.work.DelayTrial.Verdicts, i))))
	}
	host := p.Run.NodeName(subject.Node())
	return group{
		el("p.description", choose(whatif.Fails(p.Run, subject), "The same failure of "+host+", run under each profile, for ",
			"The run does not fail "+host+". If it went silent, each profile would give this for "), p.podName(subject), "."),
		el("label.slider", "Network delay to "+host,
			el("input", bind(keyDelay), attrs("type", "range", "id", "delay", "min", "0", "max", "420", "step", "5", "value", seconds(delay))),
			el("output", words.Duration(delay))),
		table("Latency profiles", []string{"Profile", "Status update", "Grace", "Not ready", "Unreachable", "Evicted after", "Under that delay"}, rows),
		aside("On OpenShift, the Machine Config Operator sets the status update frequency, " +
			"the Kubernetes Controller Manager Operator the grace period, and the Kubernetes API Server Operator " +
			"the two default tolerations. Values of your own are unsupported there, and a running cluster reaches Low only by way of Medium."),
	}
}

func (p *profiles) timingCells(t latency.Timings, editable bool) (cells []node) {
	fields := []string{"nodeStatusUpdateFrequency", "nodeMonitorGracePeriod", "defaultNotReadyTolerationSeconds", "defaultUnreachableTolerationSeconds"}
	for i, value := range []result.Time{t.StatusUpdate, t.Grace, kube.Seconds(t.NotReady), kube.Seconds(t.Unreachable)} {
		var content node = plain(words.Duration(value))
		if editable {
			content = el("input.number.length", act("latency", fields[i]), attrs("id", fields[i], "value", words.Offset(value)),
				flag("disabled", p.locks("spec.latency."+fields[i])), named(fields[i]))
		}
		cells = append(cells, el("td.time", content))
	}
	return cells
}

func delayVerdict(verdicts []whatif.DelayVerdict, run int) node {
	switch {
	case run >= len(verdicts):
		return badge("quiet", "not run yet")
	case verdicts[run].Evicted > 0:
		return badge("bad", "evicts "+words.Count(verdicts[run].Evicted, "pod"))
	case verdicts[run].Unknown:
		return badge("warn", "marked Unknown")
	}
	return badge("good", "stays Ready")
}
