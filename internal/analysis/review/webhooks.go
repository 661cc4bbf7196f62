package review

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// checkWebhooks reports the workloads that serve a fail-closed webhook for pods, if the loss of one node can leave the webhook with no backend.
func (r *Review) checkWebhooks() {
	input := r.Quiet.Input()
	var configurations []*manifest.Item
	for _, item := range input.Items {
		if _, is := item.Object.(*kube.WebhookConfiguration); is {
			configurations = append(configurations, item)
		}
	}
	slices.SortFunc(configurations, func(a, b *manifest.Item) int { return cmp.Compare(a.ID, b.ID) })
	for _, item := range configurations {
		for _, hook := range item.Object.(*kube.WebhookConfiguration).Webhooks {
			if service := hook.ClientConfig.Service; service != nil && hook.GuardsPods() {
				r.checkBackends(hook.Name, input.Find(kube.ID("Service", cmp.Or(service.Namespace, "default"), service.Name)))
			}
		}
	}
}

// checkBackends takes the webhook's Service, which is nil if it isn't in the input.
func (r *Review) checkBackends(hook string, item *manifest.Item) {
	if item == nil {
		return
	}
	service := item.Object.(*kube.Service)
	var cells []assess.Cell
	var stopped *assess.Line
	for _, line := range r.Lines {
		w := r.Quiet.FindRoot(line.Object)
		labels := kube.PodLabels(w.Object())
		if shape := r.Shapes[line.Object]; shape != nil {
			labels = shape.Labels
		}
		switch {
		case len(service.Spec.Selector) == 0 || w.Namespace() != service.Metadata.Namespace || !labels.Contains(service.Spec.Selector) || !w.IsService():
		case r.isScaledToZero(line.Object):
			stopped = line
		default:
			cells = append(cells, line.Cells[assess.NodeLoss])
		}
	}
	failsClosed := fmt.Sprintf("The webhook %s fails closed (`failurePolicy: Fail`). While it has no backend, the API server rejects the pods that it selects", words.Code(hook))
	if cells == nil && stopped != nil {
		r.report(stopped.Object, Webhook, assess.Webhook, assess.High, words.Code(stopped.Name)+" serves a webhook for pods, but is scaled to zero.", failsClosed).Guessed = true
	}
	// The table has no row for two workloads at once, so a webhook that several workloads serve is not judged.
	if len(cells) != 1 || cells[0].Row == nil {
		return
	}
	row := cells[0].Certain
	if row == nil || !row.Code.IsDown() {
		row = cells[0].Worst
	}
	if !row.Code.IsDown() {
		return
	}
	severity, template := assess.High, "%s is the only backend of a webhook for pods, and a node failure takes it down."
	if row.Certainty == assess.Can {
		template = "%s serves a webhook for pods, and a node failure can take all of its replicas."
	}
	if row.Unlikely {
		severity = assess.Medium
	}
	f := r.report(row.Object, Webhook, assess.Webhook, severity, fmt.Sprintf(template, words.Code(row.Name)),
		fmt.Sprintf("%s, including replacements for those on the failed node. The backend is %s.", failsClosed, row.Label()))
	f.Certainty, f.Ready, f.Down, f.Trial, f.Pod, f.Targets, f.Test = row.Certainty, row.Ready, row.Down, row.Trial, row.Pod, row.Targets, row.Test
}
