package placement

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/tree"
	"github.com/kubewhen/kubewhen/internal/words"
)

func explainPodAffinity(a *attempt, t *trial) []Refusal {
	const required = ".requiredDuringSchedulingIgnoredDuringExecution"
	var refusals []Refusal
	refuse := func(reason reasons, path, detail string) {
		refusals = append(refusals, Refusal{Reason: reason.wording(), Path: path, Details: []string{detail}})
	}
	s := &a.affinity
	for i := range a.shape.terms {
		term := &a.shape.terms[i]
		value, labelled := t.Labels[term.topologyKey]
		domain := term.topologyKey + "=" + value
		switch term.kind {
		case requiredAffinity:
			if layer := a.layer(&s.wanted, term.topologyKey); s.satisfied(&layer, t.id, t.affinity.wanted) {
				continue
			}
			detail := domain + " has no pod " + term.describe()
			if !labelled {
				detail = labelOf(t.Node, term.topologyKey)
			} else if len(s.wants) > 1 {
				detail += " that matches the other terms too"
			}
			refuse(affinityUnmet, tree.Index("affinity.podAffinity"+required, term.index), detail)
		case requiredAntiAffinity:
			if pods := a.neighbours(t, term.topologyKey, i, func(other *Shape) bool { return term.matches(other, a.setting) }); pods != "" {
				refuse(antiAffinityUnmet, tree.Index("affinity.podAntiAffinity"+required, term.index),
					"avoids pods "+term.describe()+"; "+domain+" has "+pods)
			}
		}
	}
	if s.shunning.at(t.id)+t.affinity.shunning <= 0 {
		return refusals
	}
	for _, key := range kube.Keys(t.Labels) {
		if pods := a.neighbours(t, key, -1, func(other *Shape) bool { return a.shuns(other, key) }); pods != "" {
			refuse(existingAntiAffinity, "", "the anti-affinity of "+pods+" keeps it out of "+key+"="+t.Labels[key])
		}
	}
	return refusals
}

func (f *podFilter) describe() string {
	switch {
	case f.selector == nil:
		return "that a missing labelSelector matches"
	case f.selector.Empty():
		return "in its namespaces"
	}
	return "with " + f.selector.String()
}

func (a *attempt) shuns(holder *Shape, key string) bool {
	for i := range holder.terms {
		if term := &holder.terms[i]; term.kind == requiredAntiAffinity && term.topologyKey == key && term.matches(a.shape, a.setting) {
			return true
		}
	}
	return false
}

// search identifies one call of neighbours: by the index of the pod's term, or -1 for other pods' terms.
type search struct {
	key  string
	term int
}

// neighbours names the pods in the node's domain that pass a test. One pass over the cluster serves all nodes.
func (a *attempt) neighbours(t *trial, key string, term int, test func(*Shape) bool) string {
	topology := a.layout.topology(key)
	if topology.domains[t.id] == noDomain {
		return ""
	}
	byDomain := a.searches[search{key, term}]
	if byDomain == nil {
		byDomain = make([][]string, topology.size)
		for id, domain := range topology.domains {
			for i := 0; domain != noDomain && i < len(a.hosts[id].residents); i++ {
				if r := a.hosts[id].residents[i]; test(r.Shape) {
					byDomain[domain] = append(byDomain[domain], r.Name)
				}
			}
		}
		for _, names := range byDomain {
			slices.Sort(names)
		}
		a.searches[search{key, term}] = byDomain
	}
	names := slices.Clip(byDomain[topology.domains[t.id]])
	for _, guest := range t.guests {
		if test(guest.Shape) {
			names = append(names, guest.Name+" (nominated)")
		}
	}
	return words.Some(names, 2)
}
