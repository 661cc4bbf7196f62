package placement

import (
	"fmt"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

var (
	diskTaken  = reason("node(s) had no available disk")
	claimTaken = reason("node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already in-use by another pod")
)

var volumeRestrictionsPlugin = plugin{
	name: "VolumeRestrictions", points: filtering, needs: preFilter,
	filter: &filterRule{
		refuses: diskTaken | claimTaken, prepare: prepareVolumes, findFault: findMissingClaim, checkAmongPeers: checkRestrictions,
		requeue: ifStorage(NodeChanged | PodLeft), explain: explainRestrictions,
		one: "has a volume conflict", many: "have a volume conflict",
	},
}

func findMissingClaim(a *attempt) Refusal {
	for _, u := range a.volumes.uses {
		if u.claim == nil && !u.ephemeral {
			return u.notFound()
		}
	}
	return Refusal{}
}

func (u *use) forOnePod() bool {
	return !u.ephemeral && u.claim != nil && slices.Contains(u.claim.Spec.AccessModes, kube.ReadWriteOncePod)
}

func mounts(pod *Pod, claim string) (count int64) {
	volumes := pod.Shape.Spec.Volumes
	for i := range volumes {
		count += int64(one(volumes[i].PersistentVolumeClaim != nil && volumes[i].PersistentVolumeClaim.ClaimName == claim))
	}
	return count
}

// usersOf returns the bound pods that use the PVC.
func usersOf(a *attempt, claim string) (pods []*Pod) {
	for _, id := range a.layout.present {
		for _, r := range a.hosts[id].residents {
			if mounts(r.Pod, claim) > 0 && r.Shape.Namespace == a.shape.Namespace {
				pods = append(pods, r.Pod)
			}
		}
	}
	return pods
}

// soleClaims lists the pod's ReadWriteOncePod PVCs, without duplicates.
func (v *volumeState) soleClaims() (names []string) {
	for _, u := range v.uses {
		if u.forOnePod() && !slices.Contains(names, u.name) {
			names = append(names, u.name)
		}
	}
	return names
}

func prepareRestrictions(a *attempt) bool {
	v := &a.volumes
	v.sole = v.soleClaims()
	for _, name := range v.sole {
		v.inUse += int64(one(usersOf(a, name) != nil))
	}
	return v.inUse > 0 || slices.ContainsFunc(a.shape.Spec.Volumes, func(volume kube.Volume) bool { return volume.Exclusive() })
}

func sharesDisk(a *attempt, other *Shape) bool {
	for i := range a.shape.Spec.Volumes {
		own := &a.shape.Spec.Volumes[i].Disks
		if own.Exclusive() && slices.ContainsFunc(other.Spec.Volumes, func(v kube.Volume) bool { return own.Conflicts(&v.Disks) }) {
			return true
		}
	}
	return false
}

func checkRestrictions(a *attempt, id int32, t *trial) (r reasons) {
	v := &a.volumes
	if v.fault.Reason != "" {
		return claimFault
	}
	a.podsOn(id, t, func(other *Pod) {
		if sharesDisk(a, other.Shape) {
			r = diskTaken
		}
	})
	inUse := v.inUse
	for i := 0; t != nil && i < len(v.sole); i++ { // Like upstream, this compares names without their namespaces.
		for _, pod := range t.added {
			inUse += mounts(pod, v.sole[i])
		}
		for _, pod := range t.removed {
			inUse -= mounts(pod, v.sole[i])
		}
	}
	if r == 0 && inUse > 0 {
		return claimTaken
	}
	return r
}

func explainRestrictions(a *attempt, t *trial) []Refusal {
	refusal := Refusal{Reason: checkRestrictions(a, t.id, t).wording(), Path: "volumes"}
	if holders := a.culprits(t, func(other *Pod) bool { return sharesDisk(a, other.Shape) }); holders != "" {
		refusal.Details = []string{fmt.Sprintf("One of the pod's volumes can't be shared, and is already in use on this node by %s.", holders)}
		return []Refusal{refusal}
	}
	for _, name := range a.volumes.sole {
		if users := a.withNominated(a.mention(usersOf(a, name)), t, func(p *Pod) bool { return mounts(p, name) > 0 }); users != "" {
			refusal.Details = append(refusal.Details, fmt.Sprintf("PVC %s is `ReadWriteOncePod` and is already in use by %s.", words.Code(name), users))
		}
	}
	return []Refusal{refusal}
}
