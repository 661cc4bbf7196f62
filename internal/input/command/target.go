package command

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Target is the objects of one kind that a command names.
type Target struct {
	Kind      string // This is the manifest's kind, or NodeConfig for OpenShift's node configuration.
	Namespace string // This is empty for all namespaces.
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

// inAll lists the kinds that the resource name "all" expands to.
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
		return selectorError(labels, err)
	}
	selected := labels.Text+a.text("--field-selector") != ""
	if selected && a.on("--all") {
		return errorAt(a.verb, "`--all` can't be combined with a selector. Remove one of them.")
	}
	selected = selected || a.on("--all")
	for i := range k.Targets {
		t := &k.Targets[i]
		switch {
		case v.kinds != nil && !slices.Contains(v.kinds, t.Kind):
			return errorAt(a.verb, "%s doesn't work on %s. Use it on a %s.", words.Code(string(k.Verb)), words.A(t.Kind), words.Or(v.kinds))
		case selected && t.Names != nil:
			return errorAt(a.verb, "name cannot be provided when a selector is specified")
		case t.Names != nil && namespace == "" && t.Kind != "Node":
			return errorAt(a.verb, "a resource cannot be retrieved by name across all namespaces")
		case t.Names != nil:
		case !selected && !strings.HasPrefix(string(k.Verb), "rollout "): // Without a name, rollout acts on every object of the kind.
			if strings.Contains(v.flags, "--selector") {
				return errorAt(a.verb, "%s needs a name or a selector. Name the object, or add `-l`.", words.Code(string(k.Verb)))
			}
			return errorAt(a.verb, "%s needs a name. Add the object's name after its kind.", words.Code(string(k.Verb)))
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

// readNames reads the forms "pods a b", "pods,jobs a" and "pod/a job/b". For drain, cordon and uncordon, the kind is optional.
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
			return errorAt(object, "This command mixes two ways of naming objects. Write each object as `kind/name`, or write one kind followed by the names.")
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
		return errorAt(verb, "%s needs a kind and a name, such as `deployment web` or `node/worker-1`.", words.Code(string(k.Verb)))
	}
	resource, _, _ := strings.Cut(objects[0].Text, "/")
	return unmodeled(objects[0], fmt.Sprintf("This command has no effect, because the resource type %s is not modeled.", words.Code(resource)))
}

// target returns the Target for a kind, and adds it if needed. It returns nil for a kind that is not modeled.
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

// These are the fields that --field-selector accepts besides the name and namespace. Only the selectable ones are modeled.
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
			return errorAt(selector, "invalid selector: '%s'; can't understand '%s'. Write `field=value` or `field!=value`.", selector.Text, term)
		case slices.Contains(strings.Fields(unselectable[t.Kind]), path):
			return unmodeled(selector, fmt.Sprintf("This command has no effect, because selecting by %s is not modeled.", words.Code(path)))
		case !slices.Contains(known, path):
			return errorAt(selector, "field label not supported: %s. You can select %s by %s.", path, words.A(t.Kind), words.Or(words.Codes(known)))
		}
		t.Fields = append(t.Fields, Field{path, strings.TrimPrefix(value, "="), differs})
	}
	return nil
}
