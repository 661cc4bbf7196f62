package fix

import (
	"fmt"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/edit"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func unedited(*draft) error { return nil }

// followedBy makes another edit after the remedy's own.
func (r remedy) followedBy(next func(*draft) error) remedy {
	first := r.edit
	r.edit = func(d *draft) error {
		if err := first(d); err != nil {
			return err
		}
		return next(d)
	}
	return r
}

// then adds a command after the edit.
func (r remedy) then(command string) remedy {
	return r.followedBy(func(d *draft) error {
		d.add(command)
		return nil
	})
}

// uncordon removes spec.unschedulable. A node from a real cluster also has the unschedulable taint, so it gets a kubectl command instead.
func uncordon(n result.Node) remedy {
	r := changing(n.Item(), "uncordon", "Uncordon node "+words.Code(n.Name()), edit.Remove("spec.unschedulable"))
	if n.Item() == nil || n.Item().Object.Head().Metadata.Live() || len(n.Timeline().At(0).Taints) > 0 {
		r.edit = unedited
		return r.then("kubectl uncordon " + n.Name())
	}
	return r
}

// renewing changes a Pending pod's spec. Only some controllers then replace a pod that already exists, so the others need an extra step.
func (at written) renewing(run *result.Run, p result.Pod, group, title string, changes ...edit.Change) remedy {
	r, w := changing(at.item, group, title, changes...), run.Root(p)
	switch {
	case p.Item() == nil || !p.Meta().Live():
	case w.Kind() == "Pod":
		r.title += ", then recreate the pod"
	case w.Kind() == "Job" && w.Object() != nil:
		return at.newJob(w, r, changes)
	case w.Kind() == "Job": // In this case and the next two, the input has only the pod, so the pod is edited in place of its template.
		r.title += " in a new Job"
	case w.Kind() == "StatefulSet" && w.Object() == nil:
		r.title += " in the StatefulSet, then delete the pod"
	case w.Object() == nil:
		r.title += " in the pod template"
	case w.Kind() == "StatefulSet" || w.Kind() == "CronJob" || w.OnDelete() || w.IsReplicaSet():
		kind, name := "pod", p.ShortName()
		stale := words.Code(name) // The title gives the full name, because the fix deletes this one pod.
		if w.Kind() == "CronJob" {
			kind, name = "job", run.Workload(p.Owner()).Name()
			stale = "Job " + words.Code(name)
		}
		r.title = fmt.Sprintf("%s, then delete %s, which still has the old spec", r.title, stale)
		return r.then("kubectl delete " + kind + " " + name + " -n " + w.Namespace())
	}
	return r
}

// newJob replaces the Job with an edited copy, because a Job's template is immutable. The copy omits the fields that the API server added.
func (at written) newJob(w result.Workload, r remedy, changes []edit.Change) remedy {
	name := w.Name() + "-2"
	fresh := []edit.Change{edit.Set("metadata", tree.MapOf(tree.Str(name).As("name"), tree.Str(w.Namespace()).As("namespace")))}
	const labels = "spec.template.metadata.labels"
	for _, path := range []string{"status", "spec.selector", labels + "[controller-uid]", labels + "[job-name]",
		labels + "[batch.kubernetes.io/controller-uid]", labels + "[batch.kubernetes.io/job-name]"} {
		if at.item.Tree().Find(path) != nil {
			fresh = append(fresh, edit.Remove(path))
		}
	}
	r.title = fmt.Sprintf("%s in a new Job named %s (a Job's template is immutable)", r.title, words.Code(name))
	r.renamed = kube.ID("Job", w.Namespace(), name)
	r.edit = func(d *draft) error {
		copied, err := edit.Object(at.item, manifest.File{}, append(fresh, changes...)...) // A file with no name is never edited in place.
		d.add(copied)
		return err
	}
	return r.then("kubectl delete job " + w.Name() + " -n " + w.Namespace())
}
