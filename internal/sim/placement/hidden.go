package placement

import (
	"fmt"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// HiddenCauses explains what keeps a pod off the nodes although neither its manifest nor the scheduler's message shows it.
// That is a value that the pod got when it was admitted, or a topology domain that holds the spread back.
func (c *Cluster) HiddenCauses(pod *Pod) (sentences []string) {
	a, spec, found := c.begin(pod), pod.Shape.Spec, reasons(0)
	a.searches = map[search][]string{}
	if a.volumes.fault.Reason != "" {
		return nil
	}
	lacking := map[string]bool{}
	for _, id := range a.layout.present {
		found |= a.judgeNode(id)
		for i, s := range a.trial.stocks {
			if s.lacks() {
				lacking[a.plan.needs[i].resource] = true
			}
		}
	}
	for _, resource := range kube.Keys(lacking) {
		sentences = append(sentences, spec.Origins(resource, kube.AddedRequest, kube.AddedOverhead)...)
	}
	if found&notSelected != 0 {
		sentences = append(sentences, spec.Origins("", kube.AddedSelector)...)
	}
	for i := range a.skews {
		if s := &a.skews[i]; found&spreadUnlabeled != 0 && !slices.ContainsFunc(a.layout.present, func(id int32) bool { return s.domains[id] != noDomain }) {
			sentences = append(sentences, fmt.Sprintf("No node has the label %s, which the topology spread constraint needs.", words.Code(s.key)))
		}
	}
	return append(sentences, a.blockedDomains()...)
}

// emptiestOf names the emptiest domain of a constraint as a label.
func (a *attempt) emptiestOf(s *skew) string {
	if s.emptiestName == "" && s.emptiest != noDomain {
		s.emptiestName = words.Code(s.key + "=" + a.hosts[slices.Index(s.domains, s.emptiest)].Labels[s.key])
	}
	return s.emptiestName
}

// blockedDomains explains each spread constraint that filters out a node because of an emptiest domain that can't take the pod.
func (a *attempt) blockedDomains() (sentences []string) {
	if len(a.skews) == 0 || !slices.ContainsFunc(a.layout.present, func(id int32) bool { return a.judgeNode(id) == spreadSkewed }) {
		return nil // The pod would fit nowhere without the constraints either.
	}
	for i := range a.skews {
		s := &a.skews[i]
		if s.tooFewDomains() && slices.Max(s.sums)+s.self > s.MaxSkew {
			sentences = append(sentences, fmt.Sprintf("The topology spread constraint counts from 0, because %s has %s, fewer than `minDomains: %d`.",
				words.Code(s.key), words.Count(int(s.counted), "domain"), kube.Or(s.MinDomains, 1)))
		}
		if s.tooFewDomains() || s.emptiest == noDomain || slices.Max(s.sums)+s.self-s.lowest <= s.MaxSkew {
			continue
		}
		if why := a.whyClosed(s); why != "" {
			sentences = append(sentences, fmt.Sprintf("The topology spread constraint counts from the emptiest domain, %s, which has %s. %s",
				a.emptiestOf(s), words.Count(int(s.lowest), "matching pod"), why))
		}
	}
	return sentences
}

// whyClosed says why no node in a constraint's emptiest domain can take the pod. It is "" if one can.
func (a *attempt) whyClosed(s *skew) string {
	var members []int32
	allTainted := true
	for _, id := range a.layout.present {
		if s.domains[id] != s.emptiest || !a.admits(s.constraint, id) {
			continue
		}
		refused := a.judgeNode(id)
		if refused == 0 {
			return ""
		}
		members, allTainted = append(members, id), allTainted && refused&tainted != 0
	}
	if members == nil {
		return ""
	}
	first, name := Verdict{Refusals: a.explainNode(members[0])}, words.Code(a.hosts[members[0]].Name)
	why := fmt.Sprintf("Its only node, %s, can't run the pod.", name)
	if len(members) > 1 {
		why = fmt.Sprintf("None of its %s can run the pod. The first is %s.", words.Count(len(members), "node"), name)
	}
	why = words.Sentences(why, first.Objections()[0].Details[0])
	if allTainted && s.index >= 0 {
		why += " To leave tainted nodes out of the count, set `nodeTaintsPolicy: Honor` on the constraint."
	}
	return why
}
