package evictions

import (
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

// Choice is the menu that sets the profile.
func (p *Profiles) Choice() ui.Node {
	installed, timings := p.Run.Phases().At(0).Wanted, p.Run.PhaseAt(p.Clock.Cursor).Timings
	locked := p.LocksProfile()
	var options []ui.Node
	for _, profile := range latency.Profiles {
		options = append(options, ui.Option(string(profile), profile.Short(), profile == installed))
	}
	title := "A node is unreachable after " + words.Duration(timings.Grace) + ", and the default toleration is " +
		words.Duration(kube.Seconds(timings.Unreachable)) +
		ui.Choose(p.Run.Spec().Latency != latency.Overrides{}, ", by the Scenario’s own values.", ".") + ui.Choose(locked, " "+controls.ProfileLocked+".", "")
	return ui.El("footer", ui.El("label", ui.Attrs("title", title), ui.El("span", "OpenShift latency profile"),
		ui.El("select", ui.Act(action.Profile, ""), ui.Attrs("id", "profile"), ui.Flag("disabled", locked || !p.Editable), options)),
		ui.When(p.Run.Input().HasDump, ui.Aside("Existing pods keep their seconds.")))
}

// change tells of a change of profile in the run.
func (p *Profiles) change() ui.Node {
	now := p.Run.PhaseAt(p.Clock.Cursor)
	return ui.When(now.From > 0 || now.Wanted != p.Run.Phases().At(0).Wanted,
		ui.El("p.callout."+ui.Choose(now.Degraded, "warning", "note"), ui.El("strong", now.Reason+" "),
			"Wanted: "+now.Wanted.Short()+". In force: "+now.Running.Short()+". "+now.Conditions()+"."))
}

func (p *Profiles) comparison() ui.Node {
	comparison, subject := p.Work.Comparison, p.Work.Subject
	switch {
	case comparison == nil:
		return nil
	case !subject.Exists():
		return ui.Aside("No pod is running at the start.")
	case !comparison.Done() && p.Work.Busy(comparison):
		return ui.Progress("Running each profile", comparison.Progress())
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
	for i, run := range runs {
		t, o, name := run.Phases().At(0).Timings, outcomes[i], "This text"
		if run != p.Run {
			name = latency.Profiles[i].Short()
		}
		var why ui.Node
		if o.Total == result.Never {
			why = ui.El("span.muted", " "+say.WhyOutlook(run, o))
			if !o.Pod.Exists() {
				why = ui.El("span.muted", " "+say.WhySpared(o.Spared))
			}
		}
		rows = append(rows, ui.El("tr", ui.El("th", ui.Attrs("scope", "row"), name), p.timingCells(t, run == p.Run && p.Editable),
			ui.El("td.chart", ui.El("strong", ui.LengthOrNever(o.Total)), why, outlookBar(o, o.Total, longest)),
			ui.Cell(delayVerdict(p.Work.DelayTrial.Verdicts, i))))
	}
	host := p.Run.NodeName(subject.Node())
	return ui.Group{
		ui.El("p.description", ui.Choose(whatif.Fails(p.Run, subject), "The same failure of "+host+", run under each profile, for ",
			"The run does not fail "+host+". If it went silent, each profile would give this for "), p.PodName(subject), "."),
		ui.El("label.slider", "Network delay to "+host,
			ui.El("input", controls.Bind(nav.KeyDelay),
				ui.Attrs("type", "range", "id", "delay", "min", "0", "max", "420", "step", "5", "value", nav.Seconds(delay))),
			ui.El("output", words.Duration(delay))),
		ui.Table("Latency profiles", []string{"Profile", "Status update", "Grace", "Not ready", "Unreachable", "Evicted after", "Under that delay"}, rows),
		ui.Aside("On OpenShift, the Machine Config Operator sets the status update frequency, " +
			"the Kubernetes Controller Manager Operator the grace period, and the Kubernetes API Server Operator " +
			"the two default tolerations. Values of your own are unsupported there, and a running cluster reaches Low only by way of Medium."),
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
		return ui.Badge("quiet", "not run yet")
	case verdicts[run].Evicted > 0:
		return ui.Badge("bad", "evicts "+words.Count(verdicts[run].Evicted, "pod"))
	case verdicts[run].Unknown:
		return ui.Badge("warn", "marked Unknown")
	}
	return ui.Badge("good", "stays Ready")
}
