package assess

import (
	"cmp"
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Cell has the results of one test for one workload.
type Cell struct {
	// Row is the most severe result, and is the one that the table shows.
	*Row
	// Certain is the worst result that will happen, and Worst is the worst that can. Either may be less severe than the Row.
	Certain, Worst *Row
}

// Line has a workload's cells. A cell has no Row if its test doesn't apply to the workload.
type Line struct {
	Object, Name string
	Replicas     int
	Cells        [TestCount]Cell
}

// Severity is that of the most severe cell.
func (l *Line) Severity() (most Severity) {
	for _, cell := range l.Cells {
		if cell.Row != nil {
			most = max(most, cell.Severity)
		}
	}
	return most
}

// add takes in a result, and keeps it if it is worse than those before it.
func (l *Line) add(result *Row, certainty Certainty) {
	if result.Test != Start && result.Code == "" && result.running == 0 && result.Replicas > 0 { // It had no pod to lose, so the test shows nothing.
		return
	}
	r := new(*result)
	r.Certainty = certainty
	r.isEcho = r.running == 1 && r.Replicas > 1 && l.Cells[Start].Worst != nil && l.Cells[Start].Worst.Code != ""
	r.rate()
	if r.Cause == SharedVolume { // The volume is on another node, whichever zone it is in.
		r.RestsOn = slices.DeleteFunc(slices.Clone(r.RestsOn), func(code problem.Code) bool { return code == problem.VolumeZone })
	}
	r.Title, r.Why = r.title(), words.Sentences(r.placement(), r.Why)
	if verb := r.Trial.Verb; verb == whatif.Fail || verb == whatif.Drain {
		r.Targets = []string{r.Trial.Target.String()}
	} else if r.Test != Start {
		r.Targets = []string{string(verb)}
	}
	cell := &l.Cells[r.Test]
	if cell.Worst == nil || compareResults(r, cell.Worst) > 0 {
		cell.Worst = r
	}
	if certainty == Will && (cell.Certain == nil || compareResults(r, cell.Certain) > 0) {
		cell.Certain = r
	}
	earlier := cell.Row
	if earlier == nil || leads(r, earlier) {
		cell.Row = r
	}
	if earlier != nil && r.Severity > 0 && r.Severity == earlier.Severity && r.Code == earlier.Code && r.Certainty == earlier.Certainty {
		if len(r.Targets) > 0 && !slices.Contains(earlier.Targets, r.Targets[0]) {
			earlier.Targets = append(earlier.Targets, r.Targets[0])
		}
		cell.Targets = earlier.Targets
	}
}

// leads reports whether a row matters more than another of the same cell. Among results of the same kind, one that will happen matters more.
func leads(r, other *Row) bool {
	level := r.Code.level() - other.Code.level()
	if r.Severity == 0 && other.Severity == 0 && r.Unlikely != other.Unlikely {
		return other.Unlikely
	}
	return cmp.Or(int(r.Severity-other.Severity), level, rank(r.Certainty == Will)-rank(other.Certainty == Will), compareResults(r, other)) > 0
}
