package placement

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

var (
	notNamed      = unresolvableReason("node(s) didn't satisfy plugin(s)") // The pre-filter excluded the node.
	termsConflict = unresolvableReason("pod affinity terms conflict")
	notEnforced   = unresolvableReason("node(s) didn't match scheduler-enforced node affinity")
	notSelected   = unresolvableReason("node(s) didn't match Pod's node affinity/selector")
)

var nodeAffinityPlugin = plugin{
	name: nodeAffinity, points: filtering | scoring, weight: 2, args: "addedAffinity", alike: selectAlike,
	filter: &filterRule{
		refuses: notEnforced | notSelected, prepare: prepareNaming, checkNode: checkNodeAffinity, requeue: on(NodeChanged),
		explain: explainNodeAffinity, distance: 0.4,
		one: "fails to match the pod's node selector or affinity", many: "fail to match the pod's node selector or affinity",
	},
	score: &scoreRule{rate: scoreNodeAffinity, merit: "it matches the preferred node affinity better"},
}

func selectAlike(a, b *Shape) bool {
	return a.Spec == b.Spec || maps.Equal(a.Spec.NodeSelector, b.Spec.NodeSelector) && reflect.DeepEqual(ownNodeAffinity(a.Spec), ownNodeAffinity(b.Spec))
}

const requiredNodesPath = "affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution"

// naming holds the state for a pod that selects nodes by name. A plan can't cache it, because each pod of a DaemonSet names a different node.
type naming struct {
	active   bool
	cuts     bool    // The pre-filter keeps only the named nodes.
	conflict bool    // The pre-filter found that no name satisfies the terms.
	nodes    []int32 // sorted by ID
	wording  string  // upstream's reason for the excluded nodes
}

func prepareNaming(a *attempt) bool {
	n := &a.naming
	*n = naming{nodes: n.nodes[:0]}
	names, named := []string{a.pod.OnlyNode}, true
	if a.pod.OnlyNode == "" {
		names, named = namedNodes(a.shape.Spec.RequiredNodes())
	}
	if !named {
		return false
	}
	n.active, n.cuts = true, a.profile.preFilters.has(nodeAffinity)
	n.conflict = n.cuts && len(names) == 0
	for _, name := range names {
		if id, found := a.layout.find(name); found {
			n.nodes = append(n.nodes, id)
		}
	}
	slices.Sort(n.nodes)
	n.nodes = slices.Compact(n.nodes)
	return false
}

// wordCut builds the reason for nodes that the pre-filter excluded. Like upstream, it also names the plugin that just filtered out the nominated node.
func (a *attempt) wordCut(nominated reasons) {
	names := []string{nodeAffinity}
	if f := a.profile.firstFilter(nominated); f != nil && f.name != nodeAffinity {
		names = append(names, f.name)
		slices.Sort(names)
	}
	a.naming.wording = notNamed.wording() + " [" + strings.Join(names, " ") + "]"
}

// namedNodes returns the only names that can match, if every term has a matchFields with In.
func namedNodes(required *kube.NodeSelector) (names []string, named bool) {
	if required == nil {
		return nil, false
	}
	for _, term := range required.NodeSelectorTerms {
		var common []string
		named = false
		for _, field := range term.MatchFields {
			if field.Operator != "In" {
				continue
			}
			var kept []string
			for _, name := range field.Values {
				if !named || slices.Contains(common, name) {
					kept = append(kept, name)
				}
			}
			common, named = kept, true
		}
		if !named {
			return nil, false
		}
		names = append(names, common...)
	}
	return names, named
}

// forPod adjusts a node's cached reasons for a pod that selects nodes by name.
func (a *attempt) forPod(id int32, r reasons) reasons {
	if !a.naming.active {
		return r
	}
	if a.pod.OnlyNode != "" {
		r &^= notSelected
		if r&notEnforced == 0 && !a.selects(a.hosts[id]) {
			r |= notSelected
		}
	}
	if a.naming.conflict {
		return r | termsConflict
	}
	// The nominated node is checked before the pre-filter excludes any nodes.
	if a.naming.cuts && id != a.nominated && !slices.Contains(a.naming.nodes, id) {
		return r | notNamed
	}
	return r
}

// selects tests the pod's own node selector and required affinity.
func (a *attempt) selects(h *host) bool {
	if a.pod.OnlyNode != "" {
		return h.Name == a.pod.OnlyNode && h.Labels.Contains(a.shape.Spec.NodeSelector)
	}
	return a.shape.Spec.SelectsNode(h.Name, h.Labels)
}

func (a *attempt) picksNodes() bool {
	return len(a.shape.Spec.NodeSelector) > 0 || a.shape.Spec.RequiredNodes() != nil
}

func checkNodeAffinity(a *attempt, h *host) reasons {
	switch {
	case !a.profile.addedAffinity.Required.Matches(h.Name, h.Labels):
		return notEnforced
	case a.picksNodes() && !a.shape.Spec.SelectsNode(h.Name, h.Labels):
		return notSelected
	}
	return 0
}

func (a *attempt) explainNaming(cut reasons) Refusal {
	reason, detail := a.naming.wording, "The pod's node affinity uses `matchFields` to select other nodes by name."
	if cut == termsConflict {
		reason, detail = cut.wording(), "No node can match the pod's node affinity, because the `matchFields` of each term require conflicting node names."
	} else if a.pod.OnlyNode != "" {
		detail = a.describeOnlyNode()
	}
	return Refusal{Plugin: nodeAffinity, Reason: reason, Details: []string{detail}, Path: requiredNodesPath}
}

func (a *attempt) describeOnlyNode() string {
	return fmt.Sprintf("The DaemonSet created this pod for node %s.", words.Code(a.pod.OnlyNode))
}

func explainNodeAffinity(a *attempt, t *trial) []Refusal {
	var refusals []Refusal
	if added := a.profile.addedAffinity.Required; !added.Matches(t.Name, t.Labels) {
		refusals = append(refusals, Refusal{Reason: notEnforced.wording(), Details: unmetTerms("the scheduler profile's `addedAffinity`", added, t.Node)})
	}
	spec, own := a.shape.Spec, Refusal{Reason: notSelected.wording(), Path: requiredNodesPath}
	for _, key := range kube.Keys(spec.NodeSelector) {
		if value, found := t.Labels[key]; !found || value != spec.NodeSelector[key] {
			detail := fmt.Sprintf("The pod's `nodeSelector` requires %s, but the node has %s.", words.Code(key+"="+spec.NodeSelector[key]), labelOf(t.Node, key))
			own.Path, own.Details = "nodeSelector", append(append(own.Details, detail), spec.Origins(key, kube.AddedSelector)...)
		}
	}
	if a.pod.OnlyNode == "" && !spec.RequiredNodes().Matches(t.Name, t.Labels) {
		own.Details = append(own.Details, unmetTerms("the pod's node affinity", spec.RequiredNodes(), t.Node)...)
	} else if a.pod.OnlyNode != "" && a.pod.OnlyNode != t.Name {
		own.Details = append(own.Details, a.describeOnlyNode())
	}
	if own.Details != nil {
		refusals = append(refusals, own)
	}
	return refusals
}

// labelOf returns the phrase that follows "the node has" in a message, such as "`disk=hdd`" or "no `disk` label".
func labelOf(node *Node, key string) string {
	if value, found := node.Labels[key]; found {
		return words.Code(key + "=" + value)
	}
	return "no " + words.Code(key) + " label"
}

// unmetTerms returns a sentence for each requirement that the node fails. The source says where the selector comes from.
func unmetTerms(source string, selector *kube.NodeSelector, node *Node) []string {
	var details []string
	for i, term := range selector.NodeSelectorTerms {
		subject := words.Capital(source)
		if len(selector.NodeSelectorTerms) > 1 {
			subject = fmt.Sprintf("The %s term of %s", words.Ordinal(i+1), source)
		}
		for _, r := range term.MatchExpressions {
			if !r.Matches(node.Labels) {
				details = append(details, fmt.Sprintf("%s requires %s, but the node has %s.", subject, words.Code(r.String()), labelOf(node, r.Key)))
			}
		}
		for _, r := range term.MatchFields {
			if !r.Matches(kube.Labels{r.Key: node.Name}) {
				details = append(details, fmt.Sprintf("%s requires %s, but the node is named %s.", subject, words.Code(r.String()), words.Code(node.Name)))
			}
		}
		if len(term.MatchExpressions)+len(term.MatchFields) == 0 {
			details = append(details, subject+" is empty, so it matches no nodes.")
		}
	}
	if details == nil {
		return []string{words.Capital(source) + " has no `nodeSelectorTerms`, so it matches no nodes."}
	}
	return details
}

func ownNodeAffinity(spec *kube.PodSpec) *kube.NodeAffinity {
	if spec.Affinity == nil {
		return nil
	}
	return spec.Affinity.NodeAffinity
}

func (a *attempt) preferredNodes() []kube.PreferredNodeTerm {
	if own := ownNodeAffinity(a.shape.Spec); own != nil {
		return own.Preferred
	}
	return nil
}

func (a *attempt) sumPreferences(h *host) (sum int32) {
	for _, terms := range [...][]kube.PreferredNodeTerm{a.preferredNodes(), a.profile.addedAffinity.Preferred} {
		for i := range terms {
			if terms[i].Preference.Matches(h.Name, h.Labels) {
				sum += int32(terms[i].Weight)
			}
		}
	}
	return sum
}

func scoreNodeAffinity(a *attempt, raw, normalized []int64) bool {
	if len(a.preferredNodes())+len(a.profile.addedAffinity.Preferred) == 0 {
		return false
	}
	for i, id := range a.feasible {
		raw[i] = int64(a.plan.rows[id].preference)
	}
	scale(raw, normalized)
	return true
}
