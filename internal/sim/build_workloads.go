package sim

import (
	"cmp"
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/admission"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func (b *builder) workload(item *manifest.Item) *cluster.Workload {
	if w := b.workloads[item.ID]; w != nil {
		return w
	}
	head := item.Object.Head()
	var parent *cluster.Workload
	if owner := head.Metadata.Controller(); owner != nil && slices.Contains(parentKinds[head.Kind], owner.FullKind()) {
		parent = b.find(owner.Kind, head.Metadata.Namespace, owner.Name)
		if parent == nil {
			parent = b.infer(owner.Kind, head.Metadata.Namespace, owner.Name, nil)
			parent.Item = item
		}
	} else if owner == nil && head.Kind == "ReplicaSet" {
		parent = b.claimant(head.Kind, head.Metadata.Namespace, head.Metadata.Name, head.Metadata.Labels)
		if template, _ := item.Object.(kube.Workload).Pods(); parent != nil && !parent.Selector.Matches(template.Metadata.Labels) {
			parent = nil // The names match only by coincidence.
		}
	}
	w := b.cluster.NewWorkload(head.Kind, head.Metadata.Namespace, item.Name(), parent)
	b.workloads[item.ID] = w
	b.cluster.Workload(w).Define(item)
	if w.IsReplicaSet() || head.Kind == "StatefulSet" || head.Kind == "DaemonSet" {
		b.adopters = append(b.adopters, w)
	}
	if earlier := item.Replaces; earlier != nil && earlier.Object.Head().Metadata.Live() {
		if template, _ := earlier.Object.(kube.Workload).Pods(); template.Fingerprint != w.Template.Fingerprint {
			w.Earlier = []*manifest.Item{earlier}
		}
	}
	if job, ok := item.Object.(*kube.Job); ok {
		b.resumeJob(w, job)
		if !head.Metadata.Live() && parent == nil && !admission.For(b.cluster).MayCreateJob(w, w.Name) {
			w.Deleted = 0
		}
	}
	if !head.Metadata.DeletionTimestamp.IsZero() {
		w.Deleted = 0
	}
	return w
}

// scaleToMinimum gives the target of each HPA the fewest replicas that the HPA allows.
func (b *builder) scaleToMinimum(autoscalers []*manifest.Item) {
	for _, item := range autoscalers {
		spec := item.Object.(kube.Autoscaling).V2().Spec
		if w := b.find(spec.ScaleTargetRef.Kind, item.Object.Head().Metadata.Namespace, spec.ScaleTargetRef.Name); w != nil && w.Replicas > 0 {
			b.cluster.Workload(w).Scale(int(kube.Or(spec.MinReplicas, 1)))
		}
	}
}

// claimant finds the parent of a workload that has no owner reference. That is the workload that it is named after, or a Deployment that selects it.
func (b *builder) claimant(kind, namespace, name string, labels kube.Labels) *cluster.Workload {
	for _, parentKind := range parentKinds[kind] {
		if w := b.find(parentKind, namespace, withoutSuffix(name)); w != nil {
			return w
		}
	}
	for _, item := range b.deployments {
		if kind == "ReplicaSet" && item.Object.Head().Metadata.Namespace == namespace && kube.ReplicatedOf(item.Object).Selector.Matches(labels) {
			return b.workload(item)
		}
	}
	return nil
}

var parentKinds = map[string][]string{"ReplicaSet": {"Deployment", "Rollout"}, "ReplicationController": {"DeploymentConfig"}, "Job": {"CronJob"}}

// childKind returns the kind of workload through which a kind creates pods, or "" if it creates them directly.
func childKind(kind string) string {
	for child, parents := range parentKinds {
		if slices.Contains(parents, kind) {
			return child
		}
	}
	return ""
}

func (b *builder) find(kind, namespace, name string) *cluster.Workload {
	id := kube.ID(kind, namespace, name)
	if w := b.workloads[id]; w != nil {
		return w
	}
	if item := b.cluster.Input.Find(id); item != nil && admission.For(b.cluster).PassesGate(item) {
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
		b.inferred = append(b.inferred, kind+" "+words.Code(name))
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

// completeWorkloads fills in what can only be known after all pods are loaded.
func (b *builder) completeWorkloads() {
	for _, w := range b.cluster.Workloads {
		switch {
		case kube.Deploys(w.Kind):
			b.pickRevision(w)
		case w.Kind == "StatefulSet" || w.Kind == "DaemonSet":
			b.markRevisions(w)
		case w.Kind == "Job" && w.Inferred && w.Root == w.ID && w.Replicas > 1: // Otherwise the Job would delete all but one of its pods.
			count := new(int64(w.Replicas))
			b.cluster.Workload(w).DefineJob(&kube.JobSpec{Template: *w.Template, Parallelism: count, Completions: count})
		}
		if w.Root == w.ID && w.Kind != "Pod" && w.Cron == nil {
			b.describePods(w)
		}
		if w.Cron != nil {
			b.observeJobs(w)
			b.inferActiveJobs(w)
		}
	}
	if b.inferred != nil {
		format := words.Pick(len(b.inferred),
			"%s isn't in your YAML, so it is inferred from the objects that refer to it. Its replica count is based on the pods listed.",
			"%s aren't in your YAML, so they are inferred from the objects that refer to them. Their replica counts are based on the pods listed.")
		b.cluster.Note(nil, problem.Note, problem.Inferred, "", format, words.Some(b.inferred, 4))
	}
}

func (b *builder) observeJobs(w *cluster.Workload) {
	var took []time.Duration
	for _, id := range w.Children {
		job, listed := b.cluster.Workloads[id].Object.(*kube.Job)
		if listed && !job.Status.StartTime.IsZero() && job.Status.CompletionTime.After(job.Status.StartTime.Time) {
			took = append(took, min(job.Status.CompletionTime.Sub(job.Status.StartTime.Time), kube.Longest))
		}
	}
	w.Cron.Observed = len(took)
	if took != nil {
		slices.Sort(took)
		w.Cron.Took = took[len(took)/2]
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

// addOpaque loads the custom resources whose pods aren't in the input. If a dump has any pods, it is assumed to have theirs too.
func (b *builder) addOpaque(items []*manifest.Item) {
	c := b.cluster
	for _, item := range items {
		meta := &item.Object.Head().Metadata
		owns := func(w *cluster.Workload) bool {
			return w.Object != nil && w.Namespace == meta.Namespace && slices.ContainsFunc(w.Object.Head().Metadata.OwnerReferences,
				func(owner kube.Owner) bool { return owner.Name == meta.Name && owner.FullKind() == item.Kind })
		}
		if b.workloads[item.ID] != nil || meta.Live() && len(c.Pods) > 0 || slices.ContainsFunc(c.Workloads, owns) {
			continue
		}
		w := c.NewWorkload(item.Kind, meta.Namespace, meta.Name, nil)
		w.Object, w.Item = item.Object, item
		c.Note(item, problem.Warning, problem.Unknown, "kind",
			"The pods of %s %s aren't simulated, because an operator creates them and they aren't in your YAML. "+
				"The results ignore these pods and the resources that they use. To include them, paste a dump of the cluster.", item.Kind, words.Code(meta.Name))
	}
}
