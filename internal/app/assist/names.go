package assist

import (
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/schedule/dialect"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
)

// collector gathers the names from one source. A field names its source in its from tag.
type collector struct {
	source, subject string
	found           kube.Labels
}

// names lists a source's names in order. The subject narrows the list to the values of one key, or to the API versions of one kind.
func names(source, subject string, input *manifest.Input) []string {
	if source == "timeZone" {
		return schedule.ZoneNames()
	}
	c := collector{source, subject, kube.Labels{}}
	c.addBuiltIn()
	hasNodes := false
	for i := 0; input != nil && source != "" && i < len(input.Items); i++ {
		object := input.Items[i].Object
		_, isNode := object.(*kube.Node)
		hasNodes = c.addPools(object) || hasNodes || isNode
		c.addObject(object)
	}
	for _, sample := range kube.SampleNodes() {
		if !hasNodes {
			c.addNode(sample)
		}
	}
	return kube.Keys(c.found)
}

func (c *collector) add(source string, names ...string) {
	for _, name := range names {
		if source == c.source && name != "" {
			c.found[name] = ""
		}
	}
}

func (c *collector) addBuiltIn() {
	c.add("namespace", "default")
	c.add("resource", kube.CPU, kube.Memory, kube.EphemeralStorage)
	c.add("priorityClass", "system-cluster-critical", "system-node-critical")
	c.add("taintKey", taint.NotReady, taint.Unreachable)
	c.add("gate", scenario.Gate)
	c.add("storage", kube.Storage)
	c.add("quota", "requests.cpu", "requests.memory", "limits.cpu", "limits.memory", "pods", "count/jobs.batch", "requests.storage", "persistentvolumeclaims")
	c.add("provisioner", kube.NoProvisioner)
	for _, p := range kube.Provisioners {
		c.add("provisioner", p.Name)
	}
	c.add("annotation", kube.PodAnnotations...)
	c.add("annotation", kube.AnnotationDoNotDisrupt)
	c.add("instanceType", platform.CommonTypes...)
	for _, kind := range manifest.Kinds {
		c.add("kind", kind.Name)
		if c.subject == "" || c.subject == kind.Name {
			c.add("apiVersion", kind.APIVersion)
		}
	}
}

func (c *collector) addObject(object kube.Object) {
	meta := &object.Head().Metadata
	c.add("namespace", meta.Namespace)
	switch o := object.(type) {
	case *kube.Node:
		c.addNode(o)
	case *kube.Pod:
		c.addLabels("label", meta.Labels)
	case kube.Workload:
		template, _ := o.Pods()
		if meta.Controller() == nil {
			c.add("workload", strings.ToLower(o.Head().Kind)+"/"+meta.Name)
			c.add("workloadName", meta.Name)
		}
		c.addLabels("label", template.Metadata.Labels)
	case *kube.Namespace:
		c.add("namespace", meta.Name)
		c.addLabels("anyLabel", meta.Labels)
	case *kube.PriorityClass:
		c.add("priorityClass", meta.Name)
	case *kube.RuntimeClass:
		c.add("runtimeClass", meta.Name)
	case *kube.StorageClass:
		c.add("storageClass", meta.Name)
	case *kube.Claim:
		c.add("claim", meta.Name)
	case *kube.PersistentVolume:
		c.add("volume", meta.Name)
	}
	for i, table := range dialect.Read(object, time.UTC, time.Time{}).Timetables {
		if table.Noun() == "window" && table.Name == "" {
			c.add("window", meta.Name+dialect.Number(i))
		}
	}
}

// addPools adds the first nodes of each pool that an object describes, and reports whether there is one.
func (c *collector) addPools(object kube.Object) bool {
	const few = 12
	var pools []platform.Pool
	switch o := object.(type) {
	case platform.Describer:
		pools = o.Pools()
	case *dialect.NodePool:
		c.add("pool", o.Metadata.Name)
	case *manifest.Scenario:
		for _, pool := range o.Spec.NodePools {
			if pool.Describes() {
				pools = append(pools, pool.Description(platform.Named(o.Spec.Platform)))
			}
		}
	}
	for _, pool := range pools {
		if len(pool.Zones) == 0 {
			pool.Zones = []string{"a", "b", "c"}
		}
		for i := range min(pool.Count, few) {
			c.addNode(pool.Node(pool.NodeName(i), pool.Zones[i%len(pool.Zones)]))
		}
	}
	return pools != nil
}

func (c *collector) addNode(n *kube.Node) {
	name, labels := n.Metadata.Name, n.Metadata.Labels
	if labels[kube.LabelHostname] == "" {
		labels = labels.With(kube.LabelHostname, name)
	}
	c.add("node", name)
	c.add("pool", platform.PoolOf(n))
	c.add("zone", kube.Zone(labels))
	c.add("resource", kube.Keys(n.Status.Allocatable)...)
	c.addLabels("nodeLabel", labels)
	for _, t := range n.Spec.Taints {
		c.add("taintKey", t.Key)
		if c.subject == "" || c.subject == t.Key {
			c.add("taintValue", t.Value)
		}
	}
}

// addLabels adds label keys and values, both to the given source and to the sources that accept any label.
func (c *collector) addLabels(source string, labels kube.Labels) {
	if !strings.Contains(c.source, "abel") && c.source != "selector" {
		return
	}
	c.add(source+"Value", labels[c.subject])
	c.add("labelValue", labels[c.subject])
	for key, value := range labels {
		c.add(source, key)
		c.add("anyLabel", key)
		if source == "nodeLabel" && key != kube.LabelHostname {
			c.add("selector", key+"="+value)
		}
	}
}
