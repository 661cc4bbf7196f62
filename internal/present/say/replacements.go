package say

import (
	"cmp"
	"fmt"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Succession says whether an evicted pod is replaced, and names everything that delays or prevents that.
// Back is when the replacement is Ready, or result.Never.
func Succession(run *result.Run, p result.Pod) (sentences string, back result.Time) {
	sentences, back = succession(run, p)
	if back == result.Never {
		return words.Sentences(sentences, Repair(run.RepairBehind(p))), back
	}
	return words.Sentences(Repair(run.RepairBehind(p)), sentences), back
}

func succession(run *result.Run, p result.Pod) (sentences string, back result.Time) {
	outcome, back := run.Succession(p)
	next, owner := run.Successor(p), run.Workload(p.Owner())
	switch outcome {
	case result.ReplacementRuns:
		return replacedBy(run, p, next), back
	case result.ReplacementNotReady:
		return cmp.Or(whyWaitingAs(run, next, replacement), "The replacement pod is deleted before it becomes Ready."), back
	case result.ReplacementOnSilentNode:
		return fmt.Sprintf("The replacement pod never starts, because it is scheduled on %s, which is unreachable.", words.Code(run.NodeName(next.Node()))), back
	case result.ReplacementPending:
		return words.Sentences("The replacement pod stays Pending.", whyStaysPending(run, p, next)), back
	case result.ReplacementRefused:
		return words.Sentence("The API server rejects the replacement pod: " + run.RefusalOf(owner).Message), back
	case result.NoController:
		return "The pod is not replaced, because it has no controller.", back
	case result.ControllerNotModeled:
		return fmt.Sprintf("Whether the pod is replaced is unknown, because its controller, %s, is not modeled.", words.Code(owner.Job().Spec.ManagedBy)), back
	case result.JobFailed:
		return "The pod is not replaced. " + WhyJobFailed(owner), back
	case result.NameHeld, result.JobWaits:
		return fmt.Sprintf("The pod gets stuck in Terminating, because %s is unreachable. %s", words.Code(run.NodeName(p.Node())), whyNotRecreated(run, p)), back
	case result.NameKept:
		return "The pod gets stuck in Terminating. " + whyNotRecreated(run, p), back
	case result.NodeBound:
		return "The pod is not replaced on another node, because it belongs to a DaemonSet.", back
	case result.NotReplacedYet:
		if p.Finished() && !p.Failed() {
			return "The pod succeeds within its grace period, so it needs no replacement.", back
		}
		return "The pod is not replaced before the simulation ends.", back
	}
	return unworded(outcome), back
}

const replacement = "the replacement pod"

// whyNotRecreated is for a pod that is stuck in Terminating. Deleting it is the obvious fix, so this also says what would be left after that.
func whyNotRecreated(run *result.Run, p result.Pod) string {
	owner := run.Workload(p.Owner())
	controller := owner.Kind()
	if owner.Operated() {
		controller = "operator"
	}
	sentences := fmt.Sprintf("The %s can't recreate it until the old pod is deleted.", controller)
	if finalizers := p.Finalizers(); len(finalizers) > 0 {
		sentences += fmt.Sprintf(" %s that deletion.", finalizersBlock(finalizers))
	}
	switch prospect := run.ProspectOf(p); {
	case prospect.Disk != nil:
		return words.Sentences(sentences,
			fmt.Sprintf("Even then, the new pod would stay Pending, because %s.", volumeIsOutOfReach(*prospect.Disk)), schedulerReports(prospect.Counts))
	case prospect.Counts != "":
		return fmt.Sprintf("%s Even then, the new pod would stay Pending. %s", sentences, schedulerReports(prospect.Counts))
	}
	return sentences
}

// replacedBy says when a replacement is Ready, and how that time is spent.
func replacedBy(run *result.Run, lost, next result.Pod) string {
	node, since := words.Code(run.NodeName(next.Node())), min(lost.Deleted(), lost.Stopped())
	total, startup, refusal := next.ReadyAt()-since, run.StartupOf(next), run.RefusedBefore(next)
	sentences := []string{fmt.Sprintf("The replacement pod is Ready on %s immediately.", node)}
	switch { // A delay that has only one cause needs only one sentence.
	case total <= 0:
	case refusal == nil && startup.Ready > 0 && next.Created() == since && next.Mounted() == since:
		return fmt.Sprintf("The replacement pod takes %s to become Ready on %s, %s.", words.Duration(total), node, StartupSource(startup))
	case refusal == nil && next.Created() == since && next.Bound() == next.ReadyAt():
		return fmt.Sprintf("The replacement pod is Pending for %s, and then becomes Ready on %s.", words.Duration(total), node)
	case refusal == nil && next.Created() == lost.Gone() && next.Created() == next.ReadyAt():
		return fmt.Sprintf("The replacement pod takes %s to become Ready on %s, because it is created only after the old pod has terminated.",
			words.Duration(total), node)
	default:
		sentences[0] = fmt.Sprintf("The replacement pod takes %s to become Ready on %s.", words.Duration(total), node)
	}
	if refusal == nil && next.Created() > since && next.Created() == lost.Gone() {
		sentences = append(sentences, fmt.Sprintf("It is created after %s, once the old pod has terminated.", words.Duration(next.Created()-since)))
	}
	if refusal != nil {
		sentences = append(sentences, fmt.Sprintf("A ResourceQuota blocks its creation for %s.", words.Duration(refusal.To-refusal.From)))
	}
	if next.Bound() > next.Created() {
		sentences = append(sentences, fmt.Sprintf("It is Pending for %s.", words.Duration(next.Bound()-next.Created())))
	}
	if next.Mounted() > next.Bound() {
		sentences = append(sentences, WhyWaited(run, next, "It"))
	}
	if startup.Ready > 0 && next.ReadyAt() > next.Mounted() {
		sentences = append(sentences, fmt.Sprintf("Its startup takes %s, %s.", words.Duration(next.ReadyAt()-next.Mounted()), StartupSource(startup)))
	}
	return words.Sentences(sentences...)
}

// whyStaysPending follows the sentence that says that the replacement stays Pending.
func whyStaysPending(run *result.Run, lost, next result.Pod) string {
	if next.Attempt() == result.None {
		return ""
	}
	prospect, volume := run.ProspectOfPending(next), ""
	if disk := prospect.Disk; disk != nil {
		volume = words.Sentences(words.Capital(volumeIsOutOfReach(*disk))+".", whyNotBack(run, lost, *disk))
	}
	return words.Sentences(volume, schedulerReports(prospect.Counts), run.HiddenCauses(next), ScaleUp(run.ScaleUp(next)))
}

// whyNotBack says that the pod's old node is cordoned, if that node could otherwise take the volume back.
func whyNotBack(run *result.Run, lost result.Pod, disk result.Disk) string {
	if lost.Node() == result.None {
		return ""
	}
	if state := run.Node(lost.Node()).State(); state.Up() && state.Unschedulable && disk.Volume.Reaches(state.Labels) {
		return fmt.Sprintf("The pod can't return to %s while that node is cordoned.", words.Code(state.Name))
	}
	return ""
}
