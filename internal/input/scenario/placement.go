package scenario

import "github.com/kubewhen/kubewhen/internal/kube"

// Placement constructs one of the placements that the pods' hard rules allow. The scheduler's filters still apply.
type Placement struct {
	Only         string `help:"Simulates only this workload, with the workloads that share its PDBs or PVCs and those that it must run beside." from:"workloadName"`
	Replicas     string `help:"Among the nodes that pass the filters, each pod goes as close to the other replicas, or as far from them, as it can." enum:"together across-nodes across-zones"`
	Near         string `help:"Where <replicas> leaves a choice, pods go to this node, or else to its zone." from:"node"`
	AtMinimum    bool   `help:"Each workload that has an HPA stays at its <minReplicas>, as it does when there is little load."`
	LargestFirst bool   `help:"Schedules the initial pods by size instead of in the order of the documents. Ties between nodes don't depend on the pods' names."`
}

// These are the values of Placement.Replicas.
const (
	Together    = "together"
	AcrossNodes = "across-nodes"
	AcrossZones = "across-zones"
)

// Placed returns the placement, or its zero value if there is none.
func (s *Spec) Placed() Placement { return kube.Or(s.Placement, Placement{}) }
