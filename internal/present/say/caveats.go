package say

import (
	"fmt"

	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Caveat names something that could change where a pod is scheduled, and that the simulation leaves out.
func Caveat(c reason.Caveat) string {
	name := words.Code(c.Name)
	switch c.Kind {
	case reason.TableRow:
		return "The pod comes from a `kubectl get` table, which doesn't show its owner or its scheduling constraints."
	case reason.HiddenRules:
		return "The pod's tolerations and node selector are unknown, because `kubectl describe` shows them for a pod template only from version 1.30. " +
			"Paste the workload's YAML."
	case reason.NamelessClaims:
		return "The names of the pod's PVCs were removed from this copy of the input. A PVC often ties a pod to one zone."
	case reason.InlineDisk:
		return fmt.Sprintf("The location of the inline volume %s is not modeled. Neither is the wait for another node to detach it.", name)
	case reason.UnplacedVolume:
		return fmt.Sprintf("The location of volume %s is unknown. %s ties a volume to certain nodes, but this one has no `nodeAffinity`.",
			name, words.Code(c.Driver))
	case reason.StorageCapacity:
		return fmt.Sprintf("CSIStorageCapacity is not modeled, so a node may not have enough free storage for PVC %s.", name)
	case reason.ResourceClaims:
		return "The pod's `resourceClaims` are not modeled."
	case reason.UnknownRuntimeClass:
		return fmt.Sprintf("RuntimeClass %s is not in the input, so its overhead and node selector are not modeled.", name)
	case reason.RestartAllContainers:
		return "`RestartAllContainers` needs a node that declares that feature, which is not modeled."
	case reason.GangScheduling:
		return "Gang scheduling (`schedulingGroup`) is not modeled."
	case reason.OtherScheduler:
		return fmt.Sprintf("The scheduler %s is not modeled, so the default scheduler is simulated instead. "+
			"On a real cluster, the pod stays Pending unless a scheduler with that name is running.", name)
	}
	return unworded(c.Kind)
}

// Gap explains why a pod that is Pending in a dump may have been scheduled in the simulation.
func Gap(gap reason.Gap) string {
	switch gap {
	case reason.SampleNodes:
		return "The input has no Nodes, so the simulation uses sample nodes. Paste your Nodes and the pods of all namespaces."
	case reason.PartialInput:
		return "The output of `kubectl describe` and `kubectl get` leaves out fields that the scheduler uses, such as affinity. " +
			"Paste the YAML of the pod and the nodes."
	case reason.NotModeled:
		return "Unless you edited the input to make room, either it is missing something that the real scheduler saw, or the cause is not modeled."
	case reason.MissingObjects:
		return "Unless you edited the input to make room, it is missing something that the real scheduler saw, such as pods in other namespaces."
	}
	return unworded(gap)
}
