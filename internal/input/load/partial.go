package load

import (
	"cmp"
	"fmt"
	"slices"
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

var toYAML = &problem.Fix{Title: "Convert to YAML"}

// detail ranks how much a view of an object shows. The object's own description shows the most.
// A pod's row in a node description comes next, because it has requests. A table row shows the least.
func detail(it *manifest.Item) int {
	switch {
	case it.Source.Form == manifest.Table:
		return 0
	case it.Object != nil && it.Object.Head().Metadata.Origin == kube.FromTable:
		return 1
	}
	return 2
}

func (a *assembler) addPartial(items []*manifest.Item) {
	best, zoned := map[string]*manifest.Item{}, map[string]*manifest.Item{}
	for _, it := range items {
		if known := best[it.ID]; known == nil || detail(it) >= detail(known) {
			best[it.ID] = it
		}
		if it.Object != nil && it.Object.Head().Metadata.Annotations[printed.ZoneShown] != "" {
			zoned[it.ID] = it
		}
	}
	var totals []*manifest.Item
	var remarked *manifest.Source
	first := len(a.Items)
	for _, it := range items {
		switch written := a.Find(it.ID); {
		case best[it.ID] != it:
		case written != nil:
			a.HasYAMLCopy = a.HasYAMLCopy || it.Object != nil && written.Object != nil && written.Object.Head().Metadata.Partial()
		case it.Object != nil && strings.HasPrefix(it.Name(), printed.Allocated):
			totals = append(totals, it)
		default:
			// The note about what a table doesn't show is needed only if one of its rows is actually used.
			if source := it.Source; source.Form == manifest.Table && source != remarked {
				d := source.Diagnose(parsedOf(source).Fault)
				d.Rewrite = a.inYAML
				remarked = source
				if it.Problems.FirstError() == nil {
					d.Fix = toYAML
				}
				a.report(d)
			}
			a.add(it)
		}
	}
	for i, it := range a.Items[first:] {
		switch object := it.Object.(type) {
		case *kube.Pod:
			a.Items[first+i] = a.completed(it, object)
		case *kube.CronJob:
			if row := zoned[it.ID]; row != nil && row != it {
				a.Items[first+i] = reread(it, it.Tree().Put("spec.timeZone", row.Tree().Get("spec", "timeZone")))
			} else if row == nil && object.Spec.TimeZone == nil && !strings.Contains(object.Spec.Schedule, "TZ=") {
				a.report(it.Diagnose(problem.Problem{Severity: problem.Warning, Code: problem.ZoneUnknown, Path: "spec.schedule",
					Message: fmt.Sprintf("The run times of %s may be off by hours, because this output doesn't show whether it has a `timeZone`. "+
						"Also paste the output of `kubectl get cronjobs`, or the CronJob's YAML.", words.Code(it.Name()))}))
			}
		}
	}
	a.addRemainders(totals)
	a.notePartial(a.Items[first:])
}

// reread reads the item again from another tree.
func reread(it *manifest.Item, n *tree.Node) *manifest.Item {
	entry := manifest.ReadObject(n, it.Path, manifest.Inherited{})
	if entry.Problems.FirstError() != nil {
		return it
	}
	entry.Completed = n
	return &manifest.Item{Entry: entry, Source: it.Source}
}

// completed fills in a pod's missing fields from its workload's pod template, if the input has the workload.
func (a *assembler) completed(it *manifest.Item, pod *kube.Pod) *manifest.Item {
	ref := pod.Metadata.Controller()
	if ref == nil {
		return it
	}
	find := func(kind, name string) *manifest.Item { return a.Find(kube.ID(kind, pod.Metadata.Namespace, name)) }
	n, stem, isRow := it.Tree(), ref.Name[:max(0, strings.LastIndexByte(ref.Name, '-'))], pod.Metadata.Origin == kube.FromTable
	owner := cmp.Or(find(ref.Kind, ref.Name), find(map[string]string{"ReplicaSet": "Deployment", "Job": "CronJob"}[ref.Kind], stem))
	if job := find("Job", ref.Name); owner == nil && isRow && (job != nil || pod.Status.Terminal()) { // Job and DaemonSet pod names look alike.
		owner, n = job, n.Put("metadata.ownerReferences", tree.ListOf(n.Get("metadata", "ownerReferences").Children[0].With("kind", tree.Str("Job"))))
		if owner == nil {
			return reread(it, n)
		}
	}
	if owner == nil || owner.Source.Form == manifest.Table {
		return it
	}
	workload, isWorkload := owner.Object.(kube.Workload)
	if !isWorkload {
		return it
	}
	_, path := workload.Pods()
	template := manifest.Encode(workload).Find(path)
	if isRow {
		tolerations := slices.Concat(template.Get("spec", "tolerations").Items(), n.Get("spec", "tolerations").Items())
		n = n.With("spec", template.Get("spec").With("nodeName", n.Get("spec", "nodeName")).With("tolerations", tree.ListOf(tolerations...))).
			Put("metadata.labels", template.Get("metadata", "labels")).Put("metadata.uid", tree.Str(kube.FromDescription.Saved()))
	}
	for _, hidden := range []string{"affinity", "terminationGracePeriodSeconds", "hostNetwork", "topologySpreadConstraints"} {
		n = n.Put("spec."+hidden, cmp.Or(template.Get("spec", hidden), n.Get("spec", hidden)))
	}
	return reread(it, n)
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
		if n := it.Tree(); rest.Children != nil {
			app := n.Get("spec", "containers").Children[0].With("resources", tree.MapOf(rest.As("requests"), rest.As("limits")))
			a.add(reread(it, n.Put("spec.containers", tree.ListOf(app))))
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
		p := problem.Problem{Severity: problem.Note, Code: problem.Partial, Fix: toYAML,
			Message: "`kubectl describe` doesn't show affinity, grace periods, `hostNetwork` or the order of tolerations. " +
				"These are assumed to be unset, unless you also paste the workload's YAML."}
		if source == kube.FromTable {
			p.Message = "Some pods appear only as table rows, which don't show owners, labels or scheduling constraints. " +
				"Their owners are guessed from their names. For better results, also paste the output of `kubectl describe pods`."
		}
		d := it.Diagnose(p)
		d.Rewrite = a.inYAML
		a.report(d)
	}
}

// inYAML returns the editor's contents with a YAML document for each object that was read from a description or a table.
// It removes those descriptions and table rows from the editor.
func (a *assembler) inYAML(editor manifest.File) string {
	text, spent := editor.Text, map[*manifest.Source]bool{}
	converted := map[string]bool{}
	var documents []string
	var sources []*manifest.Source
	for _, it := range a.Items {
		if source := it.Source; source.IsPrinted() {
			documents = append(documents, it.Standalone())
			converted[it.Tree().Value("metadata", "namespace")+"/"+it.Name()], converted["/"+it.Name()] = true, true
			if source.File.Name == editor.Name && !spent[source] {
				sources, spent[source] = append(sources, source), true
			}
		}
	}
	for _, source := range slices.Backward(sources) {
		kept := "---\n"
		for _, m := range parsedOf(source).messages {
			kept += m.Text + "\n"
		}
		if source.Form == manifest.Table {
			kept += printed.Without(source.Text, func(namespace, name string) bool { return converted[namespace+"/"+name] })
		}
		text = text[:source.From] + strings.TrimSuffix(kept, "---\n") + text[source.From+len(source.Text):]
	}
	return manifest.AppendDocument(strings.TrimRight(text, "\n"), strings.Join(documents, "---\n"))
}
