package say

import "github.com/kubewhen/kubewhen/internal/sim/reason"

// Caveat is a phrase that names what is not modeled.
func Caveat(c reason.Caveat) string {
	switch c.Kind {
	case reason.TableRow:
		return "its owner and its placement rules, which a table's row does not show"
	case reason.NamelessClaims:
		return "claims whose names this copy of the text lacks, and which often tie a pod to one zone"
	case reason.InlineDisk:
		return "where the inline disk " + c.Name + " is, and the wait for another node to let go of it"
	case reason.UnplacedVolume:
		return "where the volume " + c.Name + " is: " + c.Driver + " ties it to some nodes, and it has no nodeAffinity"
	case reason.StorageCapacity:
		return "whether a node has enough free storage for " + c.Name + " (CSIStorageCapacity)"
	case reason.ResourceClaims:
		return "resourceClaims"
	case reason.UnknownRuntimeClass:
		return "the overhead and node selector of runtimeClassName " + c.Name + ", which is not in the text"
	case reason.RestartAllContainers:
		return "RestartAllContainers, which only a node that declares that feature can run"
	case reason.GangScheduling:
		return "gang scheduling (schedulingGroup)"
	case reason.OtherScheduler:
		return "schedulerName " + c.Name + ": the default scheduler stands in for it, and if nothing runs under that name the pod stays Pending"
	}
	return unworded(c.Kind)
}

// Gap says why a pod that is Pending in a dump may have found a node here.
func Gap(gap reason.Gap) string {
	const lacks = "Unless you have changed the text to make room, it lacks something that the cluster's scheduler saw"
	switch gap {
	case reason.SampleNodes:
		return "The text has no Nodes, so these are sample ones. Paste the Nodes, and the pods of all namespaces."
	case reason.PartialInput:
		return "A description or a table does not show all that the scheduler saw, such as affinity. Paste the YAML of the pod and the nodes."
	case reason.NotModeled:
		return lacks + ", or the cause is one that is not modeled."
	case reason.MissingObjects:
		return lacks + ", such as the pods of other namespaces."
	}
	return unworded(gap)
}
