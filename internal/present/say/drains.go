package say

import (
	"fmt"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Hold explains why the Eviction API refuses to evict a pod. It always begins with "PDB", so it can follow a comma.
func Hold(h *reason.Hold) string { return holdOn(h, h.Mention.A()) }

// holdOn is Hold for all the pods that one PDB blocks in the same way.
func holdOn(h *reason.Hold, pods string) string {
	switch hold := plainHold(h, pods); {
	case h.IsUncertain():
		return fmt.Sprintf("%s %s manages this PDB and may let the drain continue, which is not modeled. Don't loosen the PDB. "+
			"To check, see the operator's documentation on node maintenance.", hold, h.Operator.Title)
	case h.Primary:
		return fmt.Sprintf("%s %s manages this PDB, and moves the primary only if its replicas are Ready on other nodes. "+
			"Don't loosen the PDB. Run at least two instances.", hold, h.Operator.Title)
	case h.Operator != nil:
		return fmt.Sprintf("%s %s manages this PDB, so don't loosen it.", hold, h.Operator.Title)
	default:
		return hold
	}
}

func plainHold(h *reason.Hold, pods string) string {
	switch pdb := pdbOf(h); h.Kind {
	case reason.SeveralBudgets:
		return fmt.Sprintf("%s and PDB %s both select %s. The Eviction API reports: %s", pdb, words.Code(h.OtherBudget), pods, severalBudgets)
	case reason.SyncFailed:
		return fmt.Sprintf("%s allows 0 disruptions, so %s can't be evicted. %s", pdb, pods, whySyncFailed(h))
	case reason.NoExpectedPods:
		return fmt.Sprintf("%s can't tell how many pods to expect and allows 0 disruptions, so %s can't be evicted.", pdb, pods)
	case reason.TooFewHealthy:
		return fmt.Sprintf("%s allows 0 disruptions (%d healthy, %d required), so %s can't be evicted.", pdb, h.Healthy, h.Desired, pods)
	}
	return unworded(h.Kind)
}

// severalBudgets is the API server's message.
const severalBudgets = "This pod has more than one PodDisruptionBudget, which the eviction subresource does not support."

// pdbOf names the PDB, with its namespace unless that is the default one.
func pdbOf(h *reason.Hold) string { return "PDB " + words.Code(Qualified(h.Namespace, h.BudgetName)) }

func whySyncFailed(h *reason.Hold) string {
	return fmt.Sprintf("The PDB's selector also matches %s, which belongs to %s %s. The disruption controller reports: %s.",
		h.Failure.Pod.A(), h.Failure.OwnerKind, words.Code(h.Failure.OwnerName), h.Failure.Message)
}

// evictionError is what the API server answers to the eviction, in its own words where it has any.
func evictionError(h *reason.Hold) string {
	switch h.Kind {
	case reason.SeveralBudgets:
		return fmt.Sprintf("%s Both %s and %s select the pod.", severalBudgets, words.Code(h.BudgetName), words.Code(h.OtherBudget))
	case reason.SyncFailed:
		return fmt.Sprintf("The disruption budget %s does not allow evicting pods currently because it failed sync: %s.", h.BudgetName, h.Failure.Message)
	case reason.TooFewHealthy:
		return fmt.Sprintf("The disruption budget %s needs %s and has %d currently.", h.BudgetName, words.Count(h.Desired, "healthy pod"), h.Healthy)
	case reason.NoExpectedPods:
	}
	return Hold(h)
}

// Obstacle names everything that stops a drain. It is "" for nil.
func Obstacle(o *reason.Obstacle) string {
	switch {
	case o == nil:
		return ""
	case o.Reclaimed:
		return "The node is reclaimed before the drain finishes. " + whatStops(o)
	case o.Timeout > 0 && o.ByUpgrade:
		return fmt.Sprintf("The drain times out after %s. %s", words.Duration(o.Timeout), whatStops(o))
	case o.Timeout > 0 || o.Kind == reason.NeedsFlags:
		return words.Sentences("kubectl gives up with this error: "+kubectlError(o)+".", whatStops(o))
	}
	return whatStops(o)
}

func endlessDrain(d reason.EndlessDrain) string {
	if d.Obstacle.IsUncertain() {
		return fmt.Sprintf("Whether the drain of %s finishes is unknown. %s", words.Code(d.Node), Obstacle(d.Obstacle))
	}
	sentences := fmt.Sprintf("Draining %s is still blocked when the simulation ends. %s", words.Code(d.Node), Obstacle(d.Obstacle))
	if d.Uncordoned {
		return words.Sentences(sentences, "The node is uncordoned in the meantime, but that doesn't cancel the drain.")
	}
	return sentences
}

// kubectlError is kubectl's own message for a drain that it gives up, or "".
func kubectlError(o *reason.Obstacle) string {
	if o.Timeout > 0 && !o.Reclaimed {
		return "global timeout reached: " + o.Timeout.String()
	}
	refusals := make([]string, len(o.Unflagged))
	for i, u := range o.Unflagged {
		refusals[i] = "cannot delete " + u.Message + ": " + words.Some(u.Pods, few)
	}
	return strings.Join(refusals, "; ")
}

// whatStops has a sentence for each obstacle. Pods that are stopped by the same thing share a sentence.
func whatStops(o *reason.Obstacle) string {
	type cause struct {
		kind      reason.ObstacleKind
		hold      reason.HoldKind
		budget    int
		finalizer string
	}
	var firsts []*reason.Obstacle
	var causes []cause
	pods := map[cause][]words.Pod{}
	for _, each := range append([]*reason.Obstacle{o}, o.Others...) {
		c, pod := cause{kind: each.Kind, finalizer: strings.Join(each.Finalizers, " ")}, each.Mention
		if each.Hold != nil {
			c.hold, c.budget, pod = each.Hold.Kind, each.Hold.Budget, each.Hold.Mention
		}
		if pods[c] == nil {
			firsts, causes = append(firsts, each), append(causes, c)
		}
		pods[c] = append(pods[c], pod)
	}
	sentences := make([]string, len(causes))
	for i, c := range causes {
		sentences[i] = oneObstacle(firsts[i], words.Pods(pods[c], few))
	}
	return words.Sentences(sentences...)
}

func oneObstacle(o *reason.Obstacle, pods string) string {
	switch o.Kind {
	case reason.PastCutoff:
		return fmt.Sprintf("The drain would start after the cutoff of maintenance window %s.", words.Code(o.Window))
	case reason.NeedsFlags: // kubectl's error says it all.
		return ""
	case reason.HeldByBudget:
		return holdOn(o.Hold, pods)
	case reason.PodTerminating:
		if o.Silent {
			return fmt.Sprintf("The drain is waiting for %s to terminate, but the node is unreachable and can't confirm that.", pods)
		}
		return fmt.Sprintf("The drain is waiting for %s to terminate.", pods)
	case reason.DoNotDisrupt:
		return fmt.Sprintf("Karpenter doesn't evict %s, because of the annotation %s.", pods, words.Code(kube.AnnotationDoNotDisrupt))
	case reason.HeldByFinalizer:
		return fmt.Sprintf("%s the deletion of %s.", finalizersBlock(o.Finalizers), pods)
	}
	return unworded(o.Kind)
}

// finalizersBlock is the subject and the verb of a sentence, such as "The finalizer `a` blocks".
func finalizersBlock(names []string) string {
	return fmt.Sprintf(words.Pick(len(names), "The finalizer %s blocks", "The finalizers %s block"), words.And(words.Codes(names)))
}

// WhyDrainTakes explains what stopped or delayed a node's drain. It is "" if nothing did.
func WhyDrainTakes(turn *history.Turn) string {
	if turn.Obstacle == nil && turn.Forced != nil {
		return "The drain times out, and the remaining pods are deleted, bypassing any PDBs. " + Obstacle(turn.Forced)
	}
	if turn.Obstacle == nil && turn.Hold != nil && turn.Hold.Primary {
		return fmt.Sprintf("The drain waits %s for %s to move the primary, and then continues.", words.Duration(turn.HeldTo-turn.From), turn.Hold.Operator.Title)
	}
	if turn.Obstacle == nil && turn.Hold != nil && turn.HeldTo != result.Never {
		return fmt.Sprintf("The drain is blocked for %s, and then continues. During that time, %s", words.Duration(turn.HeldTo-turn.From), Hold(turn.Hold))
	}
	return Obstacle(turn.Obstacle)
}

// WhyNoSpare names a pod that is not Ready, and so keeps a PDB from allowing a disruption. It is "" if there is none, or if the hold is nil.
func WhyNoSpare(run *result.Run, turn *history.Turn, hold *reason.Hold) string {
	for p := range run.Pods().Values() {
		if hold != nil && p.ReadyAt() > min(turn.To, run.End()) && p.Active() && run.Budget(hold.Budget).Covers(p) && !p.Ready() {
			return whyWaitingAs(run, p, p.Mention().Beside(hold.Mention))
		}
	}
	return ""
}
