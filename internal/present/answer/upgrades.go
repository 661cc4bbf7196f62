package answer

import (
	"fmt"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func upgrades(run *result.Run) []report.Upgrade {
	list := []report.Upgrade{}
	for _, u := range run.RequestedUpgrades() {
		headline, detail := say.Upgrade(run, u)
		entry := report.Upgrade{At: run.Clock(u.From()), EndedAt: moment(run, u.To()), Outcome: "finished",
			Reason: words.Sentences(headline, detail), Workloads: []report.Downtime{}}
		switch {
		case run.OutcomeOf(u).State == result.UpgradeUnknown:
			entry.Outcome = "unknown"
		case u.Failed():
			entry.Outcome = "failed"
		case u.To() == result.Never:
			entry.Outcome = "waiting"
		}
		for _, d := range run.Downtimes(u) {
			impact, why := say.Downtime(run, d)
			downtime := report.Downtime{Object: d.Workload.Key(), Lowest: d.Lowest, Replicas: d.Replicas,
				Reason:  fmt.Sprintf("%s is %s. %s", words.Code(d.Workload.Name()), impact, why),
				RestsOn: problem.Names(run.LossRestsOn(d.Pod)...)}
			if d.Down != result.Never {
				downtime.DownSeconds = new(d.Down.Seconds())
			}
			entry.Workloads = append(entry.Workloads, downtime)
		}
		list = append(list, entry)
	}
	return list
}
