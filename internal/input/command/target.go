package command

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Target is the objects of one kind that a command names.
type Target struct {
	Kind      string // as in a manifest; OpenShift's node configuration is NodeConfig
	Namespace string // empty for all
	Names     []string
	// These are set if there are no names.
	Selector *kube.Selector
	Fields   []Field
}

// Field is one term of --field-selector.
type Field struct {
	Path, Value string
	Differs     bool
}

func kindOf(resource string) string {
	name, group, _ := strings.Cut(strings.ToLower(resource), ".")
	switch kind := kube.FindResource(name); {
	case kind == nil:
		return ""
	case kind.Name == "Node" && strings.Contains(group, "config"):
		return "NodeConfig"
	default:
		return kind.Name
	}
}

// inAll are the kinds for which "all" stands.
const inAll = "pods,services,daemonsets,deployments,replicasets,statefulsets,cronjobs,jobs"

func (k *Kubectl) readTargets(v *verb, objects []Word, a arguments) *Error {
	if err := k.readNames(a.verb, objects); err != nil {
		return err
	}
	namespace := a.text("-n", "--namespace")
	if namespace == "" && !a.on("-A", "--all-namespaces") {
		namespace = "default"
	}
	labels, _ := a.get("-l", "--selector")
	selector, err := kube.ParseSelector(labels.Text)
	if err != nil {
		return errorAt(labels, "%v", err)
	}
	selected := labels.Text+a.text("--field-selector") != ""
	if selected && a.on("--all") {
		return errorAt(a.verb, "cannot set --all and a selector at the same time")
	}
	selected = selected || a.on("--all")
	for i := range k.Targets {
		t := &k.Targets[i]
		switch {
		case v.kinds != nil && !slices.Contains(v.kinds, t.Kind):
			return errorAt(a.verb, "%s takes a %s, not %s", k.Verb, words.Or(v.kinds), words.A(t.Kind))
		case selected && t.Names != nil:
			return errorAt(a.verb, "name cannot be provided when a selector is specified")
		case t.Names != nil && namespace == "" && t.Kind != "Node":
			return errorAt(a.verb, "a resource cannot be retrieved by name across all namespaces")
		case t.Names != nil:
		case !selected && !strings.HasPrefix(string(k.Verb), "rollout "): // which takes all of a kind
			return errorAt(a.verb, "%s needs a name%s", k.Verb, words.Pick(strings.Count(v.flags, "--selector"), " or a selector (-l)", ""))
		default:
			t.Selector = selector
		}
		t.Namespace = namespace
		if err := t.readFields(a); err != nil {
			return err
		}
	}
	return nil
}

// readNames takes "pods a b", "pods,jobs a" and "pod/a job/b". The node verbs need no kind.
func (k *Kubectl) readNames(verb Word, objects []Word) *Error {
	typed := k.Verb == Drain || k.Verb == Cordon || k.Verb == Uncordon
	if typed {
		k.Targets = []Target{{Kind: "Node"}}
	}
	for i, object := range objects {
		resources, name, slashed := strings.Cut(object.Text, "/")
		switch {
		case slashed:
			if t := k.target(kindOf(resources)); t != nil {
				t.Names = append(t.Names, name)
			}
		case typed:
			for j := range k.Targets {
				k.Targets[j].Names = append(k.Targets[j].Names, object.Text)
			}
		case i > 0:
			return errorAt(object, "write each object as kind/name, or one kind and then the names")
		default:
			if resources == "all" {
				resources = inAll
			}
			for resource := range strings.SplitSeq(resources, ",") {
				k.target(kindOf(resource))
			}
			typed = true
		}
	}
	switch {
	case k.Targets != nil:
		return nil
	case len(objects) == 0:
		return errorAt(verb, "%s needs a kind and a name, such as deployment web or node/worker-1", k.Verb)
	}
	resource, _, _ := strings.Cut(objects[0].Text, "/")
	return unmodeled(objects[0], "objects of type "+resource+" are not modeled, so this line does nothing.")
}

// target finds or adds that of a kind. It is nil for one that is not modeled.
func (k *Kubectl) target(kind string) *Target {
	if kind == "" {
		return nil
	}
	at := slices.IndexFunc(k.Targets, func(t Target) bool { return t.Kind == kind })
	if at < 0 {
		at, k.Targets = len(k.Targets), append(k.Targets, Target{Kind: kind})
	}
	return &k.Targets[at]
}

// The fields by which objects can be selected, besides their name and namespace: those that are modeled, and the rest.
var (
	selectable = map[string]string{
		"Pod":  "spec.nodeName status.phase spec.restartPolicy spec.schedulerName spec.hostNetwork status.nominatedNodeName",
		"Node": "spec.unschedulable", "Job": "status.successful", "ReplicaSet": "status.replicas",
	}
	unselectable = map[string]string{"Pod": "spec.serviceAccountName status.podIP", "Service": "spec.clusterIP spec.type", "Namespace": "status.phase"}
)

func (t *Target) readFields(a arguments) *Error {
	selector, _ := a.get("--field-selector")
	known := strings.Fields("metadata.name metadata.namespace " + selectable[t.Kind])
	for _, term := range strings.FieldsFunc(selector.Text, func(r rune) bool { return r == ',' }) {
		path, value, found := strings.Cut(term, "=")
		path, differs := strings.CutSuffix(path, "!")
		switch {
		case !found:
			return errorAt(selector, "invalid selector: '%s'; can't understand '%s'. Write field=value or field!=value", selector.Text, term)
		case slices.Contains(strings.Fields(unselectable[t.Kind]), path):
			return unmodeled(selector, "selecting by "+path+" is not modeled, so this line does nothing.")
		case !slices.Contains(known, path):
			return errorAt(selector, "field label not supported: %s. A %s has %s", path, t.Kind, words.And(known))
		}
		t.Fields = append(t.Fields, Field{path, strings.TrimPrefix(value, "="), differs})
	}
	return nil
}
