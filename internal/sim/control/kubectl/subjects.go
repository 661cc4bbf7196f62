package kubectl

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// subject is an object that a command can name. At most one of its last five fields is set.
type subject struct {
	kind, namespace, name string
	labels                kube.Labels
	item                  *manifest.Item
	object                kube.Object
	node                  *cluster.Node
	pod                   *cluster.Pod
	workload              *cluster.Workload
	claim                 *cluster.Claim
	volume                *cluster.Volume
}

// existing lists the objects of a kind that exist now.
func (k Client) existing(kind string) (all []subject) {
	add := func(object kube.Object, item *manifest.Item) {
		meta := &object.Head().Metadata
		all = append(all, subject{kind: kind, namespace: meta.Namespace, name: meta.Name, labels: meta.Labels, item: item, object: object})
	}
	switch kind {
	case "Node":
		for _, n := range k.cluster.Nodes {
			if !n.Deleted {
				all = append(all, nodeSubject(n))
			}
		}
	case "Pod":
		for _, id := range k.cluster.ListPods() {
			p := k.cluster.Pods[id]
			all = append(all, subject{kind: kind, namespace: p.Shape.Namespace, name: p.ShortName(), labels: p.Shape.Labels, item: p.Item, pod: p})
		}
	case "PersistentVolumeClaim":
		for _, claim := range k.cluster.Claims {
			if claim.Gone == cluster.Never {
				add(claim.Claim, claim.Item)
				all[len(all)-1].claim = claim
			}
		}
	case "PersistentVolume":
		for _, v := range k.cluster.Volumes {
			if v.Gone == cluster.Never {
				add(v.PersistentVolume, v.Item)
				all[len(all)-1].volume = v
			}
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
		for _, item := range k.cluster.Objects(kind) {
			namespaces[item.Name()] = item.Object.Head().Metadata.Labels
		}
		for _, name := range kube.Keys(namespaces) {
			add(&kube.Namespace{Header: kube.Header{APIVersion: "v1", Kind: kind, Metadata: kube.Meta{Name: name, Labels: namespaces[name]}}}, nil)
		}
	default:
		for _, item := range k.cluster.Objects(kind) {
			add(item.Object, item)
		}
		for _, id := range k.cluster.ListWorkloads(kind) {
			w := k.cluster.Workloads[id]
			all = append(all, subject{kind: kind, namespace: w.Namespace, name: w.Name, labels: k.cluster.Labels(w),
				item: w.Item, object: w.Object, workload: w})
		}
	}
	return all
}

// subjects returns the objects that a command names, and an error for the first name that it cannot find.
func (k Client) subjects(target command.Target) (found []subject, err error) {
	if target.Kind == "Node" && len(target.Names) == 1 { // A script may name every node in turn, so avoid listing them all each time.
		if n := k.cluster.FindNode(target.Names[0]); n != nil {
			return []subject{nodeSubject(n)}, nil
		}
	}
	all := slices.DeleteFunc(k.existing(target.Kind), func(s subject) bool {
		return s.namespace != "" && target.Namespace != "" && s.namespace != target.Namespace
	})
	if target.Selector != nil {
		return slices.DeleteFunc(all, func(s subject) bool {
			differs := func(f command.Field) bool { return (s.field(f.Path, k.cluster) == f.Value) == f.Differs }
			return !target.Selector.Matches(s.labels) || slices.ContainsFunc(target.Fields, differs)
		}), nil
	}
	for _, name := range target.Names {
		switch i := slices.IndexFunc(all, func(s subject) bool { return s.name == name }); {
		case i >= 0:
			found = append(found, all[i])
			all = slices.Delete(all, i, i+1)
		case target.Kind == "Node":
			err = cmp.Or(err, NoSuchNode(k.cluster, name))
		default:
			err = cmp.Or(err, errorf("%s %s was not found at that moment in the simulation. Check the name and the namespace (`-n`).",
				target.Kind, words.Code(name)))
		}
	}
	return found, err
}

// field returns the value of a field that --field-selector can match.
func (s subject) field(path string, c *cluster.Cluster) string {
	nodeName := func(id int) string {
		if id == cluster.None {
			return ""
		}
		return c.Nodes[id].Name
	}
	switch path {
	case "metadata.name":
		return s.name
	case "spec.nodeName":
		return nodeName(s.pod.Node)
	case "status.nominatedNodeName":
		return nodeName(s.pod.Nominated)
	case "status.phase":
		return s.pod.Phase()
	case "spec.restartPolicy":
		return cmp.Or(s.pod.Shape.Spec.RestartPolicy, "Always")
	case "spec.schedulerName":
		return cmp.Or(s.pod.Shape.Spec.SchedulerName, "default-scheduler")
	case "spec.hostNetwork":
		return strconv.FormatBool(s.pod.Shape.Spec.HostNetwork)
	case "spec.unschedulable":
		return strconv.FormatBool(s.node.Unschedulable)
	case "status.successful":
		return strconv.Itoa(s.workload.Job.Succeeded)
	case "status.replicas":
		return strconv.Itoa(s.workload.Active)
	}
	return s.namespace
}

func nodeSubject(n *cluster.Node) subject {
	return subject{kind: "Node", name: n.Name, labels: n.Labels, item: n.Item, node: n}
}

// NoSuchNode returns the error for a node name that does not exist.
func NoSuchNode(c *cluster.Cluster, name string) error {
	var names []string
	for _, n := range c.Nodes {
		if !n.Deleted {
			names = append(names, n.Name)
		}
	}
	existing := " The cluster has no nodes."
	if names != nil {
		existing = fmt.Sprintf(" The cluster has the %s %s.", words.Pick(len(names), "node", "nodes"), words.Some(words.Codes(names), 5))
	}
	return fmt.Errorf("nodes %q not found.%s", name, cmp.Or(words.DidYouMean(name, names), existing))
}
