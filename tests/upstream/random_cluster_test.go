package upstream

import (
	"fmt"
	"maps"
	"slices"
)

func manifest(apiVersion, kind, namespace, name string, fields object) object {
	metadata := object{"name": name}
	if namespace != "" {
		metadata["namespace"] = namespace
	}
	o := object{"apiVersion": apiVersion, "kind": kind, "metadata": metadata}
	maps.Copy(o, fields)
	return o
}

func labeled(o, labels object) object {
	o["metadata"].(object)["labels"] = labels
	return o
}

func (d *dice) node(id int) object {
	name, labels := fmt.Sprint("n", id), object{}
	d.maybe(96, labels, hostname, name)
	d.maybe(2, labels, hostname, "shared")
	d.maybe(90, labels, zone, pick(d, "a", "a", "b", "b", "c", "c", ""))
	d.maybe(75, labels, "rack", pick(d, "1", "2"))
	d.maybe(70, labels, "disk", pick(d, "ssd", "hdd"))
	d.maybe(80, labels, "gen", pick(d, "1", "2", "03", "5", "new"))
	room := object{"cpu": pick(d, "2", "2", "3920m", "4", "8"), "memory": pick(d, "4Gi", "4Gi", "7.5Gi", "16G"), "pods": pick(d, "110", "110", "110", "110", "3")}
	if d.chance(2) {
		delete(room, pick(d, "cpu", "memory"))
	}
	d.maybe(80, room, "ephemeral-storage", "10Gi")
	d.maybe(65, room, gpu, pick(d, "0", "2", "4"))
	d.maybe(50, room, dongle, "1")
	d.maybe(60, room, hugePages, "256Mi")
	var images []object
	for _, image := range imageSizes {
		if d.chance(d.oddities * 2) {
			images = append(images, object{"names": []string{"mirror/" + image.name, image.name}, "sizeBytes": image.size})
		}
	}
	return labeled(manifest("v1", "Node", "", name, object{
		"spec": d.nodeSpec(), "status": object{pick(d, "allocatable", "allocatable", "capacity"): room, "images": images},
	}), labels)
}

func (d *dice) nodeSpec() object {
	var taints []object
	if d.chance(d.nodeRules) {
		taints = append(taints, object{"key": "team", "value": pick(d, "a", "b"), "effect": d.effect()})
	}
	if d.chance(d.nodeRules) {
		taints = append(taints, object{"key": "sla", "value": pick(d, "800", "950", "999", "0950", "high"), "effect": d.effect()})
	}
	return object{"taints": taints, "unschedulable": d.chance(d.nodeRules / 3)}
}

func (d *dice) namespaces() []object {
	var list []object
	for _, name := range []string{"default", "shop", "lab"} {
		list = append(list, labeled(manifest("v1", "Namespace", "", name, nil), object{"env": pick(d, "prod", "test")}))
	}
	return list
}

func (d *dice) services() []object {
	var list []object
	for i := range pick(d, 0, 0, 1, 2, 4) {
		selector := pick(d, object{"app": d.app()}, object{"app": d.app()}, object{"tier": "front"}, object{"app": d.app(), "rev": "1"}, nil)
		list = append(list, manifest("v1", "Service", d.namespace(), fmt.Sprint("service", i), object{"spec": object{"selector": selector}}))
	}
	return list
}

func (d *dice) budgets() []object {
	var list []object
	for i := range pick(d, 0, 0, 1, 2, 4) {
		list = append(list, manifest("policy/v1", "PodDisruptionBudget", d.namespace(), fmt.Sprint("budget", i), object{
			"spec": object{"selector": d.selector()}, "status": object{"disruptionsAllowed": pick(d, 0, 0, 1, 2)},
		}))
	}
	return list
}

func (d *dice) configuration() object {
	if d.chance(30) {
		d.schedulers = append(d.schedulers, "other")
	}
	var profiles []object
	for _, name := range d.schedulers {
		profiles = append(profiles, object{"schedulerName": name, "plugins": d.plugins(), "pluginConfig": d.pluginConfig()})
	}
	return object{"apiVersion": "kubescheduler.config.k8s.io/v1", "kind": "KubeSchedulerConfiguration", "profiles": profiles}
}

var (
	filterPlugins = []string{
		"NodeUnschedulable", "TaintToleration", "NodeAffinity", "NodePorts", "NodeResourcesFit", "PodTopologySpread", "InterPodAffinity",
		"VolumeRestrictions", "NodeVolumeLimits", "VolumeBinding", "VolumeZone",
	}
	scorePlugins = []string{
		"TaintToleration", "NodeAffinity", "NodeResourcesFit", "PodTopologySpread", "InterPodAffinity", "NodeResourcesBalancedAllocation", "ImageLocality",
		"VolumeBinding",
	}
)

// refs returns between one and most of the named plugins, in random order.
func (d *dice) refs(most int, weighted bool, names ...string) []object {
	var list []object
	for _, i := range d.Perm(len(names))[:min(len(names), 1+d.IntN(most))] {
		ref := object{"name": names[i]}
		if weighted {
			d.maybe(75, ref, "weight", d.IntN(12))
		}
		list = append(list, ref)
	}
	return list
}

func (d *dice) pluginSet(weighted bool, names ...string) object {
	set := object{}
	d.maybe(50, set, "enabled", d.refs(4, weighted, names...))
	d.maybe(50, set, "disabled", d.refs(2, false, names...))
	return set
}

func (d *dice) plugins() object {
	plugins, everything := object{}, []object{{"name": "*"}}
	all := append(slices.Clone(filterPlugins), "NodeResourcesBalancedAllocation", "ImageLocality", "DefaultPreemption", "DynamicResources")
	d.maybe(45, plugins, "multiPoint", d.pluginSet(true, all...))
	d.maybe(30, plugins, "filter", d.pluginSet(false, filterPlugins...))
	d.maybe(40, plugins, "score", d.pluginSet(true, scorePlugins...))
	d.maybe(8, plugins, "score", object{"disabled": everything, "enabled": d.refs(3, true, scorePlugins...)})
	d.maybe(4, plugins, "filter", object{"disabled": everything, "enabled": d.refs(5, false, filterPlugins...)})
	d.maybe(6, plugins, "postFilter", object{"disabled": d.refs(1, false, "*", "DefaultPreemption", "DynamicResources")})
	d.maybe(6, plugins, "preFilter", d.pluginSet(false, "NodeAffinity", "TaintToleration"))
	d.maybe(6, plugins, "preScore", d.pluginSet(false, "NodeAffinity", "NodeResourcesFit", "NodeResourcesBalancedAllocation"))
	d.maybe(5, plugins, "multiPoint", object{
		"disabled": everything,
		"enabled":  append(d.refs(12, true, all...), object{"name": "PrioritySort"}, object{"name": "DefaultBinder"}, object{"name": "SchedulingGates"}),
	})
	return plugins
}

func (d *dice) pluginConfig() []object {
	var list []object
	add := func(percent int, name string, args object) {
		if d.chance(percent) {
			list = append(list, object{"name": name, "args": args})
		}
	}
	resources := []string{"cpu", "memory", gpu, "ephemeral-storage", hugePages, "pods"}
	strategy := object{"type": pick(d, "LeastAllocated", "MostAllocated", "RequestedToCapacityRatio")}
	d.maybe(60, strategy, "resources", d.refs(5, true, resources...))
	if strategy["type"] == "RequestedToCapacityRatio" {
		var shape []object
		for at := pick(d, 0, 0, 20); at <= 100; at += pick(d, 13, 30, 50, 100) {
			shape = append(shape, object{"utilization": at, "score": d.IntN(11)})
		}
		strategy["requestedToCapacityRatio"] = object{"shape": shape}
	}
	fit := object{}
	d.maybe(85, fit, "scoringStrategy", strategy)
	d.maybe(25, fit, "ignoredResources", []string{pick(d, gpu, "cpu", hugePages)})
	d.maybe(25, fit, "ignoredResourceGroups", []string{pick(d, "example.com", "vendor.io")})
	add(65, "NodeResourcesFit", fit)
	add(30, "NodeResourcesBalancedAllocation", object{"resources": d.refs(6, false, resources...)})
	add(30, "InterPodAffinity", object{"hardPodAffinityWeight": pick(d, 0, 1, 40), "ignorePreferredTermsOfExistingPods": d.chance(50)})
	add(30, "PodTopologySpread", object{"defaultingType": "List", "defaultConstraints": some(d, 2, d.spread)[d.IntN(4)/3:]})
	add(20, "VolumeBinding", object{"shape": []object{{"utilization": 0, "score": d.IntN(4)}, {"utilization": pick(d, 40, 100), "score": 10}}})
	add(20, "NodeAffinity", object{"addedAffinity": d.nodeAffinity(45)})
	return list
}
