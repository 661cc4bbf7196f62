package sim

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/cluster"
	"github.com/kubewhen/kubewhen/internal/result"
)

// Trunk is a settled start from which what-ifs branch.
type Trunk struct {
	cluster *cluster.Cluster
	settled *result.Run
}

// NewTrunk takes the settled start of a run.
func NewTrunk(run *result.Run) *Trunk {
	t := &Trunk{run.Settled.Fork(), run.Settled}
	for _, b := range t.cluster.Budgets {
		t.cluster.On.BudgetStatus(b) // finds its pods now, so that the branches need not each do it
	}
	return t
}

// branch has none of the Scenario's events, and lasts for as long as what is done to it has consequences.
// CronJobs go on meanwhile, but do not keep it going; nor do endless loops.
func (t *Trunk) branch() *Simulation {
	c := t.cluster.Fork()
	c.End = c.Now
	return &Simulation{cluster: c, settled: t.settled, openEnded: true}
}

// Fail is the branch in which those nodes go silent.
func (t *Trunk) Fail(nodes ...int) *Simulation {
	s := t.branch()
	for _, id := range nodes {
		s.cluster.Node(s.cluster.Nodes[id]).Fail()
	}
	return s
}

// FailZone is the branch in which they do so because their zone is lost.
func (t *Trunk) FailZone(nodes ...int) *Simulation {
	s := t.branch()
	for _, id := range nodes {
		s.cluster.Node(s.cluster.Nodes[id]).FailWithZone()
	}
	return s
}

// Drain is the branch in which a node is drained, with every flag. That drain comes next after the settled start's own.
func (t *Trunk) Drain(node int) *Simulation {
	s := t.branch()
	s.cluster.StartDrain([]int{node}, cluster.Thorough, cluster.OriginAt(nil, ""))
	return s
}

// DelayHeartbeats is the branch in which a node's heartbeats arrive late from the start on.
func (t *Trunk) DelayHeartbeats(node int, by time.Duration) *Simulation {
	s := t.branch()
	s.cluster.Node(s.cluster.Nodes[node]).DelayHeartbeats(by, cluster.Never)
	return s
}
