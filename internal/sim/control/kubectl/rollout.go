package kubectl

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/schema"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func (k Client) restarted(object *tree.Node) (*tree.Node, error) {
	const path = "spec.template.metadata.annotations[kubectl.kubernetes.io/restartedAt]"
	now := k.cluster.Clock(k.cluster.Now).Format(time.RFC3339)
	switch {
	case object.Get("spec", "paused").True():
		return nil, errors.New("can't restart paused deployment (run rollout resume first)")
	case object.Find(path).Value() == now:
		return nil, errors.New("if restart has already been triggered within the past second, please wait before attempting to trigger another")
	}
	return object.Put(path, tree.Str(now)), nil
}

func paused(object *tree.Node, pause bool) (*tree.Node, error) {
	switch was, name := object.Get("spec", "paused").True(), object.Value("metadata", "name"); {
	case was && pause:
		return nil, fmt.Errorf("deployments.apps %q is already paused", name)
	case !was && !pause:
		return nil, fmt.Errorf("deployments.apps %q is not paused", name)
	}
	return object.Put("spec.paused", tree.Boolean(pause)), nil
}

type revision struct {
	number   int
	template *kube.PodTemplate
	item     *manifest.Item // the manifest that defines it, including the fields that the simulation ignores
}

// history lists a workload's revisions, oldest first. A template that is used again gets a new revision number.
func (k Client) history(w *cluster.Workload) (all []revision) {
	for _, id := range w.Children {
		set := k.cluster.Workloads[id]
		all = append(all, revision{set.Revision, set.Template, set.Item})
	}
	if w.Kind == "Deployment" {
		slices.SortStableFunc(all, func(a, b revision) int { return cmp.Compare(a.number, b.number) })
		return all
	}
	for i, item := range append(slices.Clip(w.Earlier), w.Item) {
		template, _ := item.Object.(kube.Workload).Pods()
		all = slices.DeleteFunc(all, func(r revision) bool { return r.template.Fingerprint == template.Fingerprint })
		all = append(all, revision{i + 1, template, item})
	}
	return all
}

func (k Client) undone(object *tree.Node, w *cluster.Workload, number int, from cluster.Origin) (*tree.Node, error) {
	history := k.history(w)
	at := len(history) - 2
	if number != 0 {
		at = slices.IndexFunc(history, func(r revision) bool { return r.number == number })
	}
	switch live := w.Object.Head().Metadata.Live(); {
	case object.Get("spec", "paused").True():
		return nil, errors.New("you cannot rollback a paused deployment; resume it first with 'kubectl rollout resume' and try again")
	case live && w.Kind != "Deployment" && (at < 0 || number != 0):
		k.cluster.Note(from.Item, problem.Warning, problem.NotModeled, from.Path,
			"This rollback is not simulated. The earlier templates of %s are stored in ControllerRevisions, which kubewhen doesn't read. "+
				"Apply the earlier manifest instead.", words.Code(w.Name))
		return object, nil
	case at < 0 && number != 0:
		return nil, fmt.Errorf("unable to find specified revision %d in history", number)
	case at < 0:
		return nil, fmt.Errorf("no rollout history found for %s %q", strings.ToLower(w.Kind), w.Name)
	}
	template := schema.Encode(history[at].template)
	if item := history[at].item; item != nil && item.Kind != "Pod" {
		template = item.Stored().Tree.Get("spec", "template")
	}
	return object.Put("spec.template", template.Without("metadata.labels["+kube.LabelTemplateHash+"]")), nil
}
