package admission

import (
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// PassesGate refuses Gt and Lt where the feature gate is off, and otherwise says that real clusters have it so.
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
			"Gt and Lt tolerations need the alpha feature gate %s, new in 1.35. It is on here; real clusters have it off by default.", scenario.Gate)
		return true
	}
	if item.Object.Head().Metadata.Live() {
		a.cluster.Note(item, problem.Warning, problem.FeatureGate, faults[0].Path,
			"With the feature gate %s off, this toleration matches nothing.", scenario.Gate)
		return true
	}
	for _, fault := range faults {
		a.cluster.Note(item, fault.Severity, fault.Code, fault.Path, "%s. The feature gate %s is off.", fault.Message, scenario.Gate)
	}
	return false
}
