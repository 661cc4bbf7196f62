package sim

import (
	"cmp"

	"github.com/kubewhen/kubewhen/internal/cluster"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/problem"
	"github.com/kubewhen/kubewhen/internal/words"
)

func (b *builder) workload(item *manifest.Item) *cluster.Workload {
	if w := b.workloads[item.ID]; w != nil {
		return w
	}
	head := item.Object.Head()
	var parent *cluster.Workload
	if owner := head.Metadata.Controller(); owner != nil && owner.Kind == parentKind(head.Kind) {
		parent = b.find(owner.Kind, head.Metadata.Namespace, owner.Name)
		if parent == nil {
			parent = b.infer(owner.Kind, head.Metadata.Namespace, owner.Name, nil)
			parent.Item = item
		}
	} else if owner == nil && head.Kind == "ReplicaSet" {
		parent = b.claimant(head.Kind, head.Metadata.Namespace, head.Metadata.Name, head.Metadata.Labels)
		if template, _ := item.Object.(kube.Workload).Pods(); parent != nil && !parent.Selector.Matches(template.Metadata.Labels) {
			parent = nil // the name is a coincidence
		}
	}
	w := b.cluster.NewWorkload(head.Kind, head.Metadata.Namespace, item.Name(), parent)
	b.workloads[item.ID] = w
	b.cluster.Workload(w).Define(item)
	if head.Kind == "ReplicaSet" || head.Kind == "StatefulSet" || head.Kind == "DaemonSet" {
		b.adopters = append(b.adopters, w)
	}
	if earlier := item.Replaces; earlier != nil && earlier.Object.Head().Metadata.Live() {
		if template, _ := earlier.Object.(kube.Workload).Pods(); template.Fingerprint != w.Template.Fingerprint {
			w.Earlier = []*manifest.Item{earlier}
		}
	}
	if job, ok := item.Object.(*kube.Job); ok {
		b.resumeJob(w, job)
	}
	if !head.Metadata.DeletionTimestamp.IsZero() {
		w.Deleted = 0
	}
	return w
}

// claimant finds the parent of a workload that names none: the one that it is named after, or a Deployment that selects it.
func (b *builder) claimant(kind, namespace, name string, labels kube.Labels) *cluster.Workload {
	if w := b.find(parentKind(kind), namespace, withoutSuffix(name)); w != nil || kind != "ReplicaSet" {
		return w
	}
	for _, item := range b.deployments {
		if item.Object.Head().Metadata.Namespace == namespace && kube.ReplicatedOf(item.Object).Selector.Matches(labels) {
			return b.workload(item)
		}
	}
	return nil
}

func parentKind(kind string) string {
	switch kind {
	case "ReplicaSet":
		return "Deployment"
	case "Job":
		return "CronJob"
	}
	return "none"
}

func (b *builder) find(kind, namespace, name string) *cluster.Workload {
	id := kube.ID(kind, namespace, name)
	if w := b.workloads[id]; w != nil {
		return w
	}
	if item := b.cluster.Input.Find(id); item != nil && b.cluster.PassesGate(item) {
		if _, ok := item.Object.(kube.Workload); ok {
			return b.workload(item)
		}
	}
	return nil
}

func (b *builder) infer(kind, namespace, name string, parent *cluster.Workload) *cluster.Workload {
	w := b.cluster.NewWorkload(kind, namespace, name, parent)
	w.Inferred, b.workloads[w.Key()] = true, w
	if kind != cluster.StaticKind {
		b.inferred = append(b.inferred, kind+" "+name)
	}
	return w
}

func (b *builder) resumeJob(w *cluster.Workload, job *kube.Job) {
	status := &job.Status
	w.Job.Succeeded, w.Job.Failed = int(status.Succeeded), int(status.Failed)
	w.Job.CompletedIndexes, _ = kube.ParseIndexes(status.CompletedIndexes)
	w.Job.FailedIndexes, _ = kube.ParseIndexes(status.FailedIndexes)
	if condition := kube.FindCondition(status.Conditions, "FailureTarget"); condition.Status == "True" {
		w.Job.Failure = cmp.Or(condition.Reason, "Failed")
	}
	w.Job.Met = kube.FindCondition(status.Conditions, "SuccessCriteriaMet").Status == "True"
	if !status.StartTime.IsZero() {
		w.Job.Started = min(0, b.cluster.Offset(status.StartTime.Time))
	}
	for _, outcome := range []string{"Complete", "Failed"} {
		if condition := kube.FindCondition(status.Conditions, outcome); condition.Status == "True" {
			w.Job.Finished, w.Job.Seen = min(0, b.cluster.Offset(condition.LastTransitionTime.Time)), true
			if outcome == "Failed" {
				w.Job.Failure = cmp.Or(condition.Reason, outcome)
			}
		}
	}
	if w.Job.Finished == cluster.Never && !status.CompletionTime.IsZero() {
		w.Job.Finished, w.Job.Seen = min(0, b.cluster.Offset(status.CompletionTime.Time)), true
	}
}

// completeWorkloads settles what can only be known once all pods are in.
func (b *builder) completeWorkloads() {
	for _, w := range b.cluster.Workloads {
		switch w.Kind {
		case "Deployment":
			b.pickRevision(w)
		case "StatefulSet", "DaemonSet":
			b.markRevisions(w)
		}
		if w.Root == w.ID && w.Kind != "Pod" && w.Cron == nil {
			b.describePods(w)
		}
		if w.Cron != nil {
			b.inferActiveJobs(w)
		}
		w.ListedReplicas = w.Replicas
	}
	if b.inferred != nil {
		b.cluster.Note(nil, problem.Note, "inferred", "", "%s: not in the text, so inferred from what %s, with as many replicas as are listed.",
			words.Some(b.inferred, 4), words.Pick(len(b.inferred), "it owns", "they own"))
	}
}

func (b *builder) inferActiveJobs(w *cluster.Workload) {
	object := w.Object.(*kube.CronJob)
	for _, active := range object.Status.Active {
		if b.workloads[kube.ID("Job", w.Namespace, active.Name)] == nil {
			b.cluster.Workload(b.infer("Job", w.Namespace, active.Name, w)).DefineJob(&object.Spec.JobTemplate.Spec)
		}
	}
}
