package say

import (
	"fmt"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// whyTolerated says how long a toleration lets a pod stay on a tainted node, and where the toleration comes from.
func whyTolerated(run *result.Run, p result.Pod, toleration *kube.Toleration, t *kube.Taint) string {
	const kubernetesDefault = 300
	seconds := kube.Or(toleration.TolerationSeconds, 0)
	limit := words.Duration(kube.Seconds(max(0, seconds))) + " (`tolerationSeconds: " + strconv.FormatInt(seconds, 10) + "`)"
	node := "an unreachable node"
	if t.Key == taint.NotReady {
		node = "a NotReady node"
	}
	switch origins := p.Shape().Spec.Origins(toleration.String(), kube.AddedToleration); {
	case origins != nil:
		return "The pod tolerates " + words.Code(t.String()) + " for " + limit + ". " + origins[0]
	case toleration.Compares():
		return whyToleratedByValue(toleration, t, limit)
	case run.WrittenToleration(p, toleration) != result.None || t.Key != taint.NotReady && t.Key != taint.Unreachable:
		return "The pod tolerates " + words.Code(t.String()) + " for " + limit + "."
	case seconds == kubernetesDefault:
		return "By default, Kubernetes lets a pod stay on " + node + " for " + limit + "."
	}
	return "This cluster's default toleration lets a pod stay on " + node + " for " + limit + "."
}

// whyToleratedByValue corrects a common belief, which is that the countdown of a Gt or Lt toleration waits for the value to cross the threshold.
func whyToleratedByValue(toleration *kube.Toleration, t *kube.Taint, limit string) string {
	sign := "<"
	if toleration.Operator == "Gt" {
		sign = ">"
	}
	return fmt.Sprintf("The pod tolerates %s (%s %s %s), but only for %s. "+
		"`tolerationSeconds` starts counting as soon as the pod is on a node with this taint, not when the taint's value crosses the threshold. "+
		"Remove `tolerationSeconds` to keep the pod running.", words.Code(t.String()), t.Value, sign, toleration.Value, limit)
}

// ignoredToleration names a later toleration that also matches the taint, and that would have given a different time. It is often "".
func ignoredToleration(run *result.Run, p result.Pod, first *kube.Toleration, t *kube.Taint) string {
	if first == nil {
		return ""
	}
	all := p.Shape().Spec.Tolerations
	at := result.IndexOfToleration(all, first)
	for i := at + 1; at != result.None && i < len(all); i++ {
		if run.Matcher().Tolerates(&all[i], t) && kube.Or(all[i].TolerationSeconds, -1) != kube.Or(first.TolerationSeconds, -1) {
			return fmt.Sprintf("Only the first matching toleration counts, so the pod's %s toleration (%s) overrides its %s (%s).",
				words.Ordinal(at+1), sumUpToleration(*first), words.Ordinal(i+1), sumUpToleration(all[i]))
		}
	}
	return ""
}

// sumUpToleration is a phrase for what a toleration matches and for how long, such as "`a=b:NoExecute` for 5m".
func sumUpToleration(t kube.Toleration) string {
	seconds := t.TolerationSeconds
	t.TolerationSeconds = nil
	matches := words.Code(t.String())
	if t.Key == "" {
		matches = words.Join(" ", "any", t.Effect, "taint")
	}
	if seconds == nil {
		return matches + " indefinitely"
	}
	return matches + " for " + words.Duration(kube.Seconds(max(0, *seconds)))
}
