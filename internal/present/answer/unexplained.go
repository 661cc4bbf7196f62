package answer

import (
	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// unexplainedPlacements has an entry for each pod that is Pending in a table. The scheduler never tries these pods, so they have no attempts.
func unexplainedPlacements(run *result.Run) (list []report.Placement) {
	for p := range run.Pods().Values() {
		if p.Unexplained() {
			list = append(list, report.Placement{Pod: p.Name(), At: run.Start(), Message: p.SchedulerSaid(), Reason: say.Unexplained(p.SchedulerSaid()),
				Victims: []string{}, Best: []string{}, RestsOn: report.NamesOf(problem.Partial.String())})
		}
	}
	return list
}
