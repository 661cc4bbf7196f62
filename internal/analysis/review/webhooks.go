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
	for _, line := range r.Lines {
		shape := r.Shapes[line.Object]
		if shape != nil && len(service.Spec.Selector) > 0 && shape.Namespace == service.Metadata.Namespace && shape.Labels.Contains(service.Spec.Selector) &&
			r.Quiet.FindRoot(line.Object).IsService() && line.Replicas > 0 {
			cells = append(cells, line.Cells[assess.NodeLoss])
		}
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
		fmt.Sprintf("The webhook %s fails closed (`failurePolicy: Fail`). While it has no backend, the API server rejects the pods that it selects, "+
			"including replacements for those on the failed node. The backend is %s.", words.Code(hook), row.Label()))
	f.Certainty, f.Ready, f.Down, f.Trial, f.Pod, f.Targets, f.Test = row.Certainty, row.Ready, row.Down, row.Trial, row.Pod, row.Targets, row.Test
}
