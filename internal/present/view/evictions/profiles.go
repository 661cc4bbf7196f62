package evictions

import (
	"fmt"
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/knob"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/controls"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Profiles chooses and compares OpenShift's latency profiles.
type Profiles struct {
	*scene.Scene
	controls.Editing
	Work *scene.Work
}

// ProfilesApply reports whether OpenShift's profiles could apply to the cluster. They don't if its nodes belong to another provider.
func ProfilesApply(run *result.Run) bool {
	return run.Platform() == platform.None || run.Platform() == platform.OpenShift || run.Input().Find(manifest.NodeConfigKey) != nil
}

// Choice draws the menu that sets the latency profile. It is left out if no eviction on screen could depend on the profile.
func (p *Profiles) Choice() ui.Node {
	followsFailure := func(d result.Departure) bool { return d.Countdown != nil && d.Countdown.Failure != result.Never }
	if !ProfilesApply(p.Run) || len(p.Departures) > 0 && !slices.ContainsFunc(p.Departures, followsFailure) && p.Run.Input().Find(manifest.NodeConfigKey) == nil && !p.InLesson() {
		return nil
	}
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

// Knobs lists the knobs of the comparison.
func (p *Profiles) Knobs() []knob.Knob {
	knobs := knob.Latency(p.Run)
	if subject := p.Work.Subject; subject.Exists() {
		knobs = slices.Insert(knobs, 1, knob.Delay(p.Run, p.Run.NodeName(subject.Node())))
	}
	return knobs
}

// column is one profile in the comparison.
type column struct {
	name    string
	profile *latency.Profile // This is nil for the Scenario's own timings.
	index   int              // This is the index into the comparison's runs.
	run     *result.Run
	outcome result.Outlook
	inUse   bool
}

// columns lists OpenShift's three profiles. The input's own timings come last if they are none of those.
func (p *Profiles) columns() (all []column) {
	runs, installed := p.Work.Comparison.Runs, p.Run.Phases().At(0).Wanted
	overridden := p.Run.Spec().Latency != latency.Overrides{}
	add := func(c column) {
		c.run = runs[c.index]
		c.outcome = whatif.Outcome(c.run, p.Work.Subject.Name())
		all = append(all, c)
	}
	for i, profile := range latency.Profiles {
		if profile != latency.Unset {
			add(column{name: profile.Short(), profile: &profile, index: i, inUse: profile == installed && !overridden})
		}
	}
	if overridden || installed == latency.Unset {
		add(column{name: ui.Choose(overridden, "Custom", "No profile"), index: len(runs) - 1, inUse: true})
	}
	return all
}

// Comparison draws the profiles side by side.
func (p *Profiles) Comparison() ui.Node {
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
	columns := p.columns()
	own := columns[slices.IndexFunc(columns, func(c column) bool { return c.inUse })]
	return ui.Group{p.verdictOf(own), p.table(columns), p.whyNever(columns), ui.Aside(words.Sentences(whyTheyDiffer(columns), say.ProfileLimits)),
		ui.Aside("OpenShift doesn't support custom values. On a running cluster, switch to Medium before switching to Low.")}
}

func (p *Profiles) verdictOf(own column) ui.Node {
	subject, host := scene.Subject(p.Work.Subject), p.NodeOf(p.Work.Subject)
	if own.outcome.Total == result.Never {
		return ui.Sentence(subject, fmt.Sprintf(" is not evicted if %s fails.", host))
	}
	return ui.Sentence(subject, fmt.Sprintf(" is evicted %s after %s stops sending heartbeats.", words.Duration(own.outcome.Total), host))
}

// whyTheyDiffer explains the difference between the first two columns, which are Default and Medium.
func whyTheyDiffer(columns []column) string {
	usual, medium := columns[0].outcome, columns[1].outcome
	switch {
	case usual.Total == result.Never || medium.Total == result.Never:
	case usual.Total-usual.Detection == medium.Total-medium.Detection && usual.Total != medium.Total:
		return "This pod's own toleration overrides each profile's, so only the grace period makes a difference."
	case medium.Total < usual.Total:
		return say.MediumIsSooner
	}
	return ""
}

// whyNever gives each distinct reason that a profile has for not evicting the pod.
func (p *Profiles) whyNever(columns []column) (reasons ui.Group) {
	var seen []string
	for _, c := range columns {
		if c.outcome.Total != result.Never {
			continue
		}
		why := say.WhySpared(c.outcome.Spared)
		if c.outcome.Pod.Exists() {
			why = say.WhyOutlook(c.run, c.outcome)
		}
		if !slices.Contains(seen, why) {
			seen, reasons = append(seen, why), append(reasons, ui.Description(why))
		}
	}
	return reasons
}

func (p *Profiles) table(columns []column) ui.Node {
	var longest result.Time
	for _, c := range columns {
		if c.outcome.Total != result.Never {
			longest = max(longest, c.outcome.Total)
		}
	}
	row := func(tag string, title any, cell func(column) any) ui.Node {
		var cells []ui.Node
		for _, c := range columns {
			cells = append(cells, ui.El(tag+ui.Choose(c.inUse, ".yours", ""), ui.When(tag == "th", ui.Attrs("scope", "col")), cell(c)))
		}
		return ui.El("tr", ui.El("th", ui.Attrs("scope", "row"), title), cells)
	}
	setting := func(title any, value func(latency.Timings) result.Time) ui.Node {
		return row("td", title, func(c column) any { return words.Duration(value(c.run.Phases().At(0).Timings)) })
	}
	trial := p.Work.DelayTrial
	return ui.El("div.table.profiles", ui.Attrs("tabindex", "0", "role", "group", "aria-label", "Latency profiles"), ui.El("table",
		ui.El("thead", row("th", "Profile", p.heading)),
		ui.El("tbody",
			row("td", "Evicted after", func(c column) any {
				return ui.Group{ui.El("strong.total", ui.LengthOrNever(c.outcome.Total)), outlookBar(c.outcome, c.outcome.Total, longest)}
			}),
			setting(ui.Legend("detection", "Grace period"), func(t latency.Timings) result.Time { return t.Grace }),
			setting(ui.Legend("toleration", "Unreachable toleration"), func(t latency.Timings) result.Time { return kube.Seconds(t.Unreachable) }),
			row("td", "If heartbeats are "+ui.Choose(trial.Delay == 0, "on time", words.Duration(trial.Delay)+" late"),
				func(c column) any { return delayVerdict(trial.Verdicts, c.index) }),
			setting("NotReady toleration", func(t latency.Timings) result.Time { return kube.Seconds(t.NotReady) }),
			setting("Status update frequency", func(t latency.Timings) result.Time { return t.StatusUpdate }))))
}

func (p *Profiles) heading(c column) any {
	if c.profile == nil || !p.Editable || p.LocksProfile() {
		return c.name
	}
	return ui.Button("chip", ui.Act(action.PureProfile, string(*c.profile)), ui.Pressed(c.inUse), ui.Attrs("title", "Use "+string(*c.profile)), c.name)
}

func delayVerdict(verdicts []whatif.DelayVerdict, run int) ui.Node {
	switch {
	case run >= len(verdicts):
		return ui.Badge("quiet", "Not simulated yet")
	case verdicts[run].Evicts:
		return ui.Badge("bad", "Pods evicted")
	case verdicts[run].Unknown:
		return ui.Badge("warn", "Node marked Unknown")
	}
	return ui.Badge("good", "Node stays Ready")
}
