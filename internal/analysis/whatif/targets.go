package whatif

import (
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
)

// Target is a node or a zone. In a Trial, its Kind can also be "all", "nodes" or "workload".
type Target struct {
	Kind, Name string // For "nodes", the Name lists their names with spaces between them.
	Nodes      []int
}

// String is node/NAME or zone/NAME.
func (t Target) String() string { return t.Kind + "/" + t.Name }

// Targets lists each node, and then each zone.
func Targets(run *result.Run) (targets []Target) {
	zones := map[string][]int{}
	for n := range run.Nodes().Values() {
		if n.State().Deleted {
			continue
		}
		targets = append(targets, Target{"node", n.Name(), []int{n.ID()}})
		if zone := kube.Zone(n.Labels()); zone != "" {
			zones[zone] = append(zones[zone], n.ID())
		}
	}
	for _, zone := range kube.Keys(zones) {
		targets = append(targets, Target{"zone", zone, zones[zone]})
	}
	return targets
}
