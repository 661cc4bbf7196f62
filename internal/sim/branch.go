package sim

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/sim/admission"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control/cronjob"
)

// Baseline is a settled start from which what-ifs branch.
type Baseline struct {
	cluster *cluster.Cluster
	settled *cluster.Cluster
}

// NewBaseline takes a cluster whose start has settled.
func NewBaseline(settled *cluster.Cluster) *Baseline {
	b := &Baseline{settled.Fork(), settled}
	for _, budget := range b.cluster.Budgets {
		b.cluster.Ask.BudgetStatus(budget) // finds its pods now, so that the branches need not each do it
	}
	return b
}

// Wait is the branch in which nothing is done. Like the others, it has none of the Scenario's events,
// and lasts for as long as there are consequences. CronJobs go on meanwhile, but do not keep it going; nor do endless loops.
func (b *Baseline) Wait() *Simulation {
	c := b.cluster.Fork()
	c.End = c.Now
	return &Simulation{cluster: c, settled: b.settled, openEnded: true}
}

// Until is the branch in which nothing is done for that long.
func (b *Baseline) Until(end cluster.Time) *Simulation {
	s := b.Wait()
	s.cluster.End, s.openEnded = end, false
	return s
}

// Fail is the branch in which those nodes go silent.
func (b *Baseline) Fail(nodes ...int) *Simulation {
	s := b.Wait()
	for _, id := range nodes {
		s.cluster.Node(s.cluster.Nodes[id]).Fail()
	}
	return s
}

// FailZone is the branch in which they do so because their zone is lost.
func (b *Baseline) FailZone(nodes ...int) *Simulation {
	s := b.Wait()
	for _, id := range nodes {
		s.cluster.Node(s.cluster.Nodes[id]).FailWithZone()
	}
	return s
}

// Drain is the branch in which a node is drained, with every flag. That drain comes next after the settled start's own.
func (b *Baseline) Drain(node int) *Simulation {
	s := b.Wait()
	s.cluster.StartDrain([]int{node}, command.Thorough, cluster.OriginAt(nil, ""))
	return s
}

// DelayHeartbeats is the branch in which a node's heartbeats arrive late from the start on.
func (b *Baseline) DelayHeartbeats(node int, by time.Duration) *Simulation {
	s := b.Wait()
	s.cluster.Node(s.cluster.Nodes[node]).DelayHeartbeats(by, cluster.Never)
	return s
}

// Upgrade is the branch in which every worker is upgraded, as the provider of that name does it.
func (b *Baseline) Upgrade(provider string) *Simulation {
	s := b.Wait()
	c := s.cluster
	c.Spec.Duration = nil // so that the upgrade may prolong the run
	c.RequestUpgrade(cluster.UpgradeRequest{Nodes: c.Workers(), Rules: &scenario.UpgradeRules{Like: provider},
		Origin: cluster.OriginAt(nil, ""), NextWindow: cluster.Never})
	return s
}

// Command is the branch in which kubectl is run.
func (b *Baseline) Command(lines []manifest.Line) *Simulation {
	s := b.Wait()
	s.cluster.RunScript(cluster.Script{Lines: lines, Origin: cluster.OriginAt(nil, "")})
	return s
}

// Fire is the branch in which a CronJob makes a Job now.
func (b *Baseline) Fire(cronJob int) *Simulation {
	s := b.Wait()
	c, w := s.cluster, s.cluster.Workloads[cronJob]
	if name := cronjob.JobName(w.Name, c.Start); admission.For(c).MayCreateJob(w, name) {
		c.Workload(c.NewWorkload("Job", w.Namespace, name, w)).DefineJob(&w.Cron.Current().Object.Spec.JobTemplate.Spec)
	}
	return s
}
