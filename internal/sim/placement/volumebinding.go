package placement

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

var (
	volumeElsewhere = unresolvableReason("node(s) didn't match PersistentVolume's node affinity")
	nothingToBind   = unresolvableReason("node(s) didn't find available persistent volumes to bind")
	volumeMissing   = unresolvableReason("node(s) unavailable due to one or more pvc(s) bound to non-existent pv(s)")
)

const volumeBinding = "VolumeBinding"

var volumeBindingPlugin = plugin{
	name: volumeBinding, points: filtering | scoring, needs: preFilter, args: "bindTimeoutSeconds shape",
	filter: &filterRule{
		refuses: volumeElsewhere | nothingToBind | volumeMissing, prepare: prepareBinding, findFault: findUnusableClaim, checkAmongPeers: checkBinding,
		requeue: ifStorage(NodeChanged), explain: explainBinding, distance: 0.3,
		one: "is unable to provide the pod's volume", many: "are unable to provide the pod's volume",
	},
	score: &scoreRule{rate: scoreBinding, merit: "it has an available volume whose size suits the pod's PVC better", neverSkipped: true},
}

// Binding is the volume that a PVC gets once its pod's node is chosen.
type Binding struct {
	Claim  *kube.Claim
	Volume *kube.PersistentVolume // nil if one is to be provisioned
}

func findUnusableClaim(a *attempt) Refusal {
	for _, u := range a.volumes.uses {
		quoted := `persistentvolumeclaim "` + u.name + `"`
		switch {
		case u.claim == nil && u.ephemeral:
			return fault("waiting for ephemeral volume controller to create the "+quoted, "PVC %s for the pod's ephemeral volume hasn't been created.", words.Code(u.name))
		case u.claim == nil:
			return u.notFound()
		case u.claim.Status.Phase == "Lost":
			return fault(quoted+` bound to non-existent persistentvolume "`+u.claim.Spec.VolumeName+`"`, "PVC %s is Lost because its volume no longer exists.", words.Code(u.name))
		case !u.claim.Metadata.DeletionTimestamp.IsZero():
			return fault(quoted+" is being deleted", "PVC %s is being deleted.", words.Code(u.name))
		case u.ephemeral && kube.Or(u.claim.Metadata.Controller(), kube.Owner{}).Name != shortName(a.pod):
			return fault("PVC "+u.claim.Key()+" was not created for pod "+a.pod.Name+" (pod is not owner)",
				"The pod's ephemeral volume needs a PVC named %s, but that name is taken by a PVC that the pod doesn't own.", words.Code(u.name))
		}
	}
	for _, u := range a.volumes.uses {
		if !u.claim.Bound() && !a.setting.waitsForConsumer(u.claim) {
			return u.unbound(a, "pod has unbound immediate PersistentVolumeClaims")
		}
	}
	return Refusal{}
}

func (u *use) unbound(a *attempt, reason string) Refusal {
	return fault(reason, "PVC %s is not bound to a volume. %s", words.Code(u.name), whyUnbound(a, u.claim))
}

func whyUnbound(a *attempt, claim *kube.Claim) string {
	switch name, stated := claim.Class(); {
	case claim.Spec.VolumeName != "":
		return fmt.Sprintf("It requests the volume %s, which is missing, is bound to another PVC or doesn't match.", words.Code(claim.Spec.VolumeName))
	case name == "" && stated:
		return "No available volume matches it, and its empty `storageClassName` disables dynamic provisioning."
	case name == "":
		return "No available volume matches it, it has no `storageClassName`, and the cluster has no default StorageClass."
	case a.setting.classOf(claim) == nil:
		return fmt.Sprintf("No available volume matches it, and StorageClass %s doesn't exist.", words.Code(name))
	default:
		return fmt.Sprintf("No available volume matches it, and StorageClass %s hasn't provisioned one.", words.Code(name))
	}
}

// offer is a PVC that is waiting for its first consumer, together with the volumes that it could bind to on some node.
type offer struct {
	claim *kube.Claim
	kept  *kube.PersistentVolume
	// Most available volumes are local, so they are indexed by hostname. The others are under "". Each list is sorted smallest first.
	free map[string][]*kube.PersistentVolume
}

func offerFor(a *attempt, claim *kube.Claim) offer {
	o := offer{claim: claim}
	class, _ := claim.Class()
	if _, selected := claim.Metadata.Annotations[kube.AnnotationSelectedNode]; selected {
		return o
	}
	var free []*kube.PersistentVolume
	for _, volume := range a.storage.unbound {
		if volume.KeptFor(claim) && volume.Holds(claim) && volume.Class() == class {
			o.kept = volume
		} else if volume.Suits(claim) {
			free = append(free, volume)
		}
	}
	slices.SortStableFunc(free, func(a, b *kube.PersistentVolume) int { return cmp.Compare(a.Size().Value, b.Size().Value) })
	o.free = map[string][]*kube.PersistentVolume{}
	for _, volume := range free {
		o.free[volume.Hostname()] = append(o.free[volume.Hostname()], volume)
	}
	return o
}

func (o *offer) match(labels kube.Labels, taken []Binding) (best *kube.PersistentVolume) {
	isTaken := func(volume *kube.PersistentVolume) bool {
		return slices.ContainsFunc(taken, func(b Binding) bool { return b.Volume == volume })
	}
	if o.kept != nil && !isTaken(o.kept) { // A volume that is reserved for the PVC rules out all others.
		if o.kept.Reaches(labels) {
			return o.kept
		}
		return nil
	}
	for _, hostname := range [...]string{labels[kube.LabelHostname], ""} {
		free := o.free[hostname]
		at := slices.IndexFunc(free, func(volume *kube.PersistentVolume) bool { return volume.Reaches(labels) && !isTaken(volume) })
		if at >= 0 && (best == nil || free[at].Size().Value < best.Size().Value) {
			best = free[at]
		}
	}
	return best
}

func prepareBinding(a *attempt) bool {
	v := &a.volumes
	if !v.active || v.fault.Reason != "" || !a.profile.filters.has(volumeBinding) {
		return false
	}
	for _, u := range v.uses {
		if u.claim != nil && !u.claim.Bound() && a.setting.waitsForConsumer(u.claim) {
			v.waiting = append(v.waiting, offerFor(a, u.claim))
		}
	}
	slices.SortStableFunc(v.waiting, func(a, b offer) int { return cmp.Compare(a.claim.Size().Value, b.claim.Size().Value) })
	return len(v.uses) > 0
}

// bindingsOn returns the volumes that the waiting PVCs would get on a node. If a PVC can't get one, it returns that PVC instead.
func bindingsOn(a *attempt, id int32) (bindings []Binding, unmet *kube.Claim) {
	node := a.hosts[id]
	for i := range a.volumes.waiting {
		o := &a.volumes.waiting[i]
		selected, chosen := o.claim.Metadata.Annotations[kube.AnnotationSelectedNode]
		volume, class := o.match(node.Labels, bindings), a.setting.classOf(o.claim)
		if volume == nil && (chosen && selected != node.Name || !class.Provisions() || !class.Allows(node.Labels)) {
			return nil, o.claim
		}
		bindings = append(bindings, Binding{o.claim, volume})
	}
	return bindings, nil
}

// firstAway returns the first bound PVC whose volume is missing or isn't accessible from the node, or nil.
func firstAway(a *attempt, id int32) *use {
	for i := range a.volumes.uses {
		if u := &a.volumes.uses[i]; u.claim != nil && !a.reaches(u, id) {
			return u
		}
	}
	return nil
}

func checkBinding(a *attempt, id int32, _ *trial) (r reasons) {
	if u := firstAway(a, id); u != nil && u.volume == nil {
		r = volumeMissing
	} else if u != nil {
		r = volumeElsewhere
	}
	if _, unmet := bindingsOn(a, id); unmet != nil {
		r |= nothingToBind
	}
	return r
}

func (u *use) whereabouts() string {
	claim, volume := words.Code(u.name), words.Code(u.volume.Metadata.Name)
	if where := u.volume.Location(); where != "" {
		return fmt.Sprintf("PVC %s is bound to the volume %s, which is only available %s.", claim, volume, where)
	}
	return fmt.Sprintf("PVC %s is bound to the volume %s, whose node affinity doesn't match this node.", claim, volume)
}

func (u *use) describeMissingVolume() string {
	return fmt.Sprintf("PVC %s is bound to the volume %s, which doesn't exist.", words.Code(u.name), words.Code(u.claim.Spec.VolumeName))
}

// whyNoVolume explains why a PVC that waits for its first consumer can't get a volume on a node.
func whyNoVolume(a *attempt, claim *kube.Claim, node string) string {
	class, _ := claim.Class()
	name := words.Code(claim.Metadata.Name)
	if selected := claim.Metadata.Annotations[kube.AnnotationSelectedNode]; selected != "" && selected != node {
		return fmt.Sprintf("The volume for PVC %s is already being provisioned for node %s.", name, words.Code(selected))
	}
	if a.setting.classOf(claim).Provisions() {
		return fmt.Sprintf("The node has no available volume for PVC %s, and is outside the `allowedTopologies` of StorageClass %s.", name, words.Code(class))
	}
	return fmt.Sprintf("The node has no available volume of at least %s for PVC %s, and StorageClass %s doesn't provision volumes.",
		claim.Size().Text, name, words.Code(class))
}

func explainBinding(a *attempt, t *trial) []Refusal {
	var wordings, details []string
	if u := firstAway(a, t.id); u != nil && u.volume == nil {
		wordings, details = []string{volumeMissing.wording()}, []string{u.describeMissingVolume()}
	} else if u != nil {
		wordings, details = []string{volumeElsewhere.wording()}, []string{u.whereabouts()}
	}
	if _, claim := bindingsOn(a, t.id); claim != nil {
		wordings, details = append(wordings, nothingToBind.wording()), append(details, whyNoVolume(a, claim, t.Name))
	}
	return []Refusal{{Reason: strings.Join(wordings, ", "), Details: details, Path: "volumes"}}
}

var roomiest = []CurvePoint{{0, 10}, {100, 0}}

// scoreBinding scores the utilization of the available volumes for each StorageClass. Volumes that still have to be provisioned don't count.
func scoreBinding(a *attempt, raw, normalized []int64) bool {
	if len(a.volumes.waiting) == 0 {
		return false
	}
	curve := Curve{a.profile.volumeShape}
	if len(curve.Shape) == 0 {
		curve.Shape = roomiest
	}
	for i, id := range a.feasible {
		bindings, _ := bindingsOn(a, id)
		sums, points := map[string][2]int64{}, int64(0)
		for _, b := range bindings {
			if b.Volume != nil {
				sum := sums[b.Volume.Class()]
				sums[b.Volume.Class()] = [2]int64{plus(sum[0], b.Claim.Size().Value), plus(sum[1], b.Volume.Size().Value)}
			}
		}
		for _, sum := range sums {
			points += curve.at(percent(sum[0], max(1, sum[1])))
		}
		raw[i] = int64(math.Round(float64(points) / float64(max(1, len(sums)))))
	}
	copy(normalized, raw)
	return true
}

// reaches reports whether a node can access the PVC's volume. It returns true for an unbound PVC.
// The node affinity of most volumes uses a single label, so the result is cached for each value of that label.
func (a *attempt) reaches(u *use, id int32) bool {
	if u.verdicts == nil {
		u.verdicts, u.bound = a.numbers(1), u.claim.Bound()
		if u.bound && u.volume != nil {
			if key := u.volume.OnlyKey(); key != "" {
				u.topology = a.layout.topology(key)
				u.verdicts = a.numbers(u.topology.size + 1)
			}
		}
	}
	if !u.bound || u.volume == nil || u.topology == nil {
		return !u.bound || u.volume != nil && u.volume.Reaches(a.hosts[id].Labels)
	}
	verdict := &u.verdicts[u.topology.domains[id]-noDomain]
	if *verdict == 0 {
		*verdict = 1 + int64(one(u.volume.Reaches(a.hosts[id].Labels)))
	}
	return *verdict == 2
}
