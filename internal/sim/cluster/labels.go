package cluster

import (
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
)

// PodLabels returns a template's labels, plus those that the controller adds to every pod created from it.
func (w *Workload) PodLabels(template *kube.PodTemplate) kube.Labels {
	labels := template.Metadata.Labels
	switch {
	case w.Kind == "StatefulSet":
		return labels.With(kube.LabelRevisionHash, w.revisionHash(template, w.Name+"-"))
	case w.Kind == "DaemonSet" && w.Object != nil:
		listed, _ := strconv.Atoi(w.Object.Head().Metadata.Annotations[kube.AnnotationGeneration])
		labels = labels.With(kube.LabelRevisionHash, w.revisionHash(template, ""))
		labels[kube.LabelGeneration] = strconv.Itoa(max(1, listed) + len(w.Earlier))
	case w.Job != nil && !w.Job.Spec.ManualSelector:
		uid := w.jobUID()
		labels = labels.With("job-name", w.Name)
		labels["batch.kubernetes.io/job-name"], labels["controller-uid"], labels[labelJobUID] = w.Name, uid, uid
	}
	return labels
}

const labelJobUID = "batch.kubernetes.io/controller-uid"

func (w *Workload) jobUID() string {
	if listed := w.Template.Metadata.Labels[labelJobUID]; listed != "" {
		return listed
	}
	return kube.Suffix(Mix(w.seed, uint64(w.ID)), 12)
}

func (w *Workload) revisionHash(template *kube.PodTemplate, prefix string) string {
	if listed := w.Listed; listed != nil && listed.Hashes[template.Fingerprint] != "" {
		return listed.Hashes[template.Fingerprint]
	}
	return prefix + kube.Suffix(Mix(template.Fingerprint), 10)
}

// Labels returns the labels of the workload itself, including the defaults from its owner or the API server.
func (c *Cluster) Labels(w *Workload) (labels kube.Labels) {
	if w.Object != nil {
		labels = w.Object.Head().Metadata.Labels
	} else if root := c.Workloads[w.Root]; root.Cron != nil {
		labels = root.Cron.VersionAt(w.Created).Object.Spec.JobTemplate.Metadata.Labels
	}
	if len(labels) == 0 && (w.Job != nil || w.Kind == "ReplicaSet" && w.Object == nil) {
		return w.PodLabels(w.Template)
	}
	return labels
}

// Claims reports whether the workload's selector matches a pod, so that the workload keeps or adopts it.
func (w *Workload) Claims(namespace, name string, labels kube.Labels) bool {
	selector := w.Selector
	switch set, isDaemonSet := w.Object.(*kube.DaemonSet); {
	case namespace != w.Namespace:
		return false
	case isDaemonSet:
		selector = set.Spec.Selector
	case w.Job != nil && w.Job.Spec.Selector != nil:
		selector = w.Job.Spec.Selector
	case w.Job != nil:
		return labels[labelJobUID] == w.jobUID()
	}
	_, isMember := w.Ordinal(name)
	return selector.Matches(labels) && (isMember || w.Kind != "StatefulSet")
}

// Ordinal parses the ordinal from the name of a StatefulSet's pod.
func (w *Workload) Ordinal(podName string) (ordinal int, isMember bool) {
	if w.Kind != "StatefulSet" {
		return 0, false
	}
	digits, named := strings.CutPrefix(podName, w.Name+"-")
	ordinal, err := strconv.Atoi(digits)
	return ordinal, named && err == nil && ordinal >= 0
}
