package kube

import (
	"slices"
	"time"
)

// Origin is the kind of input that an object was first read from. It determines how much is known about the object.
type Origin uint8

// These are the origins.
const (
	FromManifest    Origin = iota
	FromDescription        // The object comes from the output of kubectl describe.
	FromTable              // The object comes from a row of kubectl get.
)

// In YAML, the origin is saved in the uid field, which neither kubectl describe nor kubectl get shows. Users keep this YAML in stripped copies and
// links, so these values must never change.
var savedOrigins = [...]string{FromDescription: "from-describe", FromTable: "from-table"}

// Saved gives the uid under which the origin is saved.
func (o Origin) Saved() string { return savedOrigins[o] }

// OriginSavedAs is the reverse of Saved.
func OriginSavedAs(uid string) Origin { return Origin(max(0, slices.Index(savedOrigins[:], uid))) }

// AnnotationRulesHidden marks a workload whose description shows neither the tolerations nor the node selector of its pod template.
const AnnotationRulesHidden = "kubewhen/rules-hidden"

// AnnotationConverted has a checksum of what kubectl's output said when it was converted to YAML. The loader replaces the checksum with EditedSince
// if it no longer matches. Only Pending pods and workloads have it, because only they behave differently after an edit.
const (
	AnnotationConverted = "kubewhen/converted"
	EditedSince         = "edited"
)

// Edited reports whether the object, or the cluster around a Pending pod, has been edited since it was converted from kubectl's output.
func (m *Meta) Edited() bool { return m.Annotations[AnnotationConverted] == EditedSince }

// AnnotationAge has the AGE column of a pod that a table shows as not Ready. A table has no timestamps.
const AnnotationAge = "kubewhen/age"

// Age returns how old the pod was when its row was printed, if it comes from a table that shows that.
func (m *Meta) Age() (age time.Duration, known bool) {
	age, err := ParseDuration(m.Annotations[AnnotationAge])
	return age, err == nil
}

// Unschedulable reports whether the pod's status says that the scheduler has found no node for it.
func (p *Pod) Unschedulable() bool {
	return p.Spec.NodeName == "" && FindCondition(p.Status.Conditions, "PodScheduled").Reason == "Unschedulable"
}

// AnnotationLeaseRenewed has the renewTime of a node's Lease, which the node's description shows. A kubelet renews its Lease every 10s.
const AnnotationLeaseRenewed = "kubewhen/lease-renewed"

// LeaseRenewed returns when the kubelet last renewed its Lease. It is zero unless the node comes from a description.
func (n *Node) LeaseRenewed() (at Time) {
	at.Time, _ = time.ParseInLocation(time.RFC3339, n.Metadata.Annotations[AnnotationLeaseRenewed], time.UTC) // Anything else counts as not set.
	return at
}
