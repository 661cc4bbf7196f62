package placement

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// storage is the claims and volumes. Forks share it until one of them changes it.
type storage struct {
	owner   *lease
	claims  map[string]*kube.Claim // by namespace/name
	volumes map[string]*kube.PersistentVolume
	unbound []*kube.PersistentVolume // in the order in which they came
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

// StorageChange is a new version of a claim or of a volume, or its end.
type StorageChange struct {
	Claim  *kube.Claim
	Volume *kube.PersistentVolume
	Gone   bool
}

// use is one of a pod's volumes that has a claim.
type use struct {
	name      string
	ephemeral bool
	claim     *kube.Claim            // nil if there is none of that name
	volume    *kube.PersistentVolume // nil unless the claim names one that exists

	// These are filled in when a node is first asked about.
	bound    bool
	topology *topology
	verdicts []int64 // by domain: 0 not known, 1 out of reach, 2 in reach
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

// classOf is nil if the claim has no class, or one that does not exist.
func (s *setting) classOf(claim *kube.Claim) *kube.StorageClass {
	name, _ := claim.Class()
	return s.Classes[name]
}

func (s *setting) waitsForConsumer(claim *kube.Claim) bool {
	class := s.classOf(claim)
	return class != nil && class.VolumeBindingMode == kube.FirstConsumer && claim.Spec.VolumeName == ""
}

// volumeState is the volume plugins' part of an attempt. No plan holds any of it: claims change by themselves, and differ among pods that are alike.
type volumeState struct {
	active bool
	uses   []use
	fault  Refusal // of the first pre-filter that finds one

	sole    []string // its claims that are for one pod alone
	inUse   int64    // how many of those another pod has
	handles []handle
	missing string // the driver that some node lacks
	lookup  string // the error for a claim that does not exist
	late    Refusal
	waiting []offer
}

var claimFault = unresolvableReason("a PVC can't be used")

// prepareVolumes serves all four plugins. It runs their pre-filters, of which the first to fail refuses every node.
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

// podsOn visits the pods of a node, as a trial has them. The trial may be nil.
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

// move keeps those two lists.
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
