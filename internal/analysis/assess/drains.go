package assess

import (
	"fmt"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

const guessedSelector = "The PDB's selector is guessed from its name, because a table doesn't show it."

// blockedRows has a row for every workload that blocks one of the trial's drains, not only for the first.
func (o *outcome) blockedRows() (rows []*Row) {
	for _, d := range o.run.Drains()[len(o.settled.Drains()):] {
		turn := d.Turn()
		obstacle := turn.Obstacle
		if obstacle == nil {
			continue
		}
		for i := range turn.Holds {
			if hold := &turn.Holds[i]; o.isShown(o.run.Root(o.run.Pod(hold.Pod))) {
				rows = append(rows, o.heldRow(turn, hold))
			}
		}
		if obstacle.Hold == nil && (obstacle.Finalizers != nil || !obstacle.Silent) { // No workload is at fault if the node was already down.
			if p := o.run.Pod(obstacle.Pod); !isGuesswork(o.run.Root(p)) {
				rows = append(rows, o.blockedRow(turn, p, say.Obstacle(obstacle)))
			}
		}
	}
	return rows
}

func (o *outcome) blockedRow(turn *history.Turn, p result.Pod, why string) *Row {
	w := o.run.Root(p)
	r := o.row(w).about(p, fmt.Sprintf("Draining %s never finishes. %s", words.Code(o.run.NodeName(turn.Node)), why), o.run.RestsOn(w, o.run.Successor(p)))
	r.Code, r.Cause, r.Recovers, r.Ready = DrainBlocked, EvictionBlocked, false, min(r.Ready, w.Live())
	if o.trial.Verb == whatif.Drain {
		r.taken = hosts(o.settled, o.settled.FindRoot(w.Key()))[turn.Node]
	}
	return r
}

func (o *outcome) heldRow(turn *history.Turn, hold *reason.Hold) *Row {
	budget := o.run.Budget(hold.Budget)
	r := o.blockedRow(turn, o.run.Pod(hold.Pod), words.Sentences(say.Hold(hold), say.WhyNoSpare(o.run, turn, hold)))
	if budget.Guessed() {
		r.Why = words.Sentences(r.Why, guessedSelector)
	}
	if hold.IsUncertain() {
		r.Why = fmt.Sprintf("Whether the drain of %s finishes is unknown. %s", words.Code(o.run.NodeName(turn.Node)), say.Hold(hold))
		return r.isUnknown("%s may block a node drain.")
	}
	if hold.Kind != reason.TooFewHealthy {
		return r
	}
	r.Cause = PDBAllowsNone
	replacement := o.run.Pods().From(o.settled.Pods().Len()).Find(func(p result.Pod) bool { return p.Active() && !p.Ready() && budget.Covers(p) })
	if replacement.Exists() {
		r.Cause, r.RestsOn = r.waitsFor(o.run, replacement), o.run.RestsOn(o.run.Root(replacement), replacement)
	}
	return r
}

// isShown reports whether a PDB blocks the drain for a reason that the input really shows. It doesn't if the PDB only waits
// for a pod that is Pending because its tolerations are unknown.
func (o *outcome) isShown(w result.Workload) bool {
	return !w.HidesRules() || !o.run.PodsOf(w).ContainsFunc(func(p result.Pod) bool { return p.Active() && p.Node() == result.None })
}
