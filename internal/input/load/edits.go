package load

import (
	"strconv"
	"strings"
	"sync"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/schema"
)

// A pod that is Pending in the cluster but fits in the simulation is a mismatch, unless the user has changed something. In YAML that was converted
// from kubectl's output, a checksum tells the two apart.

// checksum returns the value of kube.AnnotationConverted for an object, or "" if the object doesn't need one.
// The cluster function returns the fingerprint of everything that can make room for a Pending pod.
func checksum(object kube.Object, cluster func() uint64) string {
	var sum uint64
	switch o := object.(type) {
	case *kube.Pod:
		if !o.Unschedulable() {
			return ""
		}
		sum = schema.Encode(&o.Spec).Fingerprint()
		if o.Metadata.Origin != kube.FromTable { // Whatever else changes, a row still doesn't show what the pod needs.
			sum += schema.Encode(&o.Metadata.Labels).Fingerprint() + cluster()
		}
	case *kube.Deployment, *kube.StatefulSet, *kube.DaemonSet:
		template, _ := o.(kube.Workload).Pods()
		sum = template.Fingerprint
	default:
		return ""
	}
	return "sum-" + strconv.FormatUint(sum, 36)
}

// clusterFingerprint covers the Kubernetes objects in the input, in any order. It leaves out the Pending pods, so that editing one doesn't excuse another.
func (a *assembler) clusterFingerprint() (sum uint64) {
	for _, it := range a.Items {
		pod, isPod := it.Object.(*kube.Pod)
		if isPod && pod.Unschedulable() || it.Sample || kube.FindResource(strings.ToLower(it.Kind)) == nil && it.Kind != "KubeSchedulerConfiguration" {
			continue
		}
		n := manifest.Encode(it.Object)
		sum += n.With("metadata", n.Get("metadata").With("annotations", nil)).Fingerprint()
	}
	return sum
}

// markEdits marks the converted objects whose checksums no longer match, and reports whether there are any converted objects.
func (a *assembler) markEdits() (wasConverted bool) {
	cluster := sync.OnceValue(a.clusterFingerprint)
	for i, it := range a.Items {
		meta := &it.Object.Head().Metadata
		if !meta.Partial() || meta.Annotations[kube.AnnotationConverted] == "" {
			continue
		}
		wasConverted = true
		if !meta.Edited() && meta.Annotations[kube.AnnotationConverted] != checksum(it.Object, cluster) {
			a.Items[i] = reread(it, annotated(it.Tree(), kube.AnnotationConverted, kube.EditedSince))
		}
	}
	return wasConverted
}
