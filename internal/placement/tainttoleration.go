package placement

import "github.com/kubewhen/kubewhen/internal/kube"

func (a *attempt) checkTaints(h *host) reasons {
	if a.setting.matcher.Repels(a.shape.Spec.Tolerations, h.Taints) != nil {
		return tainted
	}
	return 0
}

func explainTaints(a *attempt, t *trial) []Refusal {
	refusal := Refusal{Reason: tainted.wording(), Path: "tolerations"}
	for _, each := range t.Taints {
		if c := a.setting.matcher.Compare(a.shape.Spec.Tolerations, each); each.Effect != kube.PreferNoSchedule && !c.Tolerated {
			refusal.Details = append(refusal.Details, each.String()+" is not tolerated: "+c.Why)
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

func scoreTaints(a *attempt, raw, normalised []int64) bool {
	rows := a.plan.rows
	for i, id := range a.feasible {
		raw[i] = int64(rows[id].softTaints)
	}
	scale(raw, normalised)
	for i, value := range normalised {
		normalised[i] = 100 - value
	}
	return true
}
