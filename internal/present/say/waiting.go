package say

import (
	"fmt"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// WhyWaiting explains why a pod is not Ready when the simulation ends. It is "" if the pod is not waiting for anything.
func WhyWaiting(run *result.Run, p result.Pod) string { return whyWaitingAs(run, p, "the pod") }

// WhyNotReady is WhyWaiting for a pod that the reader has not met yet.
func WhyNotReady(run *result.Run, p result.Pod) string { return whyWaitingAs(run, p, p.Mention().A()) }

func whyWaitingAs(run *result.Run, p result.Pod, subject string) string {
	return words.Sentences(waiting(subject, run.WhyWaiting(p)), causeBehind(run, p))
}

// waiting begins with the pod's status, where kubectl shows one.
func waiting(subject string, w reason.Waiting) string {
	if w.Kind == reason.NotWaiting {
		return ""
	}
	switch pod := words.Capital(subject); w.Kind {
	case reason.NotWaiting:
	case reason.Evicted:
		return words.Sentence(fmt.Sprintf("%s has the status Evicted. The kubelet reports: %s", pod, strings.TrimSpace(w.Message)))
	case reason.KeptByFinalizer:
		return fmt.Sprintf("%s is stuck in Terminating. %s its deletion.", pod, finalizersBlock(w.Finalizers))
	case reason.TerminatingUnheard:
		return pod + " is stuck in Terminating, because its node is unreachable and can't confirm that the containers have stopped."
	case reason.Terminating:
		return pod + " is Terminating."
	case reason.Rejected:
		return words.Sentence(fmt.Sprintf("%s has the status %s. The kubelet reports: Pod was rejected: %s", pod, w.Status, w.Message))
	case reason.Gated:
		return pod + " is SchedulingGated until its scheduling gates are removed."
	case reason.NotTried, reason.Unexplained, reason.Unschedulable:
		return fmt.Sprintf("%s is Pending. %s", pod, whyNoNode(w))
	case reason.UnreadyInDump:
		if w.Status == "NotReady" {
			return pod + " is not Ready in the dump, and is assumed to stay that way."
		}
		return fmt.Sprintf("%s is not Ready in the dump (%s), and is assumed to stay that way.", pod, w.Status)
	case reason.NodeSilent:
		return fmt.Sprintf("%s is on %s, which has stopped sending heartbeats.", pod, words.Code(w.Node))
	case reason.NodeNotReady:
		return fmt.Sprintf("%s is on %s, which is NotReady.", pod, words.Code(w.Node))
	case reason.Unmounted:
		return whyUnmounted(pod, w.Mount)
	case reason.CrashLooping:
		return pod + " is in CrashLoopBackOff."
	case reason.NeverReady:
		return fmt.Sprintf("%s never becomes Ready, %s.", pod, StartupSource(w.Startup))
	case reason.Starting:
		return fmt.Sprintf("%s is still starting. Its startup takes %s, %s.", pod, words.Duration(w.Startup.Ready), StartupSource(w.Startup))
	}
	return unworded(w.Kind)
}

// whyNoNode is for a pod that is gated, has not been tried, or fits on no node.
func whyNoNode(w reason.Waiting) string {
	if w.Kind == reason.Gated {
		return "The pod is SchedulingGated until its scheduling gates are removed."
	}
	if w.Kind == reason.Unexplained {
		return Unexplained(w.Message)
	}
	if w.Kind == reason.NotTried {
		return "The scheduler has not tried to schedule it."
	}
	return words.Sentences(schedulerReports(w.Message), ScaleUp(w.ScaleUp))
}

// schedulerReports quotes the scheduler. It is "" if there is no message.
func schedulerReports(message string) string {
	if message == "" {
		return ""
	}
	return words.Sentence("The scheduler reports: " + message)
}

// WhyPending explains why an active pod is not scheduled. The caller has already said that it is Pending.
func WhyPending(run *result.Run, p result.Pod) string {
	return words.Sentences(whyNoNode(run.WhyWaiting(p)), causeBehind(run, p))
}

// causeBehind names the PVC, the default or the topology domain that keeps a pod Pending, which the scheduler's message doesn't do.
func causeBehind(run *result.Run, p result.Pod) string {
	if p.Node() != result.None || p.Attempt() == result.None || !p.Active() {
		return ""
	}
	if disk := run.BlockingDisk(p); disk != nil {
		return WhereIs(*disk)
	}
	if name := run.UnboundClaim(p); name != "" {
		return fmt.Sprintf("PVC %s is not bound to a volume.", words.Code(name))
	}
	return run.HiddenCauses(p)
}

// StartupSource says where a pod's startup time comes from. It is a phrase that follows a comma.
func StartupSource(s reason.Startup) string {
	switch s.Basis {
	case reason.ByFailures:
		return "like the pods with the same template in the dump"
	case reason.ByAnnotation:
		return "according to its " + words.Code(kube.AnnotationStartup) + " annotation"
	case reason.ByDump:
		return "based on the pods in the dump"
	case reason.ByProbes:
		if s.Ready == s.Running || s.Ready == result.Never {
			return "based on its init containers and probes"
		}
		return "based on its probes"
	case reason.ByDefault:
		if s.Ready > 0 {
			return "according to the Scenario's `startup` field"
		}
		return "because it has no probes"
	}
	return unworded(s.Basis)
}

func probedStartup(s reason.ProbedStartup) string {
	source := strings.Replace(StartupSource(s.Startup), " its ", " their ", 1)
	return fmt.Sprintf("New %s pods are assumed to become Ready %s after scheduling, %s. To override this, add an annotation such as %s to the pod template.",
		words.Code(s.Workload), words.Duration(s.Startup.Ready), source, words.Code(kube.AnnotationStartup+": 45s"))
}

// Refused is a noun phrase for what the API server rejects.
func Refused(r reason.Refusal) string {
	switch name := words.Code(r.Name); r.Subject {
	case reason.TheObject:
		return name
	case reason.JobOfCronJob:
		return words.A(name) + " Job"
	case reason.ClaimOfWorkload:
		return "a PVC for " + name
	case reason.PodOfWorkload:
		return words.A(name) + " pod"
	}
	return unworded(r.Subject)
}

// Refusal says what the API server rejects, and quotes its message.
func Refusal(r reason.Refusal) string {
	return words.Sentences(words.Sentence(fmt.Sprintf("The API server rejects %s: %s", Refused(r), r.Message)), r.Origins)
}

func refusedCreate(r reason.RefusedCreate) string {
	if r.Retried {
		return Refusal(r.Refusal) + " The simulation retries as soon as the quota has room. A real controller backs off, and can take minutes longer."
	}
	return Refusal(r.Refusal)
}
