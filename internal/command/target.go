package command

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
)

// Target is the objects that a command names.
type Target struct {
	Kind      string // as in a manifest; OpenShift's node configuration is NodeConfig
	Namespace string // empty for all
	Names     []string
	Selector  *kube.Selector // set if there are no names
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

func scalable(kind string) bool {
	found := kube.FindResource(strings.ToLower(kind))
	return found != nil && found.Scalable()
}

func (k *Kubectl) readTarget(verb Word, objects []Word, a arguments) *Error {
	if err := k.readNames(verb, objects); err != nil {
		return err
	}
	if k.Namespace = a.text("-n", "--namespace"); k.Namespace == "" && !a.on("-A", "--all-namespaces") {
		k.Namespace = "default"
	}
	selector, selected := a.get("-l", "--selector")
	selected = selected && selector.Text != "" || a.on("--all")
	switch {
	case selected && len(k.Names) > 0:
		return errorAt(verb, "name cannot be provided when a selector is specified")
	case !selected && len(k.Names) == 0:
		return errorAt(verb, "%s needs a name, a selector (-l) or --all", k.Verb)
	case selected:
		var err error
		if k.Selector, err = kube.ParseSelector(selector.Text); err != nil {
			return errorAt(selector, "%v", err)
		}
	}
	switch {
	case k.Verb == "taint" && k.Kind != "Node":
		return errorAt(verb, "only nodes can be tainted: write taint nodes NAME key=value:Effect")
	case k.Verb == "scale" && !scalable(k.Kind):
		return errorAt(verb, "only a Deployment, ReplicaSet or StatefulSet can be scaled")
	}
	return nil
}

// readNames takes both "pods a b" and "pod/a pod/b". The node verbs need no kind.
func (k *Kubectl) readNames(verb Word, objects []Word) *Error {
	if k.Verb == "drain" || strings.HasSuffix(k.Verb, "cordon") {
		k.Kind = "Node"
	}
	for _, object := range objects {
		resource, name, slashed := strings.Cut(object.Text, "/")
		if !slashed && k.Kind != "" {
			k.Names = append(k.Names, object.Text)
			continue
		}
		switch kind := kindOf(resource); {
		case kind == "":
			return unmodelled(object, "objects of type "+resource+" are not modelled, so this line does nothing.")
		case k.Kind != "" && kind != k.Kind:
			return errorAt(object, "give each kind a command of its own")
		default:
			k.Kind = kind
		}
		if slashed {
			k.Names = append(k.Names, name)
		}
	}
	if k.Kind == "" {
		return errorAt(verb, "%s needs a kind and a name, such as %s node worker-1", k.Verb, k.Verb)
	}
	return nil
}
