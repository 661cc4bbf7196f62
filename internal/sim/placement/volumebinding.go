package placement

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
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
		one: "cannot have its volume", many: "cannot have its volume",
	},
	score: &scoreRule{rate: scoreBinding, merit: "its free volume has more room to spare", neverSkipped: true},
}

// Binding is the volume that a claim gets with its pod's node.
type Binding struct {
	Claim  *kube.Claim
	Volume *kube.PersistentVolume // nil if one is to be provisioned
}

func findUnusableClaim(a *attempt) Refusal {
	for _, u := range a.volumes.uses {
		quoted := `persistentvolumeclaim "` + u.name + `"`
		switch {
		case u.claim == nil && u.ephemeral:
			return fault("waiting for ephemeral volume controller to create the "+quoted, "its claim "+u.name+" has not been made")
		case u.claim == nil:
			return u.notFound()
		case u.claim.Status.Phase == "Lost":
			return fault(quoted+` bound to non-existent persistentvolume "`+u.claim.Spec.VolumeName+`"`, "its claim "+u.name+" has lost its volume")
		case !u.claim.Metadata.DeletionTimestamp.IsZero():
			return fault(quoted+" is being deleted", "its claim "+u.name+" is being deleted")
		case u.ephemeral && kube.Or(u.claim.Metadata.Controller(), kube.Owner{}).Name != shortName(a.pod):
			return fault("PVC "+u.claim.Key()+" was not created for pod "+a.pod.Name+" (pod is not owner)", "a claim named "+u.name+" exists, and is not its own")
		}
	}
	for _, u := range a.volumes.uses {
		if !u.claim.Bound() && !a.setting.waitsForConsumer(u.claim) {
			return fault("pod has unbound immediate PersistentVolumeClaims", "its claim "+u.name+" is unbound: "+whyUnbound(a, u.claim))
		}
	}
	return Refusal{}
}

func whyUnbound(a *attempt, claim *kube.Claim) string {
	switch name, stated := claim.Class(); {
	case claim.Spec.VolumeName != "":
		return "the volume " + claim.Spec.VolumeName + " is missing, taken or does not match"
	case name == "" && stated:
		return "it asks for no class, and no free volume matches"
	case name == "":
		return "it names no class, there is no default one, and no free volume matches"
	case a.setting.classOf(claim) == nil:
		return "there is no class " + name + ", and no free volume matches"
	default:
		return "no free volume matches, and the class " + name + " has made none"
	}
}

// offer is a claim that waits for its first pod, with the volumes that it could have on some node.
type offer struct {
	claim *kube.Claim
	kept  *kube.PersistentVolume
	// Most free volumes are local, so they are found by hostname; the others are under "". Each list is smallest first.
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
	if o.kept != nil && !isTaken(o.kept) { // then no other will do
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

// bindingsOn also gives the first claim that can have no volume there, or nil.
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

// firstAway is the first bound claim whose volume is missing, or is not for the node; or nil.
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
	return "its claim " + u.name + " is bound to " + u.volume.Metadata.Name + ", which is " + cmp.Or(u.volume.Where(), "on no node")
}

func explainBinding(a *attempt, t *trial) []Refusal {
	var wordings, details []string
	if u := firstAway(a, t.id); u != nil && u.volume == nil {
		wordings, details = []string{volumeMissing.wording()}, []string{"its claim " + u.name + " is bound to " + u.claim.Spec.VolumeName + ", which does not exist"}
	} else if u != nil {
		wordings, details = []string{volumeElsewhere.wording()}, []string{u.whereabouts()}
	}
	if _, claim := bindingsOn(a, t.id); claim != nil {
		class, _ := claim.Class()
		why := "no free volume of " + claim.Size().Text + " or more there, and the class " + class + " makes none"
		if selected := claim.Metadata.Annotations[kube.AnnotationSelectedNode]; selected != "" && selected != t.Name {
			why = "that its volume is being made for " + selected
		} else if a.setting.classOf(claim).Provisions() {
			why = "no free volume there, and the node is outside the allowedTopologies of " + class
		}
		wordings, details = append(wordings, nothingToBind.wording()), append(details, "its claim "+claim.Metadata.Name+" finds "+why)
	}
	return []Refusal{{Reason: strings.Join(wordings, ", "), Details: details, Path: "volumes"}}
}

var roomiest = []CurvePoint{{0, 10}, {100, 0}}

// scoreBinding rates how full the free volumes would be, class by class. Those that are yet to be made count for nothing.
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

// reaches is true of a claim that is not bound. Most volumes go by one label, so the answer is kept for each of its values.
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
