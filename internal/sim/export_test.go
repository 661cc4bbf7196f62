package sim

import "github.com/kubewhen/kubewhen/internal/sim/cluster"

// Cluster lets tests look inside a run that is under way.
func (s *Simulation) Cluster() *cluster.Cluster { return s.cluster }

// Fork lets them branch at any step.
func (s *Simulation) Fork() *Simulation {
	return &Simulation{cluster: s.cluster.Fork(), settled: s.settled, openEnded: s.openEnded}
}
