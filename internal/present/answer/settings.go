package answer

import (
	"time"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// addSettings explains the latency profiles, or the taints and tolerations, if the input is about them.
func addSettings(r *report.Report, run *result.Run) {
	const most = 100
	if run.IsAboutLatency() {
		for _, profile := range latency.Profiles[1:] {
			t := profile.Timings(run.Spec().Minor())
			r.Profiles = append(r.Profiles, report.Profile{Name: string(profile), InUse: profile == run.Phases().At(0).Wanted,
				GraceSeconds: t.Grace.Seconds(), TolerationSeconds: float64(t.Unreachable), Seconds: t.Total().Seconds()})
		}
	}
	if !run.IsAboutTaints() {
		return
	}
	taints, tolerations := run.OwnTaints(), run.OwnTolerations()
	for _, own := range taints[:min(most, len(taints))] {
		r.Taints = append(r.Taints, report.Taint{Node: own.Node.Name(), Taint: own.Taint.String(),
			Reason: words.Sentences(say.NeededToleration(own.Taint), say.TaintEffect(own.Taint))})
	}
	for _, own := range tolerations[:min(most, len(tolerations))] {
		r.Tolerations = append(r.Tolerations, report.Toleration{Object: own.Item.ID, Toleration: own.String(),
			Reason: words.Sentences(words.Code(own.Item.Name())+" "+say.Tolerates(own.Toleration)+".", say.TolerationReach(run, own.Toleration))})
	}
}

func settingTables(r *report.Report) []Table {
	length := func(seconds float64) string { return words.Duration(time.Duration(seconds * float64(time.Second))) }
	profiles := Table{Title: "Time to eviction of a new pod under each latency profile", Rows: [][]string{{"Profile", "Grace period", "Toleration", "Evicted after"}},
		Remark: words.Sentences(say.MediumIsSooner, say.ProfileLimits)}
	for _, p := range r.Profiles {
		if p.InUse {
			p.Name += " (yours)"
		}
		profiles.add(p.Name, length(p.GraceSeconds), length(p.TolerationSeconds), length(p.Seconds))
	}
	taints := Table{Title: "Taints", Rows: [][]string{{"Node", "Taint", "What it means"}}}
	for _, t := range r.Taints {
		taints.add(t.Node, t.Taint, t.Reason)
	}
	tolerations := Table{Title: "Tolerations", Rows: [][]string{{"Object", "Toleration", "What it means"}}, Remark: say.TolerationsOnlyAllow}
	for _, t := range r.Tolerations {
		tolerations.add(t.Object, t.Toleration, t.Reason)
	}
	return []Table{profiles, tolerations, taints}
}
