package job

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// matchFailurePolicy gives the action of the first rule that matches a failed pod, or "".
func (c *Controller) matchFailurePolicy(w *cluster.Workload, p *cluster.Pod) (action, message string) {
	for i, rule := range kube.Or(w.Job.Spec.PodFailurePolicy, kube.PodFailurePolicy{}).Rules {
		var matched string
		if rule.OnExitCodes != nil {
			matched = c.matchExitCode(w, p, rule.OnExitCodes)
		} else if slices.ContainsFunc(rule.OnPodConditions, func(pattern kube.ConditionPattern) bool { return c.hasCondition(p, pattern) }) {
			matched = "Pod " + p.Name + " has condition " + rule.OnPodConditions[0].Type
		}
		if matched != "" {
			return rule.Action, fmt.Sprintf("%s matching %s rule at index %d", matched, rule.Action, i)
		}
	}
	return "", ""
}

func (c *Controller) matchExitCode(w *cluster.Workload, p *cluster.Pod, codes *kube.ExitCodes) string {
	if p.ExitCode <= 0 {
		return ""
	}
	if _, stated := p.Meta.Annotations[kube.AnnotationExitCode]; !stated || !p.Finished {
		c.cluster.Assume(w.Item, w.SpecPath()+".containers",
			"To evaluate the `podFailurePolicy` of %s, a failing container is assumed to exit with code 1, unless the `%s` annotation sets another code. "+
				"A container that is terminated is assumed to exit with 143, or with 137 if it is killed at the end of its grace period.",
			words.Code(c.cluster.Workloads[w.Root].Name), kube.AnnotationExitCode)
	}
	containers := p.Shape.Spec.Containers
	name := kube.Or(codes.ContainerName, containers[0].Name)
	isMain := slices.ContainsFunc(containers, func(container kube.Container) bool { return container.Name == name })
	if !isMain || slices.Contains(codes.Values, int64(p.ExitCode)) != (codes.Operator == "In") {
		return ""
	}
	return fmt.Sprintf("Container %s for pod %s failed with exit code %d", name, p.Name, p.ExitCode)
}

// hasCondition reports whether a failed pod has a condition that matches the pattern.
func (c *Controller) hasCondition(p *cluster.Pod, pattern kube.ConditionPattern) bool {
	status := cmp.Or(pattern.Status, "True")
	switch e := c.cluster.EvictionOf(p); pattern.Type {
	case "DisruptionTarget":
		return p.Disrupted && status == "True" || status == "True" && e != nil && (e.Kubelet == nil || e.Kubelet.Rating != nil) &&
			(e.Cause != history.ByDrain || !c.cluster.Drains[e.By].DisableEviction)
	case "Ready", "ContainersReady":
		return status == "False" && p.Node != cluster.None
	}
	return false
}

func meetsSuccessPolicy(job *cluster.Job) bool {
	if job.Spec.SuccessPolicy == nil || job.Succeeded == 0 {
		return false
	}
	for _, rule := range job.Spec.SuccessPolicy.Rules {
		succeeded, needed := job.Succeeded, math.MaxInt
		if rule.SucceededIndexes != nil {
			wanted, _ := kube.ParseIndexes(*rule.SucceededIndexes) // It was validated when the input was loaded.
			succeeded, needed = job.CompletedIndexes.Shared(wanted), cmp.Or(wanted.Below(math.MaxInt), math.MaxInt)
		}
		if int64(succeeded) >= min(int64(needed), kube.Or(rule.SucceededCount, math.MaxInt64)) {
			return true
		}
	}
	return false
}
