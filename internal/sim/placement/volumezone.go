package placement

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
)

var (
	otherZone = unresolvableReason("node(s) had no available volume zone")
	lateFault = unresolvableReason("") // This is the pre-filter's error, in a profile that enables only the filter.
)

var volumeZonePlugin = plugin{
	name: "VolumeZone", points: filtering,
	filter: &filterRule{
		refuses: otherZone | lateFault, prepare: prepareZones, findFault: findMissingVolume, checkAmongPeers: checkZones,
		requeue: ifStorage(NodeChanged), explain: explainZones, distance: 0.3,
		one: "is outside the zone of the pod's volume", many: "are outside the zone of the pod's volume",
	},
}

func findMissingVolume(a *attempt) Refusal {
	for _, u := range a.volumes.uses {
		switch {
		case u.ephemeral || u.volume != nil:
		case u.claim == nil:
			return u.notFound()
		case u.claim.Spec.VolumeName != "":
			return fault(`persistentvolume "`+u.claim.Spec.VolumeName+`" not found`, "%s", u.describeMissingVolume())
		case !a.setting.waitsForConsumer(u.claim):
			return u.unbound(a, lacksVolume(a, u.claim))
		}
	}
	return Refusal{}
}

// lacksVolume returns upstream's reason for an unbound PVC. It appears only in a profile without VolumeBinding, which otherwise fails first.
func lacksVolume(a *attempt, claim *kube.Claim) string {
	switch class, _ := claim.Class(); {
	case class == "":
		return "PersistentVolumeClaim had no pv name and storageClass name"
	case a.setting.classOf(claim) == nil:
		return `storageclass.storage.k8s.io "` + class + `" not found`
	}
	return "PersistentVolume had no name"
}

func hasZone(labels kube.Labels) bool {
	return slices.ContainsFunc(kube.ZoneLabels[:], func(key string) bool {
		_, found := labels[key]
		return found
	})
}

func (u *use) zoned() bool {
	return !u.ephemeral && u.volume != nil && hasZone(u.volume.Metadata.Labels)
}

func prepareZones(a *attempt) bool {
	if !a.volumes.active {
		return false
	}
	a.volumes.late = findMissingVolume(a)
	return a.volumes.late.Reason != "" || slices.ContainsFunc(a.volumes.uses, func(u use) bool { return u.zoned() })
}

// firstInOtherZone returns the first PVC whose volume is in another zone or region, or nil. A node with no zone or region label always passes.
func firstInOtherZone(a *attempt, labels kube.Labels) *use {
	for i := range a.volumes.uses {
		u := &a.volumes.uses[i]
		for j := 0; j < len(kube.ZoneLabels) && u.zoned(); j++ {
			wanted, demanded := u.volume.Metadata.Labels[kube.ZoneLabels[j]]
			value, found := labels[kube.ZoneLabels[j]]
			if !found {
				value, found = labels[kube.ZoneLabels[j|1]]
			}
			zones := strings.Split(wanted, "__")
			if demanded && !slices.Contains(zones, "") && (!found || !slices.Contains(zones, value)) && hasZone(labels) {
				return u
			}
		}
	}
	return nil
}

func checkZones(a *attempt, id int32, _ *trial) reasons {
	if a.volumes.late.Reason != "" {
		return lateFault
	}
	if firstInOtherZone(a, a.hosts[id].Labels) != nil {
		return otherZone
	}
	return 0
}

func explainZones(a *attempt, t *trial) []Refusal {
	if a.volumes.late.Reason != "" {
		return []Refusal{a.volumes.late}
	}
	return []Refusal{{Reason: otherZone.wording(), Details: []string{firstInOtherZone(a, t.Labels).whereabouts()}, Path: "volumes"}}
}
