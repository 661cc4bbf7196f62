package fix

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/edit"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/schema"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func (s *Search) forEviction(run *result.Run, w result.Workload) (remedies []remedy) {
	p := evictedPod(run, w)
	if !p.Exists() {
		return nil
	}
	if entryOf(run, w.Key()).Code.IsDown() {
		remedies = s.moreReplicas(run, w)
	}
	at := writtenFor(run, p)
	switch e := run.EvictionOf(p); e.Cause {
	case history.ByTaint:
		c := run.Countdowns().At(e.Countdown)
		if taint.OfCondition([]kube.Taint{c.Taint}) != "" {
			return append([]remedy{leaveSooner(run, at, c.Taint)}, remedies...)
		}
		title := fmt.Sprintf("Tolerate %s indefinitely", words.Code(c.Taint.String()))
		if own := run.Matcher().First(at.spec.Tolerations, &c.Taint); own >= 0 {
			remedies = append(remedies, changing(at.item, "tolerate",
				"Remove `tolerationSeconds` from the toleration "+words.Code(at.spec.Tolerations[own].String()),
				edit.Remove(tree.Index(at.path+"tolerations", own)+".tolerationSeconds")))
		}
		remedies = append(remedies, changing(at.item, "tolerate", title, edit.Insert(at.path+"tolerations", toleration(c.Taint), true)))
	case history.ByPreemption:
		preemptor := run.Pod(e.By)
		other, class := writtenFor(run, preemptor), preemptor.Shape().Spec.PriorityClassName
		if class != "" && at.spec.Priority == nil {
			remedies = append(remedies, changing(at.item, "priority", fmt.Sprintf("Give %s the PriorityClass %s", words.Code(w.Name()), words.Code(class)), edit.Set(at.path+"priorityClassName", tree.Str(class))))
		}
		if item := run.Input().Find(kube.ID("PriorityClass", "", class)); item != nil && other.spec.PreemptionPolicy == "" {
			remedies = append(remedies, changing(item, "policy", fmt.Sprintf("Turn off preemption for PriorityClass %s (`preemptionPolicy: Never`)", words.Code(class)), edit.Set("preemptionPolicy", tree.Str("Never"))))
		}
	case history.ByPressure:
		if r := e.Kubelet.Rating; r != nil && r.Exceeds() && len(at.spec.Containers) == 1 {
			resource := e.Kubelet.Pressure.Resource()
			used := kube.QuantityOf(resource, r.Usage).Text
			remedies = append(remedies, changing(at.item, "request", fmt.Sprintf("Raise the %s request to %s to match actual usage", words.Code(resource), words.Code(used)), edit.Set(at.path+"containers[0].resources.requests."+resource, tree.Str(used))))
		}
	case history.ByDrain, history.ByNodeDeleted, history.ByReclaim: // A pod can't opt out of these evictions, so only more replicas help.
	}
	return remedies
}

// leaveSooner shortens the default toleration of a failed node. A longer one would only keep the pod where it can't run.
func leaveSooner(run *result.Run, at written, t kube.Taint) remedy {
	const seconds = 30
	own := schema.Encode(&kube.Toleration{Key: t.Key, Operator: "Exists", Effect: t.Effect, TolerationSeconds: new(int64(seconds))}).Inline()
	r := changing(at.item, "tolerate", fmt.Sprintf("Leave a failed node sooner (`tolerationSeconds: %d` for %s)", seconds, words.Code(t.Key)),
		edit.Insert(at.path+"tolerations", own, true))
	if run.Matcher().First(at.spec.Tolerations, &t) >= 0 && !at.item.Object.Head().Metadata.Live() {
		r.objection = "The manifest has a toleration of its own for that taint, so its length is assumed to be deliberate."
	}
	return r
}

// forDrain lists remedies for the first blocked drain. If the workload exists, they address the PDB that protects its pods.
func (s *Search) forDrain(run *result.Run, w result.Workload) (remedies []remedy) {
	drain, turn := run.BlockedTurn()
	if turn == nil {
		return nil
	}
	hold := turn.Obstacle.Hold
	for i := range turn.Holds {
		if run.Root(run.Pod(turn.Holds[i].Pod)) == w {
			hold = &turn.Holds[i]
		}
	}
	var flags string
	for _, pods := range turn.Obstacle.Unflagged {
		flags += " " + pods.Flag
	}
	if flags != "" {
		return []remedy{addFlags(drain, flags)}
	}
	if hold == nil {
		return []remedy{addFlags(drain, " --skip-wait-for-delete-timeout=60")}
	}
	w, budget := run.Root(run.Pod(hold.Pod)), run.Budget(hold.Budget)
	if hold.Operator != nil { // The operator would undo an edit to its PDB, which protects its data.
		return nil
	}
	if s.finding != nil && s.finding.Cause == assess.EvictionBlocked { // More than one PDB selects the pod, and only the owner knows which to keep.
		return nil
	}
	if whyNoSecondCopy(w) == "" || w.Replicas() == 1 { // To add members to a database is no small edit. For one replica, this explains why not.
		remedies = s.moreReplicas(run, w)
	}
	if s.finding == nil {
		remedies = append(remedies, forPending(run, w)...)
	} else if s.finding.Cause != assess.PDBAllowsNone { // The PDB is right to wait for a replacement that never starts.
		return s.forOutage(run, w)
	}
	relax := func(title string, changes ...edit.Change) {
		remedies = append(remedies, changing(budget.Item(), "budget", title+" in PDB "+words.Code(budget.Object().Metadata.Name), changes...))
	}
	one := edit.Set("spec.maxUnavailable", tree.Int(1))
	if least := budget.Object().Spec.MinAvailable; least == nil {
		relax("Set `maxUnavailable: 1`", one)
		relax("Set `maxUnavailable: 2`", edit.Set("spec.maxUnavailable", tree.Int(2)))
	} else {
		relax("Replace `minAvailable` with `maxUnavailable: 1`", one, edit.Remove("spec.minAvailable"))
		for lower := least.Value - 1; !least.Percent && lower >= max(0, least.Value-2); lower-- {
			relax("Lower `minAvailable` to "+strconv.FormatInt(lower, 10), edit.Set("spec.minAvailable", tree.Int(lower)))
		}
	}
	relax("Set `unhealthyPodEvictionPolicy: AlwaysAllow`", edit.Set("spec.unhealthyPodEvictionPolicy", tree.Str("AlwaysAllow")))
	return remedies
}

// addFlags inserts the flags after the word "drain", in a pasted command or in the command of a Scenario event.
func addFlags(drain result.Drain, flags string) remedy {
	title := fmt.Sprintf("Add %s to the drain command", words.Code(strings.TrimSpace(flags)))
	return remedy{group: "flags", title: title, edit: func(d *draft) error {
		return d.rewrite(drain.Item(), func(item *manifest.Item, file manifest.File) (string, error) {
			place := item.Locate(drain.Path())
			verb := strings.Index(place.File.Text[place.From:place.To], " drain ")
			if verb < 0 || place.File.Name != file.Name {
				return "", edit.ErrNotEditable
			}
			at := place.From + verb + len(" drain")
			return tree.Edit{From: at, To: at, Insert: flags}.Apply(file.Text), nil
		})
	}}
}
