package placement

import (
	"fmt"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

var (
	noDriver       = reason(" CSI driver is not installed on the node") // This follows the driver's name.
	noClaim        = unresolvableReason("looking up PVC ")              // This appears only if the profile disables the pre-filters that check PVCs.
	tooManyVolumes = reason("node(s) exceed max volume count")
)

var nodeVolumeLimitsPlugin = plugin{
	name: "NodeVolumeLimits", points: filtering,
	filter: &filterRule{
		refuses: noDriver | noClaim | tooManyVolumes, prepare: prepareLimits, checkAmongPeers: checkLimits,
		requeue: ifStorage(NodeChanged | PodLeft), explain: explainLimits,
		one: "is unable to attach the pod's volume", many: "are unable to attach the pod's volume",
	},
}

// handle identifies a volume to its CSI driver.
type handle struct {
	driver, name string
	inTree       bool // An in-tree volume counts only on a node that has a CSINode.
}

// handlesOf appends the pod's volume handles that aren't listed yet. An unbound PVC counts as the volume that it will get.
func handlesOf(a *attempt, pod *Pod, handles []handle) []handle {
	add := func(h handle) {
		if h.driver != "" && h.name != "" && !slices.ContainsFunc(handles, func(o handle) bool { return o.driver == h.driver && o.name == h.name }) {
			handles = append(handles, h)
		}
	}
	var room [4]use
	for _, u := range a.usesOf(pod, room[:0]) {
		if u.volume != nil {
			driver, name := u.volume.Driver()
			add(handle{driver, name, u.volume.Spec.CSI == nil})
		} else if u.claim != nil && a.setting.classOf(u.claim) != nil {
			provisioner := a.setting.classOf(u.claim).Provisioner
			known, _ := kube.FindProvisioner(provisioner, nil)
			add(handle{known.Name, "claim " + u.claim.Key(), known.Name != provisioner})
		}
	}
	for i := range pod.Shape.Spec.Volumes {
		driver, name := pod.Shape.Spec.Volumes[i].Migrated()
		add(handle{driver, name, true})
	}
	return handles
}

func prepareLimits(a *attempt) bool {
	v := &a.volumes
	if !v.active {
		return false
	}
	if at := slices.IndexFunc(v.uses, func(u use) bool { return u.claim == nil }); at >= 0 {
		v.lookup = a.shape.Namespace + "/" + v.uses[at].name + ": " + v.uses[at].notFound().Reason
		return true
	}
	if len(a.setting.CSINodes)+len(a.setting.Drivers) == 0 {
		return false
	}
	v.handles = handlesOf(a, a.pod, nil)
	return v.handles != nil
}

// overflow describes a driver whose volume limit would be exceeded on a node.
type overflow struct {
	driver           string
	has, adds, limit int64
}

func judgeLimits(a *attempt, id int32, t *trial) (reasons, overflow) {
	if a.volumes.lookup != "" {
		return noClaim, overflow{}
	}
	node, own, limited := a.setting.CSINodes[a.hosts[id].Name], a.volumes.handles, false
	for _, h := range own {
		installed := node.Driver(h.driver)
		if driver := a.setting.Drivers[h.driver]; installed == nil && driver != nil && driver.Spec.PreventPodSchedulingIfMissing && (node != nil || !h.inTree) {
			a.volumes.missing = h.driver
			return noDriver, overflow{driver: h.driver}
		}
		limited = limited || installed != nil && installed.Allocatable.Count != nil
	}
	if !limited {
		return 0, overflow{}
	}
	var attached []handle
	a.podsOn(id, t, func(other *Pod) {
		if other.Shape.Spec.HasStorage() {
			attached = handlesOf(a, other, attached)
		}
	})
	for _, h := range own {
		o := overflow{driver: h.driver, limit: kube.Or(kube.Or(node.Driver(h.driver), kube.NodeDriver{}).Allocatable.Count, unlimited)}
		for _, other := range attached {
			o.has += int64(one(other.driver == h.driver))
		}
		for _, wanted := range own {
			isThere := slices.ContainsFunc(attached, func(other handle) bool { return other.driver == wanted.driver && other.name == wanted.name })
			o.adds += int64(one(wanted.driver == h.driver && !isThere))
		}
		if o.limit != unlimited && o.adds > 0 && o.has+o.adds > o.limit {
			return tooManyVolumes, o
		}
	}
	return 0, overflow{}
}

func checkLimits(a *attempt, id int32, t *trial) reasons {
	r, _ := judgeLimits(a, id, t)
	return r
}

func explainLimits(a *attempt, t *trial) []Refusal {
	r, o := judgeLimits(a, t.id, t)
	if r == noClaim {
		return []Refusal{{Reason: r.wording() + a.volumes.lookup, Path: "volumes", Details: []string{"One of the pod's PVCs doesn't exist."}}}
	}
	if r == noDriver {
		detail := fmt.Sprintf("The pod needs the CSI driver %s, but no CSINode lists that driver for this node.", words.Code(o.driver))
		return []Refusal{{Reason: o.driver + r.wording(), Path: "volumes", Details: []string{detail}}}
	}
	detail := fmt.Sprintf("The node can attach at most %s from the CSI driver %s. It already has %d, and the pod needs %d more.",
		words.Count(int(o.limit), "volume"), words.Code(o.driver), o.has, o.adds)
	return []Refusal{{Reason: r.wording(), Path: "volumes", Details: []string{detail}}}
}
