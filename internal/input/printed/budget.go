package printed

import (
	"fmt"

	"github.com/kubewhen/kubewhen/internal/text/words"
)

var budgetFields = []mapping{
	{"Min available", "spec.minAvailable", number}, {"Max unavailable", "spec.maxUnavailable", number}, {"Selector", "spec.selector", selector},
}

func finishBudget(d *description) {
	d.take(d.get("Status"), []mapping{
		{"Allowed disruptions", "status.disruptionsAllowed", number}, {"Current", "status.currentHealthy", number},
		{"Desired", "status.desiredHealthy", number}, {"Total", "status.expectedPods", number},
	})
	if d.Value("status", "disruptionsAllowed") == "0" {
		d.warn(sayBlocking(d.Value("metadata", "name")))
		d.Blocks = true
	}
}

// budgetTable reads PDBs without their selectors, which the table doesn't show.
func budgetTable(rows []*field) (r Reading) {
	var blocking []string
	for _, row := range rows {
		o := row.object("pdb")
		o.take(row, []mapping{
			{"MIN_AVAILABLE", "spec.minAvailable", number}, {"MAX_UNAVAILABLE", "spec.maxUnavailable", number},
			{"ALLOWED_DISRUPTIONS", "status.disruptionsAllowed", number},
		})
		if o.Value("status", "disruptionsAllowed") == "0" {
			blocking = append(blocking, words.Join("/", row.get("NAMESPACE").text(), row.get("NAME").text()))
		}
		r.Objects = append(r.Objects, row.place(o.Node))
	}
	r.Remark = "Every PDB in this table allows a disruption right now."
	if blocking != nil {
		r.Remark, r.Warns, r.Blocks = sayBlocking(blocking...), true, true
	}
	return r
}

func sayBlocking(pdbs ...string) string {
	format := words.Pick(len(pdbs),
		"PDB %s allows 0 disruptions. It blocks a drain from evicting any Ready pod that it selects, until more pods are Ready or you relax the PDB.",
		"PDBs %s allow 0 disruptions. Each blocks a drain from evicting any Ready pod that it selects, until more pods are Ready or you relax the PDB.")
	return fmt.Sprintf(format, someOf(words.Codes(pdbs)))
}
