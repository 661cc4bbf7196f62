package say

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/text/schema"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Tolerates says which taints a toleration matches. It is the rest of a sentence that starts with the name of a pod or a workload.
func Tolerates(t kube.Toleration) string {
	taints := "taints"
	if t.Effect != "" {
		taints = words.Code(t.Effect) + " taints"
	}
	if t.Key == "" {
		return fmt.Sprintf("tolerates all %s", taints)
	}
	values := "the value " + words.Code(t.Value)
	switch bound, _ := kube.ParseDecimal(t.Value); {
	case t.Operator == "Exists":
		values = "any value"
	case t.Operator == "Gt":
		values = fmt.Sprintf("a value greater than %d", bound)
	case t.Operator == "Lt":
		values = fmt.Sprintf("a value less than %d", bound)
	case t.Value == "":
		values = "no value"
	}
	return fmt.Sprintf("tolerates %s with the key %s and %s", taints, words.Code(t.Key), values)
}

// TolerationReach says which nodes a toleration opens up and for how long.
func TolerationReach(run *result.Run, t kube.Toleration) string {
	var accepted, rejected []string
	for _, own := range run.OwnTaints() {
		if run.Matcher().Tolerates(&t, &own.Taint) {
			accepted = append(accepted, own.Node.Name())
		} else if own.Taint.Key == t.Key {
			rejected = append(rejected, own.Node.Name())
		}
	}
	accepted, rejected = slices.Compact(accepted), slices.Compact(rejected)
	var reach, limit string
	switch {
	case accepted != nil && rejected != nil:
		reach = fmt.Sprintf("That matches the taint on %s, but not on %s.", words.SomeNames(accepted, few), words.SomeNames(rejected, few))
	case accepted != nil:
		reach = fmt.Sprintf("That matches the taint on %s.", words.SomeNames(accepted, few))
	case rejected != nil:
		reach = fmt.Sprintf("That doesn't match the taint on %s.", words.SomeNames(rejected, few))
	default:
		reach = "No node has such a taint."
	}
	if t.TolerationSeconds != nil {
		limit = fmt.Sprintf("The pod is evicted from a matching node after %s, because `tolerationSeconds` counts while the taint is tolerated.",
			words.Duration(kube.Seconds(max(0, *t.TolerationSeconds))))
	}
	return words.Sentences(reach, limit)
}

// TolerationsOnlyAllow corrects the belief that a toleration keeps a pod off the nodes that it doesn't match.
const TolerationsOnlyAllow = "A toleration doesn't keep a pod off nodes that have no taints. That takes a node affinity or a `nodeSelector`."

// TaintEffect says what a taint does to a pod that doesn't tolerate it.
func TaintEffect(t kube.Taint) string {
	switch t.Effect {
	case kube.NoExecute:
		return "Pods without the toleration aren't scheduled here, and are evicted if they already run here."
	case kube.PreferNoSchedule:
		return "Pods without the toleration avoid this node, but can still be scheduled on it."
	}
	return "Pods without the toleration aren't scheduled here."
}

// NeededToleration says which toleration a pod needs for a taint. For a number, it also gives the comparisons that would match.
func NeededToleration(t kube.Taint) string {
	needed := taint.Needed(t)
	sentence := fmt.Sprintf("A pod needs %s.", words.Code(strings.TrimSpace(schema.Encode(&needed).Inline().YAML())))
	if value, numeric := kube.ParseDecimal(t.Value); numeric {
		sentence += fmt.Sprintf(" `Gt` with a value below %d also matches, and so does `Lt` with a value above %[1]d.", value)
	}
	return sentence
}
