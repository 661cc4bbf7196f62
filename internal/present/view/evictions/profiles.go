package evictions

import (
	"fmt"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/controls"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Profiles chooses and compares OpenShift's latency profiles.
type Profiles struct {
	*scene.Scene
	controls.Editing
	Work  *scene.Work
	Delay result.Time
}

// Choice draws the menu that sets the latency profile.
func (p *Profiles) Choice() ui.Node {
	installed, timings := p.Run.Phases().At(0).Wanted, p.Run.PhaseAt(p.Clock.Cursor).Timings
	locked := p.LocksProfile()
	var options []ui.Node
	for _, profile := range latency.Profiles {
		options = append(options, ui.Option(string(profile), profile.Short(), profile == installed))
	}
	title := words.Sentences(
		fmt.Sprintf("A node is marked unreachable after %s without a heartbeat. By default, its pods are evicted %s later.",
			words.Duration(timings.Grace), words.Duration(kube.Seconds(timings.Unreachable))),
		ui.Choose(p.Run.Spec().Latency != latency.Overrides{}, "The Scenario overrides some of the profile's values.", ""),
		ui.Choose(locked, controls.ProfileLocked, ""))
	return ui.El("footer", ui.El("label", ui.Attrs("title", title), ui.El("span", "OpenShift latency profile"),
		ui.El("select", ui.Act(action.Profile, ""), ui.Attrs("id", "profile"), ui.Flag("disabled", locked || !p.Editable), options)),
		ui.When(p.Run.Input().HasDump, ui.Aside("Existing pods keep their current `tolerationSeconds`.")))
}

// change describes the state of a profile change that happens during the simulation.
func (p *Profiles) change() ui.Node {
	now := p.Run.PhaseAt(p.Clock.Cursor)
	return ui.When(now.From > 0 || now.Wanted != p.Run.Phases().At(0).Wanted,
		ui.Callout(ui.Choose(now.Degraded, "warning", "note"), now.Reason,
			fmt.Sprintf("The requested latency profile is %s, and the control plane is running %s. OpenShift reports these conditions: %s.",
				now.Wanted.Short(), now.Running.Short(), now.Conditions())))
}

func (p *Profiles) comparison() ui.Node {
	comparison, subject := p.Work.Comparison, p.Work.Subject
	switch {
	case comparison == nil:
		return nil
	case !subject.Exists():
		return ui.Aside("There is nothing to compare, because no pod is running when the simulation starts.")
	case !comparison.Done() && p.Work.Busy(comparison):
		return ui.Progress("Simulating each profile", comparison.Progress())
	case !comparison.Done():
		return ui.Aside("The comparison was canceled.")
	}
	runs, delay := comparison.Runs, p.Delay
	outcomes := make([]result.Outlook, len(runs))
	var longest result.Time
	for i, run := range runs {
		outcomes[i] = whatif.Outcome(run, subject.Name())
		if outcomes[i].Total != result.Never {
			longest = max(longest, outcomes[i].Total)
		}
	}
	var rows []ui.Node
	var reasons ui.Ditto
	for i, run := range runs {
		t, o, name := run.Phases().At(0).Timings, outcomes[i], "Custom"
		if run != p.Run {
			name = latency.Profiles[i].Short()
		}
		var why ui.Node
		switch {
		case o.Total == result.Never && o.Pod.Exists():
			why = ui.El("span.muted", " ", reasons.Prose(say.WhyOutlook(run, o)))
		case o.Total == result.Never:
			why = ui.El("span.muted", " ", reasons.Prose(say.WhySpared(o.Spared)))
		default:
			reasons = ui.Ditto{}
		}
		rows = append(rows, ui.El("tr", ui.El("th", ui.Attrs("scope", "row"), name), p.timingCells(t, run == p.Run && p.Editable),
			ui.El("td.chart", ui.El("strong", ui.LengthOrNever(o.Total)), why, outlookBar(o, o.Total, longest)),
			ui.Cell(delayVerdict(p.Work.DelayTrial.Verdicts, i))))
	}
	host := p.NodeOf(subject)
	failure := ui.Choose(whatif.Fails(p.Run, subject), " is evicted under each profile after %s fails.", " would be evicted under each profile if %s failed.")
	return ui.Group{
		ui.Description("The table shows when ", scene.ThePod(subject), fmt.Sprintf(failure, host)),
		ui.El("label.slider", ui.El("span", ui.Prose("Network latency to "+host)),
			ui.El("input", controls.Bind(nav.KeyDelay),
				ui.Attrs("type", "range", "id", "delay", "min", "0", "max", "420", "step", "5", "value", nav.Seconds(delay))),
			ui.El("output", words.Duration(delay))),
		ui.Table("Latency profiles", []string{"Profile", "Status update interval", "`node-monitor-grace-period`", "NotReady toleration",
			"Unreachable toleration", "Time to eviction if the node fails", "Result if heartbeats are only delayed"}, rows),
		ui.Aside("OpenShift doesn't support custom values. On a running cluster, switch to Medium before switching to Low. " +
			"The Machine Config Operator sets the status update interval, the Kubernetes Controller Manager Operator sets the grace period, " +
			"and the Kubernetes API Server Operator sets the two default tolerations."),
	}
}

func (p *Profiles) timingCells(t latency.Timings, editable bool) (cells []ui.Node) {
	fields := []string{"nodeStatusUpdateFrequency", "nodeMonitorGracePeriod", "defaultNotReadyTolerationSeconds", "defaultUnreachableTolerationSeconds"}
	for i, value := range []result.Time{t.StatusUpdate, t.Grace, kube.Seconds(t.NotReady), kube.Seconds(t.Unreachable)} {
		var content ui.Node = ui.Plain(words.Duration(value))
		if editable {
			content = ui.El("input.number.length", ui.Act(action.Latency, fields[i]), ui.Attrs("id", fields[i], "value", words.Duration(value)),
				ui.Flag("disabled", p.Locks("spec.latency."+fields[i])), ui.Named(fields[i]))
		}
		cells = append(cells, ui.El("td.time", content))
	}
	return cells
}

func delayVerdict(verdicts []whatif.DelayVerdict, run int) ui.Node {
	switch {
	case run >= len(verdicts):
		return ui.Badge("quiet", "Not simulated yet")
	case verdicts[run].Evicted > 0:
		return ui.Badge("bad", words.Count(verdicts[run].Evicted, "pod")+" evicted")
	case verdicts[run].Unknown:
		return ui.Badge("warn", "Node marked Unknown")
	}
	return ui.Badge("good", "Node stays Ready")
}
