package placement

import (
	"fmt"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Validate returns the errors that would keep a real scheduler from starting, and notes about settings that aren't simulated.
func (c *Config) Validate() problem.List {
	var v validation
	v.sampling("percentageOfNodesToScore", c.PercentageOfNodesToScore)
	if len(c.Extenders) > 0 {
		v.notModeled("extenders", "The simulation doesn't call extenders. A real scheduler may filter out more nodes or rank them differently.")
	}
	seen := map[string]bool{}
	for i := range c.Profiles {
		p, path := &c.Profiles[i], tree.Index("profiles", i)
		if p.SchedulerName == "" && len(c.Profiles) > 1 {
			v.Required(path+".schedulerName", "")
		} else {
			v.unique(seen, path+".schedulerName", p.SchedulerName)
		}
		v.sampling(path+".percentageOfNodesToScore", p.PercentageOfNodesToScore)
		v.plugins(path+".plugins", p)
		configured := map[string]bool{}
		for j := range p.PluginConfig {
			at := tree.Index(path+".pluginConfig", j)
			v.unique(configured, at, p.PluginConfig[j].Name)
			v.args(at, &p.PluginConfig[j])
		}
	}
	return v.List
}

type validation struct{ problem.List }

func (v *validation) notModeled(path, message string) *problem.Problem {
	return v.Add(problem.Note, problem.NotModeled, path, "%s", message)
}

func (v *validation) refuse(path, format string, args ...any) {
	v.Add(problem.Error, problem.Invalid, path, "%s: %s", path, fmt.Sprintf(format, args...))
}

func (v *validation) unique(seen map[string]bool, path, value string) {
	if seen[value] {
		v.refuse(path, "Duplicate value: %q", value)
	}
	seen[value] = true
}

func (v *validation) within(path string, value, highest int64) {
	if value < 0 || value > highest {
		v.Invalid(path, value, fmt.Sprintf("not in valid range [0, %d]", highest))
	}
}

func (v *validation) sampling(path string, percentage *int64) {
	switch value := kube.Or(percentage, 100); {
	case value < 0 || value > 100:
		v.Invalid(path, value, "not in valid range [0-100]")
	case value < 100:
		v.notModeled(path, "The simulation ignores `percentageOfNodesToScore` and scores every node. "+
			"In a cluster with more than 100 nodes, a real scheduler stops searching early and may miss the best node.")
	}
}

// known looks up a plugin. It adds a note and returns nil if the plugin isn't built into Kubernetes.
func (v *validation) known(path, name string) *plugin {
	found := pluginNamed(name)
	if found == nil {
		var names []string
		for i := range registry {
			names = append(names, registry[i].name)
		}
		message := fmt.Sprintf("The plugin %s is ignored because it isn't part of the default scheduler.%s", words.Code(name), words.DidYouMean(name, names))
		v.notModeled(path+".name", message).Fix = problem.Use(words.Closest(name, names))
	}
	return found
}

func (v *validation) plugins(path string, source *Profile) {
	p, foreign := &source.Plugins, false
	for _, at := range []struct {
		name  string
		set   *PluginSet
		point point // 0 if any plugin may be listed
	}{
		{"multiPoint", &p.MultiPoint, 0}, {"preEnqueue", &p.PreEnqueue, preEnqueue}, {"queueSort", &p.QueueSort, queueSort},
		{"preFilter", &p.PreFilter, preFilter}, {"filter", &p.Filter, filter}, {"postFilter", &p.PostFilter, postFilter},
		{"preScore", &p.PreScore, preScore}, {"score", &p.Score, score}, {"bind", &p.Bind, bind},
		{"reserve", &p.Reserve, 0}, {"permit", &p.Permit, 0}, {"preBind", &p.PreBind, 0}, {"postBind", &p.PostBind, 0},
	} {
		seen, kind := map[string]bool{}, words.Capital(at.name)+"Plugin"
		for i, ref := range at.set.Enabled {
			entry := tree.Index(path+"."+at.name+".enabled", i)
			switch found := v.known(entry, ref.Name); {
			case found == nil:
				foreign = true
			case at.point != 0 && found.points&at.point == 0:
				v.refuse(entry, "plugin %q does not extend %s plugin", ref.Name, kind)
			case seen[ref.Name]:
				v.refuse(entry, "plugin %q already registered as %q", ref.Name, kind)
			}
			seen[ref.Name] = true
		}
		for i, ref := range at.set.Disabled {
			if ref.Name != "*" {
				v.known(tree.Index(path+"."+at.name+".disabled", i), ref.Name)
			}
		}
	}
	merged, shared := newProfile(source), p.shared()
	if !foreign && len(p.QueueSort.expand(queueSort, shared)) == 0 {
		v.refuse(path, "only one queue sort plugin required for profile with scheduler name %q, but got 0. Enable `PrioritySort`.", merged.name)
	}
	if !foreign && len(p.Bind.expand(bind, shared)) == 0 {
		v.refuse(path, "at least one bind plugin is needed for profile with scheduler name %q. Enable `DefaultBinder`.", merged.name)
	}
	if !p.PreEnqueue.expand(preEnqueue, shared).has("SchedulingGates") {
		v.notModeled(path, "Scheduling gates still block pods in the simulation, even though this profile disables `SchedulingGates`.")
	}
	readers := merged.filters
	if merged.scorers.has(volumeBinding) && !readers.has(volumeBinding) { // Its score reads what its pre-filter wrote.
		readers = append(slices.Clip(readers), merged.scorers[merged.scorers.index(volumeBinding)])
	}
	v.prepared(path, readers, merged.preFilters, preFilter, "preFilter")
	v.prepared(path, merged.scorers, merged.preScorers, preScore, "preScore")
}

// prepared warns about plugins that are enabled without an earlier extension point that they depend on.
func (v *validation) prepared(path string, running, earlier pluginList, step point, stepName string) {
	var names []string
	for _, p := range running {
		if p.needs&step != 0 && !earlier.has(p.name) {
			names = append(names, p.name)
		}
	}
	if names != nil {
		v.Add(problem.Warning, problem.NotModeled, path,
			"In a real scheduler, %[2]s would fail with an error without the %[1]s extension point. That failure isn't simulated. "+
				"Enable %[3]s under %[1]s too, or disable %[3]s under `multiPoint`.",
			words.Code(stepName), words.And(words.Codes(names)), words.Pick(len(names), "the plugin", "the plugins"))
	}
}
