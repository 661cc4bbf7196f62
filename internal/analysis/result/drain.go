package result

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// Drain is one kubectl drain command, which may cover several nodes.
type Drain struct{ of *cluster.Drain }

// Item returns the input item that has the drain command, or nil.
func (d Drain) Item() *manifest.Item { return d.of.Item }

// Path returns the path of the command within the Item.
func (d Drain) Path() string { return d.of.Path }

// Window returns the name of the drain's maintenance window, or "".
func (d Drain) Window() string { return d.of.Window }

// WindowEnd returns when the maintenance window closes, or Never.
func (d Drain) WindowEnd() Time { return d.of.WindowEnd }

// Timeout returns how long the drain waits for each node, or 0 if there is no limit.
func (d Drain) Timeout() time.Duration { return d.of.Timeout }

// Turns has an entry for each node that the drain has started on.
func (d Drain) Turns() List[history.Turn] { return List[history.Turn]{d.of.Turns} }

// Turn returns the last entry of Turns.
func (d Drain) Turn() *history.Turn { return new(*d.of.Turn()) }

// Budget is a PodDisruptionBudget.
type Budget struct{ of *cluster.Budget }

// Item returns the input item that defines the PDB.
func (b Budget) Item() *manifest.Item { return b.of.Item }

// Object returns the PDB's spec and metadata.
func (b Budget) Object() *kube.Budget { return b.of.Budget }

// Covers reports whether the PDB selects the pod when the simulation ends.
func (b Budget) Covers(p Pod) bool { return b.of.Covers(p.of) }

// Drains lists all drains in the order in which they began.
func (r *Run) Drains() []Drain { return handles[Drain](r.cluster.Drains) }

// Drain returns the drain with the given ID, which is its index in Drains.
func (r *Run) Drain(id int) Drain { return Drain{r.cluster.Drains[id]} }

// BlockedTurn finds the first node whose drain fails or does not finish. The turn is nil if there is no such node.
func (r *Run) BlockedTurn() (Drain, *history.Turn) {
	for _, d := range r.cluster.Drains {
		for _, turn := range d.Turns {
			if turn.Obstacle != nil {
				return Drain{d}, new(turn)
			}
		}
	}
	return Drain{}, nil
}

// Budget returns the PDB with the given index, such as the Budget field of a reason.Hold.
func (r *Run) Budget(index int) Budget { return Budget{r.cluster.Budgets[index]} }

// Protected returns the largest number of healthy pods that any PDB covering the pod requires when the simulation ends.
// It returns 0 if no PDB covers the pod.
func (r *Run) Protected(p Pod) (desired int) {
	for _, b := range r.cluster.Budgets {
		if b.Covers(p.of) {
			desired = max(desired, r.cluster.Ask.BudgetStatus(b).Desired)
		}
	}
	return desired
}
