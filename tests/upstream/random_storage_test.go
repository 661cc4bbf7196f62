package upstream

import (
	"fmt"
	"maps"

	"github.com/stretchr/testify/require"
	v1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
)

const (
	ebs, otherDriver = "ebs.csi.aws.com", "csi.example.com"
	claimCount       = 7
)

func (d *dice) class() string {
	return pick(d, "late", "late", "late", "local", "local", "now", "absent", "")
}

func (d *dice) accessModes() []string {
	return pick(d, []string{"ReadWriteOnce"}, []string{"ReadWriteOnce"}, []string{"ReadWriteOnce"}, []string{"ReadWriteOncePod"}, []string{"ReadWriteOnce", "ReadOnlyMany"})
}

// storageSetting gives both sides the same classes, drivers and limits.
func (s story) storageSetting(setting *placement.Setting) {
	stores := s.real.informers.Storage().V1()
	setting.Classes, setting.CSINodes, setting.Drivers = map[string]*kube.StorageClass{}, map[string]*kube.CSINode{}, map[string]*kube.CSIDriver{}
	for _, name := range []string{"late", "local", "now"} {
		class := manifest("storage.k8s.io/v1", "StorageClass", "", name, object{
			"provisioner": pick(s.dice, ebs, ebs, otherDriver, "kubernetes.io/aws-ebs"), "volumeBindingMode": "WaitForFirstConsumer",
		})
		s.maybe(25, class, "allowedTopologies", some(s.dice, 2, func() object {
			return object{"matchLabelExpressions": []object{{"key": zone, "values": []string{pick(s.dice, "a", "b"), "c"}}}}
		}))
		maps.Copy(class, map[string]object{"local": {"provisioner": kube.NoProvisioner}, "now": {"volumeBindingMode": "Immediate"}}[name])
		setting.Classes[name] = decoded[kube.StorageClass](s.t, class)
		require.NoError(s.t, stores.StorageClasses().Informer().GetStore().Add(typed[storagev1.StorageClass](class)))
	}
	required := 0
	for _, name := range []string{ebs, otherDriver} {
		if s.chance(50) {
			driver := manifest("storage.k8s.io/v1", "CSIDriver", "", name, object{"spec": object{"preventPodSchedulingIfMissing": s.chance(30)}})
			setting.Drivers[name] = decoded[kube.CSIDriver](s.t, driver)
			if setting.Drivers[name].Spec.PreventPodSchedulingIfMissing {
				required++
			}
			require.NoError(s.t, stores.CSIDrivers().Informer().GetStore().Add(typed[storagev1.CSIDriver](driver)))
		}
	}
	for id := range s.nodeCount + attemptsPerCluster + 2 { // Some nodes join later.
		var drivers []object
		// If a node is missing two required drivers, upstream names either one at random, so at most one is left out.
		for _, name := range pick(s.dice, []string{ebs, otherDriver}, []string{otherDriver, ebs})[:max(required-1, pick(s.dice, 0, 1, 2, 2, 2))] {
			drivers = append(drivers, object{"name": name, "nodeID": nodeName(id)})
			s.maybe(70, drivers[len(drivers)-1], "allocatable", object{"count": pick(s.dice, 0, 1, 1, 2, 25)})
		}
		if s.chance(85) || required > 1 {
			node := manifest("storage.k8s.io/v1", "CSINode", "", nodeName(id), object{"spec": object{"drivers": drivers}})
			setting.CSINodes[nodeName(id)] = decoded[kube.CSINode](s.t, node)
			require.NoError(s.t, stores.CSINodes().Informer().GetStore().Add(typed[storagev1.CSINode](node)))
		}
	}
}

// volume returns a volume with a unique size, because upstream chooses among equal sizes in map order.
func (s story) volume() object {
	name, class := fmt.Sprint("pv", len(s.volumes)), s.class()
	spec := object{"capacity": object{"storage": fmt.Sprint(pick(s.dice, 100, 5000, 10240, 50000)+len(s.volumes), "Mi")}, "accessModes": s.accessModes(), "storageClassName": class}
	maps.Copy(spec, pick(s.dice, object{"csi": object{"driver": ebs, "volumeHandle": name}}, object{"csi": object{"driver": otherDriver, "volumeHandle": name}},
		object{"awsElasticBlockStore": object{"volumeID": pick(s.dice, "vol-1", "vol-2")}}, object{"local": object{"path": "/disk"}}))
	s.maybe(5, spec, "volumeMode", "Block")
	s.maybe(70, spec, "nodeAffinity", object{"required": object{"nodeSelectorTerms": some(s.dice, 2, func() object {
		return object{"matchExpressions": []object{pick(s.dice,
			object{"key": zone, "operator": "In", "values": []string{pick(s.dice, "a", "b", "c")}},
			object{"key": hostname, "operator": "In", "values": []string{s.nodeName()}}, object{"key": "disk", "operator": "Exists"})}}
	})}})
	labels := object{}
	s.maybe(15, labels, pick(s.dice, zone, kube.LabelBetaZone), pick(s.dice, "a", "b", "a__c"))
	s.maybe(50, labels, "app", s.app())
	phase := pick(s.dice, "Available", "Available", "Available", "Available", "Available", "Released")
	return labeled(manifest("v1", "PersistentVolume", "", name, object{"spec": spec, "status": object{"phase": phase}}), labels)
}

func (s story) claimSpec() object {
	spec := object{"accessModes": s.accessModes()[:1], "resources": object{"requests": object{"storage": pick(s.dice, "50Mi", "1Gi", "4Gi", "9Gi")}}}
	s.maybe(95, spec, "storageClassName", s.class())
	s.maybe(10, spec, "selector", object{"matchLabels": object{"app": s.app()}})
	return spec
}

// addClaim adds a PVC in a random state. Most are either bound or waiting for their first consumer.
func (s story) addClaim(namespace, name string, owners []object) {
	claim := manifest("v1", "PersistentVolumeClaim", namespace, name, object{"spec": s.claimSpec(), "status": object{"phase": "Pending"}})
	// A pod's PVCs all have different sizes, because upstream's sort of them is not stable.
	requests := claim["spec"].(object)["resources"].(object)["requests"].(object)
	size, _ := kube.ParseQuantity(requests["storage"].(string))
	requests["storage"] = fmt.Sprint(size.Value + int64(len(s.claims)))
	claim = with(claim, "metadata", object{"uid": name, "ownerReferences": owners})
	switch roll := s.IntN(40); {
	case roll < 20:
		s.bindClaim(claim, s.volume())
		return
	case roll == 20:
		claim = with(with(claim, "spec", object{"volumeName": "lost"}), "metadata", object{"annotations": object{kube.AnnotationBound: "yes"}})
		claim = with(claim, "status", object{"phase": pick(s.dice, "Lost", "Bound")})
	case roll == 21:
		claim = with(claim, "metadata", object{"deletionTimestamp": epoch})
	case roll == 22:
		claim = with(claim, "spec", object{"volumeName": "pv0"})
	case roll < 25:
		claim = with(claim, "metadata", object{"annotations": object{kube.AnnotationSelectedNode: s.nodeName()}})
	case roll < 27:
		s.storeVolume(with(s.volume(), "spec", object{"claimRef": object{"namespace": namespace, "name": name}}))
	}
	s.storeClaim(claim)
}

func (w *twins) bindClaim(claim, volume object) {
	meta := claim["metadata"].(object)
	w.storeVolume(with(with(volume, "spec", object{"claimRef": object{"namespace": meta["namespace"], "name": meta["name"], "uid": meta["uid"]}}), "status", object{"phase": "Bound"}))
	claim = with(with(claim, "spec", object{"volumeName": volume["metadata"].(object)["name"]}), "status", object{"phase": "Bound"})
	w.storeClaim(with(claim, "metadata", object{"annotations": object{kube.AnnotationBound: "yes"}}))
}

func (w *twins) storeClaim(o object) {
	own := decoded[kube.Claim](w.t, o)
	w.claims[own.Key()] = o
	require.NoError(w.t, w.real.informers.Core().V1().PersistentVolumeClaims().Informer().GetStore().Add(typed[v1.PersistentVolumeClaim](o)))
	w.cluster.Apply(placement.Change{Op: placement.Store, Storage: &placement.StorageChange{Claim: own}})
}

func (w *twins) storeVolume(o object) {
	own := decoded[kube.PersistentVolume](w.t, o)
	w.volumes[own.Metadata.Name] = o
	require.NoError(w.t, w.real.informers.Core().V1().PersistentVolumes().Informer().GetStore().Add(typed[v1.PersistentVolume](o)))
	w.cluster.Apply(placement.Change{Op: placement.Store, Storage: &placement.StorageChange{Volume: own}})
}

func (s story) startStorage() {
	for range s.IntN(3 * s.nodeCount) {
		s.storeVolume(s.volume())
	}
	for _, namespace := range []string{"default", "shop", "lab"} {
		for i := range claimCount {
			s.addClaim(namespace, fmt.Sprint("c", i), nil)
		}
	}
}

// podVolumes returns volumes for the pod that is added next. If stopped is set, an ephemeral volume's PVC may belong to another pod.
// VolumeBinding's pre-filter must be enabled to reject such a pod, because later steps upstream only return an error.
func (s story) podVolumes(namespace string, stopped bool) (volumes []object) {
	pod := fmt.Sprint("p", len(s.pods))
	for i := range pick(s.dice, 1, 1, 1, 2, 3) {
		volume := object{"name": fmt.Sprint("v", i), "persistentVolumeClaim": object{"claimName": fmt.Sprint("c", s.IntN(claimCount*20+1)/20)}}
		switch s.IntN(12) {
		case 0:
			volume = object{"name": volume["name"], "ephemeral": object{"volumeClaimTemplate": object{"spec": s.claimSpec()}}}
			if s.chance(85) {
				owner := pod
				if stopped && s.chance(30) {
					owner = "another"
				}
				s.addClaim(namespace, fmt.Sprint(pod, "-v", i), []object{{"apiVersion": "v1", "kind": "Pod", "name": owner, "uid": owner, "controller": true}})
			}
		case 1, 2:
			volume = with(object{"v": object{"name": volume["name"]}}, "v", pick(s.dice,
				object{"awsElasticBlockStore": object{"volumeID": pick(s.dice, "vol-1", "vol-2")}},
				object{"gcePersistentDisk": object{"pdName": "pd", "readOnly": s.chance(50)}},
				object{"iscsi": object{"iqn": "iqn.2001-04.com.example:a", "targetPortal": "portal", "lun": 0, "readOnly": s.chance(50)}},
				object{"rbd": object{"monitors": []string{pick(s.dice, "m1", "m2")}, "image": "i", "readOnly": s.chance(50)}}))["v"].(object)
		}
		volumes = append(volumes, volume)
	}
	return volumes
}

// bindClaims binds a scheduled pod's PVCs to the volumes that the engine chose, or to new volumes.
func (s story) bindClaims(bindings []placement.Binding) {
	for _, b := range bindings {
		s.seen.when(b.Volume != nil, "a free volume is bound")
		s.seen.when(b.Volume == nil, "a volume is provisioned")
		if b.Volume != nil {
			s.bindClaim(s.claims[b.Claim.Key()], s.volumes[b.Volume.Metadata.Name])
		} else {
			s.bindClaim(s.claims[b.Claim.Key()], s.volume())
		}
	}
}
