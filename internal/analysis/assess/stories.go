package assess

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// story says what a failure or a drain does to the worst affected pod.
func (o *outcome) story(impact Impact) string {
	why := cmp.Or(impact.Why, "The workload loses a pod.")
	return fmt.Sprintf("If %s, %s", o.trial, strings.ToLower(why[:1])+why[1:])
}

// upgradeStory says how often an upgrade evicts a workload's pods, and how the time of the slowest replacement is spent.
func (o *outcome) upgradeStory(d result.Downtime) string {
	evicts, lead := fmt.Sprintf("A rolling upgrade evicts %s.", words.Count(d.Evictions, words.Code(d.Workload.Name())+" pod")), "The slowest replacement takes"
	switch {
	case d.Evictions == 1:
		evicts, lead = fmt.Sprintf("A rolling upgrade evicts %s.", d.Pod.Mention().A()), "The outage lasts"
	case d.Replicas == 1:
		times := words.Pick(d.Evictions-1, "twice", words.Count(d.Evictions, "time"))
		evicts, lead = fmt.Sprintf("A rolling upgrade evicts %s %s.", words.Code(d.Workload.Name()), times), "The longest outage is"
	}
	return words.Sentences(evicts, say.AfterHold(o.run, o.run.EvictionOf(d.Pod)), o.slowestReplacement(d, lead))
}

// slowestReplacement says how long the slowest replacement of an upgrade takes, and why. The lead comes before that duration.
func (o *outcome) slowestReplacement(d result.Downtime, lead string) string {
	if outcome, _ := o.run.Succession(d.Pod); outcome != result.ReplacementRuns {
		succession, _ := say.Succession(o.run, d.Pod)
		return succession
	}
	total, phases := o.replacementPhases(d.Pod)
	next, volume := o.run.Successor(d.Pod), ""
	if _, how := o.run.Handover(next); how == history.Unmounted && next.Mounted() > next.Bound() {
		volume = "The volume can't move until the old pod has terminated."
	}
	switch len(phases) {
	case 0:
		return words.Pick(d.Evictions, "The replacement pod is Ready immediately.", "Each replacement pod is Ready immediately.")
	case 1:
		return words.Sentences(fmt.Sprintf("%s %s, which is the time needed %s.", lead, words.Duration(total), phases[0].purpose), volume)
	}
	parts := make([]string, len(phases))
	for i, p := range phases {
		parts[i] = words.Duration(p.length) + " " + p.purpose
	}
	return words.Sentences(fmt.Sprintf("%s %s: %s.", lead, words.Duration(total), words.And(parts)), volume)
}

// phase is one part of the time between an eviction and a Ready replacement.
type phase struct {
	length  result.Time
	purpose string
}

// replacementPhases splits up the time that it takes to replace a pod. It leaves out phases that take no time.
func (o *outcome) replacementPhases(lost result.Pod) (total result.Time, phases []phase) {
	next, start := o.run.Successor(lost), min(lost.Deleted(), lost.Stopped())
	add := func(end result.Time, purpose string) {
		if length := end - start - total; length > 0 {
			total, phases = total+length, append(phases, phase{length, purpose})
		}
	}
	switch {
	case o.run.RefusedBefore(next) != nil:
		add(next.Created(), "to free up room in a ResourceQuota")
	case next.Created() == lost.Gone():
		add(next.Created(), "to stop the old pod")
	default:
		add(next.Created(), "to create the new pod")
	}
	add(next.Bound(), "to schedule the new pod")
	add(next.Mounted(), "to move the volume")
	add(next.ReadyAt(), "to become Ready")
	return total, phases
}

// restartStory says how the time of an outage during a restart is spent.
func (o *outcome) restartStory(w result.Workload, newest result.Pod, down result.Time) string {
	sentences := []string{"The last old pod stops before a new pod is Ready."}
	if down == result.Never {
		return words.Sentences(sentences[0], say.WhyNotReady(o.run, newest))
	}
	for old := range o.run.PodsOf(w).Values() {
		if old.Gone() == newest.Created() && old.Gone() > old.Deleted() {
			sentences[0] = fmt.Sprintf("The old pod takes %s to terminate, and a new pod is created only after that.", words.Duration(old.Gone()-old.Deleted()))
		}
	}
	if newest.Mounted() != result.Never && newest.Mounted() > newest.Bound() {
		sentences = append(sentences, say.WhyWaited(o.run, newest, "The new pod"))
	}
	if startup := o.run.StartupOf(newest); startup.Ready > 0 {
		sentences = append(sentences, fmt.Sprintf("A new pod takes %s to become Ready, %s.", words.Duration(startup.Ready), say.StartupSource(startup)))
	}
	return words.Sentences(sentences...)
}
