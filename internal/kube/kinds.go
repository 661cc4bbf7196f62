package kube

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// Kind describes one kind of object. It drives decoding, validation, kubectl's names for the kind, the editor's snippets and the dump command. The
// Go type that New returns determines which fields a stripped copy keeps.
type Kind struct {
	Name, APIVersion string
	Namespaced       bool
	// Plural and Short are kubectl's names. A kind with no plural is left out of dumps, and commands can't refer to it.
	Plural, Short string
	// Rare keeps the kind out of the dump command, which fails entirely if the cluster doesn't have one of its kinds.
	Rare bool
	New  func() Object
	// Prepare, if set, rewrites the object before it is decoded.
	Prepare func(*tree.Node) *tree.Node
	// Validate, if set, runs the checks that are specific to the kind.
	Validate func(Object) problem.List
	// Immutable lists the fields that an update may not change. ValidateUpdate, if set, checks the more detailed rules.
	Immutable      []string
	ValidateUpdate func(*update)
	Sample         Sample
}

// Sample is a small object that the editor offers as a snippet. The zero value means that the kind has no snippet.
type Sample struct {
	Title      string // Title is set only if it differs from the kind's name.
	Name, Body string // Body is the YAML that follows metadata.name.
	Help       string
}

// OpenShiftConfig is the API version of OpenShift's node configuration, whose kind is also Node.
const OpenShiftConfig = "config.openshift.io/v1"

// Kinds lists the supported kinds of the Kubernetes API, in the order that a dump has them.
var Kinds = []Kind{
	{
		Name: "Node", APIVersion: "v1", Plural: "nodes", Short: "no", New: func() Object { return &Node{} }, Validate: checked((*validation).node),
		Sample: Sample{Name: "worker-1", Body: sampleNode, Help: "A node. Your own nodes replace the sample workers."},
	},
	{Name: "Namespace", APIVersion: "v1", Plural: "namespaces", Short: "ns", New: func() Object { return &Namespace{} }},
	{
		Name: "PriorityClass", APIVersion: "scheduling.k8s.io/v1", Plural: "priorityclasses", Short: "pc",
		New: func() Object { return &PriorityClass{} }, Validate: checked((*validation).priorityClass),
		Immutable: []string{"preemptionPolicy"}, ValidateUpdate: (*update).priorityClass,
		Sample: Sample{Name: "high", Body: "value: 1000\n", Help: "A pod priority, used for scheduling order and preemption."},
	},
	{
		Name: "Pod", APIVersion: "v1", Namespaced: true, Plural: "pods", Short: "po",
		New: func() Object { return &Pod{} }, Validate: checked((*validation).listedPod), ValidateUpdate: (*update).pod,
		Sample: Sample{Name: "web", Body: samplePod, Help: "A single pod with no controller."},
	},
	{
		Name: "Deployment", APIVersion: "apps/v1", Namespaced: true, Plural: "deployments", Short: "deploy",
		New: func() Object { return &Deployment{} }, Validate: checked((*validation).workload), Immutable: []string{"spec.selector"},
		Sample: Sample{Name: "web", Body: sampleReplicas, Help: "Identical pods that are replaced when they are deleted or evicted."},
	},
	{
		Name: "ReplicaSet", APIVersion: "apps/v1", Namespaced: true, Plural: "replicasets", Short: "rs",
		New: func() Object { return &ReplicaSet{} }, Validate: checked((*validation).workload), Immutable: []string{"spec.selector"},
	},
	{
		Name: "StatefulSet", APIVersion: "apps/v1", Namespaced: true, Plural: "statefulsets", Short: "sts",
		New: func() Object { return &StatefulSet{} }, Validate: checked((*validation).workload),
		Immutable: []string{"spec.selector", "spec.volumeClaimTemplates", "spec.serviceName", "spec.podManagementPolicy"},
		Sample:    Sample{Name: "web", Body: sampleReplicas, Help: "Pods with stable, numbered names. At most one pod has each name."},
	},
	{
		Name: "DaemonSet", APIVersion: "apps/v1", Namespaced: true, Plural: "daemonsets", Short: "ds",
		New: func() Object { return &DaemonSet{} }, Validate: checked((*validation).workload), Immutable: []string{"spec.selector"},
		Sample: Sample{Name: "web", Body: "spec:\n" + sampleSelector + sampleTemplate, Help: "One pod on every node."},
	},
	{
		Name: "Job", APIVersion: "batch/v1", Namespaced: true, Plural: "jobs",
		New: func() Object { return &Job{} }, Validate: checked((*validation).workload), ValidateUpdate: (*update).job,
		Immutable: []string{"spec.selector", "spec.completionMode", "spec.podFailurePolicy", "spec.backoffLimitPerIndex", "spec.managedBy", "spec.successPolicy"},
		Sample:    Sample{Name: "report", Body: sampleJob, Help: "A pod that runs to completion."},
	},
	{
		Name: "CronJob", APIVersion: "batch/v1", Namespaced: true, Plural: "cronjobs", Short: "cj",
		New: func() Object { return &CronJob{} }, Validate: checked((*validation).workload),
		Sample: Sample{Name: "report", Body: sampleCronJob, Help: "A Job that runs on a schedule."},
	},
	{Name: "Service", APIVersion: "v1", Namespaced: true, Plural: "services", Short: "svc", New: func() Object { return &Service{} }},
	{
		Name: "PodDisruptionBudget", APIVersion: "policy/v1", Namespaced: true, Plural: "poddisruptionbudgets", Short: "pdb",
		New: func() Object { return &Budget{} }, Validate: checked((*validation).budget),
		Sample: Sample{Name: "web", Body: "spec:\n  maxUnavailable: 1\n" + sampleSelector, Help: "A limit on how many pods a drain can evict at a time."},
	},
	{
		Name: "ReplicationController", APIVersion: "v1", Namespaced: true, Plural: "replicationcontrollers", Short: "rc",
		New: func() Object { return &ReplicationController{} }, Validate: checked((*validation).workload),
	},
	{
		Name: "DeploymentConfig", APIVersion: "apps.openshift.io/v1", Namespaced: true, Plural: "deploymentconfigs", Short: "dc", Rare: true,
		New: func() Object { return &DeploymentConfig{} }, Validate: checked((*validation).workload),
	},
	{
		Name: "Rollout", APIVersion: "argoproj.io/v1alpha1", Namespaced: true, Plural: "rollouts", Short: "ro", Rare: true,
		New: func() Object { return &ArgoRollout{} }, Validate: checked((*validation).workload),
	},
	{
		Name: "HorizontalPodAutoscaler", APIVersion: "autoscaling/v2", Namespaced: true, Plural: "horizontalpodautoscalers", Short: "hpa",
		New: func() Object { return &Autoscaler{} }, Validate: checked(validateAutoscaler),
		Sample: Sample{Name: "web", Body: sampleAutoscaler, Help: "An autoscaler that scales a workload with the Scenario's load."},
	},
	{
		Name: "HorizontalPodAutoscaler", APIVersion: "autoscaling/v1", Namespaced: true, Plural: "horizontalpodautoscalers", Rare: true,
		New: func() Object { return &AutoscalerV1{} }, Validate: checked(validateAutoscaler),
	},
	{
		Name: "LimitRange", APIVersion: "v1", Namespaced: true, Plural: "limitranges", Short: "limits",
		New: func() Object { return &LimitRange{} }, Validate: checked(validateLimitRange),
		Sample: Sample{Name: "defaults", Body: sampleLimitRange, Help: "Default requests and resource constraints for a namespace."},
	},
	{
		Name: "ResourceQuota", APIVersion: "v1", Namespaced: true, Plural: "resourcequotas", Short: "quota",
		New: func() Object { return &ResourceQuota{} }, Validate: checked(validateQuota), Immutable: []string{"spec.scopes"},
		Sample: Sample{Name: "team", Body: "spec:\n  hard: {requests.cpu: \"2\", pods: \"10\"}\n", Help: "A limit on a namespace's total resources."},
	},
	{
		Name: "RuntimeClass", APIVersion: "node.k8s.io/v1", Plural: "runtimeclasses",
		New: func() Object { return &RuntimeClass{} }, Validate: checked(validateRuntimeClass),
		Sample: Sample{Name: "sandbox", Body: "handler: sandbox\noverhead:\n  podFixed: {cpu: 250m}\n", Help: "Overhead and scheduling rules for the pods that use this class."},
	},
	{
		Name: "PersistentVolumeClaim", APIVersion: "v1", Namespaced: true, Plural: "persistentvolumeclaims", Short: "pvc",
		New: func() Object { return &Claim{} }, Validate: checked(validateClaim), ValidateUpdate: (*update).claim,
		Sample: Sample{Name: "data", Body: sampleClaim, Help: "A request for a persistent volume."},
	},
	{
		Name: "PersistentVolume", APIVersion: "v1", Plural: "persistentvolumes", Short: "pv",
		New: func() Object { return &PersistentVolume{} }, Validate: checked(validatePersistentVolume),
		Sample: Sample{Name: "disk-1", Body: sampleVolume, Help: "A volume in one zone."},
	},
	{
		Name: "StorageClass", APIVersion: "storage.k8s.io/v1", Plural: "storageclasses", Short: "sc",
		New: func() Object { return &StorageClass{} }, Validate: checked(validateStorageClass),
		Immutable: []string{"provisioner", "parameters", "volumeBindingMode", "reclaimPolicy"},
		Sample:    Sample{Name: "disk", Body: sampleClass, Help: "Settings for provisioning volumes."},
	},
	{Name: "CSINode", APIVersion: "storage.k8s.io/v1", Plural: "csinodes", New: func() Object { return &CSINode{} }},
	{Name: "CSIDriver", APIVersion: "storage.k8s.io/v1", Plural: "csidrivers", New: func() Object { return &CSIDriver{} }},
	{
		Name: "MutatingWebhookConfiguration", APIVersion: "admissionregistration.k8s.io/v1", Plural: "mutatingwebhookconfigurations",
		New: func() Object { return &WebhookConfiguration{} },
	},
	{
		Name: "ValidatingWebhookConfiguration", APIVersion: "admissionregistration.k8s.io/v1", Plural: "validatingwebhookconfigurations",
		New: func() Object { return &WebhookConfiguration{} },
	},
}

// FindResource returns the kind for a lowercase kubectl resource name, or nil.
func FindResource(name string) *Kind {
	for i := range Kinds {
		if kind := &Kinds[i]; name == strings.ToLower(kind.Name) || name == kind.Plural || name == kind.Short && name != "" {
			return kind
		}
	}
	return nil
}

// SampleText returns the kind's sample as a whole manifest.
func (k *Kind) SampleText() string {
	text := "apiVersion: " + k.APIVersion + "\nkind: " + k.Name + "\n"
	if k.Sample.Name != "" {
		text += "metadata:\n  name: " + k.Sample.Name + "\n"
	}
	return text + k.Sample.Body
}

// StandardResources has kubectl's names for the supported kinds that every cluster has. Nodes come first.
func StandardResources() (plurals []string) {
	for i := range Kinds {
		if !Kinds[i].Rare {
			plurals = append(plurals, Kinds[i].Plural)
		}
	}
	return plurals
}

// DumpCommand returns a kubectl command that prints those kinds.
func DumpCommand() string {
	return "kubectl get " + strings.Join(StandardResources(), ",") + " -A -o json > cluster.json"
}
