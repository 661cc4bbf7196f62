package admission

import (
	"fmt"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// PassesGate rejects new Gt and Lt tolerations if their feature gate is disabled. If it is enabled, it notes that real clusters disable it by default.
func (a *Controller) PassesGate(item *manifest.Item) bool {
	spec, path := kube.SpecOf(item.Object)
	if spec == nil {
		return true
	}
	faults := kube.ComparisonFaults(path, spec, a.cluster.Spec.Minor() >= scenario.GateMinor)
	if len(faults) == 0 {
		return true
	}
	if a.cluster.Matcher.Comparisons {
		a.warnOfExpiry(item, spec, path)
		if a.cluster.Input.Find(manifest.GatesID) != nil {
			return true
		}
		a.cluster.Note(nil, problem.Note, problem.FeatureGate, "",
			"`Gt` and `Lt` tolerations require the alpha feature gate `%s`, added in Kubernetes 1.35. "+
				"The simulation enables it, but it is disabled by default on real clusters.", scenario.Gate)
		return true
	}
	why := fmt.Sprintf("The feature gate `%s` is disabled.", scenario.Gate)
	if minor := a.cluster.Spec.Minor(); minor < scenario.GateMinor {
		why = fmt.Sprintf("`Gt` and `Lt` need Kubernetes 1.%d, but this cluster runs 1.%d.", scenario.GateMinor, minor)
	}
	if item.Object.Head().Metadata.Live() {
		a.cluster.Note(item, problem.Warning, problem.FeatureGate, faults[0].Path, "This toleration doesn't match any taint. %s", why)
		return true
	}
	for _, fault := range faults {
		a.cluster.Note(item, fault.Severity, fault.Code, fault.Path, "%s. %s", fault.Message, why)
	}
	return false
}

// warnOfExpiry corrects the common belief that tolerationSeconds is a grace period that starts when a taint's value crosses the threshold.
func (a *Controller) warnOfExpiry(item *manifest.Item, spec *kube.PodSpec, path string) {
	for i, t := range spec.Tolerations {
		if t.Compares() && t.TolerationSeconds != nil {
			a.cluster.Note(item, problem.Warning, problem.TolerationExpires, tree.Index(path+".tolerations", i)+".tolerationSeconds",
				"This toleration lets a pod stay on a matching node for only %s. `tolerationSeconds` counts while the taint is tolerated, "+
					"not from when its value crosses the threshold. Remove `tolerationSeconds` to keep the pod running.",
				words.Duration(kube.Seconds(max(0, *t.TolerationSeconds))))
		}
	}
}

// NoteGates says what a pasted --feature-gates flag does.
func (a *Controller) NoteGates(item *manifest.Item) {
	switch on := item.Object.(*manifest.Gates).Comparisons; {
	case on != a.cluster.Matcher.Comparisons:
		a.cluster.Note(item, problem.Warning, problem.FeatureGate, "", "This flag has no effect, because the Scenario's `featureGates` overrides it.")
	case on:
		a.cluster.Note(item, problem.Note, problem.FeatureGate, "", "This flag allows the `Gt` and `Lt` operators in tolerations. "+
			"Set it on the API server and the scheduler. For `NoExecute` taints, also set it on the controller manager, or it evicts the pods that tolerate them.")
	default:
		a.cluster.Note(item, problem.Note, problem.FeatureGate, "", "With this flag, the API server rejects new tolerations that use `Gt` or `Lt`. That is also the default.")
	}
}
