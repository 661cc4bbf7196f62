package placement

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
)

type label struct{ key, value string }

// podFilter picks pods by namespace and labels.
type podFilter struct {
	selector          *kube.Selector
	namespaces        []string
	namespaceSelector *kube.Selector
	key               string // Two filters have the same key only if they select the same pods.
}

func newPodFilter(selector *kube.Selector, namespaces []string, namespaceSelector *kube.Selector) podFilter {
	key := selector.String() + "\n" + strings.Join(namespaces, ",") + "\n" + namespaceSelector.String()
	return podFilter{selector, namespaces, namespaceSelector, key}
}

func (f *podFilter) matches(s *Shape, in *setting) bool {
	return (slices.Contains(f.namespaces, s.Namespace) || f.namespaceSelector != nil && f.namespaceSelector.Matches(in.namespaceLabels(s.Namespace))) &&
		f.selector.Matches(s.Labels)
}

// anchors lists the selector's requirements that a label have one of a few values. Any one of them can be looked up in an index to narrow a search.
func (f *podFilter) anchors() [][]label {
	var anchors [][]label
	for _, key := range kube.Keys(f.selector.MatchLabels) {
		anchors = append(anchors, []label{{key, f.selector.MatchLabels[key]}})
	}
	for _, r := range f.selector.MatchExpressions {
		if r.Operator == "In" {
			var choices []label
			for _, value := range r.Values {
				if !slices.Contains(choices, label{r.Key, value}) {
					choices = append(choices, label{r.Key, value})
				}
			}
			anchors = append(anchors, choices)
		}
	}
	return anchors
}

// catalog assigns IDs to the pod classes and affinity terms that have been seen. It only grows and doesn't record
// where pods are, so forks share it.
type catalog struct {
	classes      []*Shape // There is one class for each combination of namespace and labels.
	classByHash  map[uint64]int32
	classesByKey map[string]*valueIndex // This holds only the keys that a selector has asked about.

	terms        []*podTerm
	termByKey    map[termKey]int32
	termsByLabel map[label][]int32 // A term with no anchor is listed under the zero label.
}

type termKey struct {
	pods, topology string
	kind           termKind
	weight         int64
}

func newCatalog() *catalog {
	return &catalog{
		classByHash: map[uint64]int32{}, classesByKey: map[string]*valueIndex{},
		termByKey: map[termKey]int32{}, termsByLabel: map[label][]int32{},
	}
}

// identity represents a shape's namespace and labels. Copies of a shape share the pointer, so their labels don't need to be compared.
type identity struct{ hash uint64 }

func identityOf(s *Shape) *identity {
	hash := hashText(1, s.Namespace)
	for key, value := range s.Labels {
		hash += hashText(hashText(2, key), value)
	}
	return &identity{hash}
}

func (c *catalog) class(s *Shape) int32 {
	hash := s.identity.hash
	for ; ; hash++ {
		id, taken := c.classByHash[hash]
		if !taken {
			break
		}
		if known := c.classes[id]; known.identity == s.identity || known.Namespace == s.Namespace && maps.Equal(known.Labels, s.Labels) {
			return id
		}
	}
	id := int32(len(c.classes))
	c.classes, c.classByHash[hash] = append(c.classes, s), id
	return id
}

// valueIndex lists classes by their value of one label.
type valueIndex struct {
	classes map[string][]int32
	seen    int
}

func (c *catalog) classesWith(l label) []int32 {
	index := c.classesByKey[l.key]
	if index == nil {
		index = &valueIndex{classes: map[string][]int32{}}
		c.classesByKey[l.key] = index
	}
	for ; index.seen < len(c.classes); index.seen++ {
		if value, found := c.classes[index.seen].Labels[l.key]; found {
			index.classes[value] = append(index.classes[value], int32(index.seen))
		}
	}
	return index.classes[l.value]
}

func (c *catalog) term(t *podTerm) int32 {
	key := termKey{t.key, t.topologyKey, t.kind, t.weight}
	id, known := c.termByKey[key]
	if known {
		return id
	}
	id = int32(len(c.terms))
	c.terms, c.termByKey[key] = append(c.terms, t), id
	if t.selector == nil {
		return id
	}
	anchor := rarest(t.anchors(), func(l label) []int32 { return c.termsByLabel[l] })
	if anchor == nil {
		anchor = []label{{}}
	}
	for _, choice := range anchor {
		c.termsByLabel[choice] = append(c.termsByLabel[choice], id)
	}
	return id
}

// rarest returns the anchor with the fewest entries in the index, or nil if there is none.
func rarest(anchors [][]label, index func(label) []int32) []label {
	var best []label
	fewest := math.MaxInt
	for _, anchor := range anchors {
		entries := 0
		for _, choice := range anchor {
			entries += len(index(choice))
		}
		if entries < fewest {
			best, fewest = anchor, entries
		}
	}
	return best
}

// classesNear visits every class that the filter could match.
func (c *catalog) classesNear(f *podFilter, visit func(id int32)) {
	if f.selector == nil {
		return
	}
	anchor := rarest(f.anchors(), c.classesWith)
	for id := 0; anchor == nil && id < len(c.classes); id++ {
		visit(int32(id))
	}
	for _, choice := range anchor {
		for _, id := range c.classesWith(choice) {
			visit(id)
		}
	}
}

// termsNear visits, in no fixed order, every term that could match the pod.
func (c *catalog) termsNear(s *Shape, visit func(id int32)) {
	for _, id := range c.termsByLabel[label{}] {
		visit(id)
	}
	for key, value := range s.Labels {
		for _, id := range c.termsByLabel[label{key, value}] {
			visit(id)
		}
	}
}
