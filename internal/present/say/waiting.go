package say

import (
	"fmt"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Waiting is a clause that says why a pod is not ready, beginning with its status where it has one. It is "" if the pod is not waiting.
func Waiting(w reason.Waiting) string {
	switch w.Kind {
	case reason.NotWaiting:
		return ""
	case reason.Evicted:
		return "Evicted: " + w.Message
	case reason.KeptByFinalizer:
		return "Terminating: it is kept by the finalizer " + words.And(w.Finalizers)
	case reason.TerminatingUnheard:
		return "Terminating: its node is silent, and cannot confirm that it has stopped"
	case reason.Terminating:
		return "Terminating"
	case reason.Rejected:
		return w.Status + ": Pod was rejected: " + w.Message
	case reason.Gated:
		return whyNoNode(w)
	case reason.NotTried, reason.Unschedulable:
		return "Pending: " + whyNoNode(w)
	case reason.UnreadyInDump:
		return w.Status + ", as in the dump"
	case reason.NodeSilent:
		return "its node " + w.Node + " is silent"
	case reason.NodeNotReady:
		return "its node " + w.Node + " is not ready"
	case reason.Unmounted:
		return "ContainerCreating: " + whyUnmounted(w.Mount)
	case reason.CrashLooping:
		return "CrashLoopBackOff"
	case reason.NeverReady:
		return "it never becomes ready, " + StartupSource(w.Startup)
	case reason.Starting:
		return "starting: it is ready after " + words.Duration(w.Startup.Ready) + ", " + StartupSource(w.Startup)
	}
	return unworded(w.Kind)
}

// whyNoNode is for a pod that is gated, has not been tried, or fits nowhere.
func whyNoNode(w reason.Waiting) string {
	if w.Kind == reason.Gated {
		return "SchedulingGated"
	}
	if w.Kind == reason.NotTried {
		return "the scheduler has not tried it"
	}
	return words.Join("; ", w.Message, ScaleUp(w.ScaleUp))
}

// WhyWaiting is Waiting for a pod at the end of the run. It adds the claim that is to blame, which the scheduler's words do not name.
func WhyWaiting(run *result.Run, p result.Pod) string {
	return words.Join("; ", Waiting(run.WhyWaiting(p)), claimToBlame(run, p))
}

// WhyPending is the same without the status, for an active pod that has no node.
func WhyPending(run *result.Run, p result.Pod) string {
	return words.Join("; ", whyNoNode(run.WhyWaiting(p)), claimToBlame(run, p))
}

func claimToBlame(run *result.Run, p result.Pod) string {
	if p.Node() != result.None || p.Attempt() == result.None || !p.Active() {
		return ""
	}
	if disk := run.BlockingDisk(p); disk != nil {
		return WhereIs(*disk)
	}
	if name := run.UnboundClaim(p); name != "" {
		return "its claim " + name + " has no volume"
	}
	return ""
}

// ScaleUp is a clause on what a node autoscaler does about a Pending pod. It is "" if the cluster has none.
func ScaleUp(s reason.ScaleUp) string {
	if s.Pool != "" {
		return "the pool " + s.Pool + " has a node for it at +" + words.Duration(s.ReadyAt)
	}
	var clauses []string
	if s.Declined {
		clauses = append(clauses, "pod didn't trigger scale-up: "+s.Message)
	}
	if s.Unmodeled != "" {
		clauses = append(clauses, s.Unmodeled+" may add a node of a kind that the text does not show")
	}
	return strings.Join(clauses, "; ")
}

// StartupSource is a phrase that says where a pod's start-up time comes from.
func StartupSource(s reason.Startup) string {
	switch s.Basis {
	case reason.ByAnnotation:
		return "by its annotation " + kube.AnnotationStartup
	case reason.ByDump:
		return "going by its pods in the dump"
	case reason.ByProbes:
		if s.Ready == s.Running || s.Ready == result.Never {
			return "by its init containers and probes"
		}
		return "by its probes"
	case reason.ByDefault:
		if s.Ready > 0 {
			return "by the Scenario's startup"
		}
		return "as it has no probes"
	}
	return unworded(s.Basis)
}

func probedStartup(s reason.ProbedStartup) string {
	return fmt.Sprintf("A new pod of %s is taken to be ready %s after it has a node, %s, if the program answers at once. "+
		"To say otherwise, annotate the pod template with %s: 45s.", s.Workload, words.Duration(s.Startup.Ready),
		StartupSource(s.Startup), kube.AnnotationStartup)
}

// Refused is a phrase that names what the API server refuses.
func Refused(r reason.Refusal) string {
	switch r.Subject {
	case reason.TheObject:
		return r.Name
	case reason.JobOfCronJob:
		return "a Job of " + r.Name
	case reason.PodOfWorkload:
		return "a pod of " + r.Name
	}
	return unworded(r.Subject)
}

// Refusal says that the API server refuses it, and why. It ends as the server's message does, with no period.
func Refusal(r reason.Refusal) string {
	return "The API server refuses " + Refused(r) + ": " + r.Message
}

func refusedCreate(r reason.RefusedCreate) string {
	if r.Retried {
		return Refusal(r.Refusal) + ". It is tried again as soon as there is room; a real controller backs off, and can take minutes longer."
	}
	return Refusal(r.Refusal) + "."
}
