package say

import (
	"fmt"
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Incident is what a dump shows to be wrong, and what happens next.
type Incident struct {
	result.Incident
	Now, Next string // Next may be "".
}

// Incidents describes the first incidents of a simulation, and counts the others.
func Incidents(run *result.Run, most int) (described []Incident, others int) {
	all := run.Incidents()
	var levels [][]result.Level
	for _, i := range all[:min(most, len(all))] {
		d := Incident{Incident: i}
		switch i.Trouble {
		case result.NodesUnreachable, result.NodesNotReady, result.NodesDeleted, result.NodesTainted:
			d.Now, d.Next = nodesNow(run, &i), nodesNext(run, &i)
		case result.PodsFailing:
			d.Now, d.Next = podsAre(&i, ailmentOf(i.Pods[0])), failingNext(run, &i)
		case result.PodsPending:
			d.Now, d.Next = podsAre(&i, "Pending"), pendingNext(run, &i)
		case result.PodsUnmounted:
			d.Now, d.Next = podsAre(&i, "waiting for a volume"), readyNext(run, i.Pods)
		case result.PodsRefused:
			d.Now, d.Next = Refusal(run.Settled().RefusalOf(run.Settled().Workload(i.Workload.ID())).Refusal), creationNext(run, i.Workload)
		case result.JobRetrying:
			failed := run.Settled().Workload(i.Workload.ID()).FailedPods()
			d.Now = fmt.Sprintf("Job %s is backing off after %s.", words.Code(i.Workload.Name()), words.Count(failed, "failed pod"))
			d.Next = words.Sentences(creationNext(run, i.Workload), jobEnd(i.Workload))
		case result.RollingOut:
			if levels == nil {
				levels = run.Levels()
			}
			d.Now, d.Next = rollingOut(i.Workload, run.ProgressOf(i.Workload, levels[i.Workload.ID()]))
		}
		described = append(described, d)
	}
	return described, len(all) - len(described)
}

// in is a phrase for when something happens, counted from the start time.
func in(first, last result.Time) string {
	switch {
	case last == 0:
		return "now"
	case first == last:
		return "in " + words.Duration(last)
	case first == 0:
		return "within " + words.Duration(last)
	}
	return "in " + words.Duration(first) + " to " + words.Duration(last)
}

// hasBeen completes a sentence with a state and, if the dump shows it, how long the state has lasted.
func hasBeen(i *result.Incident, subject string, count int, state string) string {
	switch {
	case i.Longest == 0:
		return fmt.Sprintf("%s %s %s.", subject, words.Pick(count, "is", "are"), state)
	case age(i.Shortest) == age(i.Longest):
		return fmt.Sprintf("%s %s been %s for %s.", subject, words.Pick(count, "has", "have"), state, age(i.Longest))
	}
	return fmt.Sprintf("%s have been %s for up to %s.", subject, state, age(i.Longest))
}

// age keeps the two largest units of a duration.
func age(d time.Duration) string {
	switch {
	case d >= 24*time.Hour:
		d = d.Truncate(time.Hour)
	case d >= time.Hour:
		d = d.Truncate(time.Minute)
	}
	return words.Duration(d)
}

func mentions(pods []result.Pod) string {
	all := make([]words.Pod, len(pods))
	for i, p := range pods {
		all[i] = p.Mention()
	}
	return words.Capital(words.Pods(all, few))
}

func podsAre(i *result.Incident, state string) string {
	return hasBeen(i, mentions(i.Pods), len(i.Pods), state)
}

func ailmentOf(p result.Pod) string {
	switch p.Ailment() {
	case "":
		return "in " + string(result.PodCrashing)
	case string(result.PodNotReady):
		return "not Ready"
	case string(result.PodCreating):
		return "stuck in " + p.Ailment()
	}
	return "in " + p.Ailment()
}

func nodesNow(run *result.Run, i *result.Incident) string {
	names := make([]string, len(i.Nodes))
	for at, n := range i.Nodes {
		names[at] = n.Name()
	}
	subject := words.SomeNames(names, few)
	if i.Trouble == result.NodesDeleted {
		return fmt.Sprintf("%s %s been deleted, but still %[2]s pods.", subject, words.Pick(len(names), "has", "have"))
	}
	state := map[result.Trouble]string{result.NodesUnreachable: "unreachable", result.NodesNotReady: "NotReady", result.NodesTainted: "tainted"}[i.Trouble]
	if i.Trouble == result.NodesTainted && len(names) == 1 {
		for c := range run.Countdowns().Values() {
			if c.Resumed != nil && run.Pod(c.Pod).Node() == i.Nodes[0].ID() {
				state = "tainted with " + words.Code(c.Taint.String())
			}
		}
	}
	return hasBeen(i, subject, len(names), state)
}

// nodesNext says when the pods on the nodes are evicted, and which of them don't come back.
func nodesNext(run *result.Run, i *result.Incident) string {
	here := map[result.Pod]bool{}
	var stuck, leaving []result.Pod
	for _, p := range i.Pods {
		here[p] = p.Deleted() > 0 || run.EvictionOf(p) != nil
		if !here[p] && i.Trouble == result.NodesUnreachable {
			stuck = append(stuck, p)
		}
	}
	first, last, late, ranges := result.Never, result.Time(0), result.Time(0), run.Ranges()
	for _, d := range run.Departures() {
		if !here[d.Pod] || d.Canceled != result.Never || d.Countdown == nil && d.Eviction.Cause != history.ByNodeDeleted {
			continue
		}
		leaving, first, last = append(leaving, d.Pod), min(first, d.Due), max(last, d.Due)
		if d.Countdown == nil || d.Countdown.Resumed != nil && d.Countdown.Resumed.Source == history.ByNothing {
			first = 0
		}
		if d.Countdown == nil {
			_, last = ranges.Of(d.Eviction)
			late = last - d.Due
		}
	}
	var sentences []string
	if stuck != nil {
		sentences = append(sentences, fmt.Sprintf("%s %s stuck in Terminating.", words.Count(len(stuck), "pod"), words.Pick(len(stuck), "is", "are")))
	}
	if leaving != nil {
		sentences = append(sentences, fmt.Sprintf("%s %s evicted %s.", words.Count(len(leaving), "pod"), words.Pick(len(leaving), "is", "are"), in(first, last)))
	} else if stuck == nil {
		return whyNoneLeaves(run, i.Pods)
	}
	when := func(ready result.Time) string {
		if first == 0 && last > 0 { // The replacements are as uncertain as the evictions.
			return in(0, ready+late)
		}
		return in(ready, ready)
	}
	return words.Sentences(append(sentences, replacementsNext(run, stuck, leaving, when))...)
}

func whyNoneLeaves(run *result.Run, pods []result.Pod) string {
	at := slices.IndexFunc(pods, func(p result.Pod) bool { return p.Deleted() > 0 && run.Workload(p.Owner()).Kind() != "DaemonSet" })
	if at < 0 {
		return "No pod has to move."
	}
	return "No pod is evicted. " + WhySpared(run.WhySpared(pods[at], 0))
}

// replacementsNext names the pods that don't come back. The replacements of pods that were already Terminating are in the dump, so it leaves those out.
func replacementsNext(run *result.Run, terminating, evicted []result.Pod, when func(ready result.Time) string) string {
	var held, lost []result.Pod
	var back result.Time
	for at, p := range slices.Concat(terminating, evicted) {
		switch outcome, readyAt := run.Succession(p); {
		case outcome == result.NameHeld || outcome == result.NameKept || outcome == result.JobWaits && run.Workload(p.Owner()).Job().Spec.WaitsForFailure():
			held = append(held, p)
		case at < len(terminating) || run.EvictionOf(p) == nil || outcome == result.NodeBound:
		case readyAt == result.Never:
			lost = append(lost, p)
		default:
			back = max(back, readyAt)
		}
	}
	var sentences []string
	if held != nil {
		sentences = append(sentences, fmt.Sprintf("%s will not move until the old %s removed.", mentions(held), words.Pick(len(held), "pod is", "pods are")))
	}
	if lost != nil {
		sentences = append(sentences, fmt.Sprintf(words.Pick(len(lost), "%s doesn't get a Ready replacement.", "%s don't get Ready replacements."), mentions(lost)))
	}
	if back > 0 && sentences == nil {
		return fmt.Sprintf(words.Pick(len(evicted), "Its replacement is Ready %s.", "Their replacements are all Ready %s."), when(back))
	}
	return words.Sentences(sentences...)
}

func failingNext(run *result.Run, i *result.Incident) string {
	if owner := run.Workload(i.Pods[0].Owner()); owner.Job() != nil && jobEnd(owner) != "" {
		return jobEnd(owner)
	}
	return words.Pick(len(i.Pods), "It is", "They are") + " assumed to stay that way."
}

func jobEnd(w result.Workload) string {
	if job := w.Job(); job.Failure != "" && job.Finished != result.Never {
		return fmt.Sprintf("The Job fails %s (%s).", in(job.Finished, job.Finished), job.Failure)
	}
	return ""
}

func pendingNext(run *result.Run, i *result.Incident) string {
	count, first, last := len(i.Pods), result.Never, result.Time(0)
	for _, p := range i.Pods {
		switch {
		case p.Disputed():
			return "The simulation can't reproduce that. " + Gap(run.GapOf(p))
		case p.Node() == result.None && p.Active():
			return words.Sentences(words.Pick(count, "It stays Pending.", "At least one stays Pending."), WhyPending(run, p))
		case p.Node() != result.None:
			first, last = min(first, p.Bound()), max(last, p.Bound())
		}
	}
	switch {
	case first == result.Never:
		return words.Pick(count, "It is deleted before it is scheduled.", "They are deleted before they are scheduled.")
	case count > 1:
		return fmt.Sprintf("They are scheduled %s.", in(first, last))
	}
	return fmt.Sprintf("It is scheduled on %s %s.", words.Code(run.NodeName(i.Pods[0].Node())), in(first, last))
}

func readyNext(run *result.Run, pods []result.Pod) string {
	first, last := result.Never, result.Time(0)
	for _, p := range pods {
		if p.ReadyAt() == result.Never && !p.Active() {
			return words.Pick(len(pods), "It is", "At least one is") + " deleted before it starts."
		}
		if p.ReadyAt() == result.Never {
			return WhyWaiting(run, p)
		}
		first, last = min(first, p.ReadyAt()), max(last, p.ReadyAt())
	}
	return fmt.Sprintf("%s Ready %s.", words.Pick(len(pods), "It is", "They are"), in(first, last))
}

func creationNext(run *result.Run, w result.Workload) string {
	if next := run.NextPod(w); next.Exists() {
		return fmt.Sprintf("The next pod is created %s.", in(next.Created(), next.Created()))
	}
	return "No pod is created before the simulation ends."
}

func rollingOut(w result.Workload, p result.Progress) (now, next string) {
	now = fmt.Sprintf("%s is rolling out, with %d of %s updated.", words.Code(w.Name()), min(p.Updated, p.Replicas), words.Count(p.Replicas, "pod"))
	switch {
	case p.Finished != result.Never:
		return now, fmt.Sprintf("The rollout finishes %s.", in(p.Finished, p.Finished))
	case p.Stuck:
		next = "The rollout gets stuck."
	case w.TemplateChanges() > 0:
		return now, "A later change to its template interrupts the rollout."
	default:
		next = "The rollout doesn't finish before the simulation ends."
	}
	switch {
	case p.TimedOut <= 0:
		return now, "The rollout is stuck, and has exceeded its progress deadline."
	case p.TimedOut != result.Never:
		next += fmt.Sprintf(" It exceeds its progress deadline in %s.", words.Duration(p.TimedOut))
	}
	return now, next
}
