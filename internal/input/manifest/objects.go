package manifest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule/dialect"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/schema"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Kinds lists every kind that the engine reads: Kubernetes API kinds, and kinds that configure the cluster or the simulation.
var Kinds = append(slices.Concat(kube.Kinds, dialect.Kinds, platform.Kinds),
	kube.Kind{
		Name: "KubeSchedulerConfiguration", APIVersion: "kubescheduler.config.k8s.io/v1", New: func() kube.Object { return &placement.Config{} },
		Validate: func(o kube.Object) problem.List { return o.(*placement.Config).Validate() },
	},
	kubeadmKind("v1beta4"), kubeadmKind("v1beta3"), kubeadmKind("v1beta2"),
	kube.Kind{
		Name: "Node", APIVersion: kube.OpenShiftConfig, New: func() kube.Object { return &kube.NodeConfig{} },
		Validate: func(o kube.Object) problem.List { return validateNodeConfig(o.(*kube.NodeConfig)) },
		Sample: kube.Sample{
			Title: "Latency profile", Name: "cluster", Body: "spec:\n  workerLatencyProfile: MediumUpdateAverageReaction\n",
			Help: "Sets how long OpenShift waits before it evicts pods from an unreachable node.",
		},
	},
	kube.Kind{
		Name: "Scenario", APIVersion: scenario.APIVersion, New: func() kube.Object { return &Scenario{} },
		Sample: kube.Sample{Body: "spec:\n  events:\n  - {at: 10m, fail: worker-1}\n", Help: "Describes what happens to the cluster during the simulation."},
	},
)

const kubeadmConfig = "ClusterConfiguration"

func kubeadmKind(version string) kube.Kind {
	return kube.Kind{
		Name: kubeadmConfig, APIVersion: "kubeadm.k8s.io/" + version, Rare: true,
		New: func() kube.Object { return &kube.ClusterConfiguration{} }, Validate: func(kube.Object) problem.List { return nil },
	}
}

// storedKubeadmConfig returns the ClusterConfiguration inside the ConfigMap in which kubeadm keeps it. It returns nil for any other object.
func storedKubeadmConfig(n *tree.Node, kind string) *tree.Node {
	if kind != "ConfigMap" || n.Value("metadata", "name") != "kubeadm-config" {
		return nil
	}
	inner, err := tree.ParseYAML(n.Value("data", kubeadmConfig))
	if err != nil || inner.Value("kind") != kubeadmConfig {
		return nil
	}
	return inner
}

// Group is the part of an apiVersion before the slash.
func Group(apiVersion string) string {
	name, _, _ := strings.Cut(apiVersion, "/")
	return name
}

// isCustomGroup reports whether an apiVersion belongs to another project, and is not a typo or an old version.
// Another project's kinds may have the same names as the modeled ones.
func isCustomGroup(apiVersion string) bool {
	return strings.Contains(Group(apiVersion), ".") && strings.Contains(apiVersion, "/") &&
		!slices.ContainsFunc(Kinds, func(k kube.Kind) bool { return Group(k.APIVersion) == Group(apiVersion) && !k.Rare })
}

// FindKind returns the kind that a document refers to, even if its apiVersion is wrong. It returns nil if the kind is not modeled.
func FindKind(apiVersion, name string) (found *kube.Kind) {
	for i := range Kinds {
		switch kind := &Kinds[i]; {
		case kind.Name != name:
		case kind.APIVersion == apiVersion:
			return kind
		case found == nil && !isCustomGroup(apiVersion):
			found = kind
		case Group(kind.APIVersion) == Group(apiVersion) && (found == nil || Group(found.APIVersion) != Group(apiVersion)):
			found = kind
		}
	}
	return found
}

// opaqueKind returns a kind for a resource whose pods an operator creates, such as a Rollout without its own template. Otherwise it returns nil.
func opaqueKind(n *tree.Node, apiVersion, name string) *kube.Kind {
	if !kube.IsOpaque(Group(apiVersion), name) || n.Value("metadata", "name") == "" || name == "Rollout" && n.Get("spec", "template", "spec") != nil {
		return nil
	}
	return &kube.Kind{
		Name: name, APIVersion: apiVersion, Namespaced: true,
		New: func() kube.Object { return &kube.Opaque{} }, Validate: func(kube.Object) problem.List { return nil },
	}
}

// ReadObject decodes and validates one object, as the API server would. The path locates the object in its document.
func ReadObject(n *tree.Node, path string, inherited Inherited) *Entry {
	apiVersion, name := cmp.Or(n.Value("apiVersion"), inherited.APIVersion), cmp.Or(n.Value("kind"), inherited.Kind)
	live := n.Value("metadata", "uid")+n.Value("metadata", "creationTimestamp") != ""
	if name == "" && (live || n.Value("metadata", "resourceVersion") != "") {
		if kind := KindByShape(n); kind != nil {
			apiVersion, name = kind.APIVersion, kind.Name
		} else {
			return &Entry{Kind: "with no kind", Path: path}
		}
	}
	if inner := storedKubeadmConfig(n, name); inner != nil {
		entry := ReadObject(inner, path, Inherited{})
		entry.Completed = inner
		return entry
	}
	entry := &Entry{Kind: name, Path: path}
	kind := cmp.Or(opaqueKind(n, apiVersion, name), platform.StatusKind(n, name), FindKind(apiVersion, name))
	if kind == nil {
		entry.questionKind(n, apiVersion)
		return entry
	}
	n, entry.Object = entry.checkVersion(n, apiVersion, kind, live), kind.New()
	if kind.Prepare != nil {
		n = kind.Prepare(n)
	}
	entry.Problems = append(entry.Problems, schema.Decode(n, entry.Object, live)...)

	head := entry.Object.Head()
	head.APIVersion, head.Kind = kind.APIVersion, name
	head.Metadata.Origin = kube.OriginSavedAs(head.Metadata.UID)
	head.Metadata.Namespace = cmp.Or(head.Metadata.Namespace, inherited.Namespace, "default")
	if !kind.Namespaced {
		head.Metadata.Namespace = ""
	}
	if daemonSet, is := entry.Object.(*kube.DaemonSet); is {
		dialect.KeepKuredFlags(daemonSet, n)
	}
	if deployment, is := entry.Object.(*kube.Deployment); is {
		platform.KeepAutoscalerFlags(deployment, n)
	}
	if pod, is := entry.Object.(*kube.Pod); is {
		pod.KeepFlags(n)
	}
	if entry.Problems.FirstError() == nil {
		entry.Problems = append(entry.Problems, validate(entry.Object, kind)...)
	}
	if head.Metadata.Name == "" && head.Metadata.GenerateName != "" {
		head.Metadata.Name = head.Metadata.GenerateName + kube.Suffix(n.Fingerprint(), 5)
	}
	entry.ID = head.ID()
	if _, opaque := entry.Object.(*kube.Opaque); opaque && kube.FindResource(strings.ToLower(name)) != nil { // It shares its name with a modeled kind.
		entry.Kind = name + "." + Group(apiVersion)
		entry.ID = kube.ID(entry.Kind, head.Metadata.Namespace, head.Metadata.Name)
	}
	if name == "Scenario" || name == "KubeSchedulerConfiguration" || name == kubeadmConfig {
		entry.ID = name // The input has at most one of each, so the name doesn't matter.
	}
	return entry
}

// validate runs the kind's validation, plus the checks of schedules, which the kube package can't import.
func validate(object kube.Object, kind *kube.Kind) problem.List {
	switch o := object.(type) {
	case *Scenario: // The loader checks it, as it reads the commands and objects in its events.
		return nil
	case *kube.CronJob:
		return append(kube.Validate(o, kind), validateSchedule(o)...)
	case *kube.DaemonSet:
		return append(kube.Validate(o, kind), dialect.Validate(o)...)
	}
	return kube.Validate(object, kind)
}

func validateNodeConfig(config *kube.NodeConfig) (problems problem.List) {
	if profile := config.Spec.WorkerLatencyProfile; profile != "" {
		names := []string{"Default", "MediumUpdateAverageReaction", "LowUpdateSlowReaction"}
		problems.OneOf("spec.workerLatencyProfile", profile, names...)
		for _, name := range names {
			if problems != nil && strings.HasPrefix(strings.ToLower(name), strings.ToLower(profile)) {
				problems[0].Fix = problem.Use(name)
			}
		}
	}
	if name := config.Metadata.Name; name != "cluster" {
		problems.Invalid("metadata.name", name, "must be `cluster`, because OpenShift ignores any other name").Fix = problem.Use("cluster")
	}
	return problems
}

// HoldsData reports whether the object is a ConfigMap or a Secret. They contain application data, and a dump may have very many of them.
func (e *Entry) HoldsData() bool { return e.Kind == "ConfigMap" || e.Kind == "Secret" }

// questionKind reports a missing or misspelled kind. It accepts any other kind that is not modeled.
func (e *Entry) questionKind(n *tree.Node, apiVersion string) {
	if e.Kind == "" {
		missing := "`kind`"
		if apiVersion == "" {
			missing = "`apiVersion` and `kind`"
		}
		e.Problems.Add(problem.Error, problem.NotAnObject, "",
			"Missing %s. Paste a full manifest, a cron expression or a complete command. Put each expression or command on its own line.", missing)
		return
	}
	if e.HoldsData() {
		return
	}
	var names []string
	for _, kind := range Kinds {
		if !isCustomGroup(apiVersion) && !kind.Rare {
			names = append(names, kind.Name)
		}
	}
	if n.Get("items").Is(tree.List) && !isCustomGroup(apiVersion) {
		e.Problems.Invalid("kind", e.Kind, "must be `List`, because the document has `items`").Fix = problem.Use("List")
		return
	}
	if closest := words.Closest(e.Kind, names); closest != "" && closest != e.Kind && n.Get("kind") != nil {
		e.Problems.Add(problem.Error, problem.Invalid, "kind", "no matches for kind %q in version %q. Did you mean %s?",
			e.Kind, apiVersion, words.Code(closest)).Fix = problem.Use(closest)
	} else if kube.LabelValueFault(e.Kind) != "" {
		e.Problems.Invalid("kind", e.Kind, "must be one word of letters and digits, such as `Deployment`")
	}
}
