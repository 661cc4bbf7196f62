package placement

import (
	"fmt"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

var (
	affinityUnmet        = unresolvableReason("node(s) didn't match pod affinity rules")
	antiAffinityUnmet    = reason("node(s) didn't match pod anti-affinity rules")
	existingAntiAffinity = reason("node(s) didn't satisfy existing pods anti-affinity rules")
)

var interPodAffinityPlugin = plugin{
	name: interPodAffinity, points: filtering | scoring, weight: 2, needs: preFilter | preScore,
	args: "hardPodAffinityWeight ignorePreferredTermsOfExistingPods",
	filter: &filterRule{
		refuses: affinityUnmet | antiAffinityUnmet | existingAntiAffinity,
		prepare: preparePodAffinity, checkAmongPeers: checkPodAffinity, shift: shiftAffinity, requeue: requeuePodAffinity,
		load:    func(_ *attempt, t *trial) { t.affinity = affinityCounts{} },
		explain: explainPodAffinity,
		one:     "violates a pod affinity or anti-affinity rule", many: "violate a pod affinity or anti-affinity rule",
	},
	score: &scoreRule{rate: scorePodAffinity, merit: "it matches the pod affinity and anti-affinity preferences better"},
}

func requeuePodAffinity(s *Shape) Events {
	if len(s.terms) > 0 && s.terms[0].kind == requiredAffinity {
		return AnyEvent
	}
	return NodeChanged | PodLeft
}

type termKind uint8

const (
	requiredAffinity termKind = iota
	requiredAntiAffinity
	preferred
)

// podTerm is a pod affinity or anti-affinity term, with its selector and namespaces resolved.
type podTerm struct {
	podFilter
	topologyKey string
	kind        termKind
	weight      int64 // of a preferred term; negative for anti-affinity
	index       int   // in its list in the pod's spec
}

// podTerms lists a pod's terms. The required affinity terms come first.
func podTerms(s *Shape) []podTerm {
	if s.Spec.Affinity == nil {
		return nil
	}
	var terms []podTerm
	add := func(t *kube.PodTerm, kind termKind, weight int64, index int) {
		namespaces := t.Namespaces
		if len(namespaces) == 0 && t.NamespaceSelector == nil {
			namespaces = []string{s.Namespace}
		}
		pods := newPodFilter(s.narrowed(t.LabelSelector, t.MatchLabelKeys, t.MismatchLabelKeys), namespaces, t.NamespaceSelector)
		terms = append(terms, podTerm{pods, t.TopologyKey, kind, weight, index})
	}
	addAll := func(rules *kube.PodAffinity, required termKind, sign int64) {
		if rules == nil {
			return
		}
		for i := range rules.Required {
			add(&rules.Required[i], required, 0, i)
		}
		for i := range rules.Preferred {
			add(&rules.Preferred[i].PodAffinityTerm, preferred, sign*rules.Preferred[i].Weight, i)
		}
	}
	addAll(s.Spec.Affinity.PodAffinity, requiredAffinity, 1)
	addAll(s.Spec.Affinity.PodAntiAffinity, requiredAntiAffinity, -1)
	return terms
}

// affinityState holds the filter's counts of the relevant pods in each topology domain.
type affinityState struct {
	// active is false when upstream skips the filter. It then ignores the terms of nominated pods too.
	active bool

	wants       []*podFilter // These are the pod's required affinity terms. Another pod must match all of them.
	wanted      field        // This counts the pods that do, with one layer for each topology key.
	wantedTotal int64
	wantsItself bool

	shunned  field // This counts the pods that match this pod's anti-affinity.
	shunning field // This counts other pods' anti-affinity terms that match this pod.

	theirTerms []int32 // terms of bound pods that match the pod
}

// affinityCounts are a trial's changes to the affinityState fields of the same names.
type affinityCounts struct{ wanted, shunned, shunning int64 }

func preparePodAffinity(a *attempt) bool {
	s := &a.affinity
	*s = affinityState{wants: s.wants[:0], wanted: s.wanted[:0], shunned: s.shunned[:0], shunning: s.shunning[:0], theirTerms: s.theirTerms[:0]}
	for i := range a.shape.terms {
		switch term := &a.shape.terms[i]; term.kind {
		case requiredAffinity:
			s.active, s.wants = true, append(s.wants, &term.podFilter)
			a.layer(&s.wanted, term.topologyKey)
		case requiredAntiAffinity:
			s.active = true
			a.layer(&s.shunned, term.topologyKey).addPods(a.tally(&term.podFilter).all, 1)
		case preferred:
		}
	}
	for _, layer := range s.wanted {
		s.wantedTotal += layer.addPods(a.tally(s.wants...).all, 1)
	}
	s.wantsItself = matchesAll(s.wants, a.shape, a.setting)
	if a.termCount == 0 {
		return s.active
	}
	p := a.currentPeers()
	p.termsNear(a.shape, func(id int32) {
		if term := p.terms[id]; len(p.termHomes.of(id)) > 0 && term.matches(a.shape, a.setting) {
			s.theirTerms = append(s.theirTerms, id)
			if term.kind == requiredAntiAffinity && a.addHolders(&s.shunning, id, 1) {
				s.active = true
			}
		}
	})
	return s.active
}

// addHolders adds a weight for each pod that has the term, and reports whether any was in a domain.
func (a *attempt) addHolders(f *field, term int32, weight int64) (found bool) {
	layer := a.layer(f, a.peers.terms[term].topologyKey)
	for _, pods := range a.peers.termHomes.of(term) {
		if domain := layer.domains[pods.node]; domain != noDomain {
			layer.sums[domain] += int64(pods.all) * weight
			found = true
		}
	}
	return found
}

func checkPodAffinity(a *attempt, id int32, t *trial) reasons {
	s, changes := &a.affinity, affinityCounts{}
	if t != nil {
		changes = t.affinity
	}
	for i := range s.wanted {
		if !s.satisfied(&s.wanted[i], id, changes.wanted) {
			return affinityUnmet
		}
	}
	switch {
	case s.shunned.at(id)+changes.shunned > 0:
		return antiAffinityUnmet
	case s.shunning.at(id)+changes.shunning > 0:
		return existingAntiAffinity
	}
	return 0
}

// satisfied reports whether a node meets the required affinity for one topology key. If the pod matches its own terms
// and no other pod does yet, any node that has the topology label qualifies.
func (s *affinityState) satisfied(layer *domainSums, id int32, change int64) bool {
	domain := layer.domains[id]
	return domain != noDomain && (layer.sums[domain]+change > 0 || s.wantsItself && s.wantedTotal+change*int64(len(s.wanted)) == 0)
}

func shiftAffinity(a *attempt, t *trial, other *Shape, sign int64) {
	if !a.affinity.active {
		return
	}
	if matchesAll(a.affinity.wants, other, a.setting) {
		t.affinity.wanted += sign
	}
	t.affinity.shunned += sign * a.objections(a.shape, other, t.Node)
	t.affinity.shunning += sign * a.objections(other, a.shape, t.Node)
}

// objections counts the holder's required anti-affinity terms that would forbid the other pod on the node.
func (a *attempt) objections(holder, other *Shape, node *Node) (count int64) {
	for i := range holder.terms {
		if term := &holder.terms[i]; term.kind == requiredAntiAffinity && term.matches(other, a.setting) {
			_, labeled := node.Labels[term.topologyKey]
			count += int64(one(labeled))
		}
	}
	return count
}

func explainPodAffinity(a *attempt, t *trial) []Refusal {
	const required = ".requiredDuringSchedulingIgnoredDuringExecution"
	var refusals []Refusal
	refuse := func(reason reasons, path, detail string) {
		refusals = append(refusals, Refusal{Reason: reason.wording(), Path: path, Details: []string{detail}})
	}
	s := &a.affinity
	for i := range a.shape.terms {
		term := &a.shape.terms[i]
		value, labeled := t.Labels[term.topologyKey]
		domain := words.Code(term.topologyKey + "=" + value)
		switch term.kind {
		case requiredAffinity:
			if layer := a.layer(&s.wanted, term.topologyKey); s.satisfied(&layer, t.id, t.affinity.wanted) {
				continue
			}
			var detail string
			switch {
			case !labeled:
				detail = fmt.Sprintf("The pod's affinity uses the topology key %s, but the node doesn't have that label.", words.Code(term.topologyKey))
			case term.selector == nil:
				detail = "The pod's affinity has a term with no `labelSelector`, which never matches any pod."
			case len(s.wants) > 1:
				detail = fmt.Sprintf("The pod's affinity requires a pod %s in the same domain, but %s has none that also matches the other terms.",
					term.describe(), domain)
			default:
				detail = fmt.Sprintf("The pod's affinity requires a pod %s in the same domain, but %s has none.", term.describe(), domain)
			}
			refuse(affinityUnmet, tree.Index("affinity.podAffinity"+required, term.index), detail)
		case requiredAntiAffinity:
			if pods := a.neighbors(t, term.topologyKey, i, func(other *Shape) bool { return term.matches(other, a.setting) }); pods != "" {
				refuse(antiAffinityUnmet, tree.Index("affinity.podAntiAffinity"+required, term.index),
					fmt.Sprintf("The pod's anti-affinity forbids pods %s in the same domain, but %s already has %s.", term.describe(), domain, pods))
			}
		case preferred:
		}
	}
	if s.shunning.at(t.id)+t.affinity.shunning <= 0 {
		return refusals
	}
	for _, key := range kube.Keys(t.Labels) {
		if pods := a.neighbors(t, key, -1, func(other *Shape) bool { return a.shuns(other, key) }); pods != "" {
			refuse(existingAntiAffinity, "", fmt.Sprintf("The anti-affinity of %s keeps this pod out of the domain %s.", pods, words.Code(key+"="+t.Labels[key])))
		}
	}
	return refusals
}

// describe returns the phrase that follows "pods" in a message, such as "with `app=web`".
func (f *podFilter) describe() string {
	if f.selector.Empty() {
		return "from the selected namespaces"
	}
	return "with " + words.Code(f.selector.String())
}

func (a *attempt) shuns(holder *Shape, key string) bool {
	for i := range holder.terms {
		if term := &holder.terms[i]; term.kind == requiredAntiAffinity && term.topologyKey == key && term.matches(a.shape, a.setting) {
			return true
		}
	}
	return false
}

// search is the cache key for neighbors. The term is an index into the pod's terms, or -1 for other pods' terms.
type search struct {
	key  string
	term int
}

// neighbors lists the pods in the node's domain that pass a test, for use in a sentence. It scans the cluster once and caches the result for all nodes.
func (a *attempt) neighbors(t *trial, key string, term int, test func(*Shape) bool) string {
	topology := a.layout.topology(key)
	if topology.domains[t.id] == noDomain {
		return ""
	}
	byDomain := a.searches[search{key, term}]
	if byDomain == nil {
		pods := make([][]*Pod, topology.size)
		for id, domain := range topology.domains {
			for i := 0; domain != noDomain && i < len(a.hosts[id].residents); i++ {
				if r := a.hosts[id].residents[i]; test(r.Shape) {
					pods[domain] = append(pods[domain], r.Pod)
				}
			}
		}
		byDomain = make([]string, topology.size)
		for domain := range pods {
			byDomain[domain] = a.mention(pods[domain])
		}
		a.searches[search{key, term}] = byDomain
	}
	return a.withNominated(byDomain[topology.domains[t.id]], t, func(p *Pod) bool { return test(p.Shape) })
}
