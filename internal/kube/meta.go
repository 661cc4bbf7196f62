// Package kube defines the fields of each Kubernetes kind that can affect the results, with the API server's defaults and validation for them.
// Objects don't change once they are loaded, so simulations can share them.
//
// Struct tags drive decoding, completion and hover help. See the schema package.
package kube

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// Labels and annotations that the engine reads.
const (
	LabelHostname     = "kubernetes.io/hostname"
	LabelZone         = "topology.kubernetes.io/zone"
	LabelBetaZone     = "failure-domain.beta.kubernetes.io/zone"
	LabelRegion       = "topology.kubernetes.io/region"
	LabelOS           = "kubernetes.io/os"
	LabelArch         = "kubernetes.io/arch"
	LabelInstanceType = "node.kubernetes.io/instance-type"
	LabelTemplateHash = "pod-template-hash"
	LabelRevisionHash = "controller-revision-hash"
	LabelGeneration   = "pod-template-generation"
	LabelJobIndex     = "batch.kubernetes.io/job-completion-index"

	AnnotationStartup    = "kubewhen/startup"
	AnnotationShutdown   = "kubewhen/shutdown"
	AnnotationUsage      = "kubewhen/usage"
	AnnotationExitCode   = "kubewhen/exit-code"
	AnnotationRuntime    = "kubewhen/runtime"
	AnnotationOutcome    = "kubewhen/outcome"
	AnnotationUnread     = "kubewhen/unread" // In a stripped copy, this is what the removed fields add to a template's fingerprint.
	AnnotationRevision   = "deployment.kubernetes.io/revision"
	AnnotationMirror     = "kubernetes.io/config.mirror"
	AnnotationCost       = "controller.kubernetes.io/pod-deletion-cost"
	AnnotationScheduled  = "batch.kubernetes.io/cronjob-scheduled-timestamp"
	AnnotationDesired    = "deployment.kubernetes.io/desired-replicas"
	AnnotationMax        = "deployment.kubernetes.io/max-replicas"
	AnnotationGeneration = "deprecated.daemonset.template.generation"
	AnnotationResized    = "vpaUpdates"
	AnnotationFailures   = "batch.kubernetes.io/job-index-failure-count"
	AnnotationIgnored    = "batch.kubernetes.io/job-index-ignored-failure-count"
	// AnnotationApplied contains the whole manifest, so it isn't stored. It is read from the input when it is needed.
	AnnotationApplied = "kubectl.kubernetes.io/last-applied-configuration"
)

// PodAnnotations are the annotations on a pod template that describe how its pods behave.
var PodAnnotations = []string{AnnotationStartup, AnnotationShutdown, AnnotationUsage, AnnotationRuntime, AnnotationOutcome, AnnotationExitCode}

// JobTracking is the finalizer that keeps a Job's pod until the Job has counted it.
const JobTracking = "batch.kubernetes.io/job-tracking"

// Object is any kind that the engine reads.
type Object interface{ Head() *Header }

// Header has the fields that every object begins with.
type Header struct {
	APIVersion string `from:"apiVersion" help:"The API group and version, such as <apps/v1>. A cluster rejects a version that has been removed."`
	Kind       string `from:"kind" help:"The type of object, such as Deployment. It determines which fields are allowed."`
	Metadata   Meta
}

// Head makes every struct that embeds a Header an Object.
func (h *Header) Head() *Header { return h }

// ID returns Kind/namespace/name, or Kind/name for a cluster-scoped object.
func (h *Header) ID() string { return ID(h.Kind, h.Metadata.Namespace, h.Metadata.Name) }

// NameIn returns the last part of an ID.
func NameIn(id string) string { return id[strings.LastIndexByte(id, '/')+1:] }

// ID builds the identifier that reports use for an object.
func ID(kind, namespace, name string) string {
	if namespace == "" {
		return kind + "/" + name
	}
	return kind + "/" + namespace + "/" + name
}

// Meta is an object's metadata.
type Meta struct {
	Name                       string
	GenerateName               string
	Namespace                  string `from:"namespace"`
	UID                        string
	Labels                     Labels      `from:"label"`
	Annotations                Annotations `help:"On a pod template, <kubewhen/startup> and <kubewhen/shutdown> set how long a pod takes to become Ready and to stop, and <kubewhen/usage> sets its actual resource usage. For a Job, <kubewhen/runtime> sets how long its pods run, and <kubewhen/outcome: Failed> makes them fail." from:"annotation"`
	OwnerReferences            []Owner
	CreationTimestamp          Time
	DeletionTimestamp          Time
	DeletionGracePeriodSeconds *int64
	Finalizers                 []string `help:"A deleted pod stays Terminating until all of its finalizers are removed, and a drain waits for it."`

	// Origin is set when the object is read.
	Origin Origin `name:"-"`

	_ struct{} `unread:"selfLink resourceVersion generation managedFields clusterName"`
}

// Live reports whether the object was dumped from a cluster rather than written manually.
func (m *Meta) Live() bool { return m.UID != "" || !m.CreationTimestamp.IsZero() }

// Partial reports whether only some of the object's fields are known.
func (m *Meta) Partial() bool { return m.Origin != FromManifest }

// Controller returns the owner that manages the object, or nil. A sole owner that doesn't set the controller field also counts if the object was
// written manually, or if the owner's kind would adopt the object anyway.
func (m *Meta) Controller() *Owner {
	for i, owner := range m.OwnerReferences {
		if owner.Controller != nil && *owner.Controller || owner.Controller == nil && len(m.OwnerReferences) == 1 && (!m.Live() || MakesPods(owner.Kind)) {
			return &m.OwnerReferences[i]
		}
	}
	return nil
}

// MakesPods reports whether the kind is a workload whose controller is modeled.
func MakesPods(kind string) bool {
	return slices.Contains([]string{"ReplicaSet", "ReplicationController", "StatefulSet", "DaemonSet", "Job", "CronJob"}, kind) || Deploys(kind)
}

// Owner is an owner reference.
type Owner struct {
	APIVersion, Kind, Name string
	Controller             *bool

	_ struct{} `unread:"uid blockOwnerDeletion"`
}

// FullKind returns the owner's kind. It appends the API group if another project reuses a workload's kind name, as OpenKruise does with DaemonSet.
func (o *Owner) FullKind() string {
	group, _, _ := strings.Cut(o.APIVersion, "/")
	if strings.Contains(group, ".") && MakesPods(o.Kind) && FindResource(strings.ToLower(o.Kind)).APIVersion != o.APIVersion {
		return o.Kind + "." + group
	}
	return o.Kind
}

// Condition is one entry of a status.
type Condition struct {
	Type, Status, Reason string
	LastTransitionTime   Time
	Message              VolumeVerdict
	// Only a node's conditions have the first of these, and only a Deployment's have the second.
	LastHeartbeatTime, LastUpdateTime *Time

	_ struct{} `unread:"*"`
}

// FindCondition returns the condition of that type, or the zero Condition.
func FindCondition(conditions []Condition, conditionType string) Condition {
	for _, condition := range conditions {
		if condition.Type == conditionType {
			return condition
		}
	}
	return Condition{}
}

// These annotations pause a KEDA ScaledObject.
const (
	AnnotationPaused         = "autoscaling.keda.sh/paused"
	AnnotationPausedReplicas = "autoscaling.keda.sh/paused-replicas"
)

// These annotations come from the programs that manage nodes.
const (
	AnnotationDoNotDisrupt  = "karpenter.sh/do-not-disrupt"
	AnnotationMachine       = "machine.openshift.io/machine"
	AnnotationMachineConfig = "machineconfiguration.openshift.io/state"
)

// Annotations has only the annotations that the engine reads, because the others can be large or secret.
type Annotations map[string]string

// Keeps tells the decoder which keys to store.
func (Annotations) Keeps(key string) bool {
	return strings.HasPrefix(key, "kubewhen/") && key != AnnotationUnread ||
		slices.Contains([]string{
			AnnotationRevision, AnnotationMirror, AnnotationCost, AnnotationScheduled, AnnotationDesired, AnnotationMax, AnnotationGeneration, AnnotationResized,
			AnnotationBound, AnnotationSelectedNode, AnnotationProvisioner, AnnotationBetaClass, AnnotationDefaultClass, AnnotationBetaDefault,
			AnnotationHelmHook, AnnotationArgoHook, AnnotationPaused, AnnotationPausedReplicas, AnnotationFailures, AnnotationIgnored,
			AnnotationDoNotDisrupt, AnnotationMachine, AnnotationMachineConfig,
		}, key)
}

// Time is a timestamp. The zero value means that it is not set.
type Time struct{ time.Time }

// Decode parses RFC 3339. It also accepts a space in place of the T, which some YAML libraries write.
func (t *Time) Decode(n *tree.Node) (err error) {
	t.Time, err = time.ParseInLocation(time.RFC3339, strings.Replace(n.Text, " ", "T", 1), time.UTC)
	if err != nil {
		return errors.New("expected a timestamp that ends in `Z` or a UTC offset, such as `2027-03-13T00:00:00Z`")
	}
	t.Time = t.UTC()
	return nil
}

// Encode is the reverse of Decode.
func (t *Time) Encode() *tree.Node { return tree.Str(t.Format(time.RFC3339Nano)) }

// Suggest completes a timestamp that has no time zone or no time of day. It returns "" if it can't.
func (t *Time) Suggest(n *tree.Node) string {
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05", "2006-01-02T15:04Z07:00", "2006-01-02T15:04", time.DateOnly} {
		if meant, err := time.ParseInLocation(layout, strings.Replace(n.Text, " ", "T", 1), time.UTC); err == nil {
			return meant.Format(time.RFC3339)
		}
	}
	return ""
}

// Portion is a number of pods or a percentage of them.
type Portion struct {
	Value   int64
	Percent bool
}

// Decode parses a value such as 2 or "25%".
func (p *Portion) Decode(n *tree.Node) error {
	value, ok := n.Integer()
	if digits, percent := strings.CutSuffix(n.Text, "%"); percent {
		parsed, err := strconv.ParseUint(digits, 10, 31)
		value, ok, p.Percent = int64(parsed), err == nil, true
	}
	p.Value = value
	if !ok || value < 0 || value > math.MaxInt32 {
		return errors.New("must be a non-negative integer or a percentage, such as `25%`")
	}
	return nil
}

// Encode is the reverse of Decode.
func (p *Portion) Encode() *tree.Node {
	if p.Percent {
		return tree.Str(strconv.FormatInt(p.Value, 10) + "%")
	}
	return tree.Int(p.Value)
}

// Of gives the number of pods out of the total.
func (p Portion) Of(total int, roundUp bool) int {
	switch {
	case !p.Percent:
		return int(p.Value)
	case roundUp:
		return (int(p.Value)*total + 99) / 100
	}
	return int(p.Value) * total / 100
}

// Present is the type of a field whose content is ignored. Only whether it is set matters.
type Present struct {
	_ struct{} `unread:"*"`
}

// Or returns the value of an optional field, or its default.
func Or[T any](value *T, fallback T) T {
	if value == nil {
		return fallback
	}
	return *value
}
