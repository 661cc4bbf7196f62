package placement

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/problem"
	"github.com/kubewhen/kubewhen/internal/tree"
	"github.com/kubewhen/kubewhen/internal/words"
)

// Validate gives the errors with which a real scheduler would refuse to start, and notes on what is not modelled.
func (c *Config) Validate() problem.List {
	var v validation
	v.sampling("percentageOfNodesToScore", c.PercentageOfNodesToScore)
	if len(c.Extenders) > 0 {
		v.notModelled("extenders", "Extenders are not called, so a real scheduler may refuse more nodes or rank them differently.")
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

func (v *validation) notModelled(path, message string) *problem.Problem {
	return v.Add(problem.Note, "not-modelled", path, "%s", message)
}

func (v *validation) refuse(path, format string, args ...any) {
	v.Add(problem.Error, "invalid", path, "%s: %s", path, fmt.Sprintf(format, args...))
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
		v.notModelled(path, "Every node is scored here. With over 100 nodes, a real scheduler stops at this share and may miss the best.")
	}
}

// known looks a plugin up, and notes it if it is not one of Kubernetes' own.
func (v *validation) known(path, name string) *plugin {
	found := pluginNamed(name)
	if found == nil {
		var names []string
		for i := range registry {
			names = append(names, registry[i].name)
		}
		message := fmt.Sprintf("The plugin %q is not in the default scheduler, and is passed over.%s", name, words.DidYouMean(name, names))
		v.notModelled(path+".name", message).Fix = problem.Use(words.Closest(name, names))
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
		v.refuse(path, "only one queue sort plugin required for profile with scheduler name %q, but got 0. Enable PrioritySort.", merged.name)
	}
	if !foreign && len(p.Bind.expand(bind, shared)) == 0 {
		v.refuse(path, "at least one bind plugin is needed for profile with scheduler name %q. Enable DefaultBinder.", merged.name)
	}
	if !p.PreEnqueue.expand(preEnqueue, shared).has("SchedulingGates") {
		v.notModelled(path, "Scheduling gates hold a pod back here, although this profile switches SchedulingGates off.")
	}
	v.prepared(path, merged.filters, merged.preFilters, preFilter, "preFilter")
	v.prepared(path, merged.scorers, merged.preScorers, preScore, "preScore")
}

// prepared warns of plugins that run without the earlier step that they read from.
func (v *validation) prepared(path string, running, earlier pluginList, step point, stepName string) {
	var names []string
	for _, p := range running {
		if p.needs&step != 0 && !earlier.has(p.name) {
			names = append(names, p.name)
		}
	}
	if names != nil {
		v.Add(problem.Warning, "not-modelled", path,
			"Without %[1]s, %[2]s would fail with an error in a real scheduler, which is not modelled. Enable %[1]s too, or disable the plugin under multiPoint.",
			stepName, words.And(names))
	}
}

func (v *validation) args(path string, config *PluginConfig) {
	found := v.known(path, config.Name)
	if found == nil {
		return
	}
	args, allowed := &config.Args, strings.Fields(found.args+" apiVersion kind")
	path += ".args"
	for _, name := range args.written {
		if found.args != "" && !slices.Contains(allowed, name) {
			v.Add(problem.Error, "unknown-field", path+"."+name, "unknown field %q for %s.%s", name, config.Name, words.DidYouMean(name, allowed))
		}
	}
	switch config.Name {
	case nodeResourcesFit:
		v.fitArgs(path, args)
	case podTopologySpread:
		v.spreadArgs(path, args)
	case interPodAffinity:
		v.within(path+".hardPodAffinityWeight", kube.Or(args.HardPodAffinityWeight, 1), 100)
	case nodeAffinity:
		v.addedAffinity(path+".addedAffinity", kube.Or(args.AddedAffinity, kube.NodeAffinity{}))
	case balancedAllocation:
		seen := map[string]bool{}
		for i, resource := range args.Resources {
			at := tree.Index(path+".resources", i)
			if v.unique(seen, at+".name", resource.Name); resource.Weight != 0 && resource.Weight != 1 {
				v.Invalid(at+".weight", resource.Weight, "must be 1")
			}
		}
	case defaultPreemption:
		v.notModelled(path, "Preemption weighs every node here, whatever these arguments say.")
	}
}

func (v *validation) labelKey(path, key string) {
	if fault := kube.QualifiedNameFault(key); fault != "" {
		v.Invalid(path, key, fault)
	}
}

func (v *validation) fitArgs(path string, args *Args) {
	for i, name := range args.IgnoredResources {
		v.labelKey(tree.Index(path+".ignoredResources", i), name)
	}
	for i, group := range args.IgnoredResourceGroups {
		at := tree.Index(path+".ignoredResourceGroups", i)
		if v.labelKey(at, group); strings.Contains(group, "/") {
			v.Invalid(at, group, "resource group name can't contain '/'")
		}
	}
	strategy := args.ScoringStrategy
	if strategy == nil {
		return
	}
	path += ".scoringStrategy"
	v.OneOf(path+".type", strategy.Type, "LeastAllocated", mostAllocated, capacityRatio)
	for i, resource := range strategy.Resources {
		if resource.Weight < 0 || resource.Weight > 100 {
			v.Invalid(tree.Index(path+".resources", i)+".weight", resource.Weight, "resource weight of "+resource.Name+" not in valid range (0, 100]")
		}
	}
	path += ".requestedToCapacityRatio"
	switch curve := strategy.RequestedToCapacityRatio; {
	case strategy.Type != capacityRatio && curve != nil:
		v.Forbidden(path, "must be nil when type is not RequestedToCapacityRatio")
	case strategy.Type != capacityRatio:
	case curve == nil:
		v.Required(path, "must be specified when type is RequestedToCapacityRatio")
	case len(curve.Shape) == 0:
		v.Required(path+".shape", "at least one point must be specified")
	default:
		for i, corner := range curve.Shape {
			at := tree.Index(path+".shape", i)
			if i > 0 && corner.Utilization <= curve.Shape[i-1].Utilization {
				v.Invalid(at+".utilization", corner.Utilization, "values must be sorted in increasing order")
			}
			v.within(at+".utilization", corner.Utilization, 100)
			v.within(at+".score", corner.Score, 10)
		}
	}
}

func (v *validation) spreadArgs(path string, args *Args) {
	defaulting := cmp.Or(args.DefaultingType, "System")
	v.OneOf(path+".defaultingType", defaulting, "System", "List")
	if defaulting == "System" && len(args.DefaultConstraints) > 0 {
		v.Invalid(path+".defaultingType", defaulting, "when .defaultConstraints are not empty").Fix = problem.Use("List")
	}
	seen := map[string]bool{}
	for i := range args.DefaultConstraints {
		c, at := &args.DefaultConstraints[i], tree.Index(path+".defaultConstraints", i)
		if c.MaxSkew <= 0 {
			v.Invalid(at+".maxSkew", c.MaxSkew, "not in valid range (0, inf)")
		}
		if c.TopologyKey == "" {
			v.Required(at+".topologyKey", "can not be empty")
		} else {
			v.labelKey(at+".topologyKey", c.TopologyKey)
		}
		if c.WhenUnsatisfiable == "" {
			v.Required(at+".whenUnsatisfiable", "can not be empty")
		} else {
			v.OneOf(at+".whenUnsatisfiable", c.WhenUnsatisfiable, doNotSchedule, scheduleAnyway)
		}
		if c.LabelSelector != nil {
			v.Forbidden(at+".labelSelector", "constraint must not define a selector, as they deduced for each pod")
		}
		v.unique(seen, at, "{"+c.TopologyKey+", "+c.WhenUnsatisfiable+"}")
	}
}

func (v *validation) addedAffinity(path string, added kube.NodeAffinity) {
	for i, term := range kube.Or(added.Required, kube.NodeSelector{}).NodeSelectorTerms {
		v.nodeTerm(tree.Index(path+".requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms", i), term)
	}
	for i, term := range added.Preferred {
		v.nodeTerm(tree.Index(path+".preferredDuringSchedulingIgnoredDuringExecution", i)+".preference", term.Preference)
	}
}

func (v *validation) nodeTerm(path string, term kube.NodeTerm) {
	for i, r := range term.MatchExpressions {
		at := tree.Index(path+".matchExpressions", i)
		v.labelKey(at+".key", r.Key)
		v.OneOf(at+".operator", r.Operator, "In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt")
		_, notNumber := strconv.ParseInt(strings.Join(r.Values, ","), 10, 64)
		switch {
		case (r.Operator == "In" || r.Operator == "NotIn") && len(r.Values) == 0:
			v.Invalid(at+".values", r.Values, "for 'in', 'notin' operators, values set can't be empty")
		case (r.Operator == "Exists" || r.Operator == "DoesNotExist") && len(r.Values) > 0:
			v.Invalid(at+".values", r.Values, "values set must be empty for exists and does not exist")
		case (r.Operator == "Gt" || r.Operator == "Lt") && notNumber != nil:
			v.Invalid(at+".values", r.Values, "for 'Gt', 'Lt' operators, exactly one value is required, and it must be an integer")
		}
	}
	for i, r := range term.MatchFields {
		at := tree.Index(path+".matchFields", i)
		if v.OneOf(at+".operator", r.Operator, "In", "NotIn"); len(r.Values) != 1 {
			v.Invalid(at+".values", r.Values, "must have one element")
		}
	}
}
