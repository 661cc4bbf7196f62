package placement

import (
	"fmt"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

var tainted = unresolvableReason("node(s) had untolerated taint(s)")

var taintTolerationPlugin = plugin{
	name: "TaintToleration", points: filtering | scoring, weight: 3, needs: preScore, alike: tolerateAlike,
	filter: &filterRule{
		refuses: tainted, checkNode: checkTaints, requeue: on(NodeChanged), explain: explainTaints, distance: 0.3,
		one: "has an untolerated taint", many: "have untolerated taints",
	},
	score: &scoreRule{rate: scoreTaints, merit: "it has fewer untolerated `PreferNoSchedule` taints"},
}

func tolerateAlike(a, b *Shape) bool {
	return a.Spec == b.Spec || slices.EqualFunc(a.Spec.Tolerations, b.Spec.Tolerations, func(a, b kube.Toleration) bool {
		a.TolerationSeconds, b.TolerationSeconds = nil, nil
		return a == b
	})
}

func checkTaints(a *attempt, h *host) reasons {
	if a.setting.matcher.Repels(a.shape.Spec.Tolerations, h.Taints) != nil {
		return tainted
	}
	return 0
}

func explainTaints(a *attempt, t *trial) []Refusal {
	refusal := Refusal{Reason: tainted.wording(), Path: "tolerations"}
	for _, each := range t.Taints {
		if c := a.setting.matcher.Compare(a.shape.Spec.Tolerations, each); each.Effect != kube.PreferNoSchedule && !c.Tolerated {
			detail := fmt.Sprintf("The pod doesn't tolerate the taint %s.", words.Code(each.String()))
			if c.Toleration >= 0 { // A toleration has the taint's key, so say why it doesn't match.
				detail = words.Sentences(detail, c.Why)
			}
			refusal.Details = append(refusal.Details, detail)
			refusal.ofCordon = len(refusal.Details) == 1 && each.Key == taint.Unschedulable
		}
	}
	return []Refusal{refusal}
}

func (a *attempt) countSoftTaints(h *host) (count int32) {
	for i := range h.Taints {
		count += one(h.Taints[i].Effect == kube.PreferNoSchedule && a.setting.matcher.First(a.shape.Spec.Tolerations, &h.Taints[i]) < 0)
	}
	return count
}

func scoreTaints(a *attempt, raw, normalized []int64) bool {
	if !a.plan.softTaints && a.explanation == nil { // Every node would get the same score.
		return false
	}
	rows := a.plan.rows
	for i, id := range a.feasible {
		raw[i] = int64(rows[id].softTaints)
	}
	scale(raw, normalized)
	for i, value := range normalized {
		normalized[i] = 100 - value
	}
	return true
}
