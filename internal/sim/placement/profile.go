package placement

import (
	"cmp"

	"github.com/kubewhen/kubewhen/internal/kube"
)

const defaultScheduler = "default-scheduler"

// profile is a Profile merged with the defaults.
type profile struct {
	hooks
	name                                                  string
	preFilters, filters, postFilters, preScorers, scorers pluginList
	weights                                               []int64 // of the scorers
	enforced                                              reasons // the reasons that the enabled filters can give

	fit, spread, podAffinity Args
	strategy                 ScoringStrategy
	balanced                 []WeightedResource
	addedAffinity            kube.NodeAffinity
	volumeShape              []CurvePoint
}

type pluginList []*plugin

func (l pluginList) index(name string) int {
	for i, p := range l {
		if p.name == name {
			return i
		}
	}
	return -1
}

func (l pluginList) has(name string) bool { return l.index(name) >= 0 }

func newProfile(source *Profile) *profile {
	plugins, shared := &source.Plugins, source.Plugins.shared()
	p := &profile{
		hooks:       newHooks(),
		name:        cmp.Or(source.SchedulerName, defaultScheduler),
		preFilters:  plugins.PreFilter.expand(preFilter, shared),
		filters:     plugins.Filter.expand(filter, shared),
		postFilters: plugins.PostFilter.expand(postFilter, shared),
		preScorers:  plugins.PreScore.expand(preScore, shared),
		scorers:     plugins.Score.expand(score, shared),
		enforced:    cuts,

		fit: source.args(nodeResourcesFit), spread: source.args(podTopologySpread), podAffinity: source.args(interPodAffinity),
		balanced:      orCPUAndMemory(source.args(balancedAllocation).Resources),
		volumeShape:   source.args(volumeBinding).Shape,
		addedAffinity: kube.Or(source.args(nodeAffinity).AddedAffinity, kube.NodeAffinity{}),
	}
	p.strategy = kube.Or(p.fit.ScoringStrategy, ScoringStrategy{})
	p.strategy.Resources = orCPUAndMemory(p.strategy.Resources)
	for _, f := range p.filters {
		p.enforced |= f.refuses()
	}
	for _, scorer := range p.scorers {
		ref := cmp.Or(findRef(plugins.Score.Enabled, scorer.name), findRef(shared, scorer.name))
		p.weights = append(p.weights, cmp.Or(ref.Weight, 1))
	}
	return p
}

func orCPUAndMemory(resources []WeightedResource) []WeightedResource {
	if len(resources) == 0 {
		return []WeightedResource{{Name: kube.CPU}, {Name: kube.Memory}}
	}
	return resources
}

func (p *Profile) args(plugin string) Args {
	for i := range p.PluginConfig {
		if p.PluginConfig[i].Name == plugin {
			return p.PluginConfig[i].Args
		}
	}
	return Args{}
}

func findRef(refs []PluginRef, name string) *PluginRef {
	for i := range refs {
		if refs[i].Name == name {
			return &refs[i]
		}
	}
	return nil
}

func (s *PluginSet) disables(name string) bool {
	return findRef(s.Disabled, name) != nil || findRef(s.Disabled, "*") != nil
}

// shared returns the multiPoint list. The remaining defaults come first, with any overrides applied, followed by the added plugins.
func (p *Plugins) shared() []PluginRef {
	var refs []PluginRef
	for i := range registry {
		if name := registry[i].name; !p.MultiPoint.disables(name) {
			refs = append(refs, kube.Or(findRef(p.MultiPoint.Enabled, name), PluginRef{name, registry[i].weight}))
		}
	}
	for _, ref := range p.MultiPoint.Enabled {
		if findRef(refs, ref.Name) == nil {
			refs = append(refs, ref)
		}
	}
	return refs
}

// expand lists one extension point's plugins in order. First come the multiPoint plugins that it also enables explicitly,
// then the rest of multiPoint, and then its other plugins.
func (s *PluginSet) expand(at point, shared []PluginRef) pluginList {
	var list pluginList
	add := func(name string, wanted bool) {
		if p := pluginNamed(name); wanted && p != nil && p.points&at != 0 && !list.has(name) {
			list = append(list, p)
		}
	}
	for _, ref := range s.Enabled {
		add(ref.Name, findRef(shared, ref.Name) != nil && !s.disables(ref.Name))
	}
	for _, ref := range shared {
		add(ref.Name, !s.disables(ref.Name))
	}
	for _, ref := range s.Enabled {
		add(ref.Name, true)
	}
	return list
}

// cuts are the reasons that pre-filters give.
var cuts = notNamed | termsConflict | claimFault

// first keeps only the reasons of the first filter that fails, because upstream reports only those.
func (p *profile) first(r reasons) reasons {
	if cut := r & cuts; cut != 0 {
		return cut
	}
	if f := p.firstFilter(r); f != nil {
		return r & f.refuses()
	}
	return 0
}

func (p *profile) firstFilter(r reasons) *plugin {
	for _, f := range p.filters {
		if r&f.refuses() != 0 {
			return f
		}
	}
	return nil
}
