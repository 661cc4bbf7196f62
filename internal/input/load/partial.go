package load

import (
	"fmt"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/printed"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// The output of kubectl describe and the tables of kubectl get show only parts of objects.
// They are added after the complete objects, and only for objects that the input doesn't already have.

// These rank how much a view of an object shows.
const (
	tableRow = iota
	nodeRow  // A pod's row in a node's description has the pod's requests.
	ownDescription
)

func detail(it *manifest.Item) int {
	switch {
	case it.Source.Form == manifest.Table:
		return tableRow
	case isRow(it):
		return nodeRow
	}
	return ownDescription
}

func isRow(it *manifest.Item) bool {
	return it.Object != nil && it.Object.Head().Metadata.Origin == kube.FromTable
}

func (a *assembler) addPartial(views []*manifest.Item) {
	wasConverted := a.markEdits()
	var totals, budgets []*manifest.Item
	var remarked *manifest.Source
	first := len(a.Items)
	for _, it := range bestViews(withControllersCorrected(views)) {
		if written := a.Find(it.ID); written != nil {
			a.HasYAMLCopy = a.HasYAMLCopy || !wasConverted && it.Object != nil && written.Object != nil && written.Object.Head().Metadata.Partial()
			continue
		}
		// The note about what a table doesn't show is needed only if one of its rows is actually used.
		if source := it.Source; source.Form == manifest.Table && source != remarked {
			remarked = source
			a.offerYAML(source.Diagnose(parsedOf(source).Fault), it.Problems.FirstError() == nil)
		}
		switch _, isBudget := it.Object.(*kube.Budget); {
		case it.Object != nil && strings.HasPrefix(it.Name(), printed.Allocated):
			totals = append(totals, it)
		case isBudget && isRow(it) && it.Problems.FirstError() == nil:
			budgets = append(budgets, it)
		default:
			a.add(it)
		}
	}
	a.completePods(first, views)
	a.addRemainders(totals)
	a.addBudgetRows(budgets)
	a.notePartial(a.Items[first:])
	a.noteGaps()
}

// bestViews returns one view of each object. It is the most detailed one, with anything that only the object's table row shows.
func bestViews(views []*manifest.Item) (chosen []*manifest.Item) {
	best, rows := map[string]*manifest.Item{}, map[string]*manifest.Item{}
	for _, it := range views {
		if known := best[it.ID]; known == nil || detail(it) >= detail(known) {
			best[it.ID] = it
		}
		if detail(it) == tableRow && it.Problems.FirstError() == nil {
			rows[it.ID] = it
		}
	}
	for _, it := range views {
		if best[it.ID] != it {
			continue
		}
		if row := rows[it.ID]; row != nil && row != it && it.Problems.FirstError() == nil {
			it = withRow(it, row)
		}
		chosen = append(chosen, it)
	}
	return chosen
}

func withRow(it, row *manifest.Item) *manifest.Item {
	switch shown := row.Object.(type) {
	case *kube.CronJob:
		if marker := row.Tree().Get("metadata", "annotations", printed.ZoneShown); marker != nil {
			return reread(it, annotated(it.Tree(), printed.ZoneShown, marker.Text).Put("spec.timeZone", row.Tree().Get("spec", "timeZone")))
		}
	case *kube.Pod: // A node's description doesn't show its pods' labels or their status.
		if detail(it) == nodeRow && shown.Spec.NodeName == it.Object.(*kube.Pod).Spec.NodeName && !shown.Status.Terminal() {
			return reread(it, row.Tree().Put("spec.containers", it.Tree().Get("spec", "containers")))
		}
	}
	return it
}

func annotated(n *tree.Node, key, value string) *tree.Node {
	return n.Put("metadata.annotations["+key+"]", tree.Str(value))
}

// reread reads the item again from another tree.
func reread(it *manifest.Item, n *tree.Node) *manifest.Item {
	entry := manifest.ReadObject(n, it.Path, manifest.Inherited{})
	if entry.Problems.FirstError() != nil {
		return it
	}
	entry.Completed = n
	return &manifest.Item{Entry: entry, Source: it.Source, Replaces: it.Replaces}
}

// addRemainders adds a placeholder pod for the requests in each node's totals that its known pods don't account for.
// That happens if the pod list was truncated, or for GPUs, which the pod rows don't show.
func (a *assembler) addRemainders(totals []*manifest.Item) {
	requests := func(pod *kube.Pod) *placement.Resources {
		return &placement.NewShape("", nil, &pod.Spec, nil, &pod.Status).Requests
	}
	known := map[string][]*placement.Resources{}
	for _, it := range a.Items {
		if pod, is := it.Object.(*kube.Pod); is && totals != nil && !pod.Status.Terminal() {
			known[pod.Spec.NodeName] = append(known[pod.Spec.NodeName], requests(pod))
		}
	}
	for _, it := range totals {
		pod, rest := it.Object.(*kube.Pod), tree.MapOf()
		for _, resource := range kube.Keys(pod.Spec.Containers[0].Resources.Requests) {
			left := requests(pod).Get(resource)
			for _, other := range known[pod.Spec.NodeName] {
				left -= other.Get(resource)
			}
			if left > 0 {
				rest = rest.With(resource, tree.Str(kube.QuantityOf(resource, left).Text))
			}
		}
		if rest.Children != nil {
			a.add(reread(it, it.Tree().Put("spec.containers", printed.Requesting(rest))))
		}
	}
}

func (a *assembler) notePartial(items []*manifest.Item) {
	said := map[kube.Origin]bool{}
	for _, it := range items {
		source := it.Object.Head().Metadata.Origin
		if said[source] || source == kube.FromTable && it.Kind != "Pod" {
			continue
		}
		said[source] = true
		p := problem.Problem{Severity: problem.Note, Code: problem.Partial,
			Message: "`kubectl describe` doesn't show affinity, grace periods, `hostNetwork` or the order of tolerations. " +
				"These are assumed to be unset, unless you also paste the workload's YAML."}
		if source == kube.FromTable {
			p.Message = "Some pods appear only as table rows, which don't show owners, labels or scheduling constraints. " +
				"Their owners are guessed from their names. For better results, also paste the output of `kubectl describe pods`."
		}
		a.offerYAML(it.Diagnose(p), true)
	}
}

// noteGaps warns of what kubectl's output leaves unknown. The warnings still apply after the output is converted to YAML.
func (a *assembler) noteGaps() {
	for _, it := range a.Items {
		switch object := it.Object.(type) {
		case *kube.CronJob:
			if meta := &object.Metadata; meta.Partial() && meta.Annotations[printed.ZoneShown] == "" && object.Spec.TimeZone == nil &&
				!strings.Contains(object.Spec.Schedule, "TZ=") {
				a.report(it.Diagnose(problem.Problem{Severity: problem.Warning, Code: problem.ZoneUnknown, Path: "spec.schedule",
					Message: fmt.Sprintf("The run times of %s may be off by hours, because this output doesn't show whether it has a `timeZone`. "+
						"Also paste the output of `kubectl get cronjobs`, or the CronJob's YAML.", words.Code(it.Name()))}))
			}
		case *kube.Budget:
			if object.SelectorUnknown() {
				a.report(it.Diagnose(problem.Problem{Severity: problem.Warning, Code: problem.SelectorUnknown, Path: "metadata.name",
					Message: fmt.Sprintf("Whether PDB %s blocks a drain is unknown. A table doesn't show selectors, and the PDB's name doesn't identify "+
						"any running pods in the input. Paste the output of `kubectl describe pdb -A` and `kubectl get pods -A -o wide --show-labels`.",
						words.Code(it.Name()))}))
			}
		}
	}
}
