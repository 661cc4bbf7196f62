package repair

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// wrapper is a kind of object that a fragment can be wrapped in.
type wrapper struct {
	apiVersion, kind, name string
	// sign is a field that identifies the kind. It is set for a custom resource, whose other fields kubewhen doesn't know.
	sign string
	// required has the fields that the object needs, as pairs of a path and a sample value. A value is used only if the fragment has none.
	required [][2]string
}

const (
	sampleContainers = "[{name: app, image: nginx}]"
	sampleJob        = "{spec: {restartPolicy: Never, containers: [{name: job, image: busybox}]}}"
	sampleLabels     = "{app: example}"
)

var podWrapper = wrapper{apiVersion: "v1", kind: "Pod", required: [][2]string{{"spec.containers", sampleContainers}}}

var workloadFields = [][2]string{
	{"spec.selector.matchLabels", sampleLabels}, {"spec.template.metadata.labels", sampleLabels}, {"spec.template.spec.containers", sampleContainers},
}

// wrappers are tried in this order.
var wrappers = []wrapper{
	{apiVersion: "v1", kind: "Node"},
	{apiVersion: kube.OpenShiftConfig, kind: "Node", name: "cluster"},
	podWrapper,
	{apiVersion: "batch/v1", kind: "CronJob", required: [][2]string{{"spec.schedule", `"0 9 * * *"`}, {"spec.jobTemplate.spec.template", sampleJob}}},
	{apiVersion: "apps/v1", kind: "Deployment", required: workloadFields},
	{apiVersion: "policy/v1", kind: "PodDisruptionBudget", required: [][2]string{{"spec.selector.matchLabels", sampleLabels}}},
	{apiVersion: "batch/v1", kind: "Job", required: [][2]string{{"spec.template", sampleJob}}},
}

// rareWrappers are tried after the others. Their fields don't help to restore lost indentation.
var rareWrappers = []wrapper{
	{apiVersion: "apps/v1", kind: "StatefulSet", required: workloadFields},
	{apiVersion: "apps/v1", kind: "DaemonSet", required: workloadFields},
	{apiVersion: "autoscaling/v2", kind: "HorizontalPodAutoscaler", required: [][2]string{
		{"spec.scaleTargetRef", "{apiVersion: apps/v1, kind: Deployment, name: web}"}, {"spec.maxReplicas", "100"}}},
	{apiVersion: "v1", kind: "PersistentVolumeClaim", required: [][2]string{{"spec.accessModes", "[ReadWriteOnce]"}, {"spec.resources.requests.storage", "10Gi"}}},
	{apiVersion: "v1", kind: "ResourceQuota"},
	{apiVersion: "karpenter.sh/v1", kind: "NodePool", sign: "disruption"},
	{apiVersion: "keda.sh/v1alpha1", kind: "ScaledObject", sign: "triggers", required: [][2]string{{"spec.scaleTargetRef", "{name: web}"}}},
	{apiVersion: "argoproj.io/v1alpha1", kind: "AppProject", sign: "syncWindows"},
}

// fits reports whether a spec can be of the wrapper's kind.
func (w wrapper) fits(spec *tree.Node) bool {
	if w.sign != "" {
		return spec.Get(w.sign) != nil
	}
	return w.outline().under("spec").knowsAll(spec)
}

func (w wrapper) outline() outline {
	return outline{types: []reflect.Type{reflect.TypeOf(manifest.FindKind(w.apiVersion, w.kind).New())}}
}

func outlineFor[T any]() outline { return outline{types: []reflect.Type{reflect.TypeFor[T]()}} }

// fragmentOutline describes the top level of any fragment.
var fragmentOutline = sync.OnceValue(func() (all outline) {
	for _, w := range wrappers {
		all.types = slices.Concat(all.types, w.outline().types, w.outline().under("spec").types)
	}
	all.types = append(all.types, reflect.TypeFor[kube.Container](), reflect.TypeFor[kube.Affinity](), reflect.TypeFor[kube.Toleration]())
	return all
})

func (o outline) knowsAll(n *tree.Node) bool {
	return n.Is(tree.Map) && len(n.Children) > 0 && !slices.ContainsFunc(n.Children, func(member *tree.Node) bool { return !o.knows(member.Key) })
}

// asSpec nests a fragment under the keys that lead to it from the top of an object. The fragment has no indentation.
func asSpec(text string, root *tree.Node) string {
	nest := func(keys ...string) string {
		for _, key := range slices.Backward(keys) {
			if !strings.HasPrefix(text, "-") {
				text = lines.Indent(text, 2)
			}
			text = key + ":\n" + text
		}
		return text
	}
	asItem := func(first string) {
		text = "- " + first + "\n" + lines.Indent(text, 2)
	}
	var item *tree.Node
	if root.Kind == tree.List && len(root.Children) > 0 {
		item = root.Children[0]
	}
	switch {
	case root.Kind == tree.String && slices.Contains(latency.Profiles, latency.Profile(root.Text)):
		return "spec:\n  workerLatencyProfile: " + root.Text + "\n"
	case root.Kind == tree.Map && len(root.Children) == 1 && strings.HasPrefix(strings.TrimPrefix(root.Children[0].Key, "."), "spec."):
		keys := strings.Split(strings.TrimPrefix(root.Children[0].Key, "."), ".")
		text = strings.Replace(text, root.Children[0].Key, keys[len(keys)-1], 1)
		return nest(keys[:len(keys)-1]...)
	case root.Get("spec") != nil:
		return text
	case root.Get("budgets").Is(tree.List), root.Get("consolidationPolicy") != nil:
		return nest("spec", "disruption")
	case outlineFor[kube.Taint]().knowsAll(item) && item.Get("effect") != nil:
		return nest("spec", "taints")
	case outlineFor[kube.Toleration]().knowsAll(item):
		return nest("spec", "tolerations")
	case outlineFor[kube.Container]().knowsAll(item) && item.Get("image") != nil:
		return nest("spec", "containers")
	case outlineFor[kube.Toleration]().knowsAll(root) && root.Get("operator") != nil:
		asItem("key: example")
		if root.Get("key") != nil {
			text = strings.Replace(text, " key: example", "", 1)
		}
		return nest("spec", "tolerations")
	case outlineFor[kube.Affinity]().knowsAll(root):
		return nest("spec", "affinity")
	case outlineFor[kube.Container]().knowsAll(root) && root.Get("name") == nil && root.Get("restartPolicy") == nil:
		asItem("name: app")
		return nest("spec", "containers")
	}
	return nest("spec")
}

// wrap turns part of a spec, as documentation shows it, into a whole object. It returns "" if the text isn't such a fragment.
func (b *rebuilder) wrap(text string) (whole, kind, field string) {
	root, _ := tree.ParseYAML(text)
	if root == nil || root.Style == tree.Flow {
		return "", "", ""
	}
	text = asSpec(text, root)
	root, _ = tree.ParseYAML(text)
	if len(root.Items()) != 1 {
		return "", "", ""
	}
	name := b.unusedName("example", "")
	for _, w := range slices.Concat(wrappers, rareWrappers) {
		if !w.fits(root.Get("spec")) {
			continue
		}
		object := w.complete(text, root, name)
		if valid := b.read(object).FirstError() == nil; valid || whole == "" {
			whole, kind, field = object, w.kind, cmp.Or(w.sign, root.Get("spec").Children[0].Key)
			if valid {
				break
			}
		}
	}
	return whole, kind, field
}

// complete adds a header and the required fields to a spec.
func (w wrapper) complete(spec string, root *tree.Node, name string) string {
	text := "apiVersion: " + w.apiVersion + "\nkind: " + w.kind + "\nmetadata:\n  name: " + cmp.Or(w.name, name) + "\n" + spec
	required := w.required
	if root.Find("spec.containers[0]") != nil {
		required = [][2]string{{"spec.containers[0].image", "nginx"}}
	}
	for _, field := range required {
		value, _ := tree.ParseYAML(field[1])
		if field[1] == sampleLabels { // A selector must match the template's labels.
			value = cmp.Or(root.Find("spec.selector.matchLabels"), root.Find("spec.template.metadata.labels"), value)
		}
		document, _ := manifest.Content{Text: text}.ParseData()
		if document.Root == nil || document.Root.Find(field[0]) != nil {
			continue
		}
		if edit, err := document.Set(field[0], value); err == nil {
			text = edit.Apply(text)
		}
	}
	return text
}
