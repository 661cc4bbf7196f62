package whatif

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/edit"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

func unedited(editor manifest.File) (string, error) { return editor.Text, nil }

// then adds a command or a document after the edit.
func (r remedy) then(document string) remedy {
	edit := r.edit
	r.edit = func(editor manifest.File) (string, error) {
		text, err := edit(editor)
		return manifest.AppendDocument(text, strings.TrimSuffix(document, "\n")+"\n"), err
	}
	return r
}

// uncordon is a command for a live node, which also has the taint that a cordon brings.
func uncordon(n result.Node, claim *Claim) remedy {
	r := changing(n.Item(), "uncordon", "Uncordon "+n.Name(), claim, edit.Remove("spec.unschedulable"))
	if n.Item() == nil || n.Item().Object.Head().Metadata.Live() || len(n.Timeline().At(0).Taints) > 0 {
		r.edit = unedited
		return r.then("kubectl uncordon " + n.Name())
	}
	return r
}

// renewing changes a Pending pod's spec. Of a pod that exists already, only some controllers then make a new one.
func (at written) renewing(run *result.Run, p result.Pod, group, title string, claim *Claim, changes ...edit.Change) remedy {
	r, w := changing(at.item, group, title, claim, changes...), run.Root(p)
	switch {
	case p.Item() == nil || !p.Meta().Live():
	case w.Kind() == "Pod":
		r.title += ", and create the pod again"
	case w.Kind() == "Job" && w.Object() != nil:
		return at.newJob(w, r, changes)
	case w.Kind() == "Job": // here and in the next two, only the pod is in the text, and stands for its template
		r.title += ", in a new Job"
	case w.Kind() == "StatefulSet" && w.Object() == nil:
		r.title += ", in the StatefulSet, and delete the pod"
	case w.Object() == nil:
		r.title += ", in the pod's template"
	case w.Kind() == "StatefulSet" || w.Kind() == "CronJob" || w.OnDelete() || w.IsReplicaSet():
		kind, name := "pod", p.ShortName()
		if w.Kind() == "CronJob" {
			kind, name = "job", run.Workload(p.Owner()).Name()
		}
		r.title += ", and delete the " + kind + " " + name + ", which keeps its old spec"
		return r.then("kubectl delete " + kind + " " + name + " -n " + w.Namespace())
	}
	return r
}

// newJob writes a copy without what the server has added, since a Job's template cannot change.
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
	r.title += ", in a new Job " + name + ", since a Job's template cannot change"
	r.renamed = kube.ID("Job", w.Namespace(), name)
	r.edit = func(editor manifest.File) (string, error) {
		return edit.Object(at.item, manifest.File{Text: editor.Text}, append(fresh, changes...)...) // with no name, it is never edited in place
	}
	return r.then("kubectl delete job " + w.Name() + " -n " + w.Namespace())
}
