package sim

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// inertRules finds the scheduling rules and PDBs that have no effect. The API server accepts them, and no event reports them.
type inertRules struct {
	cluster *cluster.Cluster
	roots   map[string][]kube.Labels // those of the top-level workloads' templates, by namespace
	labels  map[string][]kube.Labels // those of every pod and template, by namespace
	unknown map[string]bool          // the namespaces that have pods whose labels the input doesn't show
	keys    map[string]bool          // the labels that any node has
	lacking map[string]bool          // the topology keys that have had a warning
	warned  int
}

// rule is one term or constraint of a pod's spec.
type rule struct {
	name, path string
	kube.PodTerm
	blocks bool // A node that lacks the topology key is filtered out, which is an effect.
}

// findInertRules records every such rule, and warns about the first few.
func findInertRules(c *cluster.Cluster) {
	r := &inertRules{cluster: c, lacking: map[string]bool{}}
	for _, w := range c.Roots() {
		if w.Object == nil || w.Item.Sample {
			continue
		}
		spec, path := kube.SpecOf(w.Object)
		for _, term := range rulesOf(spec, path) {
			r.check(w, kube.PodLabels(w.Object), &term)
		}
	}
	for _, b := range c.Budgets {
		if namespace := b.Metadata.Namespace; !b.Metadata.Partial() && !r.mayMatch(b.Spec.Selector, namespace) &&
			(len(r.labels[namespace]) > 0 || !b.Metadata.Live() && len(r.labels) > 0) {
			r.record(b.Item, "spec.selector", "PDB "+words.Code(b.Metadata.Name), r.matchesNothing(b.Spec.Selector, []string{namespace}), false)
		}
	}
}

// rulesOf leaves out required pod affinity, which keeps the pod Pending if nothing matches it.
func rulesOf(spec *kube.PodSpec, path string) (rules []rule) {
	if spec == nil {
		return nil
	}
	for i, c := range spec.TopologySpreadConstraints {
		rules = append(rules, rule{"topology spread constraint", tree.Index(path+".topologySpreadConstraints", i),
			kube.PodTerm{LabelSelector: c.LabelSelector, TopologyKey: c.TopologyKey}, c.WhenUnsatisfiable == "DoNotSchedule"})
	}
	affinity := kube.Or(spec.Affinity, kube.Affinity{})
	preferred := func(name, field string, half *kube.PodAffinity) {
		for i, term := range kube.Or(half, kube.PodAffinity{}).Preferred {
			at := tree.Index(path+".affinity."+field+".preferredDuringSchedulingIgnoredDuringExecution", i) + ".podAffinityTerm"
			rules = append(rules, rule{name: name, path: at, PodTerm: term.PodAffinityTerm})
		}
	}
	preferred("preferred pod affinity", "podAffinity", affinity.PodAffinity)
	preferred("preferred pod anti-affinity", "podAntiAffinity", affinity.PodAntiAffinity)
	for i, term := range kube.Or(affinity.PodAntiAffinity, kube.PodAffinity{}).Required {
		at := tree.Index(path+".affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution", i)
		rules = append(rules, rule{name: "required pod anti-affinity", path: at, PodTerm: term})
	}
	return rules
}

func (r *inertRules) check(w *cluster.Workload, own kube.Labels, term *rule) {
	subject, namespaces := "The "+term.name+" of "+words.Code(w.Name), term.Namespaces
	if len(namespaces) == 0 {
		namespaces = []string{w.Namespace}
	}
	switch {
	case !term.blocks && !r.anyNodeHas(term.TopologyKey):
		r.record(w.Item, term.path+".topologyKey", subject, "No node has the label "+words.Code(term.TopologyKey)+", which is its `topologyKey`."+
			words.DidYouMean(term.TopologyKey, kube.Keys(r.keys)), r.lacking[term.TopologyKey])
		r.lacking[term.TopologyKey] = true // A chart repeats the same rule in each of its workloads.
	case term.NamespaceSelector != nil && term.LabelSelector != nil: // The input rarely has every namespace that it selects.
	case slices.Contains(namespaces, w.Namespace) && term.LabelSelector.Matches(own):
	case !slices.ContainsFunc(namespaces, func(namespace string) bool { return r.mayMatch(term.LabelSelector, namespace) }):
		r.record(w.Item, term.path+".labelSelector", subject, r.matchesNothing(term.LabelSelector, namespaces), false)
	}
}

func (r *inertRules) record(item *manifest.Item, path, subject, why string, isRepeat bool) {
	const mostWarnings = 50
	c := r.cluster
	c.History.InertRules = append(c.History.InertRules, history.InertRule{Object: item.ID, Path: path, Subject: subject, Why: why})
	if !isRepeat && r.warned <= mostWarnings {
		r.warned++
		c.Note(item, problem.Warning, problem.InertRule, path, "%s has no effect. %s", subject, why)
	}
}

func (r *inertRules) matchesNothing(selector *kube.Selector, namespaces []string) string {
	if selector == nil {
		return "It has no selector, so it matches no pod. Add one with the labels of the pods that it is meant for."
	}
	advice := "Correct the labels, or add the pods that it is meant for."
	for _, other := range kube.Keys(r.roots) {
		if slices.ContainsFunc(r.roots[other], selector.Matches) {
			advice = "It would match pods in namespace " + words.Code(other) + ". If it is meant for them, correct the namespace."
		}
	}
	return "Its selector, " + words.Code(selector.String()) + ", matches no pod that the input has in " +
		words.Pick(len(namespaces), "namespace ", "namespaces ") + words.And(words.Codes(namespaces)) + ". " + advice
}

// anyNodeHas is always true if the nodes are samples, if Karpenter may add others, or if the input doesn't show their labels.
func (r *inertRules) anyNodeHas(key string) bool {
	if r.keys == nil {
		r.keys = map[string]bool{"": r.cluster.Input.Mentions("NodePool") || len(r.cluster.Nodes) == 0}
		for _, n := range r.cluster.Nodes {
			r.keys[""] = r.keys[""] || n.Item == nil || n.Item.Object.Head().Metadata.Origin == kube.FromTable
			for label := range n.Labels {
				r.keys[label] = true
			}
		}
	}
	return r.keys[key] || r.keys[""]
}

// mayMatch reports whether a selector can match any pod of a namespace during the simulation.
func (r *inertRules) mayMatch(selector *kube.Selector, namespace string) bool {
	if r.roots == nil {
		r.roots = map[string][]kube.Labels{}
		for _, w := range r.cluster.Roots() {
			if w.Object != nil && !w.Item.Sample && w.Kind != "Pod" && !w.Opaque() {
				r.roots[w.Namespace] = append(r.roots[w.Namespace], w.Template.Metadata.Labels)
			}
		}
	}
	if selector != nil && slices.ContainsFunc(r.roots[namespace], selector.Matches) { // This nearly always settles it, without a visit to every pod.
		return true
	}
	if r.labels == nil {
		r.collectLabels()
	}
	return selector != nil && (r.unknown[namespace] || slices.ContainsFunc(r.labels[namespace], selector.Matches) || usesAddedLabel(selector))
}

func (r *inertRules) collectLabels() {
	c := r.cluster
	r.labels, r.unknown = map[string][]kube.Labels{}, map[string]bool{}
	add := func(item *manifest.Item, object kube.Object) {
		meta := &object.Head().Metadata
		switch object := object.(type) {
		case *kube.Opaque:
			r.unknown[meta.Namespace] = true
		case kube.Workload:
			template, _ := object.Pods()
			r.labels[meta.Namespace] = append(r.labels[meta.Namespace], template.Metadata.Labels)
		case *kube.Pod:
			r.unknown[meta.Namespace] = r.unknown[meta.Namespace] || meta.Origin == kube.FromTable
			if item == nil || item.Like == nil {
				r.labels[meta.Namespace] = append(r.labels[meta.Namespace], meta.Labels)
			}
		}
	}
	for _, item := range c.Input.Items {
		if !item.Sample {
			add(item, item.Object)
		}
	}
	for _, step := range (&player{cluster: c}).steps() {
		if step.Applied != nil && step.Applied.Object != nil {
			add(nil, step.Applied.Object)
		}
	}
}

// usesAddedLabel reports whether a selector depends on a label that a controller adds to its pods, which their template doesn't show.
func usesAddedLabel(selector *kube.Selector) bool {
	keys := kube.Keys(selector.MatchLabels)
	for _, requirement := range selector.MatchExpressions {
		keys = append(keys, requirement.Key)
	}
	return slices.ContainsFunc(keys, func(key string) bool {
		domain, _, _ := strings.Cut(key, "/")
		return slices.Contains([]string{"statefulset.kubernetes.io", "apps.kubernetes.io", "batch.kubernetes.io", "job-name", "controller-uid",
			kube.LabelTemplateHash, kube.LabelRevisionHash, kube.LabelGeneration}, domain)
	})
}
