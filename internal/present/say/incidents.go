package say

import (
	"fmt"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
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
		case result.NodesPressured:
			d.Now, d.Next = nodesNow(run, &i), "The condition is assumed to stay, and keeps most new pods away. The kubelet may evict pods."
		case result.PodsTerminating:
			d.Now, d.Next = podsAre(&i, "Terminating"), finalizersBlock(i.Pods[0].Finalizers())+words.Pick(len(i.Pods), " its", " their")+" deletion."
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
	case words.Roughly(i.Shortest) == words.Roughly(i.Longest):
		return fmt.Sprintf("%s %s been %s for %s.", subject, words.Pick(count, "has", "have"), state, words.Roughly(i.Longest))
	}
	return fmt.Sprintf("%s have been %s for up to %s.", subject, state, words.Roughly(i.Longest))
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

func failingNext(run *result.Run, i *result.Incident) string {
	if owner := run.Workload(i.Pods[0].Owner()); owner.Job() != nil && jobEnd(owner) != "" {
		return jobEnd(owner)
	}
	first, last, they := result.Never, result.Time(0), words.Pick(len(i.Pods), "It is", "They are")
	for _, p := range i.Pods {
		first, last = min(first, p.Deleted()), max(last, p.Deleted())
	}
	if last == result.Never {
		return they + " assumed to stay that way."
	}
	if next := run.Successor(i.Pods[0]); next.Exists() && run.StartupOf(next).Basis == reason.ByFailures {
		return fmt.Sprintf("%s deleted %s. New pods with the same template are assumed to fail too.", they, in(first, last))
	}
	return fmt.Sprintf("%s deleted %s. %s ends with %d of %s Ready.", they, in(first, last), words.Code(i.Workload.Name()),
		i.Workload.Live(), words.Count(i.Workload.Replicas(), "pod"))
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
