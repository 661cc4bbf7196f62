package placement

import (
	"math"

	"github.com/kubewhen/kubewhen/internal/kube"
)

type termKind uint8

const (
	requiredAffinity termKind = iota
	requiredAntiAffinity
	preferred
)

// podTerm is a term of pod affinity or anti-affinity, with its selector and namespaces settled.
type podTerm struct {
	podFilter
	topologyKey string
	kind        termKind
	weight      int64 // of a preferred term; negative for anti-affinity
	index       int   // in its list in the pod's spec
}

// podTerms lists a pod's terms, those of required affinity first.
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

// affinityState is what the filter knows of the pods around each node.
type affinityState struct {
	// active is false when upstream skips the filter, and with it the terms of nominated pods.
	active bool

	wants       []*podFilter // the pod's required affinity; a peer must match all of it
	wanted      field        // such peers, with one layer for each topology key
	wantedTotal int64
	wantsItself bool

	shunned  field // matches of the pod's anti-affinity
	shunning field // other pods' anti-affinity that matches it

	theirTerms []int32 // terms of bound pods that match the pod
}

// affinityCounts are a trial's changes to the three fields.
type affinityCounts struct{ wanted, shunned, shunning int64 }

func (a *attempt) preparePodAffinity() {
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
		}
	}
	for _, layer := range s.wanted {
		s.wantedTotal += layer.addPods(a.tally(s.wants...).all, 1)
	}
	s.wantsItself = matchesAll(s.wants, a.shape, a.setting)
	if a.termCount == 0 {
		return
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

func (a *attempt) checkPodAffinity(id int32, changes affinityCounts) reasons {
	s := &a.affinity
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

// satisfied lets the first of a group that wants only its own kind go anywhere that has the label.
func (s *affinityState) satisfied(layer *domainSums, id int32, change int64) bool {
	domain := layer.domains[id]
	return domain != noDomain && (layer.sums[domain]+change > 0 || s.wantsItself && s.wantedTotal+change*int64(len(s.wanted)) == 0)
}

func (a *attempt) shiftAffinity(t *trial, other *Shape, sign int64) {
	if !a.affinity.active {
		return
	}
	if matchesAll(a.affinity.wants, other, a.setting) {
		t.affinity.wanted += sign
	}
	t.affinity.shunned += sign * a.objections(a.shape, other, t.Node)
	t.affinity.shunning += sign * a.objections(other, a.shape, t.Node)
}

// objections counts the holder's anti-affinity terms that are against the other pod on the node.
func (a *attempt) objections(holder, other *Shape, node *Node) (count int64) {
	for i := range holder.terms {
		if term := &holder.terms[i]; term.kind == requiredAntiAffinity && term.matches(other, a.setting) {
			_, labelled := node.Labels[term.topologyKey]
			count += int64(one(labelled))
		}
	}
	return count
}

func scorePodAffinity(a *attempt, raw, normalised []int64) bool {
	var pull field
	prefers, found, args := false, false, &a.profile.podAffinity
	for i := range a.shape.terms {
		if term := &a.shape.terms[i]; term.kind == preferred {
			prefers, found = true, a.layer(&pull, term.topologyKey).addPods(a.tally(&term.podFilter).all, term.weight) > 0 || found
		}
	}
	if args.IgnorePreferredTermsOfExistingPods && !prefers {
		return false
	}
	for _, id := range a.affinity.theirTerms {
		weight := a.peers.terms[id].weight
		if a.peers.terms[id].kind == requiredAffinity {
			weight = kube.Or(args.HardPodAffinityWeight, 1)
		}
		found = weight != 0 && a.addHolders(&pull, id, weight) || found
	}
	if !found {
		return false
	}
	lowest, highest := int64(math.MaxInt64), int64(math.MinInt64)
	for i, id := range a.feasible {
		raw[i] = pull.at(id)
		lowest, highest = min(lowest, raw[i]), max(highest, raw[i])
	}
	for i, value := range raw {
		normalised[i] = int64(100 * (float64(value-lowest) / float64(max(highest-lowest, 1))))
	}
	return true
}
