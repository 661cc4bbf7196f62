package upstream

import (
	"fmt"
	"math/rand/v2"
)

// object is a manifest, or a part of one, as a user writes it.
type object = map[string]any

const (
	hostname  = "kubernetes.io/hostname"
	zone      = "topology.kubernetes.io/zone"
	gpu       = "example.com/gpu"
	dongle    = "vendor.io/dongle"
	hugePages = "hugepages-2Mi"
	required  = "requiredDuringSchedulingIgnoredDuringExecution"
	preferred = "preferredDuringSchedulingIgnoredDuringExecution"
)

// dice generates one random cluster. Each cluster favors a few kinds of constraint, because one that used them all equally would seldom schedule a pod.
type dice struct {
	*rand.Rand
	nodeCount int
	// These are the percentages of pods that use node constraints, inter-pod constraints, unusual resources and storage.
	nodeRules, podRules, oddities, storage int
	crowded, configured                    bool
	schedulers                             []string
}

func newDice(seed int) *dice {
	d := &dice{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), schedulers: []string{"default-scheduler"}}
	d.nodeCount = pick(d, 1, 2, 3, 3, 4, 4, 5, 6, 7, 9, 14)
	d.nodeRules, d.podRules, d.oddities = pick(d, 0, 5, 15, 35), pick(d, 0, 10, 25, 45), pick(d, 0, 10, 30)
	d.crowded = d.chance(45)
	return d
}

func (d *dice) chance(percent int) bool { return d.IntN(100) < percent }

func pick[T any](d *dice, choices ...T) T { return choices[d.IntN(len(choices))] }

// some returns a list with between one and most entries.
func some[T any](d *dice, most int, entry func() T) []T {
	list := make([]T, 1+d.IntN(most))
	for i := range list {
		list[i] = entry()
	}
	return list
}

func (d *dice) maybe(percent int, o object, key string, value any) {
	if d.chance(percent) {
		o[key] = value
	}
}

func (d *dice) nodeName() string { return fmt.Sprint("n", d.IntN(d.nodeCount+1)) }
func (d *dice) namespace() string {
	return pick(d, "default", "default", "default", "default", "shop", "lab")
}
func (d *dice) app() string      { return pick(d, "web", "web", "db", "cache") }
func (d *dice) topology() string { return pick(d, hostname, hostname, zone, zone, "rack") }
func (d *dice) effect() string {
	return pick(d, "NoSchedule", "PreferNoSchedule", "PreferNoSchedule", "NoExecute")
}

func (d *dice) podLabels() object {
	labels := object{}
	d.maybe(92, labels, "app", d.app())
	d.maybe(40, labels, "tier", pick(d, "front", "back"))
	d.maybe(50, labels, "rev", pick(d, "1", "2"))
	return labels
}

func (d *dice) selector() object {
	switch d.IntN(14) {
	case 0:
		return object{}
	case 1:
		return nil
	case 2:
		return object{"matchExpressions": []object{{"key": "tier", "operator": pick(d, "Exists", "DoesNotExist")}}}
	case 3, 4:
		return object{"matchExpressions": []object{{"key": "app", "operator": pick(d, "In", "In", "NotIn"), "values": some(d, 3, d.app)}}}
	case 5:
		return object{"matchLabels": object{"app": d.app(), "tier": pick(d, "front", "back")}}
	}
	return object{"matchLabels": object{"app": d.app()}}
}

func (d *dice) resources() object {
	amounts := object{}
	if d.crowded {
		d.maybe(90, amounts, "cpu", pick(d, "250m", "500m", "0.7", "1", "1", "1500m"))
	} else {
		d.maybe(70, amounts, "cpu", pick(d, "0", "0.0005", "50m", "100m", "333m", "0.6"))
	}
	d.maybe(65, amounts, "memory", pick(d, "0", "64Mi", "300M", "0.3Gi", "512Mi", "1.1Gi"))
	d.maybe(d.oddities/2, amounts, "ephemeral-storage", pick(d, "0", "1Gi", "6Gi"))
	limits := object{}
	d.maybe(d.oddities/2, limits, gpu, pick(d, 0, 1, 1, 2))
	d.maybe(d.oddities/4, limits, dongle, "1")
	d.maybe(d.oddities/4, limits, hugePages, pick(d, "2Mi", "64Mi"))
	d.maybe(10, limits, "cpu", "2")
	if d.chance(12) {
		return object{"limits": amounts}
	}
	return object{"requests": amounts, "limits": limits}
}

var imageSizes = []struct {
	name string
	size int64
}{{"app:1", 800 << 20}, {"app:latest", 2100 << 20}, {"registry.example:5000/db:latest", 333_333_333}, {"tiny:1", 5 << 20}}

func (d *dice) image() string {
	return pick(d, "app:1", "app", "registry.example:5000/db", "tiny:1", "rare:2")
}

func (d *dice) containers(prefix string, count int) []object {
	list := make([]object, count)
	for i := range list {
		list[i] = object{"name": fmt.Sprint(prefix, i), "image": d.image(), "resources": d.resources()}
		port := object{"containerPort": pick(d, 80, 443)}
		d.maybe(75, port, "hostPort", port["containerPort"])
		d.maybe(25, port, "protocol", pick(d, "TCP", "UDP"))
		d.maybe(35, port, "hostIP", pick(d, "0.0.0.0", "10.0.0.1", "10.0.0.2"))
		d.maybe(d.oddities, list[i], "ports", []object{port})
		if prefix == "init" {
			d.maybe(45, list[i], "restartPolicy", "Always")
		}
	}
	return list
}

func (d *dice) toleration() object {
	t := pick(d,
		object{"operator": "Exists"},
		object{"key": pick(d, "team", "sla", "node.kubernetes.io/unschedulable"), "operator": "Exists"},
		object{"key": "team", "value": pick(d, "a", "b")},
		object{"key": "sla", "operator": pick(d, "Gt", "Lt"), "value": pick(d, "900", "950", "990")},
	)
	d.maybe(40, t, "effect", d.effect())
	return t
}

func (d *dice) nodeTerm() object {
	term := object{}
	d.maybe(88, term, "matchExpressions", some(d, 2, func() object {
		return pick(d,
			object{"key": zone, "operator": pick(d, "In", "NotIn"), "values": some(d, 3, func() string { return pick(d, "a", "b", "c") })},
			object{"key": pick(d, "disk", "rack"), "operator": pick(d, "Exists", "DoesNotExist")},
			object{"key": "gen", "operator": pick(d, "Gt", "Lt"), "values": []string{pick(d, "1", "3", "04")}},
		)
	}))
	d.maybe(25, term, "matchFields", some(d, 2, func() object {
		return object{"key": "metadata.name", "operator": pick(d, "In", "In", "NotIn"), "values": []string{d.nodeName()}}
	}))
	return term
}

func (d *dice) nodeAffinity(percent int) object {
	affinity := object{}
	d.maybe(percent, affinity, required, object{"nodeSelectorTerms": some(d, 2, d.nodeTerm)})
	d.maybe(percent*3/2, affinity, preferred, some(d, 3, func() object { return object{"weight": 1 + d.IntN(100), "preference": d.nodeTerm()} }))
	return affinity
}

func (d *dice) podTerm() object {
	term := object{"topologyKey": d.topology(), "labelSelector": d.selector()}
	d.maybe(15, term, "namespaces", some(d, 2, d.namespace))
	d.maybe(20, term, "namespaceSelector", pick(d,
		object{}, object{"matchLabels": object{"env": "prod"}}, object{"matchLabels": object{"kubernetes.io/metadata.name": d.namespace()}}))
	d.maybe(20, term, pick(d, "matchLabelKeys", "mismatchLabelKeys"), []string{"rev"})
	return term
}

func (d *dice) podAffinity(requiredPercent int) object {
	affinity := object{}
	if d.chance(requiredPercent) {
		affinity[required] = some(d, pick(d, 1, 2), d.podTerm)
	}
	if d.chance(d.podRules) {
		affinity[preferred] = some(d, 2, func() object { return object{"weight": 1 + d.IntN(100), "podAffinityTerm": d.podTerm()} })
	}
	return affinity
}

func (d *dice) spread() object {
	c := object{"maxSkew": pick(d, 1, 1, 1, 2, 3), "topologyKey": d.topology(), "whenUnsatisfiable": pick(d, "DoNotSchedule", "ScheduleAnyway")}
	if c["whenUnsatisfiable"] == "DoNotSchedule" {
		d.maybe(25, c, "minDomains", 1+d.IntN(4))
	}
	d.maybe(30, c, "nodeAffinityPolicy", pick(d, "Honor", "Ignore"))
	d.maybe(30, c, "nodeTaintsPolicy", pick(d, "Honor", "Ignore"))
	return c
}

var priorities = []int{-5, 0, 10, 50, 1000}

// podSpec returns a random pod spec. It may be invalid, in which case the caller generates another.
func (d *dice) podSpec(pending bool) object {
	priority, apps := pick(d, priorities[:4]...), pick(d, 1, 1, 1, 2)
	if pending {
		priority = pick(d, 0, 10, 50, 1000, 1000)
	}
	spec := object{"containers": d.containers("app", apps), "priority": priority, "priorityClassName": fmt.Sprint("p", priority)}
	if d.chance(d.oddities) {
		spec["initContainers"] = d.containers("init", 1+d.IntN(3))
	}
	if d.chance(d.oddities / 2) {
		amounts := object{}
		d.maybe(60, amounts, "cpu", pick(d, "1", "2", "2500m"))
		d.maybe(60, amounts, "memory", pick(d, "1Gi", "2.7Gi"))
		d.maybe(15, amounts, hugePages, "128Mi")
		spec["resources"] = pick(d, object{"requests": amounts}, object{"limits": amounts}, object{"requests": amounts, "limits": amounts})
	}
	d.maybe(d.oddities/2, spec, "overhead", pick(d, object{"cpu": "250m"}, object{"memory": "120Mi"}, object{"cpu": "10m", "memory": "0.1Gi"}))
	d.maybe(d.oddities/3, spec, "hostNetwork", true)
	d.maybe(d.oddities/2, spec, "volumes", []object{{"name": "data", "image": object{"reference": d.image()}}})
	d.maybe(55, spec, "tolerations", some(d, 3, d.toleration))
	d.maybe(d.nodeRules/2, spec, "nodeSelector", pick(d, object{"disk": "ssd"}, object{zone: "a"}, object{"disk": "hdd", "rack": "1"}))
	if pending && d.chance(6) {
		spec["preemptionPolicy"], spec["priorityClassName"] = "Never", fmt.Sprint("patient", priority)
	}
	spec["schedulerName"] = pick(d, d.schedulers...)
	antiPercent := d.podRules
	if !pending {
		antiPercent /= 3
	}
	d.maybe(90, spec, "affinity", object{
		"nodeAffinity": d.nodeAffinity(d.nodeRules), "podAffinity": d.podAffinity(d.podRules / 2), "podAntiAffinity": d.podAffinity(antiPercent),
	})
	if pending && d.chance(d.podRules*3/2) {
		spec["topologySpreadConstraints"] = some(d, 3, func() object {
			c := d.spread()
			c["labelSelector"] = d.selector()
			d.maybe(20, c, "matchLabelKeys", []string{"rev"})
			return c
		})
	}
	return spec
}

// resizing adds the status fields that a kubelet reports in the middle of an in-place resize.
func (d *dice) resizing(spec, status object) {
	amounts := func() object {
		return pick(d, object{"cpu": "100m"}, object{"cpu": "1200m", "memory": "100Mi"}, object{"cpu": "400m", "memory": "1500Mi"})
	}
	for _, field := range [][2]string{{"containers", "containerStatuses"}, {"initContainers", "initContainerStatuses"}} {
		containers, _ := spec[field[0]].([]object)
		var statuses []object
		for _, c := range containers {
			entry := object{"name": c["name"]}
			d.maybe(70, entry, "allocatedResources", amounts())
			d.maybe(60, entry, "resources", object{"requests": amounts()})
			statuses = append(statuses, entry)
		}
		status[field[1]] = statuses
	}
	d.maybe(40, status, "conditions", []object{{"type": "PodResizePending", "status": "True", "reason": pick(d, "Infeasible", "Deferred")}})
}
