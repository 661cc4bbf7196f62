package load

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/printed"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/schema"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// A table of PDBs doesn't show their selectors. A PDB is nearly always named after the workload that it protects, so its selector is guessed from its name.

// protectable is a workload that a PDB could be named after. The input may have only its pods, or only its manifest.
type protectable struct {
	namespace, name string
	spec            *kube.Replicated
	pods            []*kube.Pod // These have not finished, and are not Terminating.
	showsNamespace  bool
	taken           bool // Another PDB selects it.
}

// addBudgetRows adds the PDBs from tables, with a selector wherever one can be guessed.
func (a *assembler) addBudgetRows(rows []*manifest.Item) {
	if rows == nil {
		return
	}
	candidates, matches := a.protectables(), make([]*protectable, len(rows))
	for _, isExact := range []bool{true, false} {
		for i, row := range rows {
			if matches[i] == nil {
				matches[i] = candidates.claim(row, isExact)
			}
		}
	}
	var guesses []string
	var firstGuessed *manifest.Item
	for i, row := range rows {
		if w := matches[i]; w != nil {
			row = reread(row, w.protectedBy(row))
		}
		if a.Find(row.ID) != nil { // The table doesn't show the namespace, and the input has a better view of this PDB.
			continue
		}
		a.add(row)
		if matches[i] != nil {
			firstGuessed = cmp.Or(firstGuessed, row)
			guesses = append(guesses, fmt.Sprintf("%s selects the %s pods", words.Code(row.Name()), words.Code(matches[i].name)))
		}
	}
	if guesses != nil {
		a.report(firstGuessed.Diagnose(problem.Problem{Severity: problem.Note, Code: problem.Partial, Path: "metadata.name",
			Message: fmt.Sprintf("A table doesn't show selectors, so each PDB's selector is guessed from its name. The simulation assumes that %s. "+
				"To check, paste the output of `kubectl describe pdb -A`.", words.Some(guesses, 6))}))
	}
}

// protectables indexes workloads by their own names, and by each run of words in their names and in their pods' application labels.
type protectables struct{ byName, byPart map[string][]*protectable }

func (a *assembler) protectables() protectables {
	byID, budgets := map[string]*protectable{}, map[string][]*kube.Budget{}
	find := func(it *manifest.Item, name string) *protectable {
		namespace := it.Object.Head().Metadata.Namespace
		id := namespace + "/" + name
		if byID[id] == nil {
			byID[id] = &protectable{namespace: namespace, name: name, showsNamespace: !it.Source.IsPrinted() || it.Tree().Get("metadata", "namespace") != nil}
		}
		return byID[id]
	}
	for _, it := range a.Items {
		meta := &it.Object.Head().Metadata
		owner := kube.Or(meta.Controller(), kube.Owner{})
		switch object := it.Object.(type) {
		case *kube.Budget:
			budgets[meta.Namespace] = append(budgets[meta.Namespace], object)
		case *kube.Pod:
			if owner.Kind == "ReplicaSet" && a.Find(kube.ID(owner.Kind, meta.Namespace, owner.Name)) == nil || a.hasOwner(ownerID(object)) {
				owner.Name = cmp.Or(withoutSuffix(owner.Name), owner.Name)
			}
			if !slices.Contains([]string{"", "Job", "Node"}, owner.Kind) && !object.Status.Terminal() && meta.DeletionTimestamp.IsZero() {
				w := find(it, owner.Name)
				w.pods = append(w.pods, object)
			}
		default:
			if spec := kube.ReplicatedOf(object); spec != nil && owner.Kind == "" {
				find(it, meta.Name).spec = spec
			}
		}
	}
	all := protectables{map[string][]*protectable{}, map[string][]*protectable{}}
	for _, id := range kube.Keys(byID) {
		w := byID[id]
		labels := w.labels()
		w.taken = slices.ContainsFunc(budgets[w.namespace], func(b *kube.Budget) bool { return b.Spec.Selector.Matches(labels) })
		all.byName[w.name] = append(all.byName[w.name], w)
		for _, part := range append(partsOf(w.name), labels["app"], labels["app.kubernetes.io/name"], labels["k8s-app"]) {
			all.byPart[part] = append(all.byPart[part], w)
		}
	}
	return all
}

// hasOwner reports whether the input has a ReplicaSet or a ReplicationController with that ID that belongs to another workload.
func (a *assembler) hasOwner(id string) bool {
	it := a.Find(id)
	return it != nil && strings.HasPrefix(it.Kind, "Replica") && it.Object.Head().Metadata.Controller() != nil
}

// partsOf lists the beginnings and the endings of a name that are made of whole words.
func partsOf(name string) (parts []string) {
	for i := range len(name) {
		if name[i] == '-' {
			parts = append(parts, name[:i], name[i+1:])
		}
	}
	return parts
}

// withoutBudgetWords removes the words that people add to a workload's name to name its PDB.
func withoutBudgetWords(name string) string {
	return strings.Join(slices.DeleteFunc(strings.Split(name, "-"), func(word string) bool {
		return slices.Contains([]string{"pdb", "poddisruptionbudget", "disruptionbudget", "disruption", "budget"}, word)
	}), "-")
}

// claim returns the only workload that a PDB's name can refer to, or nil. A name that is merely similar counts only if the PDB's numbers fit too.
func (all protectables) claim(row *manifest.Item, isExact bool) *protectable {
	budget, showsNamespace := row.Object.(*kube.Budget), row.Tree().Get("metadata", "namespace") != nil
	stem := withoutBudgetWords(strings.TrimSuffix(row.Name(), "-pod-disruption-budget"))
	named := slices.Concat(all.byName[row.Name()], all.byName[stem])
	if !isExact && stem != "" {
		named = slices.Clone(all.byPart[stem])
		for _, part := range partsOf(stem) {
			named = append(named, all.byName[part]...)
		}
	}
	var local, elsewhere []*protectable
	for _, w := range named {
		switch {
		case w.taken || !w.suits(budget, isExact):
		case w.namespace == budget.Metadata.Namespace && showsNamespace == w.showsNamespace:
			local = append(local, w)
		case !showsNamespace || !w.showsNamespace:
			elsewhere = append(elsewhere, w)
		}
	}
	if local == nil {
		local = elsewhere
	}
	if local == nil || slices.ContainsFunc(local, func(w *protectable) bool { return w != local[0] }) {
		return nil
	}
	local[0].taken = true
	return local[0]
}

// counts returns how many pods the workload should have, how many are healthy, and how many the input doesn't list. Those are assumed to be healthy.
func (w *protectable) counts() (expected, healthy, unlisted int) {
	expected = len(w.pods)
	if w.spec != nil {
		expected = int(kube.Or(w.spec.Replicas, 1))
	}
	unlisted = max(0, expected-len(w.pods))
	for _, pod := range w.pods {
		if pod.Status.Phase == "Running" && kube.FindCondition(pod.Status.Conditions, "Ready").Status != "False" {
			healthy++
		}
	}
	return expected, healthy + unlisted, unlisted
}

// suits reports whether the PDB can be simulated as this workload's. If all the pods are listed, the simulation starts from the PDB's own
// number of allowed disruptions. Otherwise it has to calculate that number, so the calculation must agree with the table.
func (w *protectable) suits(budget *kube.Budget, isExact bool) bool {
	expected, healthy, unlisted := w.counts()
	agrees := int64(max(0, healthy-budget.Desired(expected))) == kube.Or(budget.Status.DisruptionsAllowed, 0)
	isRunning := unlisted > 0 || slices.ContainsFunc(w.pods, func(pod *kube.Pod) bool { return pod.Spec.NodeName != "" })
	return (isRunning || w.spec != nil) && w.selector() != nil && (agrees || isExact && unlisted == 0)
}

// labels returns the labels that all the workload's pods have.
func (w *protectable) labels() kube.Labels {
	if w.pods == nil {
		return w.spec.Template.Metadata.Labels
	}
	common := sharedLabels(w.pods[0])
	delete(common, kube.LabelTemplateHash)
	for _, pod := range w.pods {
		maps.DeleteFunc(common, func(key, value string) bool { return pod.Metadata.Labels[key] != value })
	}
	return common
}

// selector returns a selector for all the workload's pods, or nil if there is none.
func (w *protectable) selector() *kube.Selector {
	if w.spec != nil {
		return w.spec.Selector
	}
	if common := w.labels(); len(common) > 0 {
		return &kube.Selector{MatchLabels: common}
	}
	owners := kube.Labels{} // The rows of a Deployment's pods can have several ReplicaSets.
	for _, pod := range w.pods {
		owners[pod.Metadata.Labels[printed.OwnerLabel]] = ""
	}
	if _, hasOthers := owners[""]; hasOthers {
		return nil
	}
	return &kube.Selector{MatchExpressions: []kube.Requirement{{Key: printed.OwnerLabel, Operator: "In", Values: kube.Keys(owners)}}}
}

// protectedBy returns the PDB with this workload's selector. Its status gets the counts that show later whether its spec has been edited.
func (w *protectable) protectedBy(row *manifest.Item) *tree.Node {
	n := row.Tree().Put("metadata.namespace", tree.Str(w.namespace)).Put("spec.selector", schema.Encode(w.selector()))
	expected, _, unlisted := w.counts()
	if unlisted > 0 {
		return n.Without("status")
	}
	return n.Put("status.expectedPods", tree.Int(int64(expected))).Put("status.desiredHealthy", tree.Int(int64(row.Object.(*kube.Budget).Desired(expected))))
}
