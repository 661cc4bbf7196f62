package manifest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/printed"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// Descriptions and tables show parts of objects. They come after the whole ones, and add only what those lack.

var toYAML = &problem.Fix{Title: "Turn into YAML"}

// detail ranks two views of one object: a description, then a row of a node's, which has requests, then a table's.
func detail(it *Item) int {
	switch {
	case it.Source.form == table:
		return 0
	case it.Object != nil && it.Object.Head().Metadata.Origin == kube.FromTable:
		return 1
	}
	return 2
}

func (a *assembler) addPartial(items []*Item) {
	best, zoned := map[string]*Item{}, map[string]*Item{}
	for _, it := range items {
		if known := best[it.ID]; known == nil || detail(it) >= detail(known) {
			best[it.ID] = it
		}
		if it.Object != nil && it.Object.Head().Metadata.Annotations[printed.ZoneShown] != "" {
			zoned[it.ID] = it
		}
	}
	var totals []*Item
	var remarked *Source
	first := len(a.Items)
	for _, it := range items {
		switch written := a.Find(it.ID); {
		case best[it.ID] != it:
		case written != nil:
			a.edited = a.edited || it.Object != nil && written.Object != nil && written.Object.Head().Metadata.Partial()
		case it.Object != nil && strings.HasPrefix(it.Name(), printed.Allocated):
			totals = append(totals, it)
		default:
			// What a table lacks is worth saying only if nothing else has its objects.
			if source := it.Source; source.form == table && source != remarked {
				d := Diagnostic{Problem: source.fault.Problem, source: source, fault: source.fault, partial: a.Input}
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
				a.Items[first+i] = it.changed(it.Tree().Put("spec.timeZone", row.Tree().Get("spec", "timeZone")))
			} else if row == nil && object.Spec.TimeZone == nil && !strings.Contains(object.Spec.Schedule, "TZ=") {
				a.report(it.Diagnose(problem.Problem{Severity: problem.Warning, Code: problem.ZoneUnknown, Path: "spec.schedule",
					Message: "This does not show whether " + it.Name() + " has a timeZone, so its times may be hours out. Paste kubectl get cronjobs too, or its YAML."}))
			}
		}
	}
	a.addRemainders(totals)
	a.notePartial(a.Items[first:])
}

// changed reads the item again from another tree.
func (it *Item) changed(n *tree.Node) *Item {
	entry := readObject(n, it.Path, context{})
	if entry.Problems.FirstError() != nil {
		return it
	}
	entry.completed = n
	return &Item{Entry: entry, Source: it.Source}
}

// completed takes what a pod does not show from its workload's template, if the text has that.
func (a *assembler) completed(it *Item, pod *kube.Pod) *Item {
	ref := pod.Metadata.Controller()
	if ref == nil {
		return it
	}
	find := func(kind, name string) *Item { return a.Find(kube.ID(kind, pod.Metadata.Namespace, name)) }
	n, stem, isRow := it.Tree(), ref.Name[:max(0, strings.LastIndexByte(ref.Name, '-'))], pod.Metadata.Origin == kube.FromTable
	owner := cmp.Or(find(ref.Kind, ref.Name), find(map[string]string{"ReplicaSet": "Deployment", "Job": "CronJob"}[ref.Kind], stem))
	if job := find("Job", ref.Name); owner == nil && isRow && (job != nil || pod.Status.Terminal()) { // a name alone does not tell it from a DaemonSet's
		owner, n = job, n.Put("metadata.ownerReferences", tree.ListOf(n.Get("metadata", "ownerReferences").Children[0].With("kind", tree.Str("Job"))))
		if owner == nil {
			return it.changed(n)
		}
	}
	if owner == nil || owner.Source.form == table {
		return it
	}
	workload, isWorkload := owner.Object.(kube.Workload)
	if !isWorkload {
		return it
	}
	_, path := workload.Pods()
	template := encode(workload).Find(path)
	if isRow {
		tolerations := slices.Concat(template.Get("spec", "tolerations").Items(), n.Get("spec", "tolerations").Items())
		n = n.With("spec", template.Get("spec").With("nodeName", n.Get("spec", "nodeName")).With("tolerations", tree.ListOf(tolerations...))).
			Put("metadata.labels", template.Get("metadata", "labels")).Put("metadata.uid", tree.Str(kube.FromDescription.Saved()))
	}
	for _, hidden := range []string{"affinity", "terminationGracePeriodSeconds", "hostNetwork", "topologySpreadConstraints"} {
		n = n.Put("spec."+hidden, cmp.Or(template.Get("spec", hidden), n.Get("spec", hidden)))
	}
	return it.changed(n)
}

// addRemainders keeps of each node's totals what its known pods do not account for: a list that was cut, or GPUs, which no row shows.
func (a *assembler) addRemainders(totals []*Item) {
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
			a.add(it.changed(n.Put("spec.containers", tree.ListOf(app))))
		}
	}
}

func (a *assembler) notePartial(items []*Item) {
	said := map[kube.Origin]bool{}
	for _, it := range items {
		source := it.Object.Head().Metadata.Origin
		if said[source] || source == kube.FromTable && it.Kind != "Pod" {
			continue
		}
		said[source] = true
		p := problem.Problem{Severity: problem.Note, Code: problem.Partial, Fix: toYAML,
			Message: "kubectl describe does not show affinity, grace periods, hostNetwork or the order of tolerations. Each is taken from a workload's YAML if that is here, " +
				"and else to be unset."}
		if source == kube.FromTable {
			p.Message = "Some pods are known only from a row, which shows no owner, labels or placement rules. Owners are guessed from the names. Paste kubectl describe pods too."
		}
		d := it.Diagnose(p)
		d.partial = a.Input
		a.report(d)
	}
}

// inYAML returns the editor's text with what was read from descriptions and tables as documents. Those in the editor give way to them.
func (in *Input) inYAML(editor File) string {
	text, spent := editor.Text, map[*Source]bool{}
	converted := map[string]bool{}
	var documents []string
	var sources []*Source
	for _, it := range in.Items {
		if source := it.Source; source.isPrinted() {
			documents = append(documents, it.Standalone())
			converted[it.Tree().Value("metadata", "namespace")+"/"+it.Name()], converted["/"+it.Name()] = true, true
			if source.File.Name == editor.Name && !spent[source] {
				sources, spent[source] = append(sources, source), true
			}
		}
	}
	for _, source := range slices.Backward(sources) {
		kept := "---\n"
		for _, m := range source.messages {
			kept += m.Text + "\n"
		}
		if source.form == table {
			kept += printed.Without(source.text, func(namespace, name string) bool { return converted[namespace+"/"+name] })
		}
		text = text[:source.from] + strings.TrimSuffix(kept, "---\n") + text[source.from+len(source.text):]
	}
	return AppendDocument(strings.TrimRight(text, "\n"), strings.Join(documents, "---\n"))
}
