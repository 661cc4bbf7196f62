package placement

import (
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
)

var cordoned = unresolvableReason("node(s) were unschedulable")

var nodeUnschedulablePlugin = plugin{
	name: nodeUnschedulable, points: filtering, alike: tolerateAlike,
	filter: &filterRule{
		refuses: cordoned, checkNode: checkCordon, requeue: on(NodeChanged),
		explain: explainCordon, one: "is cordoned", many: "are cordoned",
	},
}

func checkCordon(a *attempt, h *host) reasons {
	if h.Unschedulable && a.setting.matcher.First(a.shape.Spec.Tolerations, &kube.Taint{Key: taint.Unschedulable, Effect: kube.NoSchedule}) < 0 {
		return cordoned
	}
	return 0
}

func explainCordon(*attempt, *trial) []Refusal {
	return []Refusal{{Reason: cordoned.wording(), Details: []string{"The node is cordoned."}}}
}
