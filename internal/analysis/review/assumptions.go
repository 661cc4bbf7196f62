package review

import (
	"fmt"

	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// leadingAssumption states the first of a finding's assumptions.
func (r *Review) leadingAssumption(f *Finding) string {
	if len(f.RestsOn) == 0 || f.Code == assess.IsUnknown { // The explanation of an unknown result is about what is missing.
		return ""
	}
	switch code := f.RestsOn[0]; {
	case code == problem.GraceAssumed && f.Grace > 0:
		share := fmt.Sprintf("Of that time, %s comes", words.Duration(f.Grace))
		if f.Grace == f.Down {
			share = "All of that time comes"
		} else if f.Grace > f.Down || f.Down == result.Never {
			share = fmt.Sprintf("A wait of %s comes", words.Duration(f.Grace))
		}
		return fmt.Sprintf("%s from assuming that the old pod uses its whole grace period (`terminationGracePeriodSeconds`). "+
			"If it stops sooner, add the %s annotation.", share, words.Code(kube.AnnotationShutdown))
	case code == problem.StartupAssumed && kube.Or(r.base.Spec().Startup, kube.Duration{}).Duration > 0:
		return "Startup time comes from the Scenario's `startup` field."
	default:
		return assumptions[code]
	}
}

var assumptions = map[problem.Code]string{
	problem.StartupAssumed:  "Assumes pods start instantly.",
	problem.GraceAssumed:    "Assumes the old pod uses its whole grace period.",
	problem.QuorumAssumed:   "Assumes the StatefulSet needs a quorum, which is more than half of its replicas.",
	problem.StartupProbes:   "Startup time is estimated from the probes.",
	problem.StartupDump:     "Startup time is estimated from the pods in the dump.",
	problem.ReadinessGates:  "Assumes readiness gates pass immediately.",
	problem.InitContainers:  "Assumes init containers finish instantly.",
	problem.RuntimeAssumed:  fmt.Sprintf("Assumes a Job takes %s if its run time is unknown.", words.Duration(kube.AssumedRuntime)),
	problem.VolumeAssumed:   "The volume's type and location are assumed, because the input doesn't give them.",
	problem.VolumeZone:      "The volume's zone was chosen at random.",
	problem.PoolAssumed:     "Assumes the platform's defaults for repairing, upgrading and adding nodes. To override them, set `platform` or `nodePools` in a Scenario.",
	problem.AutoscalerHeld:  "Assumes the HPA keeps the current number of replicas.",
	problem.OperatorAssumed: "Assumes the operator replaces lost pods.",
	problem.NotModeled:      "The result depends on something that is not modeled.",
	problem.Partial:         "Assumes that fields missing from the kubectl output, such as affinity, are unset.",
	problem.SampleCluster:   "The result is based on sample nodes, because the input has no Nodes. Your own nodes and platform may change it.",
	problem.Unknown:         "The result depends on pods that are not in the input.",
	problem.Limit:           "The simulation stopped early because it reached a limit.",
}
