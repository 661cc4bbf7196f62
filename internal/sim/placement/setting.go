package placement

import (
	"cmp"
	"maps"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
)

// Setting is the part of a cluster that seldom changes. It is immutable, so a change replaces it.
type Setting struct {
	Config      *Config                // nil for the default profile
	Comparisons bool                   // the gate for Gt and Lt tolerations
	Namespaces  map[string]kube.Labels // every namespace also has kubernetes.io/metadata.name, listed here or not
	Services    []*kube.Service
	// Pack, if nonzero, makes all pods rank tied nodes in the same order, zone by zone. The value seeds that order.
	Pack uint64
	// Steering, if set, chooses among the feasible nodes instead of the scores.
	Steering *Steering
	// These maps are keyed by name.
	Classes  map[string]*kube.StorageClass
	CSINodes map[string]*kube.CSINode
	Drivers  map[string]*kube.CSIDriver
}

// setting is a Setting with its profiles resolved and its lookups cached.
type setting struct {
	*Setting
	matcher    taint.Matcher
	profiles   []*profile
	namespaces map[string]kube.Labels    // filled as needed
	services   map[label][]*kube.Service // by one label of the selector; nil until needed
}

func newSetting(s *Setting) *setting {
	ready := &setting{Setting: s, matcher: taint.Matcher{Comparisons: s.Comparisons}, namespaces: map[string]kube.Labels{}}
	if s.Config != nil {
		for i := range s.Config.Profiles {
			ready.profiles = append(ready.profiles, newProfile(&s.Config.Profiles[i]))
		}
	}
	if ready.profiles == nil {
		ready.profiles = []*profile{newProfile(&Profile{})}
	}
	return ready
}

// profileFor returns the pod's profile, or the first profile if none matches.
func (s *setting) profileFor(shape *Shape) *profile {
	for _, p := range s.profiles {
		if p.name == cmp.Or(shape.Spec.SchedulerName, defaultScheduler) {
			return p
		}
	}
	return s.profiles[0]
}

func (s *setting) namespaceLabels(name string) kube.Labels {
	labels, known := s.namespaces[name]
	if !known {
		labels = s.Namespaces[name].With("kubernetes.io/metadata.name", name)
		s.namespaces[name] = labels
	}
	return labels
}

// siblings selects the pods that share all of the pod's Services and its owner. It is nil if the pod has neither.
func (s *setting) siblings(shape *Shape) *kube.Selector {
	if s.services == nil {
		s.services = map[label][]*kube.Service{}
		for _, service := range s.Services {
			if keys := kube.Keys(service.Spec.Selector); len(keys) > 0 {
				first := label{keys[0], service.Spec.Selector[keys[0]]}
				s.services[first] = append(s.services[first], service)
			}
		}
	}
	shared := kube.Labels{}
	for key, value := range shape.Labels {
		for _, service := range s.services[label{key, value}] {
			if cmp.Or(service.Metadata.Namespace, "default") == shape.Namespace && shape.Labels.Contains(service.Spec.Selector) {
				maps.Copy(shared, service.Spec.Selector)
			}
		}
	}
	selector := kube.Or(shape.owner, kube.Selector{})
	selector.MatchExpressions = slices.Clip(selector.MatchExpressions)
	for _, key := range kube.Keys(shared) {
		if value, found := selector.MatchLabels[key]; !found || value != shared[key] {
			selector.MatchExpressions = append(selector.MatchExpressions, kube.Requirement{Key: key, Operator: "In", Values: []string{shared[key]}})
		}
	}
	if selector.Empty() {
		return nil
	}
	return &selector
}
