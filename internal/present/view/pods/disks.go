package pods

import (
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
)

// disksOf says where the pod's volumes are, and whether the pod has to wait for them.
func (pl *Pane) disksOf(p result.Pod) (lines ui.Group) {
	run, cursor := pl.Run, pl.Clock.Cursor
	for _, disk := range run.Disks(p, cursor) {
		lines = append(lines, ui.Description(say.WhereIs(disk),
			ui.When(disk.Claim.Item() != nil, ui.SourceLink("claim", disk.Claim.ID(), "metadata.name"))))
	}
	switch {
	case p.Mounted() == p.Bound() || p.Bound() > cursor:
	case p.Mounted() != result.Never:
		lines = append(lines, ui.Callout("note", "Delayed start", say.WhyWaited(run, p, "The pod")))
	case p.Active():
		lines = append(lines, ui.Callout("warning", "Never starts", say.WhyWaiting(run, p)))
	}
	return lines
}
