package result

import "github.com/kubewhen/kubewhen/internal/sim/placement"

// Replay rebuilds the scheduler's view at past attempts. Going forwards it applies each change only once.
type Replay struct {
	run     *Run
	cluster *placement.Cluster
	applied int
}

// Replay starts at the beginning.
func (r *Run) Replay() *Replay { return &Replay{run: r} }

func (p *Replay) seek(attempt *Attempt) *placement.Cluster {
	if p.cluster == nil || p.applied > attempt.Applied {
		p.cluster, p.applied = p.run.FirstSeen.Fork(), p.run.Attempts[0].Applied
	}
	for ; p.applied < attempt.Applied; p.applied++ {
		p.cluster.Apply(p.run.Changes[p.applied])
	}
	return p.cluster
}

// Explain gives every node's verdict in that attempt.
func (p *Replay) Explain(attempt *Attempt) placement.Explanation {
	return p.seek(attempt).Explain(attempt.Subject, func() []placement.Budget { return attempt.Budgets })
}

// Best gives only the nodes that were tied at the top.
func (p *Replay) Best(attempt *Attempt) []string {
	if attempt.NodeID == None {
		return nil
	}
	return p.seek(attempt).Best(attempt.Subject)
}
