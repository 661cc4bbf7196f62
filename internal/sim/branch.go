package sim

import (
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/sim/admission"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control/cronjob"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
)

// Baseline is the cluster's settled initial state, from which what-if simulations branch.
type Baseline struct {
	cluster *cluster.Cluster
	settled *cluster.Cluster
}

// NewBaseline takes a cluster whose initial state has settled.
func NewBaseline(settled *cluster.Cluster) *Baseline {
	b := &Baseline{settled.Fork(), settled}
	for _, budget := range b.cluster.Budgets {
		b.cluster.Ask.BudgetStatus(budget) // Find the PDB's pods once, instead of in every branch.
	}
	return b
}

// Wait returns a branch in which nothing is done. Like every branch, it ignores the Scenario's events and lasts until
// nothing more happens. CronJobs and endless loops keep running, but they don't extend the simulation.
func (b *Baseline) Wait() *Simulation {
	c := b.cluster.Fork()
	c.End = c.Now
	return &Simulation{cluster: c, settled: b.settled, openEnded: true}
}

// Until returns a branch in which nothing is done until the given time.
func (b *Baseline) Until(end cluster.Time) *Simulation {
	s := b.Wait()
	s.cluster.End, s.openEnded = end, false
	return s
}

// Fail returns a branch in which the nodes stop sending heartbeats.
func (b *Baseline) Fail(nodes ...int) *Simulation {
	s := b.Wait()
	for _, id := range nodes {
		s.cluster.Node(s.cluster.Nodes[id]).Fail()
	}
	return s
}

// FailZone returns a branch in which the nodes fail as part of a zone outage.
func (b *Baseline) FailZone(nodes ...int) *Simulation {
	s := b.Wait()
	for _, id := range nodes {
		s.cluster.Node(s.cluster.Nodes[id]).FailWithZone(platform.Frozen)
	}
	return s
}

// Drain returns a branch in which a node is drained with command.Thorough. That drain is listed after any drains in the baseline.
func (b *Baseline) Drain(node int) *Simulation {
	s := b.Wait()
	s.cluster.StartDrain([]int{node}, command.Thorough, cluster.OriginAt(nil, ""))
	return s
}

// DelayHeartbeats returns a branch in which a node's heartbeats always arrive late.
func (b *Baseline) DelayHeartbeats(node int, by time.Duration) *Simulation {
	s := b.Wait()
	s.cluster.Node(s.cluster.Nodes[node]).DelayHeartbeats(by, cluster.Never)
	return s
}

// Upgrade returns a branch in which nodes are upgraded in the way that their platform does it. If none is given, every worker is upgraded.
func (b *Baseline) Upgrade(ids ...int) *Simulation {
	s := b.Wait()
	c := s.cluster
	c.Spec.Duration = nil // This lets the upgrade extend the simulation.
	nodes := slices.DeleteFunc(c.Workers(), func(n *cluster.Node) bool { return ids != nil && !slices.Contains(ids, n.ID) })
	c.RequestUpgrade(cluster.UpgradeRequest{Nodes: nodes, Rules: &scenario.UpgradeRules{},
		Origin: cluster.OriginAt(nil, ""), NextWindow: cluster.Never})
	return s
}

// Command returns a branch in which the kubectl commands are run.
func (b *Baseline) Command(lines []manifest.Line) *Simulation {
	s := b.Wait()
	s.cluster.RunScript(cluster.Script{Lines: lines, Origin: cluster.OriginAt(nil, "")})
	return s
}

// Fire returns a branch in which a CronJob creates a Job immediately.
func (b *Baseline) Fire(cronJob int) *Simulation {
	s := b.Wait()
	c, w := s.cluster, s.cluster.Workloads[cronJob]
	if name := cronjob.JobName(w.Name, c.Start); admission.For(c).MayCreateJob(w, name) {
		c.Workload(c.NewWorkload("Job", w.Namespace, name, w)).DefineJob(&w.Cron.Current().Object.Spec.JobTemplate.Spec)
	}
	return s
}
