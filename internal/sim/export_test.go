package sim

import "github.com/kubewhen/kubewhen/internal/sim/cluster"

// Cluster lets tests look inside a simulation that is in progress.
func (s *Simulation) Cluster() *cluster.Cluster { return s.cluster }

// Fork lets tests copy a simulation at any step.
func (s *Simulation) Fork() *Simulation {
	return &Simulation{cluster: s.cluster.Fork(), settled: s.settled, openEnded: s.openEnded}
}
