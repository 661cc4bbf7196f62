package fix

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/review"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// proof verifies one edit. The result that it is meant for must be better, and every replica must be Ready. Any result that is worse is listed.
type proof struct {
	*Search
	remedy remedy
	edited string // This is the object's ID after the edit.
	input  *manifest.Input

	shown *result.Run    // This is the simulation of the edited input, with the Scenario's events.
	after *review.Review // This assesses the edited input.
}

func (p *proof) fail(why string) { p.Failures = append(p.Failures, Failure{p.remedy.title, why}) }

// begin assesses only the edited object, which is quick and rules out most edits. The fix of a finding is then assessed in full.
func (p *proof) begin() {
	if d := p.input.NewError(p.run.Input()); d != nil {
		p.fail(words.Sentence("The edited input has an error: " + d.Message))
		return
	}
	p.Finish(func() *sim.Simulation { return sim.New(p.input, sim.Options{Now: p.run.Start()}) }, func(run *result.Run) {
		p.shown = run
		if why := p.whyNotSolved(); why != "" {
			p.fail(why)
			return
		}
		p.assess(scopeOf(p.edited), func() {
			if p.finding == nil {
				p.offer()
			} else {
				p.assess(assess.Scope{}, p.offer)
			}
		})
	})
}

// assess reviews the edited input, and then goes on unless the edit has failed.
func (p *proof) assess(scope assess.Scope, then func()) {
	p.after = review.New(p.shown, scope, p.before)
	if p.finding != nil && p.finding.Code == review.PileUp { // Staggering may only have delayed the pile-up.
		p.after.PeakEnd = p.before.PeakEnd + time.Hour
	}
	p.Await(p.after.Step)
	p.Then(func() {
		if why := cmp.Or(p.whyNotReady(), p.whyNotGone(scope)); why != "" {
			p.fail(why)
		} else {
			then()
		}
	})
}

// story is the simulation that the trouble's own is compared with. A review ignores the Scenario's events.
func (p *proof) story() *result.Run {
	if p.finding != nil {
		return p.after.Quiet
	}
	return p.shown
}

// whyNotReady is "" if every desired replica of the edited workload is Ready when nothing fails.
func (p *proof) whyNotReady() string {
	line, was := p.after.Assessment.Find(p.edited), p.before.Assessment.Find(p.object)
	switch {
	case line == nil && was != nil:
		return "The workload would no longer exist."
	case line == nil || p.Trouble.Kind == BlockedDrain || p.Trouble.Kind == LostRun || p.finding != nil && p.finding.Cause == assess.Schedule:
		return ""
	}
	if start := line.Cells[assess.Start]; start.Worst.Code != "" && start.Worst.Code != assess.IsUnknown {
		return "Not every replica would be Ready. " + start.Worst.Title
	}
	return ""
}

// whyNotGone is "" if the finding is gone, and the object has no new one that is as severe.
func (p *proof) whyNotGone(scope assess.Scope) string {
	f := p.finding
	if f == nil {
		return ""
	}
	for _, other := range p.after.Findings() {
		if other.Code == f.Code && (other.Object == p.edited || f.Code == review.PileUp) {
			return "The problem would remain. " + other.Title
		}
	}
	if s := p.after.Quiet.FindSchedule(p.edited); s.Exists() {
		if _, fires := p.after.Quiet.NextFiring(s, p.after.Quiet.Start()); !fires {
			return "The schedule would have no upcoming run."
		}
	}
	for _, c := range p.changes(scope) {
		// A workload that was not running could not be affected by failures, so its new findings don't count against the edit.
		if c.Worse && c.After.Object == p.edited && c.After.Severity >= f.Severity && c.After.Severity > c.Before.Severity && f.Code != assess.Pending {
			return "It would cause another problem. " + c.After.Title
		}
	}
	return ""
}

// changes compares the assessments, and the simulations that go with them.
func (p *proof) changes(scope assess.Scope) []assess.Change {
	before := slices.DeleteFunc(p.before.Entries(), func(e assess.Entry) bool { return scope.Object != "" && e.Object != p.object })
	return assess.Compare(append(assess.ScenarioEntries(p.run), before...), append(assess.ScenarioEntries(p.story()), p.after.Entries()...))
}

func (p *proof) offer() {
	fix := Fix{Title: p.remedy.title, Claim: p.claim(), Object: p.edited, Shows: p.moment(), Before: p.run.Input(), After: p.input, Review: p.after}
	for _, c := range p.changes(assess.Scope{}) {
		d := c.Difference()
		if c.After.Code.IsDown() && c.After.Severity > 0 && c.Before.Ready > 0 { // A drain that is no longer blocked may take the workload down.
			d.Change, d.Worse = c.After.Title, true
		}
		if c.Worse || c.WasIdle && c.After.Severity > 0 || c.Better && (c.Before.Severity > 0 || c.Before.Key == assess.ScenarioKey(c.Before.Object)) {
			fix.Effects = append(fix.Effects, d)
		}
	}
	for _, d := range whatif.Diff(p.run, p.story()) {
		if d.Worse || p.finding == nil || p.finding.Cause == assess.Schedule {
			fix.Effects = append(fix.Effects, d)
		}
	}
	sort.SliceStable(fix.Effects, func(i, j int) bool { return fix.Effects[i].Worse && !fix.Effects[j].Worse })
	p.Fixes, p.solved = append(p.Fixes, fix), append(p.solved, p.remedy.group)
}

// moment finds where the fix shows. That is when a lost pod is replaced, or else when the newest pod becomes Ready.
func (p *proof) moment() Moment {
	run := p.shown
	if p.Trouble.Kind == LostRun || p.finding != nil && (p.finding.Cause == assess.Schedule || p.finding.Code == review.PileUp) {
		return Moment{Schedule: p.edited}
	}
	w := run.FindRoot(p.edited)
	until := func(t result.Time) result.Time { return max(0, min(t, run.End())) }
	if lost := evictedPod(run, w); lost.Exists() && p.Trouble.Kind != Pending {
		_, back := run.Succession(lost)
		if back == result.Never {
			back = run.EvictionOf(lost).At
		}
		return Moment{Pod: lost.Name(), IsEvicted: true, At: until(back)}
	}
	pods := run.PodsOf(w).Filter(func(pod result.Pod) bool { return pod.ReadyAt() != result.Never })
	if pods == nil {
		return Moment{}
	}
	if victim := evictedPod(p.run, p.run.FindRoot(p.object)); victim.Exists() && p.Trouble.Kind == Evicted {
		return Moment{Pod: cmp.Or(p.onVictimsNode(victim), pods[0]).Name(), At: until(p.run.EvictionOf(victim).At)}
	}
	newest := pods[len(pods)-1]
	return Moment{Pod: newest.Name(), At: until(newest.ReadyAt())}
}
