package sim

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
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

// Wait is the branch in which nothing is done. Like the others, it has none of the Scenario's events,
// and lasts for as long as there are consequences. CronJobs go on meanwhile, but do not keep it going; nor do endless loops.
func (t *Trunk) Wait() *Simulation {
	c := t.cluster.Fork()
	c.End = c.Now
	return &Simulation{cluster: c, settled: t.settled, openEnded: true}
}

// Until is the branch in which nothing is done for that long.
func (t *Trunk) Until(end cluster.Time) *Simulation {
	s := t.Wait()
	s.cluster.End, s.openEnded = end, false
	return s
}

// Fail is the branch in which those nodes go silent.
func (t *Trunk) Fail(nodes ...int) *Simulation {
	s := t.Wait()
	for _, id := range nodes {
		s.cluster.Node(s.cluster.Nodes[id]).Fail()
	}
	return s
}

// FailZone is the branch in which they do so because their zone is lost.
func (t *Trunk) FailZone(nodes ...int) *Simulation {
	s := t.Wait()
	for _, id := range nodes {
		s.cluster.Node(s.cluster.Nodes[id]).FailWithZone()
	}
	return s
}

// Drain is the branch in which a node is drained, with every flag. That drain comes next after the settled start's own.
func (t *Trunk) Drain(node int) *Simulation {
	s := t.Wait()
	s.cluster.StartDrain([]int{node}, cluster.Thorough, cluster.OriginAt(nil, ""))
	return s
}

// DelayHeartbeats is the branch in which a node's heartbeats arrive late from the start on.
func (t *Trunk) DelayHeartbeats(node int, by time.Duration) *Simulation {
	s := t.Wait()
	s.cluster.Node(s.cluster.Nodes[node]).DelayHeartbeats(by, cluster.Never)
	return s
}

// Upgrade is the branch in which every worker is upgraded, as the provider of that name does it.
func (t *Trunk) Upgrade(provider string) *Simulation {
	s := t.Wait()
	c := s.cluster
	c.Spec.Duration = nil // so that the upgrade may prolong the run
	c.StartUpgrade(c.Workers(), &scenario.UpgradeRules{Like: provider}, cluster.OriginAt(nil, ""), 0, cluster.Never)
	return s
}

// Command is the branch in which kubectl is run.
func (t *Trunk) Command(line string) *Simulation {
	s := t.Wait()
	s.cluster.RunScript(cluster.Script{Lines: manifest.ScriptOf(line), Origin: cluster.OriginAt(nil, "")})
	return s
}

// Fire is the branch in which a CronJob makes a Job now.
func (t *Trunk) Fire(cronJob int) *Simulation {
	s := t.Wait()
	c, w := s.cluster, s.cluster.Workloads[cronJob]
	if name := cluster.JobName(w.Name, c.Start); c.Workload(w).MayCreateJob(name) {
		c.Workload(c.NewWorkload("Job", w.Namespace, name, w)).DefineJob(&w.Cron.Current().Object.Spec.JobTemplate.Spec)
	}
	return s
}
