package answer

import (
	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/say"
)

func incidents(run *result.Run) (list []report.Incident) {
	const most = 100
	described, _ := say.Incidents(run, most)
	for _, i := range described {
		entry := report.Incident{Kind: string(i.Trouble), Now: i.Now, Next: i.Next}
		for _, n := range i.Nodes {
			entry.Objects = append(entry.Objects, kube.ID("Node", "", n.Name()))
		}
		if i.Workload.Exists() {
			entry.Objects = []string{i.Workload.Key()}
		}
		list = append(list, entry)
	}
	return list
}
