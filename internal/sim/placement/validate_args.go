package placement

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func (v *validation) args(path string, config *PluginConfig) {
	found := v.known(path, config.Name)
	if found == nil {
		return
	}
	args, allowed := &config.Args, strings.Fields(found.args+" apiVersion kind")
	path += ".args"
	for _, name := range args.written {
		if found.args != "" && !slices.Contains(allowed, name) {
			v.Add(problem.Error, problem.UnknownField, path+"."+name, "unknown field %q. The %s plugin has no such argument.%s",
				name, words.Code(config.Name), words.DidYouMean(name, allowed))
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
			v.unique(seen, at+".name", resource.Name)
			if resource.Weight != 0 && resource.Weight != 1 {
				v.Invalid(at+".weight", resource.Weight, "must be 1")
			}
		}
	case volumeBinding:
		v.curve(path+".shape", args.Shape)
	case defaultPreemption:
		v.notModeled(path, "The simulation ignores these arguments and considers every node for preemption.")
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
		v.labelKey(at, group)
		if strings.Contains(group, "/") {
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
		v.curve(path+".shape", curve.Shape)
	}
}

func (v *validation) curve(path string, shape []CurvePoint) {
	for i, corner := range shape {
		at := tree.Index(path, i)
		if i > 0 && corner.Utilization <= shape[i-1].Utilization {
			v.Invalid(at+".utilization", corner.Utilization, "values must be sorted in increasing order")
		}
		v.within(at+".utilization", corner.Utilization, 100)
		v.within(at+".score", corner.Score, 10)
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
		v.OneOf(at+".operator", r.Operator, "In", "NotIn")
		if len(r.Values) != 1 {
			v.Invalid(at+".values", r.Values, "must have one element")
		}
	}
}
