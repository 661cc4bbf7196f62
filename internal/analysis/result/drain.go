package result

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// Drain is one kubectl drain, of one node or several.
type Drain struct{ of *cluster.Drain }

// Item is where its command is written, or nil.
func (d Drain) Item() *manifest.Item { return d.of.Item }

// Path is the path of that command within the Item.
func (d Drain) Path() string { return d.of.Path }

// Window names the window that it belongs to, or is "".
func (d Drain) Window() string { return d.of.Window }

// WindowEnd is when that closes, or Never.
func (d Drain) WindowEnd() Time { return d.of.WindowEnd }

// Timeout is how long it waits for each node, or 0 for no limit.
func (d Drain) Timeout() time.Duration { return d.of.Timeout }

// Turns has one for each node that it has reached.
func (d Drain) Turns() List[history.Turn] { return List[history.Turn]{d.of.Turns} }

// Turn is the last of those.
func (d Drain) Turn() *history.Turn { return new(*d.of.Turn()) }

// Budget is a PodDisruptionBudget.
type Budget struct{ of *cluster.Budget }

// Item is where it is written.
func (b Budget) Item() *manifest.Item { return b.of.Item }

// Object is its spec and metadata.
func (b Budget) Object() *kube.Budget { return b.of.Budget }

// Covers reports whether it selects the pod at the end.
func (b Budget) Covers(p Pod) bool { return b.of.Covers(p.of) }

// Drains lists them in the order in which they began.
func (r *Run) Drains() []Drain { return handles[Drain](r.cluster.Drains) }

// Drain returns the one with an ID, which is its place in that list.
func (r *Run) Drain(id int) Drain { return Drain{r.cluster.Drains[id]} }

// BlockedTurn returns the first node's drain that fails or does not finish. The turn is nil if there is none.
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

// Budget returns the one with the index that a hold gives.
func (r *Run) Budget(index int) Budget { return Budget{r.cluster.Budgets[index]} }

// Protected returns how many healthy pods the budgets that cover this one insist on at the end. It is 0 if none covers it.
func (r *Run) Protected(p Pod) (desired int) {
	for _, b := range r.cluster.Budgets {
		if b.Covers(p.of) {
			desired = max(desired, r.cluster.Ask.BudgetStatus(b).Desired)
		}
	}
	return desired
}
