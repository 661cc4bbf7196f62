package admission

import (
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// PassesGate rejects new Gt and Lt tolerations if their feature gate is disabled. If it is enabled, it notes that real clusters disable it by default.
func (a *Controller) PassesGate(item *manifest.Item) bool {
	spec, path := kube.SpecOf(item.Object)
	if spec == nil {
		return true
	}
	faults := kube.ComparisonFaults(path, spec)
	if len(faults) == 0 {
		return true
	}
	if a.cluster.Matcher.Comparisons {
		a.cluster.Note(nil, problem.Note, problem.FeatureGate, "",
			"`Gt` and `Lt` tolerations require the alpha feature gate `%s`, added in Kubernetes 1.35. "+
				"The simulation enables it, but it is disabled by default on real clusters.", scenario.Gate)
		return true
	}
	if item.Object.Head().Metadata.Live() {
		a.cluster.Note(item, problem.Warning, problem.FeatureGate, faults[0].Path,
			"This toleration doesn't match any taint because the feature gate `%s` is disabled.", scenario.Gate)
		return true
	}
	for _, fault := range faults {
		a.cluster.Note(item, fault.Severity, fault.Code, fault.Path, "%s. The feature gate `%s` is disabled.", fault.Message, scenario.Gate)
	}
	return false
}
