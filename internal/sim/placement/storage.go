package placement

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// storage holds the PVCs and volumes. Forks share it until one of them changes it.
type storage struct {
	owner   *lease
	claims  map[string]*kube.Claim // by namespace/name
	volumes map[string]*kube.PersistentVolume
	unbound []*kube.PersistentVolume // in the order in which they were added
}

func (c *Cluster) editStorage() *storage {
	if s := c.storage; s.owner != c.lease {
		c.storage = &storage{c.lease, map[string]*kube.Claim{}, map[string]*kube.PersistentVolume{}, slices.Clone(s.unbound)}
		maps.Copy(c.storage.claims, s.claims)
		maps.Copy(c.storage.volumes, s.volumes)
	}
	return c.storage
}

func (s *storage) apply(change *StorageChange) {
	switch {
	case change.Claim != nil && change.Gone:
		delete(s.claims, change.Claim.Key())
	case change.Claim != nil:
		s.claims[change.Claim.Key()] = change.Claim
	default:
		name := change.Volume.Metadata.Name
		if at := slices.Index(s.unbound, s.volumes[name]); at >= 0 {
			s.unbound = slices.Delete(s.unbound, at, at+1)
		}
		delete(s.volumes, name)
		if !change.Gone {
			s.volumes[name] = change.Volume
		}
		if !change.Gone && change.Volume.Status.Phase != "Bound" {
			s.unbound = append(s.unbound, change.Volume)
		}
	}
}

// StorageChange adds, updates or removes a PVC or a volume.
type StorageChange struct {
	Claim  *kube.Claim
	Volume *kube.PersistentVolume
	Gone   bool
}

// use is one of a pod's volumes that refers to a PVC.
type use struct {
	name      string
	ephemeral bool
	claim     *kube.Claim            // nil if the PVC doesn't exist
	volume    *kube.PersistentVolume // nil unless the PVC names a volume that exists

	// These are filled in when the first node is checked.
	bound    bool
	topology *topology
	verdicts []int64 // This is by domain. 0 means unknown, 1 inaccessible and 2 accessible.
}

func shortName(pod *Pod) string { return pod.Name[strings.IndexByte(pod.Name, '/')+1:] }

func (c *Cluster) usesOf(pod *Pod, uses []use) []use {
	volumes := pod.Shape.Spec.Volumes
	for i := range volumes {
		if name := volumes[i].ClaimName(shortName(pod)); name != "" {
			u := use{name: name, ephemeral: volumes[i].Ephemeral != nil, claim: c.storage.claims[pod.Shape.Namespace+"/"+name]}
			if u.claim != nil {
				u.volume = c.storage.volumes[u.claim.Spec.VolumeName]
			}
			uses = append(uses, u)
		}
	}
	return uses
}

// classOf returns the PVC's StorageClass, or nil if it has none or the class doesn't exist.
func (s *setting) classOf(claim *kube.Claim) *kube.StorageClass {
	name, _ := claim.Class()
	return s.Classes[name]
}

func (s *setting) waitsForConsumer(claim *kube.Claim) bool {
	class := s.classOf(claim)
	return class != nil && class.VolumeBindingMode == kube.FirstConsumer && claim.Spec.VolumeName == ""
}

// volumeState is the volume plugins' part of an attempt. A plan caches none of it, because PVCs change independently
// and differ between otherwise similar pods.
type volumeState struct {
	active bool
	uses   []use
	fault  Refusal // from the first pre-filter that fails

	sole    []string // the pod's ReadWriteOncePod PVCs
	inUse   int64    // how many of those are in use by another pod
	handles []handle
	missing string // the driver that some node lacks
	lookup  string // the error for a PVC that doesn't exist
	late    Refusal
	waiting []offer
}

var claimFault = unresolvableReason("a PVC can't be used")

// prepareVolumes runs the pre-filters of all four volume plugins. The first one that fails filters out every node.
func prepareVolumes(a *attempt) bool {
	v := &a.volumes
	if !v.active && !a.shape.Spec.HasStorage() {
		return false
	}
	*v = volumeState{active: a.shape.Spec.HasStorage(), uses: a.usesOf(a.pod, v.uses[:0])}
	for _, p := range a.profile.preFilters {
		if p.name == nodeAffinity && a.naming.conflict || !v.active {
			break
		}
		if p.filter == nil || p.filter.findFault == nil {
			continue
		}
		v.fault = p.filter.findFault(a)
		if v.fault.Reason != "" {
			v.fault.Plugin, v.fault.Path = p.name, "volumes"
			a.naming.active, a.naming.cuts, a.naming.conflict = false, false, false
			return true
		}
	}
	return v.active && prepareRestrictions(a)
}

// fault builds a pre-filter's refusal from upstream's reason and a detail, which is formatted as by fmt.Sprintf.
func fault(reason, format string, args ...any) Refusal {
	return Refusal{Reason: reason, Details: []string{fmt.Sprintf(format, args...)}}
}

func (u *use) notFound() Refusal {
	return fault(`persistentvolumeclaim "`+u.name+`" not found`, "PVC %s doesn't exist in the pod's namespace.", words.Code(u.name))
}

// podsOn visits the pods on a node, with the trial's additions and removals applied. The trial may be nil.
func (a *attempt) podsOn(id int32, t *trial, visit func(*Pod)) {
	for _, r := range a.hosts[id].residents {
		if t == nil || !slices.Contains(t.removed, r.Pod) {
			visit(r.Pod)
		}
	}
	for i := 0; t != nil && i < len(t.added); i++ {
		visit(t.added[i])
	}
}

// move updates the trial's lists of added and removed pods.
func (t *trial) move(pod *Pod, sign int64) {
	to, from := &t.added, &t.removed
	if sign < 0 {
		to, from = from, to
	}
	if at := slices.Index(*from, pod); at >= 0 {
		*from = slices.Delete(*from, at, at+1)
	} else {
		*to = append(*to, pod)
	}
}

func ifStorage(events Events) func(*Shape) Events {
	return func(s *Shape) Events {
		if s.Spec.HasStorage() {
			return events | StorageChanged
		}
		return 0
	}
}
