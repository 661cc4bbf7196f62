package kubectl

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kubewhen/kubewhen/internal/cluster"
	"github.com/kubewhen/kubewhen/internal/command"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/manifest"
)

// subject is an object that a command can name. At most one of node, pod and workload is set.
type subject struct {
	kind, namespace, name string
	labels                kube.Labels
	item                  *manifest.Item
	object                kube.Object
	node                  *cluster.Node
	pod                   *cluster.Pod
	workload              *cluster.Workload
}

// existing lists the objects of a kind that exist now.
func (k Client) existing(kind string) (all []subject) {
	add := func(object kube.Object) {
		meta := &object.Head().Metadata
		all = append(all, subject{kind: kind, namespace: meta.Namespace, name: meta.Name, labels: meta.Labels, object: object})
	}
	switch kind {
	case "Node":
		for _, n := range k.cluster.Nodes {
			if !n.Deleted {
				all = append(all, subject{kind: kind, name: n.Name, labels: n.Labels, item: n.Item, node: n})
			}
		}
	case "Pod":
		for _, id := range k.cluster.ListPods() {
			p := k.cluster.Pods[id]
			all = append(all, subject{kind: kind, namespace: p.Shape.Namespace, name: p.ShortName(), labels: p.Shape.Labels, item: p.Item, pod: p})
		}
	case "NodeConfig":
		config := &kube.NodeConfig{Header: kube.Header{APIVersion: kube.OpenShiftConfig, Kind: "Node", Metadata: kube.Meta{Name: "cluster"}}}
		config.Spec.WorkerLatencyProfile = string(k.cluster.PhaseAt(k.cluster.Now).Wanted)
		all = append(all, subject{kind: kind, name: "cluster", object: config})
	case "Namespace":
		namespaces := map[string]kube.Labels{}
		for _, w := range k.cluster.Roots() {
			namespaces[w.Namespace] = nil
		}
		for _, object := range k.cluster.Objects(kind) {
			namespaces[object.Head().Metadata.Name] = object.Head().Metadata.Labels
		}
		for _, name := range kube.Keys(namespaces) {
			add(&kube.Namespace{Header: kube.Header{APIVersion: "v1", Kind: kind, Metadata: kube.Meta{Name: name, Labels: namespaces[name]}}})
		}
	default:
		for _, object := range k.cluster.Objects(kind) {
			add(object)
		}
		for _, id := range k.cluster.ListWorkloads(kind) {
			w := k.cluster.Workloads[id]
			s := subject{kind: kind, namespace: w.Namespace, name: w.Name, item: w.Item, object: w.Object, workload: w}
			if w.Object != nil {
				s.labels = w.Object.Head().Metadata.Labels
			}
			all = append(all, s)
		}
	}
	return all
}

// subjects returns the objects that a command names, and an error for the first name that it cannot find.
func (k Client) subjects(target command.Target) (found []subject, err error) {
	all := slices.DeleteFunc(k.existing(target.Kind), func(s subject) bool {
		return s.namespace != "" && target.Namespace != "" && s.namespace != target.Namespace
	})
	if target.Selector != nil {
		return slices.DeleteFunc(all, func(s subject) bool { return !target.Selector.Matches(s.labels) }), nil
	}
	for _, name := range target.Names {
		switch i := slices.IndexFunc(all, func(s subject) bool { return s.name == name }); {
		case i >= 0:
			found = append(found, all[i])
			all = slices.Delete(all, i, i+1)
		case target.Kind == "Node":
			err = cmp.Or(err, k.cluster.NoSuchNode(name))
		default:
			err = cmp.Or(err, fmt.Errorf("%s %q not found at that moment. Check the name, and the namespace with -n", target.Kind, name))
		}
	}
	return found, err
}

// present returns the object as the API server would have it now, or nil if too little is known of it.
func (k Client) present(s subject) kube.Object {
	meta := kube.Meta{Name: s.name, Namespace: s.namespace, Labels: s.labels, UID: "live"}
	switch {
	case s.node != nil:
		n := s.node
		return &kube.Node{
			Header: kube.Header{APIVersion: "v1", Kind: "Node", Metadata: meta},
			Spec:   kube.NodeSpec{Taints: n.Taints, Unschedulable: n.Unschedulable},
		}
	case s.pod != nil:
		return &kube.Pod{Header: kube.Header{APIVersion: "v1", Kind: "Pod", Metadata: meta}, Spec: *s.pod.Shape.Spec}
	case s.workload == nil || kube.ReplicatedOf(s.object) == nil:
		return s.object
	}
	var scaled kube.Object
	switch object := s.object.(type) {
	case *kube.Deployment:
		scaled = new(*object)
	case *kube.ReplicaSet:
		scaled = new(*object)
	case *kube.StatefulSet:
		scaled = new(*object)
	}
	kube.ReplicatedOf(scaled).Replicas = new(int64(s.workload.Replicas))
	return scaled
}
